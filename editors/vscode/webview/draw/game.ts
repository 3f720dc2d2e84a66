import type { Tile } from "../../src/shared/level";
import type { Grid } from "../grid";
import type { Change, Replay } from "../replay";
import type { Brush } from "./brush";

/** The player, their trail, and the boxes and items that they have moved. */
export function drawGame(brush: Brush, replay: Replay, fraction: number): void {
  const { context, view, theme } = brush;
  const changes = [...replay.changes].filter(({ cell }) => brush.isInSight(cell));
  for (const change of changes) brush.tile(change.cell, tileAfter(brush.grid, change));

  const position = replay.position(fraction);
  context.globalAlpha = 0.55;
  brush.line(replay.path, replay.taken + 1, theme.route, Math.max(view.scale * 0.14, 1));
  context.globalAlpha = 1;

  const outcome = replay.lastStep?.outcome ?? "moved";
  context.beginPath();
  context.arc(...view.centre(position), Math.max(view.scale * 0.32, 4), 0, 2 * Math.PI);
  context.fillStyle =
    outcome === "moved" || outcome === "won" ? theme.route : outcome === "lost" ? theme.error : theme.warning;
  context.fill();
  context.strokeStyle = "#ffffff";
  context.lineWidth = Math.max(view.scale * 0.07, 1.5);
  context.stroke();
}

function tileAfter(grid: Grid, { cell, hasBox }: Change): Tile | undefined {
  const tile = grid.tileAt(cell);
  const isTarget = tile?.role.endsWith("target");
  if (hasBox) return (isTarget ? grid.tileWithRole("box-on-target") : undefined) ?? grid.tileWithRole("box");
  if (isTarget) return grid.tileWithRole("target");
  return tile && ["start", "item", "box"].includes(tile.role) ? undefined : tile;
}
