import type { Cell } from "../src/shared/level";
import type { PreviewEdit } from "../src/shared/messages";
import { isInside, regionAround } from "../src/shared/region";
import type { Region } from "../src/shared/region";
import { onClick, post, showNotice } from "./page";
import type { Stage } from "./stage";
import { clamp } from "./viewport";

/** Selects a rectangle, and moves, turns, clears and copies it. Resizes the board too, whose edge is dragged alike. */
export class Marquee {
  private anchor: Cell | undefined;
  private drag:
    { kind: "select" } | { kind: "move"; from: Cell } | { kind: "resize"; x: boolean; y: boolean } | undefined;

  constructor(private readonly stage: Stage) {
    for (const command of ["flipX", "flipY", "rotate"] as const) {
      onClick(command, () => {
        this.edit(command, { region: stage.selection });
      });
    }
  }

  /** The selection, or else the cursor's cell. */
  get region(): Region {
    return this.stage.selection ?? regionAround(this.stage.cursor ?? { x: 0, y: 0 });
  }

  /** Grabs the selection if the cell is in it, and otherwise starts a new one. */
  press(cell: Cell): void {
    const { selection } = this.stage;
    if (selection && isInside(cell, selection)) this.drag = { kind: "move", from: cell };
    else {
      this.drop();
      this.drag = { kind: "select" };
      this.extend(cell, cell);
    }
  }

  grabEdge(edges: { x: boolean; y: boolean }): void {
    this.drag = { kind: "resize", ...edges };
  }

  dragTo(cell: Cell): void {
    const { drag, stage } = this;
    const { width, height } = stage.grid?.board ?? { width: 1, height: 1 };
    if (drag?.kind === "select") this.extend(cell, cell);
    else if (drag?.kind === "move") stage.ghost = this.shifted(cell.x - drag.from.x, cell.y - drag.from.y);
    else if (drag) {
      stage.ghost = {
        x: 0,
        y: 0,
        width: drag.x ? Math.max(cell.x + 1, 1) : width,
        height: drag.y ? Math.max(cell.y + 1, 1) : height,
      };
      showNotice(`${stage.ghost.width}×${stage.ghost.height}`);
    }
    stage.isGhostFilled = drag?.kind === "move";
    stage.redrawOverlay();
  }

  release(): void {
    const { ghost } = this.stage;
    if (ghost && this.drag?.kind === "move") this.moveTo(ghost);
    else if (ghost) this.resize(ghost.width, ghost.height);
    this.drag = this.stage.ghost = undefined;
    this.stage.redrawOverlay();
  }

  extend(from: Cell, to: Cell): void {
    const { width, height } = this.stage.grid?.board ?? { width: 1, height: 1 };
    const onBoard = ({ x, y }: Cell) => ({ x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) });
    this.anchor ??= onBoard(from);
    this.stage.selection = regionAround(this.anchor, onBoard(to));
    this.stage.redrawOverlay();
  }

  drop(): void {
    this.anchor = this.drag = this.stage.selection = this.stage.ghost = undefined;
    this.stage.redrawOverlay();
  }

  nudge(across: number, down: number): void {
    this.moveTo(this.shifted(across, down));
  }

  resize(width: number, height: number): void {
    this.drop();
    this.edit("resize", { width, height, keepBorder: this.stage.grid?.board.walled ?? false });
  }

  edit(command: PreviewEdit, keys: Record<string, unknown>): void {
    showNotice("");
    post({ type: "edit", command, keys });
  }

  /** As far as the board allows. */
  private shifted(across: number, down: number): Region {
    const { region } = this;
    const { width, height } = this.stage.grid?.board ?? region;
    return {
      ...region,
      x: clamp(region.x + across, 0, width - region.width),
      y: clamp(region.y + down, 0, height - region.height),
    };
  }

  private moveTo(place: Region): void {
    const { region } = this;
    if (place.x === region.x && place.y === region.y) return;
    this.edit("move", { ...region, toX: place.x, toY: place.y });
    this.anchor = undefined;
    this.stage.selection = place;
  }
}
