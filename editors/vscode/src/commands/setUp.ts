/** "Set Up This Project": runs `gridls init`, and shows the draft and what was found. */

import { execFile } from "node:child_process";
import { CancellationError, ProgressLocation, Uri, ViewColumn, window, workspace } from "vscode";
import type { CancellationToken, OutputChannel } from "vscode";
import type { Server } from "../server/server";

let report: OutputChannel | undefined;

export async function setUpProject(server: Server, near = window.activeTextEditor?.document.uri): Promise<void> {
  const folder = await folderOf(near);
  const progress = { location: ProgressLocation.Notification, title: "Looking for levels…", cancellable: true };
  const output = await window.withProgress(progress, (_, token) => runInit(server.binary, folder, token));
  report ??= window.createOutputChannel("gridls init");
  report.replace(output);
  report.show(true);
  await window.showTextDocument(Uri.joinPath(folder, "gridls.toml"), { viewColumn: ViewColumn.Beside, preview: false });
}

async function folderOf(near: Uri | undefined): Promise<Uri> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error("Open the game's folder first: that is where gridls.toml goes.");
  const folder =
    (near && workspace.getWorkspaceFolder(near)) ??
    (folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick());
  if (!folder) throw new CancellationError();
  return folder.uri;
}

function runInit(binary: string, folder: Uri, token: CancellationToken): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(binary, ["init"], { cwd: folder.fsPath, windowsHide: true }, (error, stdout, stderr) => {
      if (token.isCancellationRequested) reject(new CancellationError());
      else if (error) reject(new Error(stderr.trim() || stdout.trim() || error.message));
      else resolve(stdout + stderr);
    });
    token.onCancellationRequested(() => child.kill());
  });
}
