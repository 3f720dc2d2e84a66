/** The commands that turn a document into a level. */

import { CancellationError, Range, window, workspace } from "vscode";
import type { TextDocument } from "vscode";
import { isLevel } from "../claims";
import type { Claims } from "../claims";
import type { LevelCursor } from "../cursor";
import { withoutIcons } from "../escape";
import { SCHEMES } from "../server/protocol";
import type { Server } from "../server/server";
import { ask } from "./prompts";

/** In a pack, offers another board in place of another file. Returns whether one was added. */
async function addToPack(server: Server, cursor: LevelCursor): Promise<boolean> {
  await cursor.refresh();
  const { place } = cursor;
  if (!place?.isPack || (window.activeTextEditor ?? place).document !== place.document || isBlank(place.document))
    return false;
  const choices = ["Another board in this file", "A new file"];
  const choice = await window.showQuickPick(choices, { title: "New Level" });
  if (choice === undefined) throw new CancellationError();
  if (choice !== choices[0]) return false;
  const size = await ask("New Board", ["width", "height"], { width: place.width, height: place.height });
  await server.execute("gridls.addBoard", { uri: place.document.uri.toString(), board: place.board, ...size });
  return true;
}

/** Fills the active document if it is blank, so that its name picks the format; else opens a new one. */
export async function newLevel(server: Server, claims: Claims, cursor: LevelCursor): Promise<void> {
  if (await addToPack(server, cursor)) return;
  const editor = window.activeTextEditor;
  const answers = await ask("New Level", ["width", "height"], { width: 20, height: 10 });
  const size = { width: Number(answers.width), height: Number(answers.height) };
  if (editor && isBlank(editor.document)) {
    const { document } = editor;
    const { text, format } = await server.request("newLevel", { ...size, uri: document.uri.toString() });
    await editor.edit((edit) => {
      edit.replace(new Range(0, 0, document.lineCount, 0), text);
    });
    if (document.isUntitled || !isLevel(document)) await claims.treatAs(document, format);
  } else {
    const { text, format } = await server.request("newLevel", size);
    const document = await workspace.openTextDocument({ content: text, language: "plaintext" });
    await claims.treatAs(document, format);
    await window.showTextDocument(document);
  }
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
