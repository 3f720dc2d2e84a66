import type { Cell, Tile } from "../../src/shared/level";
import { visibleValue } from "../../src/shared/wording";
import type { Grid } from "../grid";
import { isLeap, wrappingStep } from "../replay";
import type { Viewport } from "../viewport";
import { drawSprite } from "./art";
import type { Art } from "./art";
import { angleOf, lookOf } from "./looks";
import type { Shown } from "./looks";
import { cssOf, inkOn, rgbOf } from "./theme";
import type { Theme } from "./theme";

/** From this many pixels a cell, tiles have shapes and grid lines; and from this many, their text. */
export const DETAIL_SCALE = 10;
const TEXT_SCALE = 15;
/** Images are worth drawing from this many pixels a cell, unless too many cells are in sight. */
const IMAGE_SCALE = 3;
const MOST_IMAGES = 12_000;

/** Draws things on the board, in cell coordinates. */
export class Brush {
  readonly showsImages: boolean;
  private readonly floor: Tile | undefined;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly grid: Grid,
    readonly view: Viewport,
    readonly theme: Theme,
    private readonly art: Art,
  ) {
    const { palette, empty } = grid.board;
    const { from, to } = view.visible();
    this.floor = palette.find(({ value, role }) => value === empty && role === "floor") ?? grid.tileWithRole("floor");
    const hasRoom =
      view.scale >= DETAIL_SCALE || (view.scale >= IMAGE_SCALE && (to.x - from.x) * (to.y - from.y) <= MOST_IMAGES);
    this.showsImages = hasRoom && palette.some((tile) => art.of(tile));
  }

  spriteOf(tile: Shown | undefined): ImageBitmap | undefined {
    return this.showsImages && !tile?.open ? this.art.of(tile) : undefined;
  }

  /** Strokes the current path. On images it gets an edge, so that it shows on any of them. */
  stroke(colour: string, thickness: number): void {
    const { context } = this;
    if (this.showsImages) {
      context.strokeStyle = this.theme.background;
      context.lineWidth = thickness + 2;
      context.stroke();
    }
    context.strokeStyle = colour;
    context.lineWidth = thickness;
    context.stroke();
  }

  isInSight({ x, y }: Cell, length = 1): boolean {
    const { view } = this;
    return (
      view.left(x + length) >= 0 && view.left(x) <= view.width && view.top(y + 1) >= 0 && view.top(y) <= view.height
    );
  }

  /** With no tile, bare floor. */
  tile(cell: Cell, tile: Shown | undefined): void {
    const { context, view, theme } = this;
    const [left, top, width, height] = view.rectangle(cell);
    const hasDetail = view.scale >= DETAIL_SCALE;
    const ground = !tile || this.spriteOf(tile) || (hasDetail && lookOf(tile).body) ? this.floor : tile;
    context.fillStyle = ground && ground.role !== "void" ? cssOf(rgbOf(ground, theme)) : theme.background;
    context.fillRect(left, top, width, height);
    if (tile?.role === "void") return;
    const groundSprite = this.spriteOf(ground);
    if (groundSprite) drawSprite(context, groundSprite, [left, top, width, height]);
    else if (hasDetail) {
      context.fillStyle = theme.gridLine;
      context.fillRect(left + width - 1, top, 1, height);
      context.fillRect(left, top + height - 1, width - 1, 1);
    }
    const sprite = this.spriteOf(tile);
    if (tile && (sprite ? sprite !== groundSprite : hasDetail)) this.piece(cell, tile);
  }

  /** A tile's shape and letter, without the ground under them. */
  piece(cell: Cell, tile: Shown): void {
    const { context, view, theme } = this;
    const sprite = this.spriteOf(tile);
    if (sprite) {
      drawSprite(context, sprite, view.rectangle(cell));
      return;
    }
    const { body, marks, isUnlettered } = lookOf(tile);
    if (body ?? marks) {
      const [left, top, width, height] = view.rectangle(cell);
      const rgb = rgbOf(tile, theme);
      context.save();
      context.translate(left + width / 2, top + height / 2);
      context.scale(width / 10, height / 10);
      context.rotate(angleOf(tile));
      context.translate(-5, -5);
      context.fillStyle = cssOf(rgb);
      if (body) context.fill(body, "evenodd");
      context.strokeStyle = `${inkOn(rgb)}b0`;
      context.lineWidth = 0.7;
      context.lineCap = context.lineJoin = "round";
      if (marks) context.stroke(marks);
      context.restore();
    }
    if (view.scale >= TEXT_SCALE && !tile.isScenery && (tile.name === null || !(isUnlettered ?? marks)))
      this.letter(cell, tile);
  }

  /** Around `length` cells, and never too small to notice. */
  outline(cell: Cell, length: number, colour: string, thickness: number): void {
    const [left, top, width, height] = this.view.rectangle(cell, length);
    const growth = Math.max(8 - height, 0) / 2 - thickness / 2;
    this.context.beginPath();
    this.context.rect(left - growth, top - growth, width + 2 * growth, height + 2 * growth);
    this.stroke(colour, thickness);
  }

  /** Through the first `count` cells of `path`, which may be very many. */
  line(path: Cell[], count: number, colour: string, thickness: number): void {
    const { context, view } = this;
    let pen: [number, number] | undefined;
    context.beginPath();
    for (let index = 0; index < count; index++) {
      const [before, cell, after] = [path[index - 1], path[index], path[index + 1]];
      if (!cell) break;
      const isArrival = before !== undefined && isLeap(before, cell);
      const wrap = isArrival ? wrappingStep(this.grid.board, before, cell) : undefined;
      if (before && wrap) {
        this.addStub(before, wrap.x, wrap.y);
        this.addStub(cell, -wrap.x, -wrap.y);
      }
      if (isArrival) pen = undefined;
      if (!this.isInSight(cell)) {
        if (pen) context.lineTo(...view.centre(cell));
        pen = undefined;
        continue;
      }
      if (!pen) context.moveTo(...(pen = view.centre(isArrival ? cell : (before ?? cell))));
      const isLast = index === count - 1 || (after !== undefined && isLeap(cell, after));
      const isTurn = before && after && (before.x + after.x !== 2 * cell.x || before.y + after.y !== 2 * cell.y);
      if (!isLast && !isTurn) continue;
      const point = view.centre(cell);
      if (isLast || Math.hypot(point[0] - pen[0], point[1] - pen[1]) >= 2) context.lineTo(...(pen = point));
    }
    context.lineCap = "round";
    context.lineJoin = view.scale >= DETAIL_SCALE ? "round" : "bevel";
    this.stroke(colour, thickness);
  }

  /** From a cell's centre to its edge. */
  private addStub(cell: Cell, dx: number, dy: number): void {
    this.context.moveTo(...this.view.centre(cell));
    this.context.lineTo(...this.view.centre({ x: cell.x + dx / 2, y: cell.y + dy / 2 }));
  }

  private letter(cell: Cell, tile: Shown): void {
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
