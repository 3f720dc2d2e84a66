import type { Cell } from "../src/shared/level";
import { DETAIL_SCALE } from "./draw/brush";
import { inTurn } from "./page";
import type { Parts } from "./parts";
import { RULER } from "./viewport";

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;
/** How far outside the board its edge can be grabbed, in pixels. */
const EDGE_GRIP = 9;
const ZOOM_PER_WHEEL_PIXEL = 1.002;

interface Edges {
  x: boolean;
  y: boolean;
}

function pressWithTool({ stage, painter, toolbox, marquee, player }: Parts, cell: Cell, edges: Edges): void {
  if (player.isPlaying) return;
  if (edges.x || edges.y) marquee.grabEdge(edges);
  else if (toolbox.tool === "select" && stage.grid?.contains(cell)) marquee.press(cell);
  else {
    marquee.drop();
    if (toolbox.tool !== "select") painter.paintTo(cell);
  }
}

async function releaseTool({ stage, painter, marquee, mason }: Parts, cell: Cell): Promise<void> {
  if (mason.isDown) return mason.release();
  if (marquee.isDragging) return marquee.release();
  if (!painter.isDown) return;
  if (stage.grid?.contains(cell)) stage.cursor = cell;
  await painter.finish();
  marquee.announce();
}

/** The left button uses the tool. The others pan, and a click with them, or with Alt, picks up a tile. */
export function listenToPointer(parts: Parts): void {
  const { stage, palette, painter, marquee, player, mason } = parts;
  const { element, view } = stage;
  let drag: "tool" | { x: number; y: number; travelled: number } | undefined;

  // Cells are worked out at once, from what the user sees. What is done to them waits its turn.
  const pointOf = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const cellOf = (event: PointerEvent) => view.cellAt(...pointOf(event));
  const isOnRuler = (event: PointerEvent) => pointOf(event)[0] < RULER.left || pointOf(event)[1] < RULER.top;
  const boardCellOf = (event: PointerEvent) =>
    !isOnRuler(event) && stage.grid?.contains(cellOf(event)) ? cellOf(event) : undefined;

  const placeOf = (event: PointerEvent) => view.pointAt(...pointOf(event));
  const wallOf = (event: PointerEvent) =>
    player.isPlaying || view.scale < DETAIL_SCALE ? undefined : mason.wallAt(placeOf(event));

  const edgesAt = (event: PointerEvent): Edges => {
    const [x, y] = pointOf(event);
    const { width, height } = stage.grid?.board ?? { width: 0, height: 0 };
    const [pastRight, pastBottom] = [x - view.left(width), y - view.top(height)];
    const isNear = Math.max(pastRight, pastBottom) <= EDGE_GRIP && x >= view.left(0) && y >= view.top(0);
    // An outer wall is drawn over the edge.
    const rim = stage.grid?.board.hasWalls ? EDGE_GRIP / 3 : 0;
    return { x: isNear && pastRight > rim, y: isNear && pastBottom > rim };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.target instanceof Element && event.target.closest("button, select")) return;
    // This comes before the page's focus event, and the gesture must not.
    element.focus();
    element.setPointerCapture(event.pointerId);
    const [cell, edges] = [cellOf(event), edgesAt(event)];
    const usesTool = event.button === 0 && !event.altKey && !isOnRuler(event) && !player.isPlaying;
    drag = usesTool ? "tool" : { x: event.clientX, y: event.clientY, travelled: 0 };
    const wall = edges.x || edges.y ? undefined : wallOf(event);
    if (usesTool && wall) inTurn(mason.press.bind(mason, wall, placeOf(event)));
    else if (usesTool) inTurn(pressWithTool.bind(null, parts, cell, edges));
  });

  element.addEventListener("pointermove", (event) => {
    const [cell, edges] = [cellOf(event), edgesAt(event)];
    element.style.cursor = edges.x ? (edges.y ? "nwse-resize" : "ew-resize") : edges.y ? "ns-resize" : "";
    const [place, wall] = [placeOf(event), drag || edges.x || edges.y ? undefined : wallOf(event)];
    if (!mason.isDown) stage.litWalls = wall ? [wall] : [];
    if (drag === "tool") {
      inTurn(() => {
        if (mason.isDown) mason.dragTo(place);
        else if (marquee.isDragging) marquee.dragTo(cell);
        else if (painter.isDown) painter.paintTo(cell);
      });
    } else if (drag) {
      const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
      drag = { x: event.clientX, y: event.clientY, travelled: drag.travelled + Math.hypot(dx, dy) };
      if (drag.travelled >= CLICK_SLACK) view.pan(dx, dy);
      stage.redrawAll();
    }
    stage.hovered = wall || mason.isDown ? undefined : boardCellOf(event);
    stage.redrawOverlay();
  });

  element.addEventListener("pointerup", (event) => {
    const cell = boardCellOf(event);
    if (drag === "tool") inTurn(releaseTool.bind(null, parts, cellOf(event)));
    else if (drag && drag.travelled < CLICK_SLACK && cell) {
      inTurn(() => {
        const tile = stage.grid?.tileAt(cell);
        if (tile?.paintable && !player.isPlaying) palette.pick(tile);
      });
    }
    drag = undefined;
  });

  element.addEventListener("pointercancel", () => {
    drag = undefined;
    inTurn(() => {
      marquee.drop();
      painter.cancel();
      mason.cancel();
    });
  });

  element.addEventListener("pointerleave", () => {
    stage.hovered = undefined;
    if (!mason.isDown) stage.litWalls = [];
    stage.redrawOverlay();
  });

  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) view.pan(-event.deltaX || -event.deltaY, 0);
    else view.zoom(ZOOM_PER_WHEEL_PIXEL ** -event.deltaY, ...pointOf(event));
    stage.redrawAll();
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
