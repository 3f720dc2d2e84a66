import { commands, workspace } from "vscode";
import type { ExtensionContext, Uri } from "vscode";
import manifest from "../package.json";
import { Claims } from "./claims";
import { TileColours } from "./colours";
import { listBoards } from "./commands/boardList";
import { newLevel, treatAs } from "./commands/documents";
import { Legend } from "./commands/legend";
import { Runner } from "./commands/runner";
import { SetUp } from "./commands/setUp";
import { LevelCursor, targetOf } from "./cursor";
import { DrawMode } from "./draw/drawMode";
import { Editing } from "./editing";
import { Hosts } from "./hosts";
import { warnOfLargeLevels } from "./largeFiles";
import { showingFailure } from "./notify";
import { Previews } from "./preview/previews";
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
  const editing = new Editing(server, cursor);
  const previews = new Previews(context, server, cursor, editing);
  const runner = new Runner(server, cursor, editing, previews);
  const legend = new Legend(server);
  const setUp = new SetUp(server, claims, previews, legend);
  const drawMode = new DrawMode(server, cursor, editing);
  new TileColours(context, server, hosts);
  showStatusBar(context, cursor);
  warnOfLargeLevels(context, server);

  const ownCommands: Partial<Record<string, (...args: never[]) => unknown>> = {
    copyCells: () => runner.useClipboard("copy"),
    cutCells: () => runner.useClipboard("cut"),
    paste: () => runner.useClipboard("put"),
    copyAsStrings: () => runner.fromPalette("gridls.copyAs", { strings: true }),
    newLevel: () => newLevel(server, claims, cursor, runner),
    treatAs: (uri?: Uri) => {
      const named = workspace.textDocuments.find((document) => document.uri.toString() === uri?.toString());
      return treatAs(server, claims, named ?? cursor.document);
    },
    init: (uri?: Uri) => setUp.run(uri ?? cursor.document?.uri),
    listBoards: () => listBoards(server, cursor.document?.uri),
    draw: ({ isRehearsal = false }: { isRehearsal?: boolean } = {}) => isRehearsal || drawMode.toggle(),
    openPreview: async () => {
      await previews.open(targetOf(await runner.place()));
    },
    playSolution: () => runner.run("gridls.playback"),
    playLive: async () => {
      (await previews.open(targetOf(await runner.place()), { takeFocus: true })).post({ type: "startLive" });
    },
    restartServer: server.restart,
    showLog: () => {
      server.log.show();
    },
  };
  const register = (id: string, run: (...args: never[]) => unknown) => {
    context.subscriptions.push(commands.registerCommand(id, (...args: never[]) => showingFailure(() => run(...args))));
  };
  // Any other command of the palette is the server's command of that name.
  for (const { command } of manifest.contributes.commands) {
    const name = command.replace("gridls.editor.", "");
    register(command, ownCommands[name] ?? (() => runner.fromPalette(`gridls.${name}`)));
  }
  // The language client registers the server's own ids, and hands each to `gridls.run`.
  register("gridls.run", runner.run.bind(runner));
  register("gridls.prompt", runner.fromCodeAction.bind(runner));
  register("gridls.chooseRole", legend.chooseRole.bind(legend));
  // A task takes these as `${command:…}`, which must give text.
  register("gridls.currentBoard", async () => String((await runner.place()).board));
  register("gridls.currentTitle", async () => (await runner.place()).title ?? "");
  register("gridls.drawKey", drawMode.press.bind(drawMode));
  // The window holds a command back the first time that it is used, and keys typed just after it would get ahead.
  const rehearsal = { command: "gridls.editor.draw", args: { isRehearsal: true } };
  server.inBackground(commands.executeCommand("runCommands", { commands: [rehearsal] }));

  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
