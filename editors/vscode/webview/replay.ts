import type { BoardSummary, Cell, Change, Flight, Playback, Staging, Step } from "../src/shared/level";

/** For how many steps a platformer leaves a trail. */
const TRAIL_STEPS = 180;

/** Whether the player got there without passing what lies between, as by a teleporter. */
export function isLeap(from: Cell, to: Cell): boolean {
  return Math.abs(to.x - from.x) > 1 || Math.abs(to.y - from.y) > 1;
}

/** The way of a leap that is one step, over an edge that wraps. */
export function wrappingStep({ width, height, wraps }: BoardSummary, from: Cell, to: Cell): Cell | undefined {
  const step = (distance: number, size: number, isJoined: boolean) =>
    isJoined && Math.abs(distance) === size - 1 && size > 2 ? -Math.sign(distance) : distance;
  const way = { x: step(to.x - from.x, width, wraps[0]), y: step(to.y - from.y, height, wraps[1]) };
  return isLeap({ x: 0, y: 0 }, way) ? undefined : way;
}

/** A playback, wound to some step. The server has decided what each step does. */
export class Replay {
  /** Every cell passed, from the start. */
  readonly path: Cell[];
  /** How many steps have been taken. */
  taken = 0;
  /** Where in `path` the player is after so many steps. */
  private readonly stops = [0];
  private readonly changed = new Map<string, Change>();

  constructor(
    readonly playback: Playback,
    private readonly board: BoardSummary | undefined,
  ) {
    this.path = [playback.start];
    for (const step of playback.steps) this.extendPath(step);
    this.windTo(0);
  }

  /** Adds a step to a live game. */
  append(step: Step, outcome: Playback["outcome"]): void {
    this.playback.steps.push(step);
    this.playback.outcome = outcome;
    this.extendPath(step);
    this.windTo(this.length);
  }

  /** Takes back the last step of a live game. `changes` are the cells that look different without it. */
  retreat(changes: Change[]): void {
    this.playback.steps.pop();
    this.playback.outcome = "unfinished";
    this.playback.winnable = null;
    this.stops.pop();
    this.path.length = (this.stops.at(-1) ?? 0) + 1;
    this.taken = this.length;
    this.apply(changes);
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

  /** The game goes on, but the server has proved that it cannot be won from here. */
  get isStuck(): boolean {
    return this.isAtEnd && this.playback.outcome === "unfinished" && this.playback.winnable === false;
  }

  /** The cells that no longer show what the text says. */
  get changes(): Iterable<Change> {
    return this.changed.values();
  }

  /** How far along `path` the player is, `fraction` of the way through the next step. */
  distance(fraction = 0): number {
    const from = this.stops[this.taken] ?? 0;
    return from + ((this.stops[this.taken + 1] ?? from) - from) * fraction;
  }

  /** The trail of a platformer. A teleport parts it. */
  recentArcs(): Flight["arcs"] {
    const { physics } = this.playback;
    const arcs: Flight["arcs"] = [];
    let before: Cell | undefined;
    for (let taken = Math.max(this.taken - TRAIL_STEPS, 0); physics && taken <= this.taken; taken++) {
      const centre = this.centre(physics, taken);
      if (!before || Math.hypot(centre.x - before.x, centre.y - before.y) > 2) arcs.push([]);
      arcs.at(-1)?.push([centre.x, centre.y]);
      before = centre;
    }
    return arcs;
  }

  /** The cell, with fractions, whose middle the player is at. */
  position(fraction = 0): Cell {
    if (this.playback.physics) {
      const { x, y } = this.centre(this.playback.physics, this.taken);
      return { x: x - 0.5, y: y - 0.5 };
    }
    const distance = this.distance(fraction);
    const from = this.path[Math.floor(distance)] ?? this.playback.start;
    const to = this.path[Math.ceil(distance)] ?? from;
    const share = distance % 1;
    if (!isLeap(from, to)) return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    const way = this.board && wrappingStep(this.board, from, to);
    const [near, offset] = share < 0.5 ? [from, share] : [to, share - 1];
    return way ? { x: near.x + way.x * offset, y: near.y + way.y * offset } : from;
  }

  windTo(wanted: number): void {
    const taken = Math.min(Math.max(wanted, 0), this.length);
    if (taken < this.taken || taken === 0) {
      this.changed.clear();
      this.apply(this.playback.changes);
      this.taken = 0;
    }
    for (const step of this.playback.steps.slice(this.taken, taken)) this.apply(step.changes);
    this.taken = taken;
  }

  private centre({ tile, body, start }: Staging, taken: number): Cell {
    const { x, y } = this.playback.steps[taken - 1]?.body ?? start;
    return { x: (x + body[0] / 2) / tile[0], y: (y + body[1] / 2) / tile[1] };
  }

  private extendPath(step: Step): void {
    const passed = step.path ?? [];
    for (const cell of passed) this.path.push(cell);
    // A losing move leaves the player where it began.
    if (passed.at(-1)?.x !== step.x || passed.at(-1)?.y !== step.y) this.path.push(step);
    this.stops.push(this.path.length - 1);
  }

  private apply(changes: Change[] = []): void {
    for (const change of changes) this.changed.set(`${change.x},${change.y}`, change);
  }
}
