/** What the extension and its preview say to each other. */

import type { Board, Cell, Change, LiveGame, Playback, Run, Turn } from "./level";
import type { Region } from "./region";

export type PreviewEdit = "move" | "clear" | "flipX" | "flipY" | "rotate" | "resize" | "storeSolution";

export interface Overlays {
  route: boolean;
  unreachable: boolean;
}

export type ToPreview =
  | { type: "board"; uri: string; board: Board }
  | { type: "nothing"; reason: string }
  | { type: "cursor"; cell: Cell | null }
  | { type: "overlays"; overlays: Overlays }
  | { type: "route"; path: Cell[]; isSolved: boolean; message: string }
  | { type: "unreachable"; runs: Run[] }
  | { type: "searching" }
  | { type: "watch"; playback: Playback }
  | { type: "startLive" }
  | { type: "live"; game: LiveGame }
  | { type: "turn"; turn: Turn }
  | { type: "takenBack"; changes: Change[] }
  | { type: "winnable"; winnable: boolean | null }
  | { type: "strokeDone" }
  | { type: "refusal"; message: string };

export type FromPreview =
  | { type: "ready" }
  | { type: "select"; cell: Cell }
  | { type: "paint"; cells: Cell[]; value: string }
  | { type: "flood"; cell: Cell; value: string }
  | { type: "edit"; command: PreviewEdit; keys: Record<string, unknown> }
  | { type: "copy" | "cut" | "put"; region: Region }
  | { type: "undo" | "redo" }
  | { type: "save" }
  | { type: "overlays"; overlays: Overlays }
  | { type: "watch"; moves?: string }
  | { type: "startGame" | "takeBack" }
  | { type: "input"; input: string };
