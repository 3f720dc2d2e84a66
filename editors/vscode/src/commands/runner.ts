import { env, TabInputText, Uri, window } from "vscode";
import type { Tab, TextEditor } from "vscode";
import { targetAt } from "../cursor";
import type { LevelCursor } from "../cursor";
import { useClipboard } from "../draw/clipboard";
import type { ClipboardAction } from "../draw/clipboard";
import { notify } from "../notify";
import type { Preview } from "../preview/preview";
import type { CommandArgument, Target } from "../server/protocol";
import type { Server } from "../server/server";
import { CATALOG } from "./catalog";
import type { Entry } from "./catalog";
import { defaultsFor, selectedIn } from "./defaults";
import { showFound } from "./findList";
import { ask, keysOf } from "./prompts";
import type { Answers } from "./prompts";

/** The argument of `gridls.prompt`. */
interface PromptRequest extends Target {
  command: string;
  defaults: Answers;
}

/** Runs the server's commands, from the palette, a code action or a code lens, and shows what they return. */
export class Runner {
  constructor(
    private readonly server: Server,
    private readonly cursor: LevelCursor,
    private readonly preview: Preview,
  ) {}

  async fromPalette(name: string, { title, keys, takesRegion }: Entry, fixed: object = {}): Promise<void> {
    const editor = await this.cursor.requireEditor();
    const target = targetAt(editor.document, editor.selection.start);
    const selected = await selectedIn(this.server, editor);
    const answers = await ask(title, keys, defaultsFor(selected, keys));
    const region = takesRegion && selected.isRectangle ? selected.region : undefined;
    const keepBorder = name === "resize" ? selected.place?.walled : undefined;
    await this.run(`gridls.${name}`, { ...target, ...answers, ...fixed, region, keepBorder });
  }

  async useClipboard(action: ClipboardAction): Promise<void> {
    const editor = await this.cursor.requireEditor();
    const { place, region } = await selectedIn(this.server, editor);
    if (!place?.cell) throw new Error("Put the cursor on a cell first.");
    await useClipboard(this.server, action, { uri: editor.document.uri.toString(), board: place.board }, region);
  }

  async fromCodeAction({ command, defaults, ...target }: PromptRequest): Promise<void> {
    const title = CATALOG[command.replace("gridls.", "")]?.title ?? command;
    await this.run(command, { ...target, ...(await ask(title, keysOf(defaults), defaults)) });
  }

  /** A key binding may give no document, and means the level under the cursor. */
  async run(command: string, given: Partial<CommandArgument> = {}): Promise<void> {
    const argument =
      given.uri === undefined ? { ...(await this.targetAtCursor()), ...given } : { ...given, uri: given.uri };
    switch (command) {
      case "gridls.getValue":
        notify("info", `Value is: ${(await this.server.execute(command, argument)).value}`);
        break;
      case "gridls.findValue": {
        const found = await this.server.execute(command, argument);
        showFound(await bringBack(argument.uri), found);
        break;
      }
      case "gridls.copyAs":
        await env.clipboard.writeText((await this.server.execute(command, argument)).text);
        notify("info", "Copied the board to the clipboard.");
        break;
      case "gridls.playback":
        await this.enter(argument);
        await this.preview.watch({ moves: given.moves ?? undefined, trap: given.trap });
        break;
      case "gridls.solve":
        await this.enter(argument);
        // The server keeps what this search finds, and the preview's own request then gets that.
        if (given.time !== undefined || given.fewest !== undefined) {
          notify("info", (await this.server.execute(command, argument)).message);
        }
        await this.preview.showRoute();
        break;
      default:
        await this.server.execute(command, argument);
    }
  }

  private async enter(target: Target): Promise<void> {
    const current = window.activeTextEditor ?? this.cursor.editor;
    if (current?.document.uri.toString() !== target.uri) await bringBack(target.uri);
    await this.cursor.enter(target);
  }

  private async targetAtCursor() {
    const { document, selection } = await this.cursor.requireEditor();
    return targetAt(document, selection.start);
  }
}

/** Shows the document that a command was begun in: the user may have changed tabs during its prompt. */
async function bringBack(uri: string): Promise<TextEditor> {
  const isIt = ({ input }: Tab) => input instanceof TabInputText && input.uri.toString() === uri;
  const { activeTabGroup, all } = window.tabGroups;
  const { viewColumn } = [activeTabGroup, ...all].find(({ tabs }) => tabs.some(isIt)) ?? activeTabGroup;
  return window.showTextDocument(Uri.parse(uri), { viewColumn });
}
