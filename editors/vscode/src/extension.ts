import { commands, window, workspace } from "vscode";
import type { ExtensionContext, Uri } from "vscode";
import { Claims } from "./claims";
import { TileColours } from "./colours";
import { listBoards } from "./commands/boardList";
import { CATALOG } from "./commands/catalog";
import { newLevel, treatAs } from "./commands/documents";
import { Runner } from "./commands/runner";
import { setUpProject } from "./commands/setUp";
import { LevelCursor } from "./cursor";
import { DrawMode } from "./draw/drawMode";
import { Hosts } from "./hosts";
import { warnOfLargeLevels } from "./largeFiles";
import { showingFailure } from "./notify";
import { Preview } from "./preview/preview";
import { locateSchema } from "./schema";
import { Server } from "./server/server";
import { showStatusBar } from "./statusBar";

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  locateSchema(context);
  const server = (running = new Server(context));
  const hosts = new Hosts(context, server);
  const claims = new Claims(context, server, hosts);
  const cursor = new LevelCursor(context, server, claims, hosts);
  const preview = new Preview(context, server, cursor);
  const runner = new Runner(server, cursor, preview);
  const drawMode = new DrawMode(server, cursor);
  new TileColours(context, server, hosts);
  showStatusBar(context, cursor);
  warnOfLargeLevels(context, server);

  const register = (id: string, run: (...args: never[]) => unknown) => {
    context.subscriptions.push(commands.registerCommand(id, (...args: never[]) => showingFailure(() => run(...args))));
  };
  // The language client registers the server's own ids, and hands each to `gridls.run`.
  register("gridls.run", runner.run.bind(runner));
  register("gridls.prompt", runner.fromCodeAction.bind(runner));
  for (const [name, entry] of Object.entries(CATALOG)) {
    register(`gridls.editor.${name}`, () => runner.fromPalette(name, entry));
  }
  register("gridls.editor.copyCells", () => runner.useClipboard("copy"));
  register("gridls.editor.cutCells", () => runner.useClipboard("cut"));
  register("gridls.editor.paste", () => runner.useClipboard("put"));
  register("gridls.editor.copyAsStrings", () =>
    runner.fromPalette("copyAs", { title: "Copy as Strings", keys: ["language"] }, { strings: true }),
  );
  register("gridls.editor.newLevel", () => newLevel(server, claims, cursor));
  register("gridls.editor.treatAs", (uri?: Uri) => {
    const named = workspace.textDocuments.find((document) => document.uri.toString() === uri?.toString());
    return treatAs(server, claims, named ?? (window.activeTextEditor ?? cursor.editor)?.document);
  });
  register("gridls.editor.init", (uri?: Uri) => setUpProject(server, uri));
  register("gridls.editor.listBoards", () => listBoards(server));
  register("gridls.editor.draw", () => drawMode.toggle());
  register("gridls.drawKey", drawMode.press.bind(drawMode));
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
