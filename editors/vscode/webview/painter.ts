import type { Cell } from "../src/shared/level";
import { post, showNotice } from "./page";
import type { Palette } from "./palette";
import type { Stage } from "./stage";
import { Stroke } from "./stroke";

/** Gathers cells into a stroke, and sends it as one edit. */
export class Painter {
  private stroke: Stroke | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly palette: Palette,
  ) {}

  get canPaint(): boolean {
    return this.palette.chosen !== undefined && !this.stage.game;
  }

  paintTo(cell: Cell): void {
    const { chosen } = this.palette;
    if (!this.stroke && chosen) {
      this.stroke = new Stroke(chosen, (passed) => this.stage.grid?.isPaintable(passed) ?? false);
      this.stage.strokes.push(this.stroke);
    }
    this.stroke?.extendTo(cell);
    this.stage.redrawOverlay();
  }

  finish(): void {
    if (!this.stroke?.cells.length) {
      this.cancel();
      return;
    }
    showNotice("");
    post({ type: "paint", cells: this.stroke.cells, value: this.stroke.tile.value });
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
