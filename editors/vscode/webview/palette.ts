import type { Tile } from "../src/shared/level";
import { visibleValue } from "../src/shared/wording";
import { drawSprite } from "./draw/art";
import { cssOf, inkOn, rgbOf } from "./draw/theme";
import type { Grid } from "./grid";
import { ask, element, inTurn } from "./page";
import type { Stage } from "./stage";

/** A grid may have a million different values. Alt+click picks up one that is not listed. */
const MOST_TILES = 48;
/** Past this many, names would crowd the board out. */
const MOST_NAMED_TILES = 16;
const MOST_QUESTIONS = 8;
const SPRITE_SIDE = 32;

/** The tiles to paint with. */
export class Palette {
  chosen: Tile | undefined;
  private tiles: Tile[] = [];
  private drawnFrom = "";
  private readonly group = element("palette");

  constructor(
    private readonly stage: Stage,
    private readonly onPick: () => void,
  ) {}

  /** Call when the board or the theme has changed. */
  refresh(): void {
    const { grid, theme, art } = this.stage;
    const paintable = grid?.board.palette.filter((tile) => tile.paintable) ?? [];
    this.tiles = withoutTwins(paintable.slice(0, MOST_TILES), grid);
    const isUnknown = ({ role, paintable, name }: Tile) => role === "unmodelled" || (!paintable && name === null);
    const unknown = grid?.board.config ? grid.board.palette.filter(isUnknown).slice(0, MOST_QUESTIONS) : [];
    const source = JSON.stringify([this.tiles, unknown, theme.isDark, this.tiles.map((tile) => !art.of(tile))]);
    // Rebuilding the buttons would drop the keyboard's focus.
    if (source !== this.drawnFrom) {
      this.group.replaceChildren(...this.tiles.map((tile, at) => this.button(tile, at + 1)));
      element("questions").replaceChildren(...unknown.map(question));
      element("questions").hidden = unknown.length === 0;
    }
    this.drawnFrom = source;
    const isSolid = ({ role }: Tile) => role === "wall" || role === "platform";
    const same = paintable.find((tile) => tile.value === this.chosen?.value);
    // A board with no legend lists only the values that it holds, and the last of one may just have been painted over.
    const unlisted =
      this.chosen?.name === null && paintable.every(({ name }) => name === null) ? this.chosen : undefined;
    this.choose(same ?? unlisted ?? this.tiles.find(isSolid) ?? this.tiles[0]);
  }

  /** From 1. */
  chooseNumber(number: number): void {
    const tile = this.tiles[number - 1];
    if (tile) this.pick(tile);
  }

  pick(tile: Tile): void {
    this.choose(tile);
    this.onPick();
  }

  private choose(tile: Tile | undefined): void {
    this.chosen = tile;
    this.group.querySelectorAll("button").forEach((button, at) => {
      button.ariaChecked = String(this.tiles[at]?.value === tile?.value);
    });
  }

  private button(tile: Tile, number: number): HTMLButtonElement {
    const button = document.createElement("button");
    button.role = "radio";
    button.addEventListener("click", () => {
      inTurn(this.pick.bind(this, tile));
    });
    const rgb = rgbOf(tile, this.stage.theme);
    const sprite = this.stage.art.of(tile);
    if (sprite) {
      const canvas = Object.assign(document.createElement("canvas"), { width: SPRITE_SIDE, height: SPRITE_SIDE });
      const context = button.appendChild(canvas).getContext("2d");
      if (context) drawSprite(context, sprite, [0, 0, SPRITE_SIDE, SPRITE_SIDE]);
    }
    const swatch = button.appendChild(document.createElement("span"));
    swatch.className = "swatch";
    swatch.textContent = visibleValue(tile.value);
    if (!sprite) Object.assign(swatch.style, { background: cssOf(rgb), color: inkOn(rgb) });
    button.ariaLabel = tile.name ?? tile.value;
    button.title = `Paint ${tile.name ?? visibleValue(tile.value)}${number < 10 ? ` (${number})` : ""}`;
    if (tile.name !== null && this.tiles.length <= MOST_NAMED_TILES) button.append(tile.name);
    return button;
  }
}

/** A button that gives a tile its role. */
function question({ value }: Tile): HTMLButtonElement {
  const button = document.createElement("button");
  button.textContent = `What is ${visibleValue(value)}?`;
  button.title = "Give it a role in gridls.toml";
  button.addEventListener("click", () => {
    inTurn(() => ask("chooseRole", value));
  });
  return button;
}

/** A legend may spell one tile in several ways. The board's most used spelling stands for them, or else the first. */
function withoutTwins(tiles: Tile[], grid: Grid | undefined): Tile[] {
  const kept = new Map<string, Tile>();
  for (const tile of tiles) {
    // A project's tiles that have no name yet may still be different things.
    const isNameless = tile.name === null || (tile.name === tile.role && Boolean(grid?.board.config));
    const kind = JSON.stringify([
      isNameless ? [tile.value] : tile.name,
      tile.role,
      tile.color,
      tile.direction,
      tile.link,
      tile.image,
    ]);
    const twin = kept.get(kind);
    if (!twin || (grid && grid.countOf(tile) > grid.countOf(twin))) kept.set(kind, tile);
  }
  return [...kept.values()];
}
