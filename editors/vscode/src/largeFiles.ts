import { open } from "node:fs/promises";
import { posix } from "node:path";
import { TabInputText, window, workspace } from "vscode";
import type { ExtensionContext, Tab } from "vscode";
import { notify } from "./notify";
import type { Server } from "./server/server";

/** VS Code hands extensions no larger document, and says nothing of it. */
const LARGEST_BYTES = 50 * 1024 * 1024;
const SAMPLE_BYTES = 32_768;

/** Says so when a level is opened that is too large to check, so that silence is not taken for a pass. */
export function warnOfLargeLevels(context: ExtensionContext, server: Server): void {
  const warned = new Set<string>();
  const inspect = async ({ input }: Tab) => {
    if (!(input instanceof TabInputText) || input.uri.scheme !== "file") return;
    const uri = input.uri.toString();
    if (warned.has(uri) || (await workspace.fs.stat(input.uri)).size <= LARGEST_BYTES) return;
    const text = await sampleOf(input.uri.fsPath);
    const { format } = await server.request("detect", { uri, text, languageId: "plaintext" });
    if (format === null || warned.has(uri)) return;
    warned.add(uri);
    const name = posix.basename(input.uri.path);
    notify(
      "warning",
      `${name} is not checked: VS Code hands extensions no file over 50 MiB. Run "gridls check" on it.`,
    );
  };
  const inspectAll = (tabs: readonly Tab[]) => {
    if (server.isRunning) for (const tab of tabs) server.inBackground(inspect(tab));
  };
  context.subscriptions.push(
    window.tabGroups.onDidChangeTabs(({ opened }) => {
      inspectAll(opened);
    }),
    server.onDidStart(() => {
      inspectAll(window.tabGroups.all.flatMap(({ tabs }) => tabs));
    }),
  );
}

async function sampleOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SAMPLE_BYTES));
    return buffer.toString("utf8", 0, bytesRead);
  } finally {
    await file.close();
  }
}
