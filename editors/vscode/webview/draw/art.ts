/** The images of the game's tiles. They come as bytes and become bitmaps, so that the page loads no URL. */

import type { Board, Tile } from "../../src/shared/level";
import { ask } from "../page";

/** Past this many, the images of other projects and of older versions are dropped. */
const MOST_KEPT = 2000;

export function decodePng(base64: string): Promise<ImageBitmap> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return createImageBitmap(new Blob([bytes], { type: "image/png" }));
}

export class Art {
  /** Roles are shown in place of images. */
  isOff = false;
  private readonly bitmaps = new Map<string, ImageBitmap>();

  /** Fetches those of a board's images that are new. */
  async load({ palette }: Board): Promise<void> {
    if (this.bitmaps.size > MOST_KEPT) this.bitmaps.clear();
    const keys = palette.flatMap(({ image }) => (image && !this.bitmaps.has(image.key) ? [image.key] : []));
    if (keys.length === 0) return;
    for (const [key, png] of Object.entries(await ask("images", keys))) this.bitmaps.set(key, await decodePng(png));
  }

  /** The board as it is to be drawn. Where a cell is too small for its image, it has that one's main colour. */
  dress(board: Board): Board {
    const dressed = (tile: Tile) =>
      this.isOff ? { ...tile, image: null } : { ...tile, color: tile.image?.color ?? tile.color };
    return { ...board, palette: board.palette.map(dressed) };
  }

  of(tile: Pick<Tile, "image"> | undefined): ImageBitmap | undefined {
    return tile?.image ? this.bitmaps.get(tile.image.key) : undefined;
  }
}

/** In its own shape, not smoothed, at the bottom centre of a rectangle. */
export function drawSprite(
  context: CanvasRenderingContext2D,
  sprite: ImageBitmap,
  [left, top, width, height]: readonly [number, number, number, number],
): void {
  const longest = Math.max(sprite.width, sprite.height);
  const [across, down] = [(width * sprite.width) / longest, (height * sprite.height) / longest];
  context.imageSmoothingEnabled = false;
  context.drawImage(sprite, left + (width - across) / 2, top + height - down, across, down);
}
