import type { Marquee } from "./marquee";
import { post } from "./page";
import type { Painter } from "./painter";
import type { Palette } from "./palette";
import type { Stage } from "./stage";
import type { Toolbox } from "./toolbox";
import { RULER } from "./viewport";

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;
/** How far outside the board its edge can be grabbed, in pixels. */
const EDGE_GRIP = 9;
const ZOOM_PER_WHEEL_PIXEL = 1.002;

/** The mouse: paints with a tile, and otherwise selects, pans and zooms. */
export function listenToPointer(
  stage: Stage,
  palette: Palette,
  painter: Painter,
  toolbox: Toolbox,
  marquee: Marquee,
): void {
  const { element, view } = stage;
  let drag: { paints: boolean; x: number; y: number; travelled: number } | undefined;

  let isWithMarquee = false;

  const cellOf = (event: PointerEvent) => view.cellAt(event.offsetX, event.offsetY);
  const isOnRuler = (event: PointerEvent) => event.offsetX < RULER.left || event.offsetY < RULER.top;
  const boardCellOf = (event: PointerEvent) =>
    !isOnRuler(event) && stage.grid?.contains(cellOf(event)) ? cellOf(event) : undefined;

  const edgesAt = ({ offsetX, offsetY }: PointerEvent) => {
    const { width, height } = stage.grid?.board ?? { width: 0, height: 0 };
    const [pastRight, pastBottom] = [offsetX - view.left(width), offsetY - view.top(height)];
    const isNear = Math.max(pastRight, pastBottom) <= EDGE_GRIP && offsetX >= view.left(0) && offsetY >= view.top(0);
    return { x: isNear && pastRight > 0, y: isNear && pastBottom > 0 };
  };

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    const [edges, cell] = [edgesAt(event), boardCellOf(event)];
    const isPlain = event.button === 0 && !event.altKey;
    isWithMarquee = isPlain && (edges.x || edges.y || (toolbox.isMoving && cell !== undefined));
    if (isWithMarquee) {
      if (edges.x || edges.y) marquee.grabEdge(edges);
      else if (cell) marquee.press(cell);
      return;
    }
    if (isPlain) marquee.drop();
    const paints = event.button === 0 && !event.altKey && painter.canPaint && !isOnRuler(event);
    drag = { paints, x: event.offsetX, y: event.offsetY, travelled: 0 };
    if (paints) painter.paintTo(cellOf(event));
  });

  element.addEventListener("pointermove", (event) => {
    const edges = edgesAt(event);
    element.style.cursor = edges.x ? (edges.y ? "nwse-resize" : "ew-resize") : edges.y ? "ns-resize" : "";
    if (isWithMarquee) marquee.dragTo(cellOf(event));
    else if (drag?.paints) painter.paintTo(cellOf(event));
    else if (drag) {
      const [dx, dy] = [event.offsetX - drag.x, event.offsetY - drag.y];
      drag = { paints: false, x: event.offsetX, y: event.offsetY, travelled: drag.travelled + Math.hypot(dx, dy) };
      if (drag.travelled >= CLICK_SLACK) view.pan(dx, dy);
      stage.redrawAll();
    }
    stage.hovered = boardCellOf(event);
    stage.redrawOverlay();
  });

  element.addEventListener("pointerup", (event) => {
    const cell = boardCellOf(event);
    if (isWithMarquee) marquee.release();
    else if (drag?.paints) {
      stage.cursor = cell ?? stage.cursor;
      painter.finish();
    } else if (drag && drag.travelled < CLICK_SLACK && event.button === 0 && cell) {
      const tile = stage.grid?.tileAt(cell);
      if (event.altKey && tile?.paintable) palette.choose(tile);
      stage.setCursor(cell);
      post({ type: "select", cell });
    }
    drag = undefined;
    isWithMarquee = false;
  });

  element.addEventListener("pointercancel", () => {
    isWithMarquee = false;
    marquee.drop();
    drag = undefined;
    painter.cancel();
  });

  element.addEventListener("pointerleave", () => {
    stage.hovered = undefined;
    stage.redrawOverlay();
  });

  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) view.pan(-event.deltaX || -event.deltaY, 0);
    else view.zoom(ZOOM_PER_WHEEL_PIXEL ** -event.deltaY, event.offsetX, event.offsetY);
    stage.redrawAll();
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
