import type { Stroke } from "../src/shared/level";
import type { Stage } from "./stage";

export type Tool = Stroke["tool"] | "select" | "eraser";

/** The one tool that is in hand. */
export class Toolbox {
  tool: Tool = "select";
  private lastPaintingTool: Tool = "brush";

  constructor(
    private readonly stage: Stage,
    private readonly onChange: () => void,
  ) {}

  choose(tool: Tool): void {
    this.tool = tool;
    if (tool !== "select" && tool !== "eraser") this.lastPaintingTool = tool;
    this.stage.element.classList.toggle("painting", tool !== "select");
    this.onChange();
  }

  /** Whoever picks a tile means to paint with it. */
  resumePainting(): void {
    this.choose(this.lastPaintingTool);
  }
}
