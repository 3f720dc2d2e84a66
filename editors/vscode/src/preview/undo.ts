import { Range, workspace, WorkspaceEdit } from "vscode";
import type { Disposable, TextDocument } from "vscode";
import { History } from "./history";

/** Undo and redo for the documents that a preview has shown, without moving the focus. */
export class Undo implements Disposable {
  private readonly histories = new WeakMap<TextDocument, History>();
  private readonly listener: Disposable;

  /** While the preview has the focus each change is a step. A spell of typing in the text is one. */
  constructor(hasFocus: () => boolean) {
    this.listener = workspace.onDidChangeTextDocument(({ document, reason }) => {
      if (hasFocus() || reason !== undefined) this.histories.get(document)?.note(document.getText());
    });
  }

  follow(document: TextDocument): void {
    if (!this.histories.has(document)) this.histories.set(document, new History(document.getText()));
  }

  endStep(document: TextDocument): void {
    this.histories.get(document)?.note(document.getText());
  }

  async run(direction: "undo" | "redo", document: TextDocument): Promise<void> {
    this.endStep(document);
    const patch = this.histories.get(document)?.next(direction);
    if (!patch) throw new Error(`There is nothing to ${direction} since the preview opened.`);
    const range = new Range(document.positionAt(patch.start), document.positionAt(patch.start + patch.before.length));
    const edit = new WorkspaceEdit();
    edit.replace(document.uri, range, patch.after);
    if (!(await workspace.applyEdit(edit))) throw new Error(`VS Code refused to ${direction}. Is the file read-only?`);
    this.endStep(document);
  }

  dispose(): void {
    this.listener.dispose();
  }
}
