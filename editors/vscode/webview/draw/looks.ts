/** What each role looks like. Paths are SVG, in a cell of 10 by 10, and point right where the tile has a direction. */

import type { Tile } from "../../src/shared/level";

/** A tile of the legend, or what a game has turned a cell into. */
export type Shown = Omit<Tile, "paintable"> & { open?: boolean };

export interface Look {
  /** Stands on the floor, in the tile's colour. Without one, that colour fills the cell. */
  body?: Path2D;
  /** Lines over it, in place of the tile's letter. */
  marks?: Path2D;
  isUnlettered?: boolean;
}

const path = (text: string) => new Path2D(text);
const circle = (radius: number, x = 5, y = 5) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

const PERSON = { body: path(circle(3.8)) };
const CRATE = { body: path("M2 1h6q1 0 1 1v6q0 1-1 1h-6q-1 0-1-1v-6q0-1 1-1z") };
/** Scenery reads better without its letter. */
const SCENERY = { isUnlettered: true };
const OPEN_GATE = { ...SCENERY, body: path("M0 0h2v2h-2zM8 0h2v2h-2zM0 8h2v2h-2zM8 8h2v2h-2z") };

const LOOKS: Partial<Record<string, Look>> = {
  floor: SCENERY,
  void: SCENERY,
  wall: SCENERY,
  platform: SCENERY,
  start: PERSON,
  "start-on-target": PERSON,
  enemy: PERSON,
  item: { body: path(circle(3.2)) },
  goal: CRATE,
  box: CRATE,
  "box-on-target": CRATE,
  target: { ...SCENERY, body: path(circle(1.6)) },
  "one-way": { ...SCENERY, body: path("M0 0h10v3h-10z") },
  ladder: { body: path("M2 0h6v10h-6z") },
  key: {
    ...SCENERY,
    body: path(`${circle(2.2, 2.9)}${circle(0.9, 2.9)}M5 4.4h4.3v3h-1.1v-1.8h-.7v1.3h-1.1v-1.3h-1.4z`),
  },
  door: { body: path("M1 10v-5.5a4 4 0 0 1 8 0v5.5z"), marks: path(`${circle(0.8, 5, 4.6)}M5 5.6v2`) },
  teleporter: { body: path(circle(4.2)), marks: path(`${circle(2.7)}${circle(1)}`) },
  landing: { ...SCENERY, body: path(`${circle(4)}${circle(2.8)}`) },
  arrow: { ...SCENERY, body: path("M1.5 3.8h3.5v-2.3l3.8 3.5-3.8 3.5v-2.3h-3.5z") },
  ice: { marks: path("M2 5l3-3M4.5 8l3.5-3.5") },
  conveyor: { marks: path("M2.5 2.8l2 2.2-2 2.2M5.7 2.8l2 2.2-2 2.2") },
  switch: { ...SCENERY, body: path(`M1.5 7h7v2h-7zM4 7l1.6-3.5 1 .5-1.3 3z${circle(1.3, 6.6, 2.6)}`) },
  plate: { ...SCENERY, body: path("M1.5 1.5h7v7h-7zM2.3 2.3h5.4v5.4h-5.4zM3.1 3.1h3.8v3.8h-3.8z") },
  gate: { marks: path("M2.5 1v8M5 1v8M7.5 1v8M1 5h8") },
  pit: { body: path(circle(4.4)), marks: path("M2.2 4.6a2.9 2.9 0 0 1 5.6 0") },
  crumbling: { marks: path("M4 1l1.3 3-1.8 2 1.2 3M5.3 4l3.2 1M3.5 6l-2.2-.6") },
  spring: { marks: path("M2 2h6l-6 2h6l-6 2h6l-6 2h6") },
  unmodelled: { body: path("M5 .3l4.7 4.7-4.7 4.7-4.7-4.7z") },
};

const QUARTER_TURNS = { right: 0, down: 1, left: 2, up: 3 };

export function lookOf(tile: Shown): Look {
  return tile.role === "gate" && tile.open ? OPEN_GATE : (LOOKS[tile.role] ?? {});
}

export function angleOf({ direction }: Shown): number {
  return (QUARTER_TURNS[direction ?? "right"] * Math.PI) / 2;
}
