import { CancellationTokenSource, env, Uri } from "vscode";
import { targetOf } from "../cursor";
import type { LevelCursor, Place } from "../cursor";
import type { Editing } from "../editing";
import { notify, offeringCancel } from "../notify";
import type { Previews } from "../preview/previews";
import type { CommandArgument, Target } from "../server/protocol";
import type { Server } from "../server/server";
import type { ClipboardAction } from "../shared/messages";
import { regionAround } from "../shared/region";
import { showText } from "../tabs";
import { Catalogue } from "./catalogue";
import { showFound } from "./findList";
import { ask, defaultsFor } from "./prompts";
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
    private readonly editing: Editing,
    private readonly previews: Previews,
  ) {}

  async fromPalette(command: string, fixed: object = {}): Promise<void> {
    const { title, keys, takesRegion } = (await Catalogue.of(this.server)).entry(command);
    const place = await this.place();
    if (takesRegion && place.isSelectionOffBoard) {
      throw new Error("The selection holds no cell. Select some cells, or nothing for the whole board.");
    }
    const answers = await ask(title, keys, defaultsFor(place, keys));
    const region = takesRegion ? place.selection : undefined;
    await this.run(command, { ...targetOf(place), ...answers, ...fixed, region, keepBorder: place.hasBorder });
  }

  async useClipboard(action: ClipboardAction): Promise<void> {
    const place = await this.place();
    if (!place.cell) throw new Error("Put the cursor on a cell first.");
    const region = place.selection ?? regionAround(place.cell);
    await this.editing.queue.add(() => this.editing.useClipboard(action, targetOf(place), region));
  }

  async fromCodeAction({ command, defaults, ...target }: PromptRequest): Promise<void> {
    const { title, keys } = (await Catalogue.of(this.server)).entry(command);
    await this.run(command, { ...target, ...(await ask(title, keys, defaults)) });
  }

  /** A key binding may give no document, and means the level under the cursor. */
  async run(command: string, given: Partial<CommandArgument> = {}): Promise<void> {
    const argument =
      given.uri === undefined ? { ...targetOf(await this.place()), ...given } : { ...given, uri: given.uri };
    const { uri, board, position } = argument;
    switch (command) {
      case "gridls.getValue":
        notify("info", `Value is: ${(await this.server.execute(command, argument)).value}`);
        break;
      case "gridls.findValue": {
        const found = await this.server.execute(command, argument);
        // The user may have changed tabs during the prompt.
        showFound(await showText(Uri.parse(uri)), found);
        break;
      }
      case "gridls.copyAs":
        await env.clipboard.writeText((await this.server.execute(command, argument)).text);
        notify("info", "Copied the board to the clipboard.");
        break;
      case "gridls.playback":
        await (
          await this.previews.open(argument, { takeFocus: true })
        ).watch({ moves: given.moves ?? undefined, trap: given.trap });
        break;
      case "gridls.solve":
        // The server keeps what this search finds, and the preview's own request then gets that.
        if (given.time !== undefined || given.fewest !== undefined) {
          notify("info", (await this.search(command, argument)).message);
        }
        await (await this.previews.open(argument)).showRoute();
        break;
      default:
        if ((await Catalogue.of(this.server)).isEdit(command)) {
          await this.editing.queue.add(() => this.editing.make({ uri, board, position }, command, argument));
        } else await this.search(command, argument);
    }
  }

  /** Once the keys that came before the command have had their turn. */
  place(): Promise<Place> {
    return this.editing.queue.add(() => this.cursor.require());
  }

  private search<Id extends string>(command: Id, argument: CommandArgument) {
    const source = new CancellationTokenSource();
    return offeringCancel(this.server.execute(command, argument, source.token), source.cancel.bind(source));
  }
}
