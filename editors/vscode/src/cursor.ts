import { Disposable, EventEmitter, Selection, window, workspace } from "vscode";
import type { ExtensionContext, Position, TextDocument, TextEditor } from "vscode";
import type { Range as ProtocolRange } from "vscode-languageclient";
import type { Claims } from "./claims";
import type { Hosts } from "./hosts";
import type { CellInfo, Target } from "./server/protocol";
import type { Server } from "./server/server";
import { coalesce } from "./shared/coalesce";
import type { Cell, Region } from "./shared/level";

export function selectionOf({ start, end }: ProtocolRange): Selection {
  // Backwards, so that the caret rests on the cell and not on its neighbour.
  return new Selection(end.line, end.character, start.line, start.character);
}

export function targetAt(document: TextDocument, { line, character }: Position) {
  return { uri: document.uri.toString(), position: { line, character } };
}

/** A board of a document, with the cell and the rectangle that the user is on. */
export interface Place extends CellInfo {
  document: TextDocument;
  /** Text is selected, but none of it is a cell. */
  isSelectionOffBoard: boolean;
}

/** The pen and the preview keep a place of their own, which the text's cursor only echoes. */
export interface Holder {
  readonly document: TextDocument;
  readonly hasKeys: boolean;
  readonly held: { board: number; cell?: Cell; selection?: Region };
  /** Writes what has been drawn and is not yet in the text. */
  commit?(): Promise<void>;
}

export function targetOf({ document, board }: Place): Target {
  return { uri: document.uri.toString(), board };
}

/** Where the user is working: in the text of a level, with the pen, or in a preview. */
export class LevelCursor {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly holders = new Set<Holder>();
  private editor: TextEditor | undefined;
  place: Place | undefined;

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
      if (document === this.document || document === this.place?.document) refresh();
    };
    context.subscriptions.push(
      window.onDidChangeActiveTextEditor(refresh),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        refreshFor(textEditor.document);
      }),
      workspace.onDidChangeTextDocument(({ document }) => {
        refreshFor(document);
      }),
      workspace.onDidOpenTextDocument(refreshFor),
      workspace.onDidCloseTextDocument(refreshFor),
      window.onDidChangeVisibleTextEditors(refresh),
      hosts.onDidChange(refresh),
      server.onDidChangeFormat(refresh),
      server.onDidStart(refresh),
      server.onDidStop(refresh),
    );
  }

  hold(holder: Holder): Disposable {
    this.holders.add(holder);
    return new Disposable(() => {
      this.holders.delete(holder);
      this.server.inBackground(this.refresh());
    });
  }

  /** The document that has the keys, whether or not it is a level. */
  get document(): TextDocument | undefined {
    return (this.holder ?? window.activeTextEditor ?? this.lastLevelEditor())?.document;
  }

  readonly refresh = coalesce(async () => {
    this.place = this.server.isRunning ? await this.findPlace() : undefined;
    this.changed.fire();
  });

  /** The place that a command should act on. */
  async require(): Promise<Place> {
    const { document } = this;
    await this.holder?.commit?.();
    if (document) await this.claims.guess(document);
    const place = await this.findPlace();
    if (place && place.document === document) return place;
    throw new Error('This command needs a level. Open one, or run "gridls: Treat as Format…" on this file.');
  }

  /** Puts the text cursor on a cell, without taking the focus. */
  async moveTo(target: Target, cell: Cell): Promise<void> {
    const range = (await this.server.request("ranges", { ...target, cells: [cell] }))?.ranges[0];
    const editors = [window.activeTextEditor, ...window.visibleTextEditors];
    const editor = editors.find((editor) => editor?.document.uri.toString() === target.uri);
    if (!range || !editor) return;
    editor.selection = selectionOf({ start: range.start, end: range.start });
    editor.revealRange(editor.selection);
  }

  private get holder(): Holder | undefined {
    return [...this.holders].find(({ hasKeys }) => hasKeys);
  }

  private async findPlace(): Promise<Place | undefined> {
    const { holder } = this;
    if (holder) {
      const { document, held } = holder;
      const info = await this.server.request("cell", {
        uri: document.uri.toString(),
        board: held.board,
        cell: held.cell,
      });
      return info ? { ...info, document, selection: held.selection ?? null, isSelectionOffBoard: false } : undefined;
    }
    const editor = this.lastLevelEditor();
    if (!editor) return undefined;
    // A column selection is one selection a row, and counts as a whole.
    const { start, end, isEmpty } = editor.selections.map((one) => one.with()).reduce((all, one) => all.union(one));
    const selected = isEmpty ? {} : { end: targetAt(editor.document, end).position };
    const info = await this.server.request("cell", { ...targetAt(editor.document, start), ...selected });
    return info ? { ...info, document: editor.document, isSelectionOffBoard: !isEmpty && !info.selection } : undefined;
  }

  private lastLevelEditor(): TextEditor | undefined {
    const hasBoards = (editor?: TextEditor) =>
      editor && !editor.document.isClosed && this.claims.hasBoards(editor.document);
    this.editor = [window.activeTextEditor, this.editor, ...window.visibleTextEditors].find(hasBoards);
    return this.editor;
  }
}
