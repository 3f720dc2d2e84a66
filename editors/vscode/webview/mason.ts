import type { Cell, Wall } from "../src/shared/level";
import { clamp } from "../src/shared/region";
import { ask, showNotice } from "./page";
import type { Stage } from "./stage";

/** How near to a wall the pointer must be, in cells. */
const REACH = 0.2;

/** In a maze with walls between its cells: a click puts a wall up or takes it down, and a drag does so from post to post. */
export class Mason {
  private drag: { clicked: Wall; post: Cell; walls: Wall[] } | undefined;

  constructor(private readonly stage: Stage) {}

  get isDown(): boolean {
    return this.drag !== undefined;
  }

  /** The wall at a point, which is in cells and their fractions. */
  wallAt({ x, y }: Cell): Wall | undefined {
    const board = this.stage.grid?.board;
    if (!board?.hasWalls || Math.min(x, y, board.width - x, board.height - y) < -REACH) return undefined;
    const post = this.postNear({ x, y });
    const [across, down] = [Math.abs(x - post.x), Math.abs(y - post.y)];
    if (Math.min(across, down) > REACH) return undefined;
    const isUpright = across < down;
    const along = (at: number, size: number) => clamp(Math.floor(at), 0, size - 1);
    return isUpright
      ? this.wallFrom({ x: post.x, y: along(y, board.height) }, "down")
      : this.wallFrom({ x: along(x, board.width), y: post.y }, "right");
  }

  press(clicked: Wall, point: Cell): void {
    this.drag = { clicked, post: this.postNear(point), walls: [] };
  }

  dragTo(point: Cell): void {
    const { drag, stage } = this;
    if (!drag) return;
    const to = this.postNear(point);
    while (drag.post.x !== to.x || drag.post.y !== to.y) {
      const { x, y } = drag.post;
      const isAcross = Math.abs(to.x - x) >= Math.abs(to.y - y);
      drag.post = isAcross ? { x: x + Math.sign(to.x - x), y } : { x, y: y + Math.sign(to.y - y) };
      const first = { x: Math.min(x, drag.post.x), y: Math.min(y, drag.post.y) };
      drag.walls.push(this.wallFrom(first, isAcross ? "right" : "down"));
    }
    stage.litWalls = [drag.clicked, ...drag.walls];
    stage.redrawOverlay();
  }

  async release(): Promise<void> {
    const { drag } = this;
    this.cancel();
    if (drag) await this.toggle(drag.clicked, ...drag.walls);
  }

  cancel(): void {
    this.drag = undefined;
    this.stage.litWalls = [];
    this.stage.redrawOverlay();
  }

  /** All become what the first is not. */
  async toggle(...walls: Wall[]): Promise<void> {
    showNotice("");
    await ask("edit", { command: "walls", keys: { walls, state: "toggle" } });
  }

  private get size() {
    return this.stage.grid?.board ?? { width: 1, height: 1 };
  }

  private postNear({ x, y }: Cell): Cell {
    return { x: clamp(Math.round(x), 0, this.size.width), y: clamp(Math.round(y), 0, this.size.height) };
  }

  private wallFrom({ x, y }: Cell, way: "right" | "down"): Wall {
    if (way === "right") return y < this.size.height ? { x, y, side: "up" } : { x, y: y - 1, side: "down" };
    return x < this.size.width ? { x, y, side: "left" } : { x: x - 1, y, side: "right" };
  }
}
