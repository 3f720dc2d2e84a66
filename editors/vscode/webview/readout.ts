/** The words around the board. */

import type { Board, Cell, Held } from "../src/shared/level";
import { coordinates, visibleValue } from "../src/shared/wording";
import type { Grid } from "./grid";
import { element } from "./page";

export function showReadout(grid: Grid, cell: Cell | undefined, isPlayer: boolean): void {
  const tile = cell && !isPlayer ? grid.tileAt(cell) : undefined;
  const problem = cell && grid.markAt(cell)?.message;
  const text = [cell && coordinates(cell), tile && visibleValue(tile.value), tile?.name, problem]
    .filter(Boolean)
    .join("  ");
  const readout = element("readout");
  if (readout.textContent === text) return;
  readout.textContent = text;
  // The footer may be too narrow for the whole message.
  element("stage").title = problem ?? "";
}

export function showSummary({ title, board, boards, format, width, height, verdict }: Board): void {
  const parts = [title, boards > 1 && `board ${board} of ${boards}`, format, `${width}×${height}`];
  element("summary").textContent = parts.filter(Boolean).join(" · ");
  element("verdict").textContent = element("verdict").title = verdict.text;
  element("verdict").className = verdict.outcome;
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
