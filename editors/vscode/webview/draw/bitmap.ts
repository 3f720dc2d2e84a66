import type { Grid } from "../grid";
import { drawSprite } from "./art";
import type { Art } from "./art";
import type { Brush } from "./brush";
import { cssOf, rgbOf } from "./theme";
import type { Theme } from "./theme";

/** In cells. A whole board could pass the largest canvas that a browser allows. */
const CHUNK = 512;

const LONGEST_THUMBNAIL = 128;
/** The side of a cell in a thumbnail with images, and the most cells that one has across. */
const THUMBNAIL_CELL = 8;
const LONGEST_PICTURED = 48;

/** One for each tile of the palette. */
function pixelsOf(grid: Grid, theme: Theme): Uint32Array {
  const bytes = grid.board.palette.flatMap((tile) => [...rgbOf(tile, theme), tile.role === "void" ? 0 : 255]);
  return new Uint32Array(new Uint8Array(bytes).buffer);
}

export function thumbnailOf(grid: Grid, theme: Theme, art: Art): HTMLCanvasElement {
  const colours = colourMap(grid, theme);
  if (Math.max(grid.columns, grid.rows) > LONGEST_PICTURED || !grid.board.palette.some((tile) => art.of(tile)))
    return colours;
  const [width, height] = [grid.columns * THUMBNAIL_CELL, grid.rows * THUMBNAIL_CELL];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) return colours;
  context.imageSmoothingEnabled = false;
  context.drawImage(colours, 0, 0, width, height);
  const floor = grid.tileWithRole("floor");
  context.fillStyle = floor ? cssOf(rgbOf(floor, theme)) : theme.background;
  for (let y = 0; y < grid.rows; y++) {
    for (let x = 0; x < grid.columns; x++) {
      const sprite = art.of(grid.tileAt({ x, y }));
      if (!sprite) continue;
      const area = [x * THUMBNAIL_CELL, y * THUMBNAIL_CELL, THUMBNAIL_CELL, THUMBNAIL_CELL] as const;
      context.fillRect(...area);
      for (const layer of [art.of(floor), sprite]) if (layer) drawSprite(context, layer, area);
    }
  }
  return canvas;
}

/** A pixel a cell, or for a large board, a pixel for every few. */
function colourMap(grid: Grid, theme: Theme): HTMLCanvasElement {
  const step = Math.ceil(Math.max(grid.columns, grid.rows, 1) / LONGEST_THUMBNAIL);
  const [width, height] = [Math.ceil(grid.columns / step) || 1, Math.ceil(grid.rows / step) || 1];
  const [image, pixels] = [new ImageData(width, height), pixelsOf(grid, theme)];
  const target = new Uint32Array(image.data.buffer);
  for (let y = 0; y < height; y++) {
    const row = grid.row(y * step);
    for (let x = 0; x < width; x++) target[y * width + x] = pixels[row[x * step] ?? -1] ?? 0;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** A board at one pixel a cell, for when cells are too small and too many to draw one by one. */
export class Bitmap {
  private readonly chunks = new Map<string, OffscreenCanvas>();
  private readonly pixels: Uint32Array;

  constructor(
    private readonly grid: Grid,
    theme: Theme,
  ) {
    this.pixels = pixelsOf(grid, theme);
  }

  draw({ context, view }: Brush): void {
    const { from, to } = view.visible();
    context.imageSmoothingEnabled = view.scale < 2;
    for (let y = from.y - (from.y % CHUNK); y < to.y; y += CHUNK) {
      for (let x = from.x - (from.x % CHUNK); x < to.x; x += CHUNK) {
        const chunk = this.chunks.get(`${x},${y}`) ?? this.render(x, y);
        this.chunks.set(`${x},${y}`, chunk);
        context.drawImage(chunk, ...view.rectangle({ x, y }, chunk.width, chunk.height));
      }
    }
  }

  private render(left: number, top: number): OffscreenCanvas {
    const image = new ImageData(Math.min(CHUNK, this.grid.columns - left), Math.min(CHUNK, this.grid.rows - top));
    const { width, height } = image;
    const target = new Uint32Array(image.data.buffer);
    for (let y = 0; y < height; y++) {
      const row = this.grid.row(top + y).subarray(left, left + width);
      for (let x = 0; x < row.length; x++) target[y * width + x] = this.pixels[row[x] ?? 0] ?? 0;
    }
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
