import { Range, Selection, ThemeColor, window } from "vscode";
import type { Disposable, Position, TextEditor } from "vscode";
import { selectionOf, targetAt } from "../cursor";
import type { Server } from "../server/server";
import type { Board, Cell, Tile } from "../shared/level";
import { regionAround } from "../shared/region";
import type { Region } from "../shared/region";
import { useClipboard } from "./clipboard";
import type { ClipboardAction } from "./clipboard";

/** A place on a board that moves by cell, whatever the spelling, and paints while it is down. */
export class Pen implements Disposable {
  tile: Tile | undefined;
  private at: Cell = { x: 0, y: 0 };
  /** While a rectangle is selected, the corner opposite the pen. */
  private anchor: Cell | undefined;
  /** While the pen is down. It is only marked, until lifting makes it one edit. */
  private stroke: { cells: Cell[]; ranges: Range[] } | undefined;
  /** Where the pen left the cursor. */
  private cursor: Position | undefined;
  private readonly ink = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor("editor.findMatchBackground"),
  });

  constructor(
    private readonly server: Server,
    readonly editor: TextEditor,
    public board: Board,
  ) {}

  get isDown(): boolean {
    return this.stroke !== undefined;
  }

  get isSelecting(): boolean {
    return this.anchor !== undefined;
  }

  /** Catches up with the board's size, and with a cursor that the mouse or an undo has moved. */
  async followCursor(): Promise<void> {
    const { document, selection } = this.editor;
    const place = await this.server.request("cell", targetAt(document, selection.active));
    const isOurs = place?.board === this.board.board;
    if (isOurs) this.board = { ...this.board, width: place.width, height: place.height };
    if (this.cursor?.isEqual(selection.active)) return;
    if (place?.cell && !this.stroke) {
      if (!isOurs)
        this.board = (await this.server.request("board", { ...this.target, board: place.board })) ?? this.board;
      this.anchor = undefined;
      this.at = { x: place.cell.x, y: place.cell.y };
    }
    await this.visit(this.at);
  }

  /** Stops at the board's edge. */
  async move(across: number, down: number, { selects } = { selects: false }): Promise<void> {
    if (selects) await this.lift();
    this.anchor = selects ? (this.anchor ?? this.at) : undefined;
    const [x, y] = [this.at.x + across, this.at.y + down];
    if (x >= 0 && y >= 0 && x < this.board.width && y < this.board.height) await this.visit({ x, y });
  }

  /** Moves the selected cells, and the selection with them. */
  async nudge(across: number, down: number): Promise<void> {
    const { region } = this;
    await this.lift();
    await this.server.execute("gridls.move", {
      ...this.target,
      ...region,
      toX: region.x + across,
      toY: region.y + down,
    });
    this.anchor &&= { x: this.anchor.x + across, y: this.anchor.y + down };
    await this.visit({ x: this.at.x + across, y: this.at.y + down });
  }

  async outline(): Promise<void> {
    await this.server.execute("gridls.border", {
      ...this.target,
      region: this.region,
      value: this.requireTile().value,
    });
    await this.visit(this.at);
  }

  async useClipboard(action: ClipboardAction): Promise<void> {
    await this.lift();
    await useClipboard(this.server, action, this.target, this.region);
    await this.visit(this.at);
  }

  async lower(): Promise<void> {
    this.requireTile();
    this.stroke = { cells: [], ranges: [] };
    await this.visit(this.at);
  }

  /** Writes the stroke, as one undo step. */
  async lift(): Promise<void> {
    const { stroke, tile } = this;
    this.drop();
    if (!stroke || !tile) return;
    await this.server.request("paint", { ...this.target, cells: stroke.cells, value: tile.value });
    // The edit has pushed the cursor off its cell.
    await this.visit(this.at);
  }

  /** Forgets the stroke. */
  drop(): void {
    this.stroke = undefined;
    this.editor.setDecorations(this.ink, []);
  }

  /** Overwrites the cell or the selection. A pen that is down stays down, with the new tile. */
  async put(tile: Tile): Promise<void> {
    const wasDown = this.isDown;
    await this.lift();
    this.tile = tile;
    if (this.anchor) {
      await this.server.execute("gridls.fill", { ...this.target, ...this.region, value: tile.value });
      return this.visit(this.at);
    }
    await this.lower();
    if (!wasDown) await this.lift();
  }

  dispose(): void {
    this.ink.dispose();
  }

  private get target() {
    return { uri: this.editor.document.uri.toString(), board: this.board.board };
  }

  private get region(): Region {
    return regionAround(this.anchor ?? this.at, this.at);
  }

  private requireTile(): Tile {
    if (!this.tile) throw new Error("Choose a tile first: press its key, or Tab for the legend's names.");
    return this.tile;
  }

  /** As a column selection, which the commands in the palette take for a rectangle too. */
  private async showSelection(): Promise<void> {
    const { x, y, width, height } = this.region;
    const cells = Array.from({ length: height }, (_, row) => [x, x + width - 1].map((x) => ({ x, y: y + row }))).flat();
    const ranges = (await this.server.request("ranges", { ...this.target, cells }))?.ranges ?? [];
    const rows = ranges.flatMap((first, index) => {
      if (index % 2 === 1 || !first) return [];
      const { end } = ranges[index + 1] ?? first;
      return [new Selection(end.line, end.character, first.start.line, first.start.character)];
    });
    if (rows.length > 0) this.editor.selections = rows;
  }

  private async visit(cell: Cell): Promise<void> {
    const { editor, stroke } = this;
    const range = (await this.server.request("ranges", { ...this.target, cells: [cell] }))?.ranges[0];
    this.at = cell;
    stroke?.cells.push(cell);
    if (range) {
      const selection = (editor.selection = selectionOf(range));
      editor.revealRange(selection);
      stroke?.ranges.push(new Range(selection.start, selection.end));
      editor.setDecorations(this.ink, stroke?.ranges ?? []);
    }
    if (this.anchor) await this.showSelection();
    this.cursor = editor.selection.active;
  }
}
