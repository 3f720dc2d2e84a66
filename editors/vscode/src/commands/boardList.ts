/** "List Boards": every board of the project, to jump to. The verdicts are filled in as they come. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { Range, Uri, window } from "vscode";
import type { QuickPickItem } from "vscode";
import { withoutIcons } from "../escape";
import type { Server } from "../server/server";
import { coalesce } from "../shared/coalesce";
import { showText } from "../tabs";
import { folderOf } from "./program";

/** Verdicts closer together than this are shown at once, so that the list stays easy to use. */
const REDRAW_GAP_MS = 150;

/** A line of `gridls report --stream`. */
interface Reported {
  path: string;
  board: number;
  /** From 1. */
  line: number;
  title: string | null;
  width: number;
  height: number;
  errors?: number;
  warnings?: number;
  verdict?: string;
}

type Item = QuickPickItem & { id: string; reported: Reported };

function itemOf(reported: Reported): Item {
  const { path, board, title, width, height, errors, warnings, verdict } = reported;
  return {
    id: `${board} ${path}`,
    label: `${errors ? "$(error) " : warnings ? "$(warning) " : ""}${withoutIcons(title ?? `Board ${board}`)}`,
    description: withoutIcons(`${path} · ${width}×${height} · ${verdict ?? "judging…"}`),
    reported,
  };
}

export async function listBoards(server: Server, near: Uri | undefined): Promise<void> {
  const folder = await folderOf(near);
  const report = spawn(server.binary, ["report", "--stream"], { cwd: folder.fsPath, windowsHide: true });
  const items = new Map<string, Item>();
  const list = window.createQuickPick<Item>();
  // The preview takes the focus back a moment after the palette closes.
  Object.assign(list, { title: "Boards, as Saved", matchOnDescription: true, ignoreFocusOut: true });
  Object.assign(list, { busy: true, keepScrollPosition: true });
  const redraw = coalesce(async () => {
    const active = list.activeItems[0]?.id;
    list.items = [...items.values()];
    if (active) list.activeItems = list.items.filter(({ id }) => id === active);
    await pause(REDRAW_GAP_MS);
  });
  createInterface(report.stdout).on("line", (line) => {
    const item = itemOf(JSON.parse(line) as Reported);
    items.set(item.id, item);
    void redraw();
  });
  list.onDidAccept(() => {
    const chosen = list.selectedItems[0]?.reported;
    if (!chosen) return;
    list.hide();
    server.inBackground(showText(Uri.joinPath(folder, chosen.path), new Range(chosen.line - 1, 0, chosen.line - 1, 0)));
  });
  list.onDidHide(() => {
    report.kill();
    list.dispose();
  });
  list.show();

  const [trouble] = await Promise.all([text(report.stderr), once(report, "close")]);
  list.busy = false;
  if (report.killed) return;
  if (items.size === 0) list.hide();
  if (trouble.trim() !== "") throw new Error(trouble.trim());
  if (items.size === 0) throw new Error('No board was found. Run "gridls: Set Up This Project".');
}
