import { Range, ThemeColor, window } from "vscode";
import type { Disposable, Position, TextDocument, TextEditor } from "vscode";
import type { Range as ProtocolRange } from "vscode-languageclient";
import { selectionOf, targetAt } from "../cursor";
import type { Holder } from "../cursor";
import type { Editing } from "../editing";
import type { Server } from "../server/server";
import type { Board, Cell, Region, Stroke, Tile, Wall } from "../shared/level";
import type { ClipboardAction } from "../shared/messages";
import { nearestCell, regionAround, shifted } from "../shared/region";

const tinted = (colour: string) => window.createTextEditorDecorationType({ backgroundColor: new ThemeColor(colour) });

/**
 * A place on a board that moves by cell, whatever the spelling, and paints while it is down. The place is its own: the
 * text's cursor only shows it, since every edit pushes that cursor about.
 */
export class Pen implements Holder, Disposable {
  tile: Tile | undefined;
  private at: Cell = { x: 0, y: 0 };
  /** While a rectangle is selected, the corner opposite the pen. */
  private anchor: Cell | undefined;
  /** The selected cells have been nudged, and what they cover is not lost yet. */
  private isFloating = false;
  /** While the pen is down, the cells that it has passed. Lifting makes them one edit. */
  private stroke: Cell[] | undefined;
  // Selected text could be dragged or typed over, so the pen marks its cells itself.
  private readonly marks = {
    stroke: tinted("editor.findMatchBackground"),
    selection: tinted("editor.selectionBackground"),
    tip: window.createTextEditorDecorationType({
      outline: "1px solid",
      outlineColor: new ThemeColor("editorCursor.foreground"),
    }),
  };

  constructor(
    private readonly server: Server,
    private readonly editing: Editing,
    readonly editor: TextEditor,
    public board: Board,
  ) {}

  get document(): TextDocument {
    return this.editor.document;
  }

  get hasKeys(): boolean {
    return window.activeTextEditor === this.editor;
  }

  get held(): Holder["held"] {
    return { board: this.board.board, cell: this.at, selection: this.anchor && this.region };
  }

  get isDown(): boolean {
    return this.stroke !== undefined;
  }

  get isSelecting(): boolean {
    return this.anchor !== undefined;
  }

  /** Catches up with the board's size, which any edit may have changed. */
  async measure(): Promise<void> {
    const { boards } = (await this.server.request("cell", { uri: this.target.uri })) ?? this.board;
    if (this.board.board > boards) await this.turnTo(boards);
    this.board = { ...this.board, ...(await this.server.request("cell", this.target)) };
    this.at = nearestCell(this.at, this.board);
    this.anchor &&= nearestCell(this.anchor, this.board);
  }

  /** Goes to the text between two positions, as the mouse asks. */
  async jump(from: Position, to: Position): Promise<void> {
    await this.commit();
    const [start, end] = from.isBefore(to) ? [from, to] : [to, from];
    const selected = start.isEqual(end) ? {} : { end: targetAt(this.document, end).position };
    const place = await this.server.request("cell", { ...targetAt(this.document, start), ...selected });
    if (!place?.cell) return;
    if (place.board !== this.board.board) await this.turnTo(place.board);
    const { x, y, width, height } = place.selection ?? regionAround(place.cell);
    this.at = { x: x + width - 1, y: y + height - 1 };
    this.anchor = place.selection ? { x, y } : undefined;
    this.isFloating = false;
  }

  async turnTo(board: number): Promise<void> {
    this.board = (await this.server.request("board", { ...this.target, board })) ?? this.board;
    this.at = { x: 0, y: 0 };
    this.deselect();
  }

  /** Stops at the board's edge. */
  async move(across: number, down: number, { selects } = { selects: false }): Promise<void> {
    if (selects) await this.commit();
    this.anchor = selects ? (this.anchor ?? this.at) : undefined;
    this.isFloating = false;
    this.at = nearestCell({ x: this.at.x + across, y: this.at.y + down }, this.board);
    this.stroke?.push(this.at);
  }

  deselect(): void {
    this.anchor = undefined;
    this.isFloating = false;
  }

  /** Moves the selected cells, and the selection with them. */
  async nudge(across: number, down: number): Promise<void> {
    await this.commit();
    const { region, isFloating } = this;
    const to = shifted(region, across, down, this.board);
    if (to.x === region.x && to.y === region.y) return;
    await this.editing.make(this.target, "gridls.move", { ...region, toX: to.x, toY: to.y, isFloating });
    this.isFloating = true;
    this.anchor &&= { x: this.anchor.x + across, y: this.anchor.y + down };
    this.at = { x: this.at.x + across, y: this.at.y + down };
  }

  async outline(): Promise<void> {
    await this.paint("outline", [this.anchor ?? this.at, this.at]);
  }

  async toggleWall(side: Wall["side"]): Promise<void> {
    await this.commit();
    await this.editing.make(this.target, "gridls.wall", { ...this.at, side, state: "toggle" });
  }

  async useClipboard(action: ClipboardAction): Promise<void> {
    await this.commit();
    await this.editing.useClipboard(action, this.target, this.region);
  }

  lower(): void {
    this.requireTile();
    this.stroke = [this.at];
  }

  /** Lifts the pen, and writes its stroke as one undo step. */
  async commit(): Promise<void> {
    const { stroke } = this;
    this.stroke = undefined;
    if (stroke) await this.paint("brush", stroke);
  }

  forgetStroke(): void {
    this.stroke = undefined;
  }

  /** Overwrites the cell or the selection. A pen that is down stays down, with the new tile. */
  async put(tile: Tile): Promise<void> {
    const wasDown = this.isDown;
    await this.commit();
    this.tile = tile;
    if (wasDown) this.lower();
    else await this.paint("block", [this.anchor ?? this.at, this.at]);
  }

  /** Marks the pen, its stroke and its selection in the text. */
  async show(): Promise<void> {
    const { editor, marks, tile, stroke } = this;
    const brushed = stroke && tile && { tool: "brush" as const, points: stroke, value: tile.value };
    const passed = brushed ? (await this.server.request("trace", { ...this.target, ...brushed })).cells : [];
    const { x, y, width, height } = this.region;
    const rows = Array.from({ length: this.anchor ? height : 0 }, (_, row) => y + row);
    const [[tip], inked, firsts, lasts] = await Promise.all([
      this.rangesOf([this.at]),
      this.rangesOf(passed),
      this.rangesOf(rows.map((y) => ({ x, y }))),
      this.rangesOf(rows.map((y) => ({ x: x + width - 1, y }))),
    ]);
    // A short row ends before the selection does.
    const toRowEnd = (first: Range, row: number) =>
      first.with({ end: (lasts[row] ?? this.document.lineAt(first.start.line).range).end });
    editor.setDecorations(
      marks.stroke,
      inked.filter((range) => range !== undefined),
    );
    editor.setDecorations(
      marks.selection,
      firsts.flatMap((first, row) => (first ? toRowEnd(first, row) : [])),
    );
    editor.setDecorations(marks.tip, tip ? [tip] : []);
    if (!tip) return;
    editor.selection = selectionOf({ start: tip.start, end: tip.start });
    editor.revealRange(tip);
  }

  dispose(): void {
    for (const mark of Object.values(this.marks)) mark.dispose();
  }

  private get target() {
    return { uri: this.document.uri.toString(), board: this.board.board };
  }

  private get region(): Region {
    return regionAround(this.anchor ?? this.at, this.at);
  }

  private requireTile(): Tile {
    if (!this.tile) throw new Error("Choose a tile first: press its key, or Tab for the legend's names.");
    return this.tile;
  }

  private async paint(tool: Stroke["tool"], points: Cell[]): Promise<void> {
    await this.editing.make(this.target, "gridls.stroke", { tool, points, value: this.requireTile().value });
  }

  private async rangesOf(cells: Cell[]): Promise<(Range | undefined)[]> {
    const found = cells.length > 0 ? await this.server.request("ranges", { ...this.target, cells }) : null;
    const toRange = ({ start, end }: ProtocolRange) => new Range(start.line, start.character, end.line, end.character);
    return found?.ranges.map((range) => (range ? toRange(range) : undefined)) ?? [];
  }
}
