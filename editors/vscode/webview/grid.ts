import type { Board, Cell, Mark, Tile } from "../src/shared/level";

/** A board with its rows unpacked. It spans the declared size, and any cells that lie past it. */
export class Grid {
  readonly columns: number;
  readonly rows: number;
  private readonly unpacked: (Uint32Array | undefined)[] = [];

  constructor(
    readonly board: Board,
    public marks: Mark[] = [],
  ) {
    this.columns = board.rows.reduce((widest, runs) => Math.max(widest, lengthOf(runs)), board.width);
    this.rows = Math.max(board.height, board.rows.length);
  }

  /** A palette index for each cell. */
  row(y: number): Uint32Array {
    const runs = this.board.rows[y];
    return runs ? (this.unpacked[y] ??= unpack(runs)) : new Uint32Array();
  }

  tileAt({ x, y }: Cell): Tile | undefined {
    return this.board.palette[this.row(y)[x] ?? -1];
  }

  tileWithRole(role: string): Tile | undefined {
    return this.board.palette.find((tile) => tile.role === role);
  }

  countOf(tile: Tile): number {
    const index = this.board.palette.indexOf(tile);
    let count = 0;
    for (const runs of this.board.rows) {
      for (let at = 0; at < runs.length; at += 2) if (runs[at] === index) count += runs[at + 1] ?? 0;
    }
    return count;
  }

  markAt({ x, y }: Cell): Mark | undefined {
    return this.marks.find((mark) => mark.y === y && mark.x <= x && x < mark.x + mark.length);
  }

  contains({ x, y }: Cell): boolean {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows;
  }

  /** Inside the declared size, which is where an edit may go. */
  isPaintable({ x, y }: Cell): boolean {
    return x >= 0 && y >= 0 && x < this.board.width && y < this.board.height;
  }
}

function lengthOf(runs: number[]): number {
  let length = 0;
  for (let at = 1; at < runs.length; at += 2) length += runs[at] ?? 0;
  return length;
}

function unpack(runs: number[]): Uint32Array {
  const row = new Uint32Array(lengthOf(runs));
  for (let at = 0, x = 0; at < runs.length; at += 2) {
    const index = runs[at] ?? 0;
    for (const end = x + (runs[at + 1] ?? 0); x < end; x++) row[x] = index;
  }
  return row;
}
