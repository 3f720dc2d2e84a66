/** The requests and notifications of docs/private-protocol.md. */

import type { Position, Range, TextEdit } from "vscode-languageclient";
import type { Board, BoardSummary, Cell, Change, Findings, Focus, LiveGame, Member } from "../shared/level";
import type { Playback, Region, Run, Solution, Stroke, Turn } from "../shared/level";

export const LANGUAGE_ID = "gridls";
/** Not `git`, for one: the old side of a diff would repeat every diagnostic. */
export const SCHEMES = ["file", "untitled"];

/** One board of one document. */
export interface Target {
  uri: string;
  board?: number;
  position?: Position;
}

export interface CellInfo extends BoardSummary {
  cell: (Cell & { value: string; tile: string | null }) | null;
  selection: Region | null;
}

/** Something to ask the user for. */
export interface Key {
  name: string;
  kind: "number" | "text" | "choice";
  prompt: string;
  choices: string[];
}

/** A command of the server, as a menu offers it. */
export interface Entry {
  command: string;
  title: string;
  keys: Key[];
  /** It acts on the selection, if there is one. */
  takesRegion?: boolean;
}

export interface NewLevel {
  /** Null where there is no folder to put it in. */
  uri: string | null;
  format: string;
  width: number;
  height: number;
  text: string;
}

export interface Detection {
  format: string | null;
  /** The file is source code, and keeps its language. */
  host?: boolean;
  /** No format claims its boards. */
  guessed?: boolean;
  /** `gridls.toml` takes numbers from it, so the server must see it as it is typed. */
  hasNumbers?: boolean;
  /** It looks like a level that `gridls.toml` does not list. */
  hint?: string | null;
}

export interface Question {
  text: string;
  choices: { name: string; meaning: string; answer: object }[];
}

export interface ColouredRun {
  range: Range;
  role: string;
  color: string;
  /** The colour is the legend's or a link's, and not the role's. */
  own?: boolean;
}

export interface Requests {
  hosts: [Record<string, never>, { extensions: string[] }];
  detect: [{ uri: string; text: string; languageId: string; guess?: boolean }, Detection];
  colours: [{ uri: string; range: Range }, { runs: ColouredRun[] } | null];
  formats: [{ uri: string }, { formats: string[] }];
  treatAs: [{ uri: string; format: string | null }, null];
  catalogue: [Record<string, never>, { edits: Entry[] }];
  cell: [Target & { cell?: Cell; end?: Position }, CellInfo | null];
  board: [Target, Board | null];
  images: [{ uri: string; keys: string[] }, Record<string, string>];
  sheet: [{ uri: string; path: string }, { png: string }];
  question: [Target & { value?: string; asked?: string[] }, Question | null];
  answer: [Target & { text: string; answer: object }, TextEdit[]];
  findings: [Target, Findings | null];
  pack: [Target, Member[]];
  ranges: [Target & { cells: Cell[] }, { ranges: (Range | null)[] } | null];
  reach: [Target, { unreachable: Run[] } | null];
  trace: [Target & Stroke, { cells: Cell[] }];
  edit: [CommandArgument & { command: string }, Focus];
  startGame: [Target & { from: Cell | null }, LiveGame];
  input: [{ uri: string; input: string }, Turn];
  undo: [{ uri: string }, { changes: Change[] | null }];
  winnable: [{ uri: string }, { winnable: boolean | null }];
  newLevel: [{ width?: number; height?: number; uri?: string; near?: string }, NewLevel];
}

export interface FormatNotice extends Detection {
  uri: string;
}

/** A command's argument: its board, and the keys of docs/server.md. */
export type CommandArgument = Target & Record<string, unknown>;

export interface Found {
  exists: boolean;
  count: number;
  cells: (Cell & { range: Range })[];
  message: string;
}

/** What the commands that are not edits return. */
interface CommandResults {
  "gridls.getValue": { value: string };
  "gridls.findValue": Found;
  "gridls.playback": Playback;
  "gridls.solve": Solution;
  "gridls.getRegion": { rows: string[][]; text: string };
  "gridls.copyAs": { text: string };
}

export type CommandResult<Id extends string> = Id extends keyof CommandResults ? CommandResults[Id] : unknown;
