/** What the server says about a level: docs/private-protocol.md and docs/server.md. */

export interface Cell {
  x: number;
  y: number;
}

export interface Region extends Cell {
  width: number;
  height: number;
}

/** `length` cells, from `(x, y)` rightwards. */
export interface Run extends Cell {
  length: number;
}

export interface Mark extends Run {
  severity: string;
  message: string;
}

export interface Tile {
  value: string;
  /** Null outside the legend. */
  name: string | null;
  role: string;
  color: string;
  /** Its `color` is the image's main one. */
  image?: { key: string; color: string } | null;
  paintable: boolean;
  /** It is mere ground, and needs no letter. */
  isScenery?: boolean;
  direction?: "up" | "down" | "left" | "right" | null;
  link?: string | null;
}

export interface BoardSummary {
  format: string;
  board: number;
  boards: number;
  /** The same for two boards with the same text. */
  key: string;
  title: string | null;
  width: number;
  height: number;
  movement: string;
  /** It can be played with the keyboard. */
  takesInput: boolean;
  hasPhysics: boolean;
  /** A resize should keep its outer ring. */
  hasBorder: boolean;
  /** It is a maze with walls between its cells. */
  hasWalls: boolean;
  /** Whether its left and right edges are joined, and its top and bottom. */
  wraps: [boolean, boolean];
  /** Boards can be added to its file. */
  isPack: boolean;
  storesSolutions: boolean;
  /** No format claims it: it only looks like a level. */
  isGuess: boolean;
  /** The URI of the `gridls.toml` in which its tiles can be changed. */
  config: string | null;
}

/** An image file of the project's, as a PNG in base64. */
export interface Sheet {
  path: string;
  png: string;
}

/** With no path, the tile has no image. */
export interface TileImage {
  value: string;
  path: string | null;
  /** x, y, width and height. */
  crop: number[] | null;
}

export interface Board extends BoardSummary {
  version: number;
  palette: Tile[];
  /** Run-length pairs: palette index, count. */
  rows: number[][];
  /** The value that erasing writes. */
  empty: string | null;
  /** For a line of posts and a line of rooms in turn, a `1` for each wall along it and a `0` for each gap. */
  walls: string[];
  /** The start and the goals that no tile shows. */
  unmarked: { start: Cell | null; goals: Cell[] };
}

/** One side of one room. */
export interface Wall extends Cell {
  side: "up" | "down" | "left" | "right";
}

export interface Verdict {
  /** An unfinished board lacks a piece, and a broken one has errors. */
  outcome: Solution["outcome"] | "unfinished" | "broken";
  text: string;
  /** Why it cannot be won. */
  detail: string | null;
}

export interface Findings {
  key: string;
  marks: Mark[];
  verdict: Verdict;
}

/** One of a file's boards. */
export interface Member {
  key: string;
  title: string | null;
}

export interface Stroke {
  tool: "brush" | "line" | "outline" | "block" | "flood";
  /** Where the pointer went. */
  points: Cell[];
  value: string;
  mirrorX?: boolean;
  mirrorY?: boolean;
}

/** What to show after an edit. */
export interface Focus {
  board: number;
  /** Where the cells went that were moved or pasted. */
  region: Region | null;
}

/** What a cell shows from now on. */
export interface Change extends Cell, Omit<Tile, "paintable"> {
  /** Of a gate. */
  open?: boolean;
}

export interface Held {
  name: string;
  color: string;
  count: number;
}

export interface Step extends Cell {
  move: string;
  outcome: "moved" | "out-of-bounds" | "invalid" | "blocked" | "lost" | "won";
  message?: string | null;
  /** The cells passed, if more than the one it ends on. */
  path?: Cell[];
  changes?: Change[];
  held?: Held[];
  /** Under physics: the body's top left, in the game's units. */
  body?: Cell;
}

/** What it takes to draw a platformer's body. Sizes are in the game's units. */
export interface Staging {
  tile: [number, number];
  body: [number, number];
  fps: number;
  start: Cell;
}

/** A route under physics, in cells: the body's centre frame by frame, and its size. */
export interface Flight {
  arcs: [number, number][][];
  body: [number, number];
}

export interface Playback {
  start: Cell;
  outcome: "won" | "lost" | "unfinished";
  message?: string | null;
  /** Before the first move. */
  changes?: Change[];
  steps: Step[];
  /** From where an unfinished game stands. Null is not decided. */
  winnable?: boolean | null;
  /** With this, each step of a playback is one frame. */
  physics?: Staging;
}

export interface Input {
  name: string;
  /** Each is a character, or a name such as `Up` or `PageUp`. */
  keys: string[];
}

/** A game that the server holds, before its first move. */
export interface LiveGame extends Playback {
  inputs: Input[];
}

/** The server's answer to an input. A game that has ended takes no step. */
export interface Turn {
  step: Step | null;
  outcome: Playback["outcome"];
}

export interface Solution {
  outcome: "solved" | "unsolvable" | "unknown";
  path?: Cell[] | null;
  flight?: Flight;
  message: string;
}
