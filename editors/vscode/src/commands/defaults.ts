import type { Position, TextEditor } from "vscode";
import { targetAt } from "../cursor";
import type { Server } from "../server/server";
import type { Key } from "./catalog";
import type { Answers } from "./prompts";

/** What the prompts start from: the cell under the cursor, or the rectangle between a selection's ends. */
export async function defaultsAt(server: Server, { document, selection }: TextEditor, keys: Key[]): Promise<Answers> {
  const infoAt = (position: Position) => server.request("cell", targetAt(document, position));
  const info = await infoAt(selection.start);
  const first = info?.cell ?? { x: 0, y: 0, value: "" };
  const lastSelected = document.positionAt(document.offsetAt(selection.end) - 1);
  const last = (selection.isEmpty ? undefined : (await infoAt(lastSelected))?.cell) ?? first;
  const selected = { width: Math.abs(last.x - first.x) + 1, height: Math.abs(last.y - first.y) + 1 };
  // A size with no corner to start from is the board's own.
  const { width, height } = keys.includes("x") ? selected : (info ?? selected);
  const [x, y] = [Math.min(first.x, last.x), Math.min(first.y, last.y)];
  return { x, y, length: selected.width, width, height, value: first.value, old: first.value };
}
