import type { Replay } from "../replay";
import type { Brush } from "./brush";
import { drawWalls } from "./walls";

/** The player, their trail, and the cells that the game has changed. */
export function drawGame(brush: Brush, replay: Replay, fraction: number): void {
  const { context, view, theme } = brush;
  for (const change of replay.changes) {
    if (!brush.isInSight(change)) continue;
    // A change does not say which way its tile points.
    const known = brush.grid.board.palette.find(({ value }) => value === change.value);
    brush.tile(change, { ...known, ...change });
  }

  drawWalls(brush);

  const position = replay.position(fraction);
  context.globalAlpha = 0.55;
  brush.line(replay.path, Math.floor(replay.distance(fraction)) + 1, theme.route, Math.max(view.scale * 0.14, 1));
  context.globalAlpha = 1;

  const outcome = replay.isStuck ? "lost" : (replay.lastStep?.outcome ?? "moved");
  context.beginPath();
  context.arc(...view.centre(position), Math.max(view.scale * 0.32, 4), 0, 2 * Math.PI);
  context.fillStyle =
    outcome === "moved" || outcome === "won" ? theme.route : outcome === "lost" ? theme.error : theme.warning;
  context.fill();
  context.strokeStyle = "#ffffff";
  context.lineWidth = Math.max(view.scale * 0.07, 1.5);
  context.stroke();
}
