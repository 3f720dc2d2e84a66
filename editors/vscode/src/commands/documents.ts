/** The commands that turn a document into a level. */

import { posix } from "node:path";
import { CancellationError, Range, Uri, window, workspace, WorkspaceEdit } from "vscode";
import type { TextDocument } from "vscode";
import { isLevel } from "../claims";
import type { Claims } from "../claims";
import type { LevelCursor } from "../cursor";
import { withoutIcons } from "../escape";
import { SCHEMES } from "../server/protocol";
import type { Key } from "../server/protocol";
import type { Server } from "../server/server";
import { showText } from "../tabs";
import { Catalogue } from "./catalogue";
import { ask } from "./prompts";
import type { Runner } from "./runner";

/** In a pack, offers another board in place of another file. */
async function wantsAnotherBoard(cursor: LevelCursor): Promise<boolean> {
  await cursor.refresh();
  const { place } = cursor;
  if (!place?.isPack || cursor.document !== place.document || isBlank(place.document)) return false;
  const choices = ["Another board in this file", "A new file"];
  const choice = await window.showQuickPick(choices, { title: "New Level" });
  if (choice === undefined) throw new CancellationError();
  return choice === choices[0];
}

/** Fills the active document if it is blank, so that its name picks the format; else makes a new file. */
export async function newLevel(server: Server, claims: Claims, cursor: LevelCursor, runner: Runner): Promise<void> {
  if (await wantsAnotherBoard(cursor)) return runner.fromPalette("gridls.addBoard");
  const current = cursor.document;
  const blank = current && isBlank(current) ? current : undefined;
  const folder = workspace.workspaceFolders?.[0];
  const near = current?.uri.path.startsWith("/") ? current.uri.toString() : folder && `${folder.uri.toString()}/`;
  const usual = await server.request("newLevel", { uri: blank?.uri.toString(), near });
  const title = `New ${usual.format} level`;
  const keys = (await Catalogue.of(server)).keys("width", "height");
  const size = await ask(title, keys, { width: usual.width, height: usual.height });
  const file = blank || usual.uri === null ? undefined : await askForFile(title, Uri.parse(usual.uri));
  const { text, format } = await server.request("newLevel", { ...size, near, uri: (blank?.uri ?? file)?.toString() });

  const edit = new WorkspaceEdit();
  if (file) edit.createFile(file, { contents: Buffer.from(text) });
  else if (blank) edit.replace(blank.uri, new Range(0, 0, blank.lineCount, 0), text);
  if ((file ?? blank) && !(await workspace.applyEdit(edit))) {
    throw new Error("VS Code could not write the new level. If a file has that name, choose another.");
  }
  const document =
    blank ?? (await (file ? workspace.openTextDocument(file) : workspace.openTextDocument({ content: text })));
  await showText(document.uri);
  const found = await server.request("detect", { uri: document.uri.toString(), text, languageId: "plaintext" });
  // A name that claims the format by itself leaves nothing to remember.
  await claims.treatAs(document, document.isUntitled || found.format !== format ? format : null);
}

async function askForFile(title: string, usual: Uri): Promise<Uri> {
  const folder = Uri.joinPath(usual, "..");
  const key: Key = {
    name: "file",
    kind: "text",
    prompt: `its name, in ${workspace.asRelativePath(folder)}`,
    choices: [],
  };
  const { file } = await ask(title, [key], { file: posix.basename(usual.path) });
  return Uri.joinPath(folder, String(file));
}

function isBlank(document: TextDocument): boolean {
  return (isLevel(document) || document.languageId === "plaintext") && document.getText().trim() === "";
}

export async function treatAs(server: Server, claims: Claims, document: TextDocument | undefined): Promise<void> {
  if (!document || !SCHEMES.includes(document.uri.scheme)) throw new Error("Open the file to treat as a level first.");
  const { formats } = await server.request("formats", { uri: document.uri.toString() });
  const choices = [
    ...formats.map((format) => ({ label: withoutIcons(format), format })),
    { label: "Detect automatically", format: null },
  ];
  const choice = await window.showQuickPick(choices, { title: "Treat as Format", placeHolder: "Read this file as…" });
  if (choice) await claims.treatAs(document, choice.format);
}
