import type { Cell, Region } from "./level";

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** The smallest rectangle that holds them all. */
export function regionAround(...cells: Cell[]): Region {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

export function isInside({ x, y }: Cell, region: Region): boolean {
  return x >= region.x && y >= region.y && x < region.x + region.width && y < region.y + region.height;
}

interface Size {
  width: number;
  height: number;
}

export function nearestCell({ x, y }: Cell, board: Size): Cell {
  return { x: clamp(x, 0, Math.max(board.width - 1, 0)), y: clamp(y, 0, Math.max(board.height - 1, 0)) };
}

/** As far as the board allows. */
export function shifted(region: Region, across: number, down: number, board: Size): Region {
  const x = clamp(region.x + across, 0, board.width - region.width);
  return { ...region, x, y: clamp(region.y + down, 0, board.height - region.height) };
}
