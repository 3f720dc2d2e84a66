import { commands, Disposable, StatusBarAlignment, TextEditorSelectionChangeKind, window } from "vscode";
import type { Position, TextEditorSelectionChangeEvent } from "vscode";
import { targetOf } from "../cursor";
import type { LevelCursor } from "../cursor";
import type { Editing } from "../editing";
import { showingFailure } from "../notify";
import type { Server } from "../server/server";
import { showText } from "../tabs";
import { GESTURES, labelOf, type } from "./gestures";
import type { Gesture } from "./gestures";
import { Pen } from "./pen";
import { StrayKeys } from "./strayKeys";

const KEYS = "arrows move · Enter pen · Tab tiles · Shift selects · Esc done";
const WALL_KEYS = "w a s d set walls · ";
const SELECTION_KEYS = "a tile fills · Enter outlines · Alt+arrows nudge";

/** Draw mode in the text: keys move by cell and overwrite, so that no row changes length. */
export class DrawMode {
  /** From the key that starts the mode, which is before there is a pen. */
  private borrowed: Disposable | undefined;
  private drawing: { pen: Pen; subscriptions: Disposable } | undefined;
  private readonly bar = window.createStatusBarItem("draw", StatusBarAlignment.Left);

  constructor(
    private readonly server: Server,
    private readonly cursor: LevelCursor,
    private readonly editing: Editing,
  ) {
    this.bar.name = "Level Draw Mode";
    this.bar.command = "gridls.editor.draw";
  }

  async toggle(): Promise<void> {
    if (this.borrowed) {
      this.stop();
      return;
    }
    // The keys are taken first, so that those which follow at once wait for the pen.
    this.borrowed = this.takeTyping();
    const strayKeys = new StrayKeys(window.activeTextEditor);
    const heard = commands.executeCommand("setContext", "gridls.isDrawing", true);
    const started = this.editing.queue.add(async () => {
      await heard;
      await this.start(await strayKeys.takeOut());
    });
    this.inTurn(() => undefined);
    await started.catch((error: unknown) => {
      this.stop();
      throw error;
    });
  }

  press(key: string): void {
    const gesture = GESTURES[key];
    if (gesture) this.inTurn(gesture);
  }

  private async start(typedAhead: { text: string; position: Position }[]): Promise<void> {
    const place = await this.cursor.require();
    const isInText = window.activeTextEditor?.document === place.document;
    const editor = (isInText ? window.activeTextEditor : undefined) ?? (await showText(place.document.uri));
    const board = await this.server.request("board", targetOf(place));
    if (!board) throw new Error("There is no board here.");
    const pen = new Pen(this.server, this.editing, editor, board);
    const { anchor, active } = editor.selection;
    for (const { text, position } of typedAhead) {
      await pen.jump(position, position);
      await showingFailure(() => type(pen, text));
    }
    await pen.jump(anchor, active);
    const subscriptions = Disposable.from(
      pen,
      this.cursor.hold(pen),
      window.onDidChangeTextEditorSelection(this.followUser, this),
      window.onDidChangeActiveTextEditor(() => {
        if (!pen.hasKeys) this.stop();
      }),
      this.server.onDidStop(this.stop, this),
      this.editing.onDidChangeBoard(({ uri, board }) => {
        if (uri === pen.document.uri.toString()) this.inTurn(() => pen.turnTo(board));
      }),
    );
    this.drawing = { pen, subscriptions };
  }

  /** Any other change of the selection is an edit's doing, or a late echo of the pen's own. */
  private followUser({ textEditor, kind, selections: [selection] }: TextEditorSelectionChangeEvent): void {
    const isByUser = kind === TextEditorSelectionChangeKind.Mouse || kind === TextEditorSelectionChangeKind.Keyboard;
    if (isByUser && selection && textEditor === this.drawing?.pen.editor) {
      this.inTurn((pen) => pen.jump(selection.anchor, selection.active));
    }
  }

  /** These are the commands by which typing, an input method and the menus change the text. */
  private takeTyping(): Disposable {
    let typing: Disposable;
    try {
      typing = commands.registerCommand("type", ({ text }: { text: string }) => {
        this.inTurn((pen) => type(pen, text));
      });
    } catch {
      throw new Error("Another extension, such as Vim, has taken over typing. Draw in the preview instead.");
    }
    const gestures = { paste: "put", cut: "cut", replacePreviousChar: "nothing", compositionType: "nothing" };
    const others = Object.entries(gestures).map(([id, key]) =>
      commands.registerCommand(id, this.press.bind(this, key)),
    );
    return Disposable.from(typing, ...others);
  }

  /** Keys that are typed ahead wait for the edits before them. */
  private inTurn(gesture: Gesture): void {
    const take = async () => {
      const pen = this.drawing?.pen;
      if (!pen) return;
      await showingFailure(async () => {
        await pen.measure();
        await gesture(pen);
      });
      await pen.show();
      const state = pen.isDown && pen.tile ? `Pen down: ${labelOf(pen.tile)}` : "Draw";
      this.bar.text = `$(edit) ${state} · ${pen.board.hasWalls ? WALL_KEYS : ""}${pen.isSelecting ? SELECTION_KEYS : KEYS}`;
      this.bar.show();
      this.server.inBackground(this.cursor.refresh());
    };
    this.server.inBackground(this.editing.queue.add(take));
  }

  private stop(): void {
    if (!this.borrowed) return;
    this.borrowed.dispose();
    this.borrowed = undefined;
    void commands.executeCommand("setContext", "gridls.isDrawing", false);
    void this.editing.queue.add(async () => {
      const { drawing } = this;
      this.drawing = undefined;
      await showingFailure(() => drawing?.pen.commit());
      drawing?.subscriptions.dispose();
      this.bar.hide();
    });
  }
}
