import type { Cell } from "./level";

export interface Region extends Cell {
  width: number;
  height: number;
}

/** The smallest rectangle that holds them all. */
export function regionAround(...cells: Cell[]): Region {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

export function isInside({ x, y }: Cell, region: Region): boolean {
  return x >= region.x && y >= region.y && x < region.x + region.width && y < region.y + region.height;
}
