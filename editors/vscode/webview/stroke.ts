import type { Cell, Tile } from "../src/shared/level";

/** The cells that one drag passes over, each once. */
export class Stroke {
  readonly cells: Cell[] = [];
  private readonly seen = new Set<string>();
  private last: Cell | undefined;

  constructor(
    readonly tile: Tile,
    private readonly accepts: (cell: Cell) => boolean,
  ) {}

  /** A fast pointer skips cells, so this draws a line. Its cells share sides: a wall must have no diagonal gap. */
  extendTo(end: Cell): void {
    const { x, y } = this.last ?? end;
    const [across, down] = [Math.abs(end.x - x), Math.abs(end.y - y)];
    this.add({ x, y });
    for (let dx = 0, dy = 0; dx < across || dy < down;) {
      if ((dx + 0.5) * down < (dy + 0.5) * across) dx++;
      else dy++;
      this.add({ x: x + dx * Math.sign(end.x - x), y: y + dy * Math.sign(end.y - y) });
    }
    this.last = end;
  }

  private add(cell: Cell): void {
    const key = `${cell.x},${cell.y}`;
    if (this.seen.has(key) || !this.accepts(cell)) return;
    this.seen.add(key);
    this.cells.push(cell);
  }
}
