import { Range, workspace } from "vscode";
import type { Disposable, Position, TextDocumentContentChangeEvent, TextEditor } from "vscode";

/**
 * The window hears a moment late that draw mode has taken the keys, and until then it types them into the text.
 * This notes such typing, so that it can be taken out again and drawn.
 */
export class StrayKeys implements Disposable {
  private readonly changes: TextDocumentContentChangeEvent[] = [];
  private readonly listener: Disposable;

  constructor(private readonly editor: TextEditor | undefined) {
    this.listener = workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document === editor?.document) this.changes.push(...contentChanges);
    });
  }

  /** Removes what was typed, and returns each key with its place in the text as it then is. */
  async takeOut(): Promise<{ text: string; position: Position }[]> {
    this.dispose();
    const { editor, changes } = this;
    if (!editor || changes.some(({ rangeLength }) => rangeLength > 0)) return [];
    const keys: { text: string; offset: number }[] = [];
    for (let last = changes.pop(); last; last = changes.pop()) {
      const { rangeOffset, text } = last;
      const typed = new Range(last.range.start, editor.document.positionAt(rangeOffset + text.length));
      await editor.edit(
        (builder) => {
          builder.delete(typed);
        },
        { undoStopBefore: false, undoStopAfter: changes.length === 0 },
      );
      for (const later of keys) if (later.offset > rangeOffset) later.offset -= text.length;
      keys.unshift({ text, offset: rangeOffset });
    }
    // A bracket may have been typed with its partner, and a line break is no tile.
    const firsts = keys.flatMap(({ text, offset }) => Array.from(/^./u.exec(text) ?? [], (text) => ({ text, offset })));
    return firsts.map(({ text, offset }) => ({ text, position: editor.document.positionAt(offset) }));
  }

  dispose(): void {
    this.listener.dispose();
  }
}
