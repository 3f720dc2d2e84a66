import type { Tile } from "../src/shared/level";
import { visibleValue } from "../src/shared/wording";
import { cssOf, inkOn, rgbOf } from "./draw/theme";
import type { Grid } from "./grid";
import { element } from "./page";
import type { Stage } from "./stage";

/** A grid may have a million different values. Alt+click picks up one that is not listed. */
const MOST_TILES = 48;
/** Past this many, names would crowd the board out. */
const MOST_NAMED_TILES = 16;

/** The tiles to paint with, after the tool that only selects and pans. */
export class Palette {
  chosen: Tile | undefined;
  private tools: (Tile | undefined)[] = [];
  private drawnFrom = "";
  private readonly group = element("palette");

  constructor(
    private readonly stage: Stage,
    private readonly onPick: () => void,
  ) {
    this.group.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.chooseNumber((this.chosenNumber + step + this.tools.length) % this.tools.length);
      this.group.querySelector<HTMLElement>("[aria-checked=true]")?.focus();
    });
  }

  /** Call when the board or the theme has changed. */
  refresh(): void {
    const paintable = this.stage.grid?.board.palette.filter((tile) => tile.paintable) ?? [];
    const tools = [undefined, ...withoutTwins(paintable.slice(0, MOST_TILES), this.stage.grid)];
    const source = JSON.stringify([tools, this.stage.theme.isDark]);
    this.tools = tools;
    // Rebuilding the buttons would drop the keyboard's focus.
    if (source !== this.drawnFrom)
      this.group.replaceChildren(...tools.map((tile, number) => this.button(tile, number)));
    this.drawnFrom = source;
    this.choose(paintable.find((tile) => tile.value === this.chosen?.value));
  }

  chooseNumber(number: number): void {
    if (number >= this.tools.length) return;
    this.choose(this.tools[number]);
    if (this.chosen) this.onPick();
  }

  choose(tile: Tile | undefined): void {
    this.chosen = tile;
    this.stage.element.classList.toggle("painting", tile !== undefined);
    this.group.querySelectorAll("button").forEach((button, number) => {
      button.ariaChecked = String(number === this.chosenNumber);
      button.tabIndex = number === Math.max(this.chosenNumber, 0) ? 0 : -1;
    });
  }

  private get chosenNumber(): number {
    return this.tools.indexOf(this.chosen);
  }

  private button(tile: Tile | undefined, number: number): HTMLButtonElement {
    const button = document.createElement("button");
    button.role = "radio";
    button.addEventListener("click", () => {
      this.chooseNumber(number);
    });
    const shortcut = number < 10 ? ` (${number})` : "";
    if (!tile) {
      button.textContent = "Select";
      button.title = `Click to select a cell, drag to pan${shortcut}`;
      return button;
    }
    const rgb = rgbOf(tile, this.stage.theme);
    const swatch = button.appendChild(document.createElement("span"));
    swatch.className = "swatch";
    swatch.textContent = visibleValue(tile.value);
    swatch.style.background = cssOf(rgb);
    swatch.style.color = inkOn(rgb);
    button.ariaLabel = tile.name ?? tile.value;
    button.title = `Paint ${tile.name ?? visibleValue(tile.value)}${shortcut}`;
    if (tile.name !== null && this.tools.length <= MOST_NAMED_TILES + 1) button.append(tile.name);
    return button;
  }
}

/** A legend may spell one tile in several ways. The board's most used spelling stands for them, or else the first. */
function withoutTwins(tiles: Tile[], grid: Grid | undefined): Tile[] {
  const kept = new Map<string, Tile>();
  for (const tile of tiles) {
    const kind = JSON.stringify([tile.name ?? [tile.value], tile.role, tile.color, tile.direction, tile.link]);
    const twin = kept.get(kind);
    if (!twin || (grid && grid.countOf(tile) > grid.countOf(twin))) kept.set(kind, tile);
  }
  return [...kept.values()];
}
