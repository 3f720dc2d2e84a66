/** What each key of draw mode does, by the argument of its binding in package.json. */

import { commands, window } from "vscode";
import { withoutIcons } from "../escape";
import { WALL_KEYS } from "../shared/walls";
import type { Tile } from "../shared/level";
import { visibleValue } from "../shared/wording";
import type { Pen } from "./pen";

export type Gesture = (pen: Pen) => unknown;

const STEPS = {
  left: [-1, 0],
  right: [1, 0],
  up: [0, -1],
  down: [0, 1],
  home: [-Infinity, 0],
  end: [Infinity, 0],
} as const;

export const labelOf = ({ value, name }: Tile) => withoutIcons(`${visibleValue(value)} ${name ?? ""}`.trim());

/** VS Code's own commands act on whichever editor has the keys. */
async function runHere(pen: Pen, command: string): Promise<void> {
  if (pen.hasKeys) await commands.executeCommand(command);
}

async function turnBy(pen: Pen, step: number): Promise<void> {
  await pen.commit();
  const board = pen.board.board + step;
  if (board >= 1 && board <= pen.board.boards) await pen.turnTo(board);
}

export const GESTURES: Partial<Record<string, Gesture>> = {
  ...Object.fromEntries(
    Object.entries(STEPS).flatMap(([name, [across, down]]): [string, Gesture][] => [
      [name, (pen) => pen.move(across, down)],
      [`select ${name}`, (pen) => pen.move(across, down, { selects: true })],
      [`nudge ${name}`, (pen) => pen.nudge(across, down)],
    ]),
  ),
  "next board": (pen) => turnBy(pen, 1),
  "previous board": (pen) => turnBy(pen, -1),
  copy: (pen) => pen.useClipboard("copy"),
  cut: (pen) => pen.useClipboard("cut"),
  put: (pen) => pen.useClipboard("put"),
  async pen(pen) {
    if (pen.isSelecting) await pen.outline();
    else if (pen.isDown) await pen.commit();
    else pen.lower();
  },
  async tiles(pen) {
    const choices = pen.board.palette.filter((tile) => tile.paintable).map((tile) => ({ label: labelOf(tile), tile }));
    const choice = await window.showQuickPick(choices, { placeHolder: "The tile to draw with" });
    if (choice) await pen.put(choice.tile);
  },
  async undo(pen) {
    pen.deselect();
    if (pen.isDown) pen.forgetStroke();
    else await runHere(pen, "undo");
  },
  async redo(pen) {
    await pen.commit();
    await runHere(pen, "redo");
  },
  async save(pen) {
    await pen.commit();
    await runHere(pen, "workbench.action.files.save");
  },
};

/** What a character does: it paints its tile, or in a walled maze sets a wall. */
export function type(pen: Pen, text: string): Promise<void> {
  const side = pen.board.hasWalls ? WALL_KEYS[text] : undefined;
  return side ? pen.toggleWall(side) : pen.put(tileOf(pen, text));
}

/** A board with no legend takes any character. */
function tileOf({ board: { palette } }: Pen, value: string): Tile {
  const tile = palette.find((candidate) => candidate.paintable && candidate.value === value);
  if (tile) return tile;
  if (palette.every(({ name }) => name === null))
    return { value, name: null, role: "floor", color: "", paintable: true };
  throw new Error(`"${value}" is not a tile. Tab lists them, and Escape ends drawing.`);
}
