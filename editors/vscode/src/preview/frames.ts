/** The two kinds of tab that can hold a preview, and how each undoes and saves. */

import { commands, window, workspace } from "vscode";
import type { Disposable, TextDocument, WebviewPanel } from "vscode";
import { PREVIEW_TYPE, showText } from "../tabs";

export interface Frame {
  panel: WebviewPanel;
  step(direction: "undo" | "redo"): Promise<void>;
  save(): Promise<void>;
}

/** How long VS Code may take to learn that a webview has the keys. */
const NOTICING_MS = 1000;

async function becomesActive(panel: WebviewPanel): Promise<boolean> {
  let listener: Disposable | undefined;
  await new Promise((resolve) => {
    listener = panel.onDidChangeViewState(resolve);
    setTimeout(resolve, NOTICING_MS);
  });
  listener?.dispose();
  return panel.active;
}

/** Keys that are pressed while the focus moves are lost, so this is a last resort. */
async function activate(panel: WebviewPanel): Promise<void> {
  if (panel.active) return;
  panel.reveal(panel.viewColumn);
  await becomesActive(panel);
}

/** Undo, saving and backups are VS Code's own, and are shared with the text. */
export function customEditorFrame(panel: WebviewPanel): Frame {
  const run = async (command: string) => {
    // These commands act on the active editor.
    if (!panel.active && !(await becomesActive(panel))) await activate(panel);
    if (panel.active) await commands.executeCommand(command);
  };
  return { panel, step: run, save: () => run("workbench.action.files.save") };
}

/** VS Code empties an untitled document when a custom editor opens on it, so that gets a plain panel until it is saved. */
export function untitledFrame(panel: WebviewPanel, document: TextDocument): Frame {
  return {
    panel,
    async step(direction) {
      // The text is lent the focus, and a key that comes meanwhile must not be typed into it.
      const guard = tryToTakeTyping();
      try {
        await showText(document.uri);
        if (window.activeTextEditor?.document === document) await commands.executeCommand(direction);
        await activate(panel);
      } finally {
        guard?.dispose();
      }
    },
    async save() {
      const { viewColumn } = panel;
      await showText(document.uri);
      const saved = await workspace.save(document.uri);
      if (saved) await commands.executeCommand("vscode.openWith", saved, PREVIEW_TYPE, { viewColumn });
      if (saved) panel.dispose();
    },
  };
}

function tryToTakeTyping(): Disposable | undefined {
  try {
    return commands.registerCommand("type", () => undefined);
  } catch {
    // Draw mode, or another extension, has it.
    return undefined;
  }
}
