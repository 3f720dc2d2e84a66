/** The server's commands that the palette offers as `gridls.editor.NAME`, with the keys to ask for. */

export type Key =
  | "x"
  | "y"
  | "length"
  | "width"
  | "height"
  | "value"
  | "old"
  | "new"
  | "moves"
  | "spelling"
  | "language"
  | "toX"
  | "toY"
  | "to"
  | "side";

export interface Entry {
  title: string;
  keys: Key[];
  /** It acts on the selection, if there is one. */
  takesRegion?: true;
}

export const CATALOG: Record<string, Entry> = {
  clear: { title: "Clear Level", keys: [], takesRegion: true },
  addPlatform: { title: "Add Platform", keys: ["x", "y", "length"] },
  addItem: { title: "Add Item", keys: ["x", "y"] },
  setRow: { title: "Set Row", keys: ["y", "value"] },
  set: { title: "Set Cell", keys: ["x", "y", "value"] },
  fill: { title: "Fill Rectangle", keys: ["x", "y", "width", "height", "value"] },
  flood: { title: "Flood Fill", keys: ["x", "y", "value"] },
  replace: { title: "Replace Value", keys: ["old", "new"], takesRegion: true },
  border: { title: "Draw Border", keys: ["value"], takesRegion: true },
  insertRow: { title: "Insert Row", keys: ["y"] },
  deleteRow: { title: "Delete Row", keys: ["y"] },
  insertColumn: { title: "Insert Column", keys: ["x"] },
  deleteColumn: { title: "Delete Column", keys: ["x"] },
  resize: { title: "Resize Board", keys: ["width", "height"] },
  flipX: { title: "Flip Left to Right", keys: [], takesRegion: true },
  flipY: { title: "Flip Top to Bottom", keys: [], takesRegion: true },
  rotate: { title: "Rotate Clockwise", keys: [], takesRegion: true },
  transpose: { title: "Transpose Board", keys: [], takesRegion: true },
  mirror: { title: "Mirror One Half", keys: ["side"] },
  line: { title: "Draw Line", keys: ["x", "y", "toX", "toY", "value"] },
  copy: { title: "Duplicate Rectangle", keys: ["x", "y", "width", "height", "toX", "toY"] },
  move: { title: "Move Rectangle", keys: ["x", "y", "width", "height", "toX", "toY"] },
  addBoard: { title: "Add Board", keys: ["width", "height"] },
  deleteBoard: { title: "Delete Board", keys: [] },
  moveBoard: { title: "Move Board", keys: ["to"] },
  convert: { title: "Convert Spelling", keys: ["spelling"] },
  copyAs: { title: "Copy as Array", keys: ["language"] },
  getValue: { title: "Get Value", keys: ["x", "y"] },
  findValue: { title: "Find Value", keys: ["value"] },
  playback: { title: "Play Moves", keys: ["moves"] },
  storeSolution: { title: "Store Solution", keys: [] },
  solve: { title: "Show Route", keys: [] },
};
