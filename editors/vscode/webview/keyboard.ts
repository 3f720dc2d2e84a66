import type { Marquee } from "./marquee";
import { element, post } from "./page";
import type { Painter } from "./painter";
import type { Palette } from "./palette";
import type { Player } from "./player";
import type { Stage } from "./stage";
import { clamp } from "./viewport";

/** How far each key moves the cursor. */
const CURSOR_KEYS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -10],
  PageDown: [0, 10],
};

/** The button that each key presses. */
const BUTTON_KEYS: Partial<Record<string, string>> = {
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  f: "fit",
  r: "route",
  u: "unreachable",
  p: "solve",
  l: "live",
  b: "brush",
  i: "line",
  o: "outline",
  x: "box",
  g: "flood",
  m: "move",
  "[": "flipX",
  "]": "flipY",
  t: "rotate",
  h: "mirror-x",
  v: "mirror-y",
};

const CLIPBOARD_KEYS = { c: "copy", x: "cut", v: "put" } as const;

export function listenToKeyboard(
  stage: Stage,
  palette: Palette,
  painter: Painter,
  player: Player,
  marquee: Marquee,
): void {
  const moveCursor = ([dx, dy]: [number, number], isShifted: boolean) => {
    if (!stage.grid) return;
    const from = stage.cursor ?? { x: 0, y: 0 };
    const cell = { x: clamp(from.x + dx, 0, stage.grid.columns - 1), y: clamp(from.y + dy, 0, stage.grid.rows - 1) };
    if (!isShifted) marquee.drop();
    else if (painter.canPaint) for (const end of [from, cell]) painter.paintTo(end);
    else marquee.extend(from, cell);
    stage.setCursor(cell);
    post({ type: "select", cell });
  };

  /** Returns whether the key was ours. */
  const pressOnBoard = ({ key, shiftKey }: KeyboardEvent): boolean => {
    const [offset, button] = [CURSOR_KEYS[key], BUTTON_KEYS[key.toLowerCase()]];
    if (player.press(key)) return true;
    if (offset) moveCursor(offset, shiftKey);
    else if (button) element(button).click();
    else if (/^\d$/.test(key)) {
      // Otherwise the arrows and Space would still be the game's.
      player.stop();
      palette.chooseNumber(Number(key));
    } else if (key === "Delete") marquee.edit("clear", { region: marquee.region });
    else if (key === "Escape") {
      marquee.drop();
      painter.cancel();
      palette.choose(undefined);
    } else if ((key === " " || key === "Enter") && painter.canPaint) {
      painter.paintTo(stage.cursor ?? { x: 0, y: 0 });
      painter.finish();
    } else return false;
    return true;
  };

  const press = (event: KeyboardEvent): boolean => {
    if (event.altKey || event.target instanceof HTMLInputElement) return false;
    if (!event.ctrlKey && !event.metaKey) return event.target === stage.element && pressOnBoard(event);
    const key = event.key.toLowerCase();
    if (key === "z" || key === "y") post({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
    else if (key === "s" && !event.shiftKey) post({ type: "save" });
    else if (key === "c" || key === "x" || key === "v") post({ type: CLIPBOARD_KEYS[key], region: marquee.region });
    else if (key.startsWith("arrow") && stage.grid) {
      const [across, down] = CURSOR_KEYS[event.key] ?? [0, 0];
      if (event.shiftKey) marquee.resize(stage.grid.board.width + across, stage.grid.board.height + down);
      else marquee.nudge(across, down);
    } else return false;
    return true;
  };

  document.addEventListener("keydown", (event) => {
    if (!press(event)) return;
    event.preventDefault();
    // VS Code listens on the window, and would act on the key too.
    event.stopPropagation();
  });
  stage.element.addEventListener("keyup", (event) => {
    if (event.key === "Shift") painter.finish();
  });
  stage.element.addEventListener("blur", () => {
    painter.finish();
  });
  // VS Code focuses the page, not an element in it.
  window.addEventListener("focus", () => {
    if (document.activeElement === document.body) stage.element.focus();
  });
}
