import type { Cell } from "../src/shared/level";
import { clamp } from "../src/shared/region";

/** The room that the rulers take, in pixels. */
export const RULER = { left: 34, top: 20 };
const MARGIN = 10;
/** Kept clear under the board, for messages. */
const NOTICE_ROOM = 72;
const LARGEST_FITTED_CELL = 44;
const LARGEST_CELL = 160;
/** A platformer is played with cells at least this large, if the board's height allows. */
const PLAYED_CELL = 24;
/** Panning always leaves this much of the board in sight. */
const FOOTHOLD = 40;

/** Where the board lies on the canvas. Everything but cells is in CSS pixels. */
export class Viewport {
  width = 0;
  height = 0;
  /** A cell's side. */
  scale = 1;
  private originX = 0;
  private originY = 0;
  private columns = 1;
  private rows = 1;
  /** Until the user zooms or pans, the board is fitted again whenever a size changes. */
  private isFitted = true;

  setCanvas(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.settle();
  }

  setBoard(columns: number, rows: number): void {
    this.columns = Math.max(columns, 1);
    this.rows = Math.max(rows, 1);
    this.settle();
  }

  fit(): void {
    this.isFitted = true;
    this.scale = this.fittedScale();
    this.originX = RULER.left + MARGIN;
    this.originY = RULER.top + MARGIN;
  }

  /** Keeps the point `(x, y)` where it is. */
  zoom(factor: number, x: number, y: number): void {
    const scale = clamp(this.scale * factor, this.fittedScale() / 2, LARGEST_CELL);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.originX - x) * growth, (this.originY - y) * growth);
  }

  pan(dx: number, dy: number): void {
    this.isFitted = false;
    const [boardWidth, boardHeight] = [this.columns * this.scale, this.rows * this.scale];
    this.originX = clamp(this.originX + dx, RULER.left + FOOTHOLD - boardWidth, this.width - FOOTHOLD);
    this.originY = clamp(this.originY + dy, RULER.top + FOOTHOLD - boardHeight, this.height - FOOTHOLD);
  }

  /** Pans the least that brings `cell` into sight, and says whether it had to. */
  reveal({ x, y }: Cell): boolean {
    const shortfall = (at: number, low: number, high: number) => clamp(at, low, high - this.scale) - at;
    const dx = shortfall(this.left(x), RULER.left + MARGIN, this.width - MARGIN);
    const dy = shortfall(this.top(y), RULER.top + MARGIN, this.height - MARGIN - NOTICE_ROOM);
    if (this.isFitted || (dx === 0 && dy === 0)) return false;
    this.pan(dx, dy);
    return true;
  }

  /** Puts `cell` in the middle, as far as the board's edges allow, and says whether anything moved. */
  track({ x, y }: Cell): boolean {
    const before = [this.scale, this.left(0), this.top(0)].join();
    const [left, top] = [RULER.left + MARGIN, RULER.top + MARGIN];
    const [width, height] = [this.width - left - MARGIN, this.height - top - MARGIN - NOTICE_ROOM];
    if (this.isFitted && this.scale < PLAYED_CELL) {
      this.scale = Math.max(this.scale, clamp(Math.floor(height / this.rows), PLAYED_CELL / 2, PLAYED_CELL));
    }
    const centred = (at: number, cells: number, room: number) =>
      clamp(room / 2 - (at + 0.5) * this.scale, Math.min(room - cells * this.scale, 0), 0);
    this.originX = left + centred(x, this.columns, width);
    this.originY = top + centred(y, this.rows, height);
    return before !== [this.scale, this.left(0), this.top(0)].join();
  }

  /** Fits the board again after `track`, unless the user has chosen a view. */
  settle(): void {
    if (this.isFitted) this.fit();
    else this.pan(0, 0);
  }

  left(x: number): number {
    return Math.round(this.originX + x * this.scale);
  }

  top(y: number): number {
    return Math.round(this.originY + y * this.scale);
  }

  /** As the arguments of `fillRect`. Neighbours share their edges exactly. */
  rectangle({ x, y }: Cell, columns = 1, rows = 1): [number, number, number, number] {
    const [left, top] = [this.left(x), this.top(y)];
    return [left, top, Math.max(this.left(x + columns) - left, 1), Math.max(this.top(y + rows) - top, 1)];
  }

  /** A jump may pass above the board. It is shown on the top edge, where the ruler does not hide it. */
  centre({ x, y }: Cell): [number, number] {
    return [this.left(x + 0.5), this.top(Math.max(y + 0.5, 0))];
  }

  /** In cells and their fractions. */
  pointAt(x: number, y: number): Cell {
    return { x: (x - this.originX) / this.scale, y: (y - this.originY) / this.scale };
  }

  cellAt(x: number, y: number): Cell {
    const point = this.pointAt(x, y);
    return { x: Math.floor(point.x), y: Math.floor(point.y) };
  }

  /** The board's cells that are in sight: `from` is the first, and `to` is just past the last. */
  visible(): { from: Cell; to: Cell } {
    const [first, last] = [this.cellAt(0, 0), this.cellAt(this.width, this.height)];
    return {
      from: { x: Math.max(first.x, 0), y: Math.max(first.y, 0) },
      to: { x: Math.min(last.x + 1, this.columns), y: Math.min(last.y + 1, this.rows) },
    };
  }

  private fittedScale(): number {
    const across = Math.max(this.width - RULER.left - 2 * MARGIN, 1) / this.columns;
    const down = Math.max(this.height - RULER.top - 2 * MARGIN - NOTICE_ROOM, 1) / this.rows;
    const scale = Math.min(across, down, LARGEST_FITTED_CELL);
    // Whole pixels make the cells equal, and are worth the room once cells are large.
    return scale >= 8 ? Math.floor(scale) : scale;
  }
}
