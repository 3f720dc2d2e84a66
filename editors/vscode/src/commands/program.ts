/** Runs the `gridls` program on a workspace folder. */

import { execFile } from "node:child_process";
import { CancellationError, ProgressLocation, window, workspace } from "vscode";
import type { Uri } from "vscode";

export async function folderOf(near: Uri | undefined): Promise<Uri> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error("Open the game's folder first: this command looks at a whole project.");
  const folder =
    (near && workspace.getWorkspaceFolder(near)) ??
    (folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick());
  if (!folder) throw new CancellationError();
  return folder.uri;
}

/** Shows `title` meanwhile, with a way to cancel. A refusal is thrown. */
export function runProgram(binary: string, args: string[], folder: Uri, title: string) {
  const options = { cwd: folder.fsPath, windowsHide: true, maxBuffer: Infinity };
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    (_, token) =>
      new Promise<{ stdout: string; stderr: string }>((resolve, reject) => {
        const child = execFile(binary, args, options, (error, stdout, stderr) => {
          if (token.isCancellationRequested) reject(new CancellationError());
          else if (error) reject(new Error(stderr.trim() || stdout.trim() || error.message));
          else resolve({ stdout, stderr });
        });
        token.onCancellationRequested(() => child.kill());
      }),
  );
}
