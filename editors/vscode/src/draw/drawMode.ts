import { commands, Disposable, StatusBarAlignment, window } from "vscode";
import { targetAt } from "../cursor";
import type { LevelCursor } from "../cursor";
import { withoutIcons } from "../escape";
import { showingFailure } from "../notify";
import type { Server } from "../server/server";
import type { Tile } from "../shared/level";
import { visibleValue } from "../shared/wording";
import { Pen } from "./pen";

type Gesture = (pen: Pen) => PromiseLike<unknown> | undefined;

const KEYS = "arrows move · Enter pen · Tab tiles · Shift selects · Esc done";
const SELECTION_KEYS = "a tile fills · Enter outlines · Alt+arrows nudge";

const labelOf = ({ value, name }: Tile) => withoutIcons(`${visibleValue(value)} ${name ?? ""}`.trim());

const STEPS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] } as const;

/** By the argument of the key's binding in package.json. */
const GESTURES: Partial<Record<string, Gesture>> = {
  ...Object.fromEntries(
    Object.entries(STEPS).flatMap(([name, [across, down]]): [string, Gesture][] => [
      [name, (pen) => pen.move(across, down)],
      [`select ${name}`, (pen) => pen.move(across, down, { selects: true })],
      [`nudge ${name}`, (pen) => pen.nudge(across, down)],
    ]),
  ),
  copy: (pen) => pen.useClipboard("copy"),
  cut: (pen) => pen.useClipboard("cut"),
  put: (pen) => pen.useClipboard("put"),
  pen: (pen) => (pen.isSelecting ? pen.outline() : pen.isDown ? pen.lift() : pen.lower()),
  async tiles(pen) {
    const choices = pen.board.palette.filter((tile) => tile.paintable).map((tile) => ({ label: labelOf(tile), tile }));
    const choice = await window.showQuickPick(choices, { placeHolder: "The tile to draw with" });
    if (choice) await pen.put(choice.tile);
  },
  async undo(pen) {
    if (pen.isDown) pen.drop();
    else await commands.executeCommand("undo");
  },
};

/** A board with no legend takes any character. */
function tileOf({ board: { palette } }: Pen, value: string): Tile {
  const tile = palette.find((candidate) => candidate.paintable && candidate.value === value);
  if (tile) return tile;
  if (palette.every(({ name }) => name === null))
    return { value, name: null, role: "floor", color: "", paintable: true };
  throw new Error(`"${value}" is not a tile. Tab lists them, and Escape ends drawing.`);
}

/** Draw mode in the text: keys move by cell and overwrite, so that no row changes length. */
export class DrawMode {
  private drawing: { pen: Pen; borrowed: Disposable } | undefined;
  private gestures: Promise<unknown> = Promise.resolve();
  private readonly bar = window.createStatusBarItem("draw", StatusBarAlignment.Left);

  constructor(
    private readonly server: Server,
    private readonly cursor: LevelCursor,
  ) {
    this.bar.name = "Level Draw Mode";
    this.bar.command = "gridls.editor.draw";
  }

  async toggle(): Promise<void> {
    if (this.drawing) return this.stop();
    const { document, viewColumn } = await this.cursor.requireEditor();
    const editor = await window.showTextDocument(document, viewColumn);
    const board = await this.server.request("board", targetAt(document, editor.selection.active));
    if (!board) throw new Error("There is no board here.");
    const stop = () => void this.stop();
    const borrowed = Disposable.from(
      this.takeTyping(),
      window.onDidChangeActiveTextEditor(stop),
      this.server.onDidStop(stop),
    );
    this.drawing = { pen: new Pen(this.server, editor, board), borrowed };
    await commands.executeCommand("setContext", "gridls.isDrawing", true);
    this.inTurn(() => undefined);
  }

  press(key: string): void {
    const gesture = GESTURES[key];
    if (gesture) this.inTurn(gesture);
  }

  private takeTyping(): Disposable {
    try {
      return commands.registerCommand("type", ({ text }: { text: string }) => {
        this.inTurn((pen) => pen.put(tileOf(pen, text)));
      });
    } catch {
      throw new Error("Another extension, such as Vim, has taken over typing. Draw in the preview instead.");
    }
  }

  /** Keys that are typed ahead wait for the edits before them. */
  private inTurn(gesture: Gesture): void {
    const pen = this.drawing?.pen;
    if (!pen) return;
    this.gestures = this.gestures.then(async () => {
      await showingFailure(async () => {
        await pen.followCursor();
        await gesture(pen);
      });
      if (pen !== this.drawing?.pen) return;
      this.bar.text = `$(edit) ${pen.isDown && pen.tile ? `Pen down: ${labelOf(pen.tile)}` : "Draw"} · ${pen.isSelecting ? SELECTION_KEYS : KEYS}`;
      this.bar.show();
    });
  }

  private async stop(): Promise<void> {
    const { drawing } = this;
    if (!drawing) return;
    this.drawing = undefined;
    drawing.borrowed.dispose();
    this.bar.hide();
    this.gestures = this.gestures.then(async () => {
      await showingFailure(() => drawing.pen.lift());
      drawing.pen.dispose();
    });
    await commands.executeCommand("setContext", "gridls.isDrawing", false);
  }
}
