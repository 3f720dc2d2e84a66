import { DecorationRangeBehavior, Range, window, workspace } from "vscode";
import type { ExtensionContext, TextDocument, TextEditor, TextEditorDecorationType } from "vscode";
import { isLevel } from "./claims";
import { coalesce } from "./shared/coalesce";
import type { Hosts } from "./hosts";
import type { ColouredRun } from "./server/protocol";
import type { Server } from "./server/server";

/** Coloured beyond the lines in sight, so that a short scroll shows no bare text. */
const SPARE_LINES = 20;

/** In a level these have semantic tokens, whose colours a theme or a user may change. */
const THEMED_ROLES = new Set([
  ...["wall", "platform", "one-way", "ladder", "hazard", "start", "goal", "item", "enemy"],
  ...["box", "target", "box-on-target", "start-on-target"],
]);

/** Colours tiles by decorations: all of them in source code, and in a level those with a colour of their own. */
export class TileColours {
  private readonly types = new Map<string, TextEditorDecorationType>();
  private readonly painted = new WeakMap<TextEditor, string[]>();

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
    private readonly hosts: Hosts,
  ) {
    const refresh = () => {
      server.inBackground(this.paintAll());
    };
    const refreshFor = ({ document }: { document: TextDocument }) => {
      if (isLevel(document) || hosts.has(document)) refresh();
    };
    context.subscriptions.push(
      window.onDidChangeVisibleTextEditors(refresh),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        refreshFor(textEditor);
      }),
      workspace.onDidChangeTextDocument(refreshFor),
      workspace.onDidOpenTextDocument(refresh),
      hosts.onDidChange(refresh),
      server.onDidChangeFormat(refresh),
      server.onDidChangeSettings(refresh),
    );
  }

  private readonly paintAll = coalesce(async () => {
    await Promise.all(window.visibleTextEditors.map((editor) => this.paint(editor)));
  });

  private async paint(editor: TextEditor): Promise<void> {
    const { version } = editor.document;
    const runs = await this.runsInSight(editor);
    // The change that made these stale asks again.
    if (editor.document.version !== version) return;
    const ranges = new Map((this.painted.get(editor) ?? []).map((colour) => [colour, [] as Range[]]));
    for (const { color, range } of runs) {
      if (!ranges.has(color)) ranges.set(color, []);
      ranges.get(color)?.push(new Range(range.start.line, range.start.character, range.end.line, range.end.character));
    }
    for (const [colour, ofColour] of ranges) editor.setDecorations(this.typeOf(colour), ofColour);
    this.painted.set(editor, [...new Set(runs.map(({ color }) => color))]);
  }

  private async runsInSight({ document, visibleRanges }: TextEditor): Promise<ColouredRun[]> {
    const [first, last] = [visibleRanges[0], visibleRanges.at(-1)];
    const isHost = this.hosts.has(document);
    if (!first || !last || !this.server.isRunning || !(isHost || isLevel(document))) return [];
    const range = {
      start: { line: Math.max(first.start.line - SPARE_LINES, 0), character: 0 },
      end: { line: Math.min(last.end.line + SPARE_LINES, document.lineCount), character: 0 },
    };
    const runs = (await this.server.request("colours", { uri: document.uri.toString(), range }))?.runs ?? [];
    return runs.filter(({ own, role }) => isHost || own === true || !THEMED_ROLES.has(role));
  }

  /** A legend's colour was not chosen for this theme, so it tints the cell, and the character leans away from that. */
  private typeOf(colour: string): TextEditorDecorationType {
    let type = this.types.get(colour);
    if (!type) {
      type = window.createTextEditorDecorationType({
        backgroundColor: `${colour}59`,
        light: { color: halfway(colour, 0) },
        dark: { color: halfway(colour, 255) },
        rangeBehavior: DecorationRangeBehavior.ClosedClosed,
      });
      this.types.set(colour, type);
      this.context.subscriptions.push(type);
    }
    return type;
  }
}

function halfway(colour: string, grey: number): string {
  const channels = [1, 3, 5].map((at) => Math.round((parseInt(colour.slice(at, at + 2), 16) + grey) / 2));
  return `rgb(${channels.join()})`;
}
