/** The words around the board. */

import type { Board, Cell, Held, Verdict } from "../src/shared/level";
import { coordinates, visibleValue } from "../src/shared/wording";
import type { Grid } from "./grid";
import { element, setText } from "./page";
import type { Viewport } from "./viewport";

const GAP = 12;

export function showReadout(grid: Grid, cell: Cell | undefined, isPlayer: boolean): void {
  const tile = cell && !isPlayer ? grid.tileAt(cell) : undefined;
  setText(
    "readout",
    [cell && coordinates(cell), tile && visibleValue(tile.value), tile?.name].filter(Boolean).join("  "),
  );
  // With the pointer elsewhere, the board's first error is the one to read.
  const mark = (cell && grid.markAt(cell)) ?? grid.marks.find(({ severity }) => severity === "error");
  const isSaid = mark && element("verdict").textContent.includes(mark.message);
  setText("problem", mark && !isSaid ? mark.message : "");
  element("problem").className = mark?.severity ?? "";
}

export function showSummary({ title, board, boards, format, width, height, isGuess }: Board): void {
  const parts = [title, boards > 1 && `board ${board} of ${boards}`, format, `${width}×${height}`];
  element("summary").textContent = element("summary").title = parts.filter(Boolean).join(" · ");
  element("set-up").hidden = !isGuess;
}

export function showVerdict(verdict: Verdict | undefined): void {
  setText("verdict", verdict?.detail ? `${verdict.text}. ${verdict.detail}` : (verdict?.text ?? ""));
  element("verdict").className = verdict?.outcome ?? "";
}

/** Keeps the messages just under the board, or in sight where it is larger than the stage. */
export function placeMessages(grid: Grid, view: Viewport): void {
  const { style } = element("messages");
  style.setProperty("--below-board", `${Math.max(view.top(grid.rows) + GAP, 0)}px`);
}

export function showHeld(keys: Held[]): void {
  const list = element("held");
  // This is called for every frame of a playback.
  if (list.dataset.shown === JSON.stringify(keys)) return;
  list.dataset.shown = JSON.stringify(keys);
  list.replaceChildren(
    ...keys.map(({ name, color, count }) => {
      const item = document.createElement("li");
      item.textContent = count > 1 ? `${name} ×${count}` : name;
      item.style.borderColor = color;
      return item;
    }),
  );
}
