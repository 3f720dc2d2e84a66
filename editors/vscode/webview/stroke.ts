import type { Cell, Tile } from "../src/shared/level";

export type Tool = "brush" | "line" | "outline" | "box" | "flood";

interface StrokeOptions {
  tool: Tool;
  accepts: (cell: Cell) => boolean;
  /** The cell's reflections, when a mirror is on. */
  reflect: (cell: Cell) => Cell[];
}

/** The cells that one drag paints, each once. */
export class Stroke {
  cells: Cell[] = [];
  private readonly seen = new Set<string>();
  private first: Cell | undefined;
  private last: Cell | undefined;

  constructor(
    readonly tile: Tile,
    readonly options: StrokeOptions,
  ) {}

  /** A brush adds to what it has passed over. Any other tool is drawn afresh from where the drag began. */
  extendTo(end: Cell): void {
    const { tool, reflect } = this.options;
    if (this.last?.x === end.x && this.last.y === end.y) return;
    this.first ??= end;
    if (tool !== "brush") {
      this.cells = [];
      this.seen.clear();
    }
    for (const cell of SHAPES[tool](tool === "brush" ? (this.last ?? end) : this.first, end)) {
      if (!this.options.accepts(cell)) continue;
      for (const image of tool === "flood" ? [cell] : [cell, ...reflect(cell)]) this.add(image);
    }
    this.last = end;
  }

  private add(cell: Cell): void {
    const key = `${cell.x},${cell.y}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.cells.push(cell);
  }
}

/** Its cells share sides: a wall must have no diagonal gap. */
function* line({ x, y }: Cell, end: Cell): Iterable<Cell> {
  const [across, down] = [Math.abs(end.x - x), Math.abs(end.y - y)];
  yield { x, y };
  for (let dx = 0, dy = 0; dx < across || dy < down;) {
    if ((dx + 0.5) * down < (dy + 0.5) * across) dx++;
    else dy++;
    yield { x: x + dx * Math.sign(end.x - x), y: y + dy * Math.sign(end.y - y) };
  }
}

function* outline(from: Cell, to: Cell): Iterable<Cell> {
  for (const corner of [
    { x: to.x, y: from.y },
    { x: from.x, y: to.y },
  ]) {
    yield* line(from, corner);
    yield* line(corner, to);
  }
}

function* box(from: Cell, to: Cell): Iterable<Cell> {
  for (const { y } of line(from, { x: from.x, y: to.y })) yield* line({ x: from.x, y }, { x: to.x, y });
}

const SHAPES: Record<Tool, (from: Cell, to: Cell) => Iterable<Cell>> = {
  // A fast pointer skips cells.
  brush: line,
  line,
  outline,
  box,
  // The server spreads it.
  flood: (_, to) => [to],
};
