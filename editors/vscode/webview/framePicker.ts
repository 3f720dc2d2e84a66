/** Shows an image file, so that the user can click one of its frames, or take it whole. */

import type { Cell, Sheet, Tile } from "../src/shared/level";
import { decodePng } from "./draw/art";
import { ask, element, elementOf } from "./page";

const USUAL_FRAMES = [32, 16, 24, 48, 64, 8];
/** A small sheet is enlarged towards this many pixels. */
const SHOWN_SIDE = 480;

/** The size that was last picked from each file. */
const frameSizes = new Map<string, [number, number]>();

export async function chooseImage({ value }: Tile): Promise<void> {
  const sheet = await ask("chooseSheet", value);
  const crop = sheet ? await pickFrame(sheet) : undefined;
  if (sheet && crop !== undefined) await ask("setImage", { value, path: sheet.path, crop });
}

export function isPickingFrame(): boolean {
  return elementOf("sheet", HTMLDialogElement).open;
}

function likelyFrame({ width, height }: ImageBitmap): [number, number] {
  const isStrip = width > height && width % height === 0 && height <= 64;
  const side = isStrip ? height : USUAL_FRAMES.find((side) => width % side === 0 && height % side === 0);
  return side ? [side, side] : [width, height];
}

/** Null is the whole image, and undefined is no choice. */
async function pickFrame({ path, png }: Sheet): Promise<number[] | null | undefined> {
  const [dialog, canvas] = [elementOf("sheet", HTMLDialogElement), elementOf("sheet-image", HTMLCanvasElement)];
  const [across, down] = [elementOf("frame-width", HTMLInputElement), elementOf("frame-height", HTMLInputElement)];
  const image = await decodePng(png);
  const zoom = Math.max(Math.floor(SHOWN_SIDE / Math.max(image.width, image.height)), 1);
  Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d")?.drawImage(image, 0, 0);
  canvas.style.width = `${image.width * zoom}px`;
  [across.valueAsNumber, down.valueAsNumber] = frameSizes.get(path) ?? likelyFrame(image);
  element("sheet-name").textContent = path;

  const sideOf = (input: HTMLInputElement, most: number) =>
    Math.min(Math.max(Math.floor(input.valueAsNumber) || 1, 1), most);
  let frame: Cell = { x: 0, y: 0 };
  /** Moves the marker to a frame, or to the nearest whole one, and gives its crop. */
  const mark = ({ x, y }: Cell) => {
    const [width, height] = [sideOf(across, image.width), sideOf(down, image.height)];
    const within = (index: number, count: number) => Math.min(Math.max(Math.floor(index), 0), Math.floor(count) - 1);
    frame = { x: within(x, image.width / width), y: within(y, image.height / height) };
    const crop = [frame.x * width, frame.y * height, width, height];
    const [left, top, wide, high] = crop.map((length) => `${length * zoom}px`);
    Object.assign(element("frame").style, { left, top, width: wide, height: high });
    return crop;
  };
  const markUnder = ({ offsetX, offsetY }: MouseEvent) =>
    mark({ x: offsetX / zoom / sideOf(across, image.width), y: offsetY / zoom / sideOf(down, image.height) });

  const ended = new AbortController();
  mark(frame);
  dialog.showModal();
  canvas.focus();
  const crop = await new Promise<number[] | null | undefined>((resolve) => {
    const press = ({ key }: KeyboardEvent) => {
      const step = (less: string, more: string) => Number(key === more) - Number(key === less);
      const marked = mark({ x: frame.x + step("ArrowLeft", "ArrowRight"), y: frame.y + step("ArrowUp", "ArrowDown") });
      if (key === "Enter") resolve(marked);
    };
    canvas.addEventListener("keydown", press, ended);
    canvas.addEventListener("pointermove", markUnder, ended);
    canvas.addEventListener(
      "click",
      (event) => {
        resolve(markUnder(event));
      },
      ended,
    );
    dialog.addEventListener("input", () => mark(frame), ended);
    dialog.addEventListener("close", resolve.bind(null, undefined), ended);
    element("sheet-cancel").addEventListener("click", resolve.bind(null, undefined), ended);
    element("sheet-whole").addEventListener("click", resolve.bind(null, null), ended);
  });
  ended.abort();
  dialog.close();
  if (!crop) return crop;
  frameSizes.set(path, [sideOf(across, image.width), sideOf(down, image.height)]);
  return crop[2] === image.width && crop[3] === image.height ? null : crop;
}
