import type { Cell } from "../../src/shared/level";
import { RULER } from "../viewport";
import type { Brush } from "./brush";

const DIGIT_WIDTH = 6.5;
const LINE_HEIGHT = 14;

/** Numbers along the top and the left, with those of `current` picked out. */
export function drawRulers({ context, view, theme }: Brush, current: Cell | undefined): void {
  const { from, to } = view.visible();
  // They hug the board until it slides under them.
  const right = Math.max(view.left(0) - 2, RULER.left);
  const bottom = Math.max(view.top(0) - 2, RULER.top);
  context.fillStyle = theme.background;
  context.fillRect(0, 0, view.width, RULER.top);
  context.fillRect(0, 0, RULER.left, view.height);
  context.textBaseline = "middle";

  const label = (from: number, to: number, picked: number | undefined, room: number, draw: (at: number) => void) => {
    const step = roundStep(room / view.scale);
    context.font = `10px ${theme.font}`;
    context.fillStyle = theme.faint;
    for (let at = Math.ceil(from / step) * step; at < to; at += step) {
      if (picked === undefined || Math.abs(at - picked) * view.scale >= room) draw(at);
    }
    context.font = `bold 11px ${theme.font}`;
    context.fillStyle = theme.route;
    if (picked !== undefined) draw(picked);
  };

  context.textAlign = "center";
  label(from.x, to.x, current?.x, String(to.x - 1).length * DIGIT_WIDTH + 6, (x) => {
    if (view.left(x + 0.5) >= RULER.left) context.fillText(String(x), view.left(x + 0.5), bottom - 8);
  });
  context.textAlign = "right";
  label(from.y, to.y, current?.y, LINE_HEIGHT, (y) => {
    if (view.top(y + 0.5) >= RULER.top) context.fillText(String(y), right - 5, view.top(y + 0.5), RULER.left - 6);
  });
}

/** The first of 1, 2, 5, 10, 20, … that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
