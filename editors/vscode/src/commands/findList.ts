import { TextEditorRevealType, window } from "vscode";
import type { QuickPickItem, Selection, TextEditor } from "vscode";
import { selectionOf } from "../cursor";
import { notify } from "../notify";
import type { Found } from "../server/protocol";
import { coordinates } from "../shared/wording";

/** Lists the matches. Moving through the list moves the cursor; Escape puts it back. */
export function showFound(editor: TextEditor, found: Found): void {
  if (!found.exists) {
    notify("info", found.message);
    return;
  }
  const select = (selection: Selection) => {
    editor.selection = selection;
    editor.revealRange(selection, TextEditorRevealType.InCenterIfOutsideViewport);
  };
  let final = editor.selection;
  const list = window.createQuickPick<QuickPickItem & { selection: Selection }>();
  list.title = found.message;
  list.placeholder = found.cells.length < found.count ? `Go to one of the first ${found.cells.length}` : "Go to a cell";
  list.items = found.cells.map((cell) => ({
    label: coordinates(cell),
    description: `line ${cell.range.start.line + 1}`,
    selection: selectionOf(cell.range),
  }));
  list.onDidChangeActive(([item]) => {
    if (item) select(item.selection);
  });
  list.onDidAccept(() => {
    final = list.selectedItems[0]?.selection ?? final;
    list.hide();
  });
  list.onDidHide(() => {
    select(final);
    list.dispose();
  });
  list.show();
}
