/** The walls between the cells of a maze. */

import type { Wall } from "../../src/shared/level";
import type { Brush } from "./brush";

/** In cells. */
const THICKNESS = 0.12;

/** From the post at the top left of `(x, y)`, to the next on its right or below it. */
function addWall({ context, view }: Brush, x: number, y: number, isUpright: boolean, thickness: number): void {
  const [left, top] = [view.left(x), view.top(y)];
  const [width, height] = isUpright ? [0, view.top(y + 1) - top] : [view.left(x + 1) - left, 0];
  const half = Math.floor(thickness / 2);
  context.rect(left - half, top - half, width + thickness, height + thickness);
}

export function drawWalls(brush: Brush): void {
  const { context, view, grid, theme } = brush;
  if (!grid.board.hasWalls || view.scale < 2) return;
  const { from, to } = view.visible();
  const thickness = Math.max(Math.round(view.scale * THICKNESS), 1);
  context.beginPath();
  for (let line = 2 * from.y; line <= 2 * to.y; line++) {
    for (let x = from.x; x <= to.x; x++) {
      if (grid.board.walls[line]?.[x] === "1") addWall(brush, x, Math.floor(line / 2), line % 2 === 1, thickness);
    }
  }
  context.fillStyle = theme.wall;
  context.fill();
}

export function drawLitWalls(brush: Brush, walls: Wall[]): void {
  const { context, view, theme } = brush;
  const thickness = Math.max(Math.round(view.scale * THICKNESS * 1.5), 3);
  context.beginPath();
  for (const { x, y, side } of walls) {
    const isUpright = side === "left" || side === "right";
    addWall(brush, x + Number(side === "right"), y + Number(side === "down"), isUpright, thickness);
  }
  context.fillStyle = theme.route;
  context.fill();
}
