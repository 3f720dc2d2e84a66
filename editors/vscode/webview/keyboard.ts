import { nearestCell } from "../src/shared/region";
import { WALL_KEYS } from "../src/shared/walls";
import { isPickingFrame } from "./framePicker";
import { ask, inTurn } from "./page";
import type { Parts } from "./parts";
import { stepHistory } from "./toolbar";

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
const OTHER_NAMED_KEYS = ["Enter", "Escape", "Delete", "Backspace"];
const CLIPBOARD_KEYS = { c: "copy", x: "cut", v: "put" } as const;
/** The keys that go on working during a game. */
const VIEW_KEYS = /^[-+=fplj]$/i;

type Gesture = () => unknown;

function moveCursor({ stage, marquee, painter, toolbox }: Parts, [dx, dy]: [number, number], isShifted: boolean): void {
  if (!stage.grid) return;
  const from = stage.cursor ?? { x: 0, y: 0 };
  const cell = nearestCell({ x: from.x + dx, y: from.y + dy }, { width: stage.grid.columns, height: stage.grid.rows });
  stage.setCursor(cell);
  if (isShifted && toolbox.tool === "select") marquee.extend(from, cell);
  else marquee.drop();
  if (isShifted && toolbox.tool !== "select") for (const end of [from, cell]) painter.paintTo(end);
}

async function pressWhileEditing(parts: Parts, key: string, isShifted: boolean): Promise<void> {
  const { stage, marquee, painter, toolbox, palette, strip, controls, mason } = parts;
  const offset = CURSOR_KEYS[key];
  if (offset) {
    moveCursor(parts, offset, isShifted);
    return;
  }
  if (key === "Escape") {
    if (!painter.isDown && !stage.selection) toolbox.choose("select");
    painter.cancel();
    marquee.drop();
    return;
  }
  await painter.finish();
  const control = controls.withKey(key === "=" ? "+" : key);
  const side = WALL_KEYS[key.toLowerCase()];
  if (control) await controls.use(control);
  else if (side && stage.grid?.board.hasWalls) await mason.toggle({ ...(stage.cursor ?? { x: 0, y: 0 }), side });
  else if (key === "0") toolbox.choose("select");
  else if (/^\d$/.test(key)) palette.chooseNumber(Number(key));
  else if (key === "Delete" || key === "Backspace") await marquee.edit("clear", { region: marquee.region });
  else if (key === "," || key === ".") await strip.turnBy(key === "," ? -1 : 1);
  else if (key === "<" || key === ">") await strip.moveBy(key === "<" ? -1 : 1);
  else if (key === " " || key === "Enter") {
    marquee.drop();
    if (toolbox.tool === "select") return;
    painter.paintTo(stage.cursor ?? { x: 0, y: 0 });
    await painter.finish();
  }
}

async function press(parts: Parts, key: string, isShifted: boolean): Promise<void> {
  const { player, controls } = parts;
  if (!player.isPlaying) return pressWhileEditing(parts, key, isShifted);
  const control = VIEW_KEYS.test(key) ? controls.withKey(key === "=" ? "+" : key) : undefined;
  if (!(await player.press(key)) && control) await controls.use(control);
}

/** What a key does together with Ctrl, if it is one of ours. */
function shortcut(parts: Parts, { key, shiftKey }: KeyboardEvent): Gesture | undefined {
  const { marquee, player, painter } = parts;
  const letter = key.toLowerCase();
  const whileEditing = (gesture: Gesture) => async () => {
    await painter.finish();
    if (!player.isPlaying) await gesture();
  };
  const offset = key.startsWith("Arrow") ? CURSOR_KEYS[key] : undefined;
  if (offset) return whileEditing(() => (shiftKey ? marquee.resizeBy(...offset) : marquee.nudge(...offset)));
  if (letter === "z") return () => stepHistory(parts, shiftKey ? "redo" : "undo");
  if (shiftKey) return undefined;
  if (letter === "y") return () => stepHistory(parts, "redo");
  if (letter === "s") return () => ask("save", null);
  if (letter === "a") return whileEditing(marquee.selectAll.bind(marquee));
  if (letter !== "c" && letter !== "x" && letter !== "v") return undefined;
  return whileEditing(() => marquee.useClipboard(CLIPBOARD_KEYS[letter]));
}

function gestureOf(parts: Parts, event: KeyboardEvent): Gesture | undefined {
  const { key, shiftKey, target } = event;
  // Some layouts need AltGr, which is Ctrl and Alt, for a bracket.
  const isTyped = event.getModifierState("AltGraph");
  if (event.altKey && !isTyped) return undefined;
  if ((event.ctrlKey || event.metaKey) && !isTyped) return shortcut(parts, event);
  // What was reached with Tab keeps the keys that work it.
  if (target instanceof HTMLSelectElement && key.startsWith("Arrow")) return undefined;
  if (target instanceof HTMLButtonElement && (key === " " || key === "Enter")) return undefined;
  const isOurs = key.length === 1 || key in CURSOR_KEYS || OTHER_NAMED_KEYS.includes(key);
  return isOurs ? () => press(parts, key, shiftKey) : undefined;
}

export function listenToKeyboard(parts: Parts): void {
  const { stage, painter } = parts;
  document.addEventListener("keydown", (event) => {
    const gesture = isPickingFrame() ? undefined : gestureOf(parts, event);
    if (!gesture) return;
    inTurn(gesture);
    event.preventDefault();
    // VS Code listens on the window, and would act on the key too.
    event.stopPropagation();
  });
  document.addEventListener("keyup", ({ key }) => {
    if (key === "Shift") inTurn(() => painter.finish());
  });
  window.addEventListener("blur", () => {
    inTurn(() => painter.finish());
  });
  // A click on a button leaves the keys with the board.
  document.addEventListener("mousedown", (event) => {
    if (event.target instanceof HTMLSelectElement || isPickingFrame()) return;
    event.preventDefault();
    stage.element.focus();
  });
  // VS Code focuses the page, not an element in it.
  window.addEventListener("focus", () => {
    if (document.activeElement === document.body) stage.element.focus();
    inTurn(() => document.hasFocus() && ask("focused", null));
  });
}
