/** What the extension and its preview say to each other. */

import type { Board, Cell, Change, Findings, Flight, Focus, LiveGame, Member, Playback } from "./level";
import type { Region, Run, Sheet, Stroke, TileImage, Turn } from "./level";

export type ClipboardAction = "copy" | "cut" | "put";

export interface Overlays {
  route: boolean;
  unreachable: boolean;
}

/** What the preview asks for, and what it gets. After an edit, the new board comes before the answer. */
export interface PreviewRequests {
  ready: [null, undefined];
  focused: [null, undefined];
  select: [{ cell: Cell | undefined; selection: Region | undefined }, undefined];
  showBoard: [number, undefined];
  thumbnail: [number, Board | null];
  findings: [number, Findings | null];
  overlays: [Overlays, undefined];
  trace: [Stroke, Cell[]];
  edit: [{ command: string; keys: object }, Focus];
  clipboard: [{ action: ClipboardAction; region: Region }, Focus | undefined];
  history: ["undo" | "redo", undefined];
  save: [null, undefined];
  setUp: [null, undefined];
  images: [string[], Record<string, string>];
  chooseRole: [string, undefined];
  /** Null if the user has chosen no image at all, or has backed out. */
  chooseSheet: [string, Sheet | null];
  setImage: [TileImage, undefined];
  watchSolution: [null, undefined];
  startGame: [Cell | null, LiveGame];
  input: [string, Turn];
  takeBack: [null, Change[] | null];
  winnable: [null, boolean | null];
  storeSolution: [string, undefined];
}

export interface FromPreview<Name extends keyof PreviewRequests = keyof PreviewRequests> {
  id: number;
  name: Name;
  params: PreviewRequests[Name][0];
}

export type ToPreview =
  | { type: "answer"; id: number; result?: unknown; refusal?: string }
  | { type: "board"; board: Board; pack: Member[] }
  | { type: "findings"; findings: Findings }
  | { type: "nothing"; reason: string }
  | { type: "settingsChanged" }
  | { type: "cursor"; cell: Cell | null }
  | { type: "overlays"; overlays: Overlays }
  | { type: "route"; path: Cell[]; flight?: Flight | undefined; isSolved: boolean; message: string }
  | { type: "unreachable"; runs: Run[] }
  | { type: "searching" }
  | { type: "watch"; playback: Playback }
  | { type: "startLive" }
  | { type: "refusal"; message: string };
