import type { Position, TextEditor } from "vscode";
import { targetAt } from "../cursor";
import type { CellInfo } from "../server/protocol";
import type { Server } from "../server/server";
import { regionAround } from "../shared/region";
import type { Region } from "../shared/region";
import type { Key } from "./catalog";
import type { Answers } from "./prompts";

interface Selected {
  place: CellInfo | null;
  /** The cell under the cursor, or the rectangle between a selection's ends. */
  region: Region;
  /** Several cells are selected, all of one board. */
  isRectangle: boolean;
}

/** A column selection is one selection a row, and counts as a whole. */
export async function selectedIn(server: Server, { document, selections }: TextEditor): Promise<Selected> {
  const infoAt = (position: Position) => server.request("cell", targetAt(document, position));
  const { start, end, isEmpty } = selections.map((one) => one.with()).reduce((all, one) => all.union(one));
  const place = await infoAt(start);
  const far = isEmpty ? null : await infoAt(document.positionAt(document.offsetAt(end) - 1));
  const first = place?.cell ?? { x: 0, y: 0 };
  const region = regionAround(first, (far?.board === place?.board ? far?.cell : null) ?? first);
  return { place, region, isRectangle: Boolean(place?.cell) && region.width * region.height > 1 };
}

/** What the prompts start from. */
export function defaultsFor({ place, region }: Selected, keys: Key[]): Answers {
  // A size with no corner to start from is the board's own.
  const { width, height } = keys.includes("x") ? region : (place ?? region);
  const { x, y } = region;
  const value = place?.cell?.value ?? "";
  return { x, y, toX: x, toY: y, length: region.width, width, height, value, old: value, to: place?.board ?? 1 };
}
