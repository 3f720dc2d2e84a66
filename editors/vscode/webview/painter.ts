import type { Cell, Tile } from "../src/shared/level";
import type { Grid } from "./grid";
import { post, showNotice } from "./page";
import type { Palette } from "./palette";
import type { Player } from "./player";
import type { Stage } from "./stage";
import { Stroke } from "./stroke";
import type { Toolbox } from "./toolbox";
import { clamp } from "./viewport";

/** Gathers cells into a stroke, and sends it as one edit. */
export class Painter {
  private stroke: Stroke | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly palette: Palette,
    private readonly toolbox: Toolbox,
    private readonly player: Player,
  ) {}

  get canPaint(): boolean {
    return this.palette.chosen !== undefined && !this.toolbox.isMoving;
  }

  paintTo(cell: Cell): void {
    const { chosen } = this.palette;
    const { grid } = this.stage;
    if (!chosen || !grid) return;
    if (!this.stroke) {
      // The game was played on the board as it was.
      this.player.stop();
      this.stroke = new Stroke(chosen, {
        tool: this.toolbox.tool,
        accepts: (passed) => grid.isPaintable(passed),
        reflect: (passed) => this.toolbox.reflect(passed),
      });
      this.stage.strokes.push(this.stroke);
    }
    const { tool } = this.stroke.options;
    const onBoard = { x: clamp(cell.x, 0, grid.board.width - 1), y: clamp(cell.y, 0, grid.board.height - 1) };
    // A rectangle that is dragged past the edge keeps its far sides.
    this.stroke.extendTo(tool === "outline" || tool === "box" ? onBoard : cell);
    this.stage.redrawOverlay();
  }

  finish(): void {
    const [cell] = this.stroke?.cells ?? [];
    if (!this.stroke || !cell || !this.stage.grid) {
      this.cancel();
      return;
    }
    showNotice("");
    const { cells, tile, options } = this.stroke;
    if (options.tool === "flood") post({ type: "flood", cell, value: tile.value });
    else post({ type: "paint", cells, value: visibleAtEdge(this.stage.grid, cells, tile).value });
    this.stroke = undefined;
  }

  cancel(): void {
    if (this.stroke) this.stage.strokes.pop();
    this.stroke = undefined;
    this.stage.redrawOverlay();
  }

  /** The oldest stroke is now in the text, or was refused. */
  settleOne(): void {
    const { strokes, cursor } = this.stage;
    strokes.shift();
    // An edit under the text cursor pushes it on to the next cell.
    if (cursor) post({ type: "select", cell: cursor });
    this.stage.redrawOverlay();
  }
}

/**
 * Spaces at the ends of all rows are no cells, so a stroke of them could take the last column away for good. It is
 * written in the legend's other spelling of that tile, if there is one.
 */
function visibleAtEdge(grid: Grid, cells: Cell[], tile: Tile): Tile {
  if (tile.value !== " ") return tile;
  const x = grid.board.width - 1;
  const erased = new Set(cells.filter((cell) => cell.x === x).map(({ y }) => y));
  const keepsColumn = grid.board.rows.some((_, y) => !erased.has(y) && (grid.tileAt({ x, y })?.value ?? " ") !== " ");
  const twin = grid.board.palette.find(
    (other) => other !== tile && other.name === tile.name && other.role === tile.role,
  );
  return erased.size === 0 || keepsColumn ? tile : (twin ?? tile);
}
