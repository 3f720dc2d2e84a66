/** "List Boards": every board of the project with its verdict, to jump to. */

import { Range, Uri, window } from "vscode";
import { withoutIcons } from "../escape";
import type { Server } from "../server/server";
import { folderOf, runProgram } from "./program";

/** A row of `gridls report`. */
interface Reported {
  path: string;
  board: number;
  /** From 1. */
  line: number;
  title: string | null;
  width: number;
  height: number;
  errors: number;
  warnings: number;
  verdict: string | null;
}

export async function listBoards(server: Server): Promise<void> {
  const folder = await folderOf(window.activeTextEditor?.document.uri);
  const { stdout } = await runProgram(
    server.binary,
    ["report", "--output-format", "json"],
    folder,
    "Judging the boards…",
  );
  const { boards } = JSON.parse(stdout) as { boards: Reported[] };
  if (boards.length === 0) throw new Error('No board was found. Run "gridls: Set Up This Project".');
  const items = boards.map(({ path, board, line, title, width, height, errors, warnings, verdict }) => ({
    label: `${errors > 0 ? "$(error) " : warnings > 0 ? "$(warning) " : ""}${withoutIcons(title ?? `Board ${board}`)}`,
    description: withoutIcons([path, `${width}×${height}`, verdict].filter(Boolean).join(" · ")),
    uri: Uri.joinPath(folder, path),
    selection: new Range(line - 1, 0, line - 1, 0),
  }));
  // The preview takes the focus back a moment after the palette closes.
  const options = { title: "Boards, as Saved", matchOnDescription: true, ignoreFocusOut: true };
  const choice = await window.showQuickPick(items, options);
  if (choice) await window.showTextDocument(choice.uri, { selection: choice.selection });
}
