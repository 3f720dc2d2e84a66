import { EventEmitter, Selection, window, workspace } from "vscode";
import type { ExtensionContext, Position, TextDocument, TextEditor } from "vscode";
import type { Range as ProtocolRange } from "vscode-languageclient";
import type { Claims } from "./claims";
import { coalesce } from "./coalesce";
import type { Hosts } from "./hosts";
import type { CellInfo, Target } from "./server/protocol";
import type { Server } from "./server/server";
import type { Cell } from "./shared/level";

export function selectionOf({ start, end }: ProtocolRange): Selection {
  // Backwards, so that the caret rests on the cell and not on its neighbour.
  return new Selection(end.line, end.character, start.line, start.character);
}

export function targetAt(document: TextDocument, { line, character }: Position) {
  return { uri: document.uri.toString(), position: { line, character } };
}

/** The level or host last worked on, and the cell under its cursor. It stays current while the preview has the focus. */
export class LevelCursor {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  editor: TextEditor | undefined;
  place: (CellInfo & { document: TextDocument }) | undefined;

  constructor(
    context: ExtensionContext,
    private readonly server: Server,
    private readonly claims: Claims,
    hosts: Hosts,
  ) {
    const refresh = () => {
      server.inBackground(this.refresh());
    };
    const refreshFor = (document: TextDocument) => {
      if (document === this.editor?.document || document === window.activeTextEditor?.document) refresh();
    };
    context.subscriptions.push(
      window.onDidChangeActiveTextEditor(refresh),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        refreshFor(textEditor.document);
      }),
      workspace.onDidChangeTextDocument(({ document }) => {
        refreshFor(document);
      }),
      workspace.onDidCloseTextDocument(refreshFor),
      window.onDidChangeVisibleTextEditors(refresh),
      hosts.onDidChange(refresh),
      server.onDidChangeFormat(refresh),
      server.onDidStart(refresh),
      server.onDidStop(refresh),
    );
  }

  readonly refresh = coalesce(async () => {
    const editor = this.follow();
    const { document } = editor ?? {};
    const info =
      editor && this.server.isRunning
        ? await this.server.request("cell", targetAt(editor.document, editor.selection.active))
        : null;
    this.place = info && document ? { ...info, document } : undefined;
    this.changed.fire();
  });

  /** The editor that a command should act on. */
  async requireEditor(): Promise<TextEditor> {
    if (window.activeTextEditor) await this.claims.guess(window.activeTextEditor.document);
    const editor = this.follow();
    if (editor && (window.activeTextEditor ?? editor) === editor) return editor;
    throw new Error('This command needs a level. Open one, or run "gridls: Treat as Format…" on this file.');
  }

  /** Puts the text cursor on a cell, without taking the focus. */
  async moveTo(target: Target, cell: Cell): Promise<void> {
    const range = (await this.server.request("ranges", { ...target, cells: [cell] }))?.ranges[0];
    const editor = this.follow();
    if (!range || editor?.document.uri.toString() !== target.uri || !window.visibleTextEditors.includes(editor)) return;
    editor.selection = selectionOf({ start: range.start, end: range.start });
    editor.revealRange(editor.selection);
  }

  /** Makes `target` the current board: a code lens may belong to one that the cursor is not in. */
  async enter({ uri, board, position }: Target): Promise<void> {
    await this.refresh();
    board ??= position && (await this.server.request("cell", { uri, position }))?.board;
    if (board === undefined || board === this.place?.board) return;
    await this.moveTo({ uri, board }, { x: 0, y: 0 });
    await this.refresh();
  }

  private follow(): TextEditor | undefined {
    const hasBoards = (editor?: TextEditor) =>
      editor && !editor.document.isClosed && this.claims.hasBoards(editor.document);
    // A window that reloads with the focus in the preview has no active editor.
    this.editor = [window.activeTextEditor, this.editor, ...window.visibleTextEditors].find(hasBoards);
    return this.editor;
  }
}
