import type { Cell, Flight } from "../../src/shared/level";
import type { Brush } from "./brush";

/** The body, around a centre that is in cells and their fractions. */
export function drawBody({ context, view }: Brush, centre: Cell, [width, height]: [number, number], colour: string) {
  const rectangle = view.rectangle({ x: centre.x - width / 2, y: centre.y - height / 2 }, width, height);
  context.fillStyle = colour;
  context.fillRect(...rectangle);
  context.strokeStyle = "#ffffff";
  context.lineWidth = 1;
  context.strokeRect(rectangle[0] + 0.5, rectangle[1] + 0.5, rectangle[2] - 1, rectangle[3] - 1);
}

export function drawArcs(brush: Brush, arcs: Flight["arcs"]): void {
  const { context, view, theme } = brush;
  context.beginPath();
  for (const arc of arcs) {
    for (const [index, [x, y]] of arc.entries()) {
      if (index === 0) context.moveTo(view.left(x), view.top(y));
      else context.lineTo(view.left(x), view.top(y));
    }
  }
  context.lineJoin = context.lineCap = "round";
  brush.stroke(theme.route, Math.max(view.scale * 0.1, 1));
}

/** The route's real arcs, with the body where it begins and where it ends. */
export function drawFlight(brush: Brush, { arcs, body }: Flight): void {
  drawArcs(brush, arcs);
  brush.context.globalAlpha = 0.6;
  for (const end of [arcs.at(0)?.at(0), arcs.at(-1)?.at(-1)]) {
    if (end) drawBody(brush, { x: end[0], y: end[1] }, body, brush.theme.route);
  }
  brush.context.globalAlpha = 1;
}
