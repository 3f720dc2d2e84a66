import type { Cell } from "../src/shared/level";
import { element, onClick } from "./page";
import type { Stage } from "./stage";
import type { Tool } from "./stroke";

const TOOLS: Tool[] = ["brush", "line", "outline", "box", "flood"];

/** The shape that a drag paints, and the mirrors that repeat it. */
export class Toolbox {
  tool: Tool = "brush";
  /** A drag selects and moves a rectangle, and paints nothing. */
  isMoving = false;

  constructor(private readonly stage: Stage) {
    const buttons = [...TOOLS, "move" as const];
    for (const tool of buttons) {
      onClick(tool, () => {
        this.isMoving = tool === "move";
        if (tool !== "move") this.tool = tool;
        for (const other of buttons) element(other).ariaPressed = String(other === tool);
      });
    }
    for (const axis of ["x", "y"] as const) {
      onClick(`mirror-${axis}`, () => {
        stage.mirrors[axis] = !stage.mirrors[axis];
        element(`mirror-${axis}`).ariaPressed = String(stage.mirrors[axis]);
        stage.redrawOverlay();
      });
    }
  }

  /** Whoever picks a tile means to paint with it. */
  resumePainting(): void {
    element(this.tool).click();
  }

  reflect({ x, y }: Cell): Cell[] {
    const { grid, mirrors } = this.stage;
    if (!grid) return [];
    const columns = mirrors.x ? [x, grid.board.width - 1 - x] : [x];
    const rows = mirrors.y ? [y, grid.board.height - 1 - y] : [y];
    return rows.flatMap((y) => columns.map((x) => ({ x, y }))).slice(1);
  }
}
