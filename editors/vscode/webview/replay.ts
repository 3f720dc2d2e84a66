import type { Cell, Playback, Step } from "../src/shared/level";

export interface Change {
  cell: Cell;
  hasBox: boolean;
}

/** A playback, wound to some step. */
export class Replay {
  /** The start, then where the player is after each step. */
  readonly path: Cell[];
  /** How many steps have been taken. */
  taken = 0;
  private readonly changed = new Map<string, Change>();

  constructor(readonly playback: Playback) {
    this.path = [playback.start, ...playback.steps];
    this.windTo(0);
  }

  get length(): number {
    return this.playback.steps.length;
  }

  get isAtEnd(): boolean {
    return this.taken === this.length;
  }

  get lastStep(): Step | undefined {
    return this.playback.steps[this.taken - 1];
  }

  /** The cells that no longer hold what the text says: what stood there has gone, or a box has come. */
  get changes(): Iterable<Change> {
    return this.changed.values();
  }

  /** Where the player is, `fraction` of the way through the next step. */
  position(fraction = 0): Cell {
    const from = this.path[this.taken] ?? this.playback.start;
    const to = this.path[this.taken + 1] ?? from;
    return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
  }

  windTo(wanted: number): void {
    const taken = Math.min(Math.max(wanted, 0), this.length);
    if (taken < this.taken || taken === 0) {
      this.changed.clear();
      this.change(this.playback.start, false);
      this.taken = 0;
    }
    for (const step of this.playback.steps.slice(this.taken, taken)) {
      if (step.pushed || step.collected) this.change(step, false);
      if (step.pushed) this.change(step.pushed, true);
    }
    this.taken = taken;
  }

  private change({ x, y }: Cell, hasBox: boolean): void {
    this.changed.set(`${x},${y}`, { cell: { x, y }, hasBox });
  }
}
