import type { Cell, Tile } from "../../src/shared/level";
import { visibleValue } from "../../src/shared/wording";
import type { Grid } from "../grid";
import type { Viewport } from "../viewport";
import { cssOf, inkOn, rgbOf } from "./theme";
import type { Theme } from "./theme";

/** From this many pixels a cell, tiles have shapes and grid lines; and from this many, their text. */
export const DETAIL_SCALE = 10;
const TEXT_SCALE = 15;

/** As fractions of a cell: left, top, width, height, and the corners' radius. */
type Shape = [number, number, number, number, number];
const DISC: Shape = [0.12, 0.12, 0.76, 0.76, 0.38];
const CRATE: Shape = [0.1, 0.1, 0.8, 0.8, 0.12];

/** The roles that stand on the floor; any other fills its cell. */
const SHAPES: Partial<Record<string, Shape>> = {
  start: DISC,
  "start-on-target": DISC,
  enemy: DISC,
  item: [0.18, 0.18, 0.64, 0.64, 0.32],
  goal: CRATE,
  box: CRATE,
  "box-on-target": CRATE,
  target: [0.34, 0.34, 0.32, 0.32, 0.16],
  "one-way": [0, 0, 1, 0.3, 0],
  ladder: [0.2, 0, 0.6, 1, 0],
};

/** Scenery reads better without its letter. */
const UNLETTERED = ["floor", "void", "wall", "platform", "one-way", "target"];

/** Draws things on the board, in cell coordinates. */
export class Brush {
  private readonly floor: Tile | undefined;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly grid: Grid,
    readonly view: Viewport,
    readonly theme: Theme,
  ) {
    this.floor = grid.tileWithRole("floor");
  }

  isInSight({ x, y }: Cell, length = 1): boolean {
    const { view } = this;
    return (
      view.left(x + length) >= 0 && view.left(x) <= view.width && view.top(y + 1) >= 0 && view.top(y) <= view.height
    );
  }

  /** With no tile, bare floor. */
  tile(cell: Cell, tile: Tile | undefined): void {
    const { context, view, theme } = this;
    const [left, top, width, height] = view.rectangle(cell);
    const hasDetail = view.scale >= DETAIL_SCALE;
    const ground = !tile || (hasDetail && SHAPES[tile.role]) ? this.floor : tile;
    context.fillStyle = ground && ground.role !== "void" ? cssOf(rgbOf(ground, theme)) : theme.background;
    context.fillRect(left, top, width, height);
    if (!hasDetail || tile?.role === "void") return;
    context.fillStyle = theme.gridLine;
    context.fillRect(left + width - 1, top, 1, height);
    context.fillRect(left, top + height - 1, width - 1, 1);
    if (tile) this.piece(cell, tile);
  }

  /** A tile's shape and letter, without the ground under them. */
  piece(cell: Cell, tile: Tile): void {
    const { context, view, theme } = this;
    const shape = SHAPES[tile.role];
    if (shape) {
      const [left, top, width, height] = view.rectangle(cell);
      const [x, y, across, down, radius] = shape;
      context.fillStyle = cssOf(rgbOf(tile, theme));
      context.beginPath();
      context.roundRect(left + x * width, top + y * height, across * width, down * height, radius * width);
      context.fill();
    }
    if (view.scale >= TEXT_SCALE && (tile.name === null || !UNLETTERED.includes(tile.role))) this.letter(cell, tile);
  }

  /** Around `length` cells, and never too small to notice. */
  outline(cell: Cell, length: number, colour: string, thickness: number): void {
    const [left, top, width, height] = this.view.rectangle(cell, length);
    const growth = Math.max(8 - height, 0) / 2 - thickness / 2;
    this.context.strokeStyle = colour;
    this.context.lineWidth = thickness;
    this.context.strokeRect(left - growth, top - growth, width + 2 * growth, height + 2 * growth);
  }

  /** Through the first `count` cells of `path`, which may be very many. */
  line(path: Cell[], count: number, colour: string, thickness: number): void {
    const { context, view } = this;
    let pen: [number, number] | undefined;
    context.beginPath();
    for (let index = 0; index < count; index++) {
      const [before, cell, after] = [path[index - 1], path[index], path[index + 1]];
      if (!cell) break;
      if (!this.isInSight(cell)) {
        if (pen) context.lineTo(...view.centre(cell));
        pen = undefined;
        continue;
      }
      if (!pen) context.moveTo(...(pen = view.centre(before ?? cell)));
      const isLast = index === count - 1;
      const isTurn = before && after && (before.x + after.x !== 2 * cell.x || before.y + after.y !== 2 * cell.y);
      if (!isLast && !isTurn) continue;
      const point = view.centre(cell);
      if (isLast || Math.hypot(point[0] - pen[0], point[1] - pen[1]) >= 2) context.lineTo(...(pen = point));
    }
    context.strokeStyle = colour;
    context.lineWidth = thickness;
    context.lineCap = "round";
    context.lineJoin = view.scale >= DETAIL_SCALE ? "round" : "bevel";
    context.stroke();
  }

  private letter(cell: Cell, tile: Tile): void {
    const { context, view, theme } = this;
    const text = visibleValue(tile.value);
    const size = view.scale * Math.max(Math.min(0.46, 1.4 / text.length), 0.2);
    const [x, y] = view.centre(cell);
    context.font = `600 ${size}px ${theme.font}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = inkOn(rgbOf(tile, theme));
    context.fillText(text, x, y + size * 0.06, view.scale * 0.9);
  }
}
