import type { Cell, Region } from "../src/shared/level";
import type { ClipboardAction } from "../src/shared/messages";
import { isInside, nearestCell, regionAround, shifted } from "../src/shared/region";
import { ask, showNotice, tell } from "./page";
import type { Stage } from "./stage";

type Drag = { kind: "select" } | { kind: "move"; from: Cell } | { kind: "resize"; x: boolean; y: boolean };

/** Selects a rectangle, and moves, turns, clears and copies it. Resizes the board too, whose edge is dragged alike. */
export class Marquee {
  private anchor: Cell | undefined;
  private drag: Drag | undefined;
  /** The selected cells have been moved or pasted, and what they cover is not lost until they are dropped. */
  private isFloating = false;

  constructor(private readonly stage: Stage) {}

  /** The selection, or else the cursor's cell. */
  get region(): Region {
    return this.stage.selection ?? regionAround(this.stage.cursor ?? { x: 0, y: 0 });
  }

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  /** Grabs the selection if the cell is in it, and otherwise starts a new one. */
  press(cell: Cell): void {
    const { selection } = this.stage;
    if (selection && isInside(cell, selection)) this.drag = { kind: "move", from: cell };
    else {
      this.drop();
      this.drag = { kind: "select" };
      this.stage.setCursor(cell);
      this.extend(cell, cell);
    }
  }

  grabEdge(edges: { x: boolean; y: boolean }): void {
    this.drag = { kind: "resize", ...edges };
  }

  dragTo(cell: Cell): void {
    const { drag, stage, size } = this;
    if (drag?.kind === "select") this.extend(cell, cell);
    else if (drag?.kind === "move")
      stage.ghost = shifted(this.region, cell.x - drag.from.x, cell.y - drag.from.y, size);
    else if (drag) {
      const width = drag.x ? Math.max(cell.x + 1, 1) : size.width;
      const height = drag.y ? Math.max(cell.y + 1, 1) : size.height;
      stage.ghost = { x: 0, y: 0, width, height };
      showNotice(`${width}×${height}`);
    }
    stage.isGhostFilled = drag?.kind === "move";
    stage.redrawOverlay();
  }

  async release(): Promise<void> {
    const { drag, stage } = this;
    this.drag = undefined;
    try {
      if (stage.ghost && drag?.kind === "move") await this.moveTo(stage.ghost);
      else if (stage.ghost) await this.resize(stage.ghost.width, stage.ghost.height);
    } finally {
      stage.ghost = undefined;
      stage.redrawOverlay();
    }
  }

  extend(from: Cell, to: Cell): void {
    this.anchor ??= nearestCell(from, this.size);
    this.isFloating = false;
    this.select(regionAround(this.anchor, nearestCell(to, this.size)));
  }

  selectAll(): void {
    this.drop();
    this.select({ x: 0, y: 0, width: this.size.width, height: this.size.height });
  }

  drop(): void {
    this.anchor = this.drag = this.stage.ghost = undefined;
    this.isFloating = false;
    this.select(undefined);
  }

  nudge(across: number, down: number): Promise<void> {
    return this.moveTo(shifted(this.region, across, down, this.size));
  }

  resizeBy(across: number, down: number): Promise<void> {
    return this.resize(this.size.width + across, this.size.height + down);
  }

  async useClipboard(action: ClipboardAction): Promise<void> {
    showNotice("");
    const focus = await ask("clipboard", { action, region: this.region });
    if (focus?.region) this.float(focus.region);
  }

  async edit(command: string, keys: object): Promise<void> {
    showNotice("");
    const { region } = await ask("edit", { command, keys });
    if (region) this.float(region);
  }

  /** Lets the palette's commands know what they act on. */
  announce(): void {
    tell("select", { cell: this.stage.cursor, selection: this.stage.selection });
  }

  private get size() {
    return this.stage.grid?.board ?? { width: 1, height: 1 };
  }

  private select(region: Region | undefined): void {
    this.stage.selection = region;
    this.stage.redrawOverlay();
    this.announce();
  }

  private float(region: Region): void {
    this.anchor = undefined;
    this.isFloating = true;
    this.stage.setCursor({ x: region.x, y: region.y });
    this.select(region);
  }

  private resize(width: number, height: number): Promise<void> {
    this.drop();
    return this.edit("resize", { width, height, keepBorder: this.stage.grid?.board.hasBorder ?? false });
  }

  private async moveTo({ x, y }: Cell): Promise<void> {
    const { region, isFloating } = this;
    if (x !== region.x || y !== region.y) await this.edit("move", { ...region, toX: x, toY: y, isFloating });
  }
}
