import type { Replay } from "../replay";
import { drawSprite } from "./art";
import type { Brush } from "./brush";
import { drawArcs, drawBody } from "./flight";
import { drawWalls } from "./walls";

/** The player, their trail, and the cells that the game has changed. */
export function drawGame(brush: Brush, replay: Replay, fraction: number): void {
  const { context, view, theme } = brush;
  for (const change of replay.changes) {
    if (!brush.isInSight(change)) continue;
    // A change does not say which way its tile points.
    const known = brush.grid.board.palette.find(({ value }) => value === change.value);
    brush.tile(change, { ...known, ...change, color: known?.image?.color ?? change.color });
  }

  drawWalls(brush);

  const position = replay.position(fraction);
  const outcome = replay.isStuck ? "lost" : (replay.lastStep?.outcome ?? "moved");
  const colour =
    outcome === "moved" || outcome === "won" ? theme.route : outcome === "lost" ? theme.error : theme.warning;
  const { physics } = replay.playback;
  context.globalAlpha = 0.55;
  if (physics) drawArcs(brush, replay.recentArcs());
  else brush.line(replay.path, Math.floor(replay.distance(fraction)) + 1, theme.route, Math.max(view.scale * 0.14, 1));
  context.globalAlpha = 1;
  const [width, height] = physics ? [physics.body[0] / physics.tile[0], physics.body[1] / physics.tile[1]] : [1, 1];
  const sprite = brush.spriteOf(brush.grid.tileWithRole("start"));
  if (sprite) {
    // Its feet are where the body's are.
    const place = { x: position.x, y: position.y + (height - 1) / 2 };
    drawSprite(context, sprite, view.rectangle(place));
    if (colour !== theme.route) brush.outline(place, 1, colour, 2);
    return;
  }
  if (physics) {
    drawBody(brush, { x: position.x + 0.5, y: position.y + 0.5 }, [width, height], colour);
    return;
  }

  context.beginPath();
  context.arc(...view.centre(position), Math.max(view.scale * 0.32, 4), 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
  context.strokeStyle = "#ffffff";
  context.lineWidth = Math.max(view.scale * 0.07, 1.5);
  context.stroke();
}
