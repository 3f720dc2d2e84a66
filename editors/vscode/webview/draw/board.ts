/** The board itself, and what is marked on it. */

import type { Cell, Flight, Mark, Region, Run } from "../../src/shared/level";
import { isInside } from "../../src/shared/region";
import type { Bitmap } from "./bitmap";
import { DETAIL_SCALE } from "./brush";
import type { Brush } from "./brush";
import { drawFlight } from "./flight";
import type { Theme } from "./theme";
import { drawWalls } from "./walls";

interface Findings {
  unreachable: Run[];
  route: Cell[];
  flight: Flight | undefined;
}

export function drawBoard(brush: Brush, bitmap: Bitmap, { unreachable, route, flight }: Findings): void {
  if (brush.view.scale >= DETAIL_SCALE || brush.showsImages) drawTiles(brush);
  else bitmap.draw(brush);
  shade(brush, unreachable);
  drawWalls(brush);
  if (flight && route.length > 0) drawFlight(brush, flight);
  else drawRoute(brush, route);
  drawUnmarked(brush);
  for (const mark of brush.grid.marks) drawMark(brush, mark);
  drawDeclaredSize(brush);
}

function drawTiles(brush: Brush): void {
  const { from, to } = brush.view.visible();
  for (let y = from.y; y < to.y; y++) {
    for (let x = from.x; x < to.x; x++) {
      const tile = brush.grid.tileAt({ x, y });
      if (tile) brush.tile({ x, y }, tile);
    }
  }
}

function shade(brush: Brush, runs: Run[]): void {
  const { context, view, theme } = brush;
  if (runs.length === 0) return;
  const colour = theme.isDark ? "#ff7b72" : "#cf222e";
  context.fillStyle = (view.scale >= DETAIL_SCALE ? context.createPattern(hatching(colour), "repeat") : null) ?? colour;
  context.globalAlpha = 0.4;
  for (const run of runs) if (brush.isInSight(run, run.length)) context.fillRect(...view.rectangle(run, run.length));
  context.globalAlpha = 1;
}

function hatching(colour: string): OffscreenCanvas {
  const side = 7;
  const canvas = new OffscreenCanvas(side, side);
  const context = canvas.getContext("2d");
  if (context) context.fillStyle = colour;
  for (let at = 0; at < side; at++) context?.fillRect(at, side - 1 - at, 1, 1);
  return canvas;
}

function drawRoute(brush: Brush, route: Cell[]): void {
  const { view, theme, grid } = brush;
  brush.line(route, route.length, theme.route, Math.max(view.scale * 0.14, 1));
  if (view.scale < DETAIL_SCALE) return;
  // What the route collects stays on top of it.
  for (const cell of route) {
    const tile = brush.isInSight(cell) ? grid.tileAt(cell) : undefined;
    if (tile && tile.role !== "floor") brush.piece(cell, tile);
  }
}

/** A start or a goal that no tile shows is drawn hollow. */
function drawUnmarked(brush: Brush): void {
  const { context, view, grid, theme } = brush;
  const { start, goals } = grid.board.unmarked;
  context.lineWidth = Math.max(view.scale * 0.1, 1);
  context.strokeStyle = theme.goal;
  for (const goal of goals.filter((goal) => brush.isInSight(goal))) {
    context.strokeRect(...view.rectangle({ x: goal.x + 0.22, y: goal.y + 0.22 }, 0.56, 0.56));
  }
  if (!start) return;
  context.strokeStyle = theme.start;
  context.beginPath();
  context.arc(...view.centre(start), view.scale * 0.28, 0, 2 * Math.PI);
  context.stroke();
}

function drawMark(brush: Brush, mark: Mark): void {
  if (!brush.isInSight(mark, mark.length)) return;
  brush.outline(mark, mark.length, colourOf(mark, brush.theme), 2);
}

/** On a diagnostic it takes that colour, which it would otherwise hide. */
export function drawCursor(brush: Brush, cell: Cell): void {
  const mark = brush.grid.markAt(cell);
  brush.outline(cell, 1, mark ? colourOf(mark, brush.theme) : brush.theme.foreground, mark ? 4 : 2);
}

export function drawMirrors({ context, view, grid, theme }: Brush, mirrors: { x: boolean; y: boolean }): void {
  const { width, height } = grid.board;
  context.fillStyle = theme.route;
  if (mirrors.x) context.fillRect(...view.rectangle({ x: width / 2, y: 0 }, 0, height));
  if (mirrors.y) context.fillRect(...view.rectangle({ x: 0, y: height / 2 }, width, 0));
}

export function drawFrame(brush: Brush, region: Region): void {
  const { context, view, theme } = brush;
  context.setLineDash([6, 4]);
  context.beginPath();
  context.rect(...view.rectangle(region, region.width, region.height));
  brush.stroke(theme.route, 2);
  context.setLineDash([]);
}

/** What moving `from` to `to` would leave, as far as it is in sight. */
export function drawMoved(brush: Brush, from: Region, to: Region): void {
  if (brush.view.scale < DETAIL_SCALE) return;
  const sight = brush.view.visible();
  for (let y = sight.from.y; y < sight.to.y; y++) {
    for (let x = sight.from.x; x < sight.to.x; x++) {
      if (isInside({ x, y }, to))
        brush.tile({ x, y }, brush.grid.tileAt({ x: x - to.x + from.x, y: y - to.y + from.y }));
      else if (isInside({ x, y }, from)) brush.tile({ x, y }, undefined);
    }
  }
}

function colourOf({ severity }: Mark, theme: Theme): string {
  return severity === "error" || severity === "warning" ? theme[severity] : theme.info;
}

/** Shows which cells have spilled out of the level. */
function drawDeclaredSize({ context, view, grid, theme }: Brush): void {
  const { width, height } = grid.board;
  if (grid.columns === width && grid.rows === height) return;
  context.strokeStyle = theme.foreground;
  context.lineWidth = 1;
  context.setLineDash([4, 4]);
  context.strokeRect(...view.rectangle({ x: 0, y: 0 }, width, height));
  context.setLineDash([]);
}
