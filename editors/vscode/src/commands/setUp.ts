/** "Set Up This Project": runs `gridls init`, and shows the draft and what was found. */

import { Uri, ViewColumn, window } from "vscode";
import type { OutputChannel } from "vscode";
import type { Server } from "../server/server";
import { folderOf, runProgram } from "./program";

let report: OutputChannel | undefined;

export async function setUpProject(server: Server, near: Uri | undefined): Promise<void> {
  const folder = await folderOf(near);
  const { stdout, stderr } = await runProgram(server.binary, ["init"], folder, "Looking for levels…");
  report ??= window.createOutputChannel("gridls init");
  report.replace(stdout + stderr);
  report.show(true);
  await window.showTextDocument(Uri.joinPath(folder, "gridls.toml"), { viewColumn: ViewColumn.Beside, preview: false });
}
