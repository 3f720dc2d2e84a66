/** The server's commands that the palette offers as `gridls.editor.NAME`, with the keys to ask for. */

export type Key =
  "x" | "y" | "length" | "width" | "height" | "value" | "old" | "new" | "moves" | "spelling" | "language";

export interface Entry {
  title: string;
  keys: Key[];
}

export const CATALOG: Record<string, Entry> = {
  clear: { title: "Clear Level", keys: [] },
  addPlatform: { title: "Add Platform", keys: ["x", "y", "length"] },
  addItem: { title: "Add Item", keys: ["x", "y"] },
  setRow: { title: "Set Row", keys: ["y", "value"] },
  set: { title: "Set Cell", keys: ["x", "y", "value"] },
  fill: { title: "Fill Rectangle", keys: ["x", "y", "width", "height", "value"] },
  flood: { title: "Flood Fill", keys: ["x", "y", "value"] },
  replace: { title: "Replace Value", keys: ["old", "new"] },
  border: { title: "Draw Border", keys: ["value"] },
  insertRow: { title: "Insert Row", keys: ["y"] },
  deleteRow: { title: "Delete Row", keys: ["y"] },
  insertColumn: { title: "Insert Column", keys: ["x"] },
  deleteColumn: { title: "Delete Column", keys: ["x"] },
  resize: { title: "Resize Board", keys: ["width", "height"] },
  flipX: { title: "Flip Left to Right", keys: [] },
  flipY: { title: "Flip Top to Bottom", keys: [] },
  rotate: { title: "Rotate Clockwise", keys: [] },
  transpose: { title: "Transpose Board", keys: [] },
  convert: { title: "Convert Spelling", keys: ["spelling"] },
  copyAs: { title: "Copy as Array", keys: ["language"] },
  getValue: { title: "Get Value", keys: ["x", "y"] },
  findValue: { title: "Find Value", keys: ["value"] },
  playback: { title: "Play Moves", keys: ["moves"] },
  solve: { title: "Show Route", keys: [] },
};
