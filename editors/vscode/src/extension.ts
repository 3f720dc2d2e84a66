import { commands, window } from "vscode";
import type { ExtensionContext } from "vscode";
import { Claims } from "./claims";
import { CATALOG } from "./commands/catalog";
import { newLevel, treatAs } from "./commands/documents";
import { Runner } from "./commands/runner";
import { LevelCursor } from "./cursor";
import { showingFailure } from "./notify";
import { Preview } from "./preview/preview";
import { locateSchema } from "./schema";
import { Server } from "./server/server";
import { showStatusBar } from "./statusBar";

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  locateSchema(context);
  const server = (running = new Server(context));
  const claims = new Claims(context, server);
  const cursor = new LevelCursor(context, server);
  const preview = new Preview(context, server, cursor);
  const runner = new Runner(server, cursor, preview);
  showStatusBar(context, cursor);

  const register = (id: string, run: (...args: never[]) => unknown) => {
    context.subscriptions.push(commands.registerCommand(id, (...args: never[]) => showingFailure(() => run(...args))));
  };
  // The language client registers the server's own ids, and hands each to `gridls.run`.
  register("gridls.run", runner.run.bind(runner));
  register("gridls.prompt", runner.fromCodeAction.bind(runner));
  for (const [name, entry] of Object.entries(CATALOG)) {
    register(`gridls.editor.${name}`, () => runner.fromPalette(name, entry));
  }
  register("gridls.editor.newLevel", () => newLevel(server, claims));
  register("gridls.editor.treatAs", () =>
    treatAs(server, claims, (window.activeTextEditor ?? cursor.editor)?.document),
  );
  register("gridls.editor.openPreview", () => preview.open());
  register("gridls.editor.playSolution", () => runner.run("gridls.playback"));
  register("gridls.editor.playLive", () => preview.playLive());
  register("gridls.editor.restartServer", server.restart);
  register("gridls.editor.showLog", () => {
    server.log.show();
  });

  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
