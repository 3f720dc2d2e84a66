import { coalesce } from "../src/shared/coalesce";
import type { Cell, Stroke, Tile } from "../src/shared/level";
import { ask, showNotice } from "./page";
import type { Palette } from "./palette";
import type { Stage } from "./stage";
import type { Toolbox } from "./toolbox";

/** Gathers the pointer's way into a stroke, and sends it as one edit. The server works out its cells. */
export class Painter {
  private stroke: Stroke | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly palette: Palette,
    private readonly toolbox: Toolbox,
  ) {}

  get isDown(): boolean {
    return this.stroke !== undefined;
  }

  paintTo(cell: Cell): void {
    const stroke = (this.stroke ??= this.begin());
    const last = stroke.points.at(-1);
    if (last?.x === cell.x && last.y === cell.y) return;
    // A shape is drawn afresh from where the drag began.
    if (stroke.tool !== "brush") stroke.points.splice(1);
    stroke.points.push(cell);
    this.trace().catch(() => undefined);
  }

  async finish(): Promise<void> {
    const { stroke, stage } = this;
    if (!stroke) return;
    this.stroke = undefined;
    showNotice("");
    try {
      // A click beside the board is no mistake worth a message.
      const isOnBoard = stroke.points.length > 1 || stroke.points.some((cell) => stage.grid?.isPaintable(cell));
      if (isOnBoard) await ask("edit", { command: "stroke", keys: stroke });
    } finally {
      this.cancel();
    }
  }

  cancel(): void {
    this.stroke = this.stage.traced = undefined;
    this.stage.redrawOverlay();
  }

  private begin(): Stroke {
    const { tool } = this.toolbox;
    const value = tool === "eraser" ? this.stage.grid?.board.empty : this.palette.chosen?.value;
    if (value === null) throw new Error("This format has no empty tile. Name one with 'empty' in gridls.toml.");
    if (value === undefined) throw new Error("Pick a tile to paint with first.");
    const { x: mirrorX, y: mirrorY } = this.stage.mirrors;
    return { tool: tool === "eraser" || tool === "select" ? "brush" : tool, points: [], value, mirrorX, mirrorY };
  }

  private tileOf({ value }: Stroke): Tile | undefined {
    return this.stage.grid?.board.palette.find((tile) => tile.value === value);
  }

  private readonly trace = coalesce(async () => {
    const { stroke, stage } = this;
    if (!stroke) return;
    const cells = await ask("trace", stroke);
    if (stroke === this.stroke) stage.traced = { cells, tile: this.tileOf(stroke) };
    stage.redrawOverlay();
  });
}
