import { StatusBarAlignment, window } from "vscode";
import type { ExtensionContext } from "vscode";
import { isLevel } from "./claims";
import type { LevelCursor } from "./cursor";
import { withoutIcons } from "./escape";
import { coordinates } from "./shared/wording";

/** Just left of VS Code's own "Ln, Col". */
const PRIORITY = 101;

/** Shows the cell under the cursor, the board's size and its format. */
export function showStatusBar(context: ExtensionContext, cursor: LevelCursor): void {
  const position = window.createStatusBarItem("position", StatusBarAlignment.Right, PRIORITY + 1);
  position.name = "Level Cell and Size";
  position.tooltip = "The cell (x, y) and the board's width × height. Click for the preview.";
  position.command = "gridls.editor.openPreview";

  const format = window.createStatusBarItem("format", StatusBarAlignment.Right, PRIORITY);
  format.name = "Level Format";
  format.tooltip = "The level's format. Click to choose another.";
  format.command = "gridls.editor.treatAs";

  const update = () => {
    const { place } = cursor;
    const isInAnotherText = cursor.document !== place?.document;
    // In source code, gridls is silent away from a board.
    if (!place || isInAnotherText || !(place.cell ?? isLevel(place.document))) {
      position.hide();
      format.hide();
      return;
    }
    const parts = [
      place.cell && coordinates(place.cell),
      `${place.width}×${place.height}`,
      place.boards > 1 && `board ${place.board} of ${place.boards}`,
    ];
    position.text = parts.filter(Boolean).join(" · ");
    format.text = withoutIcons(place.format);
    position.show();
    format.show();
  };
  context.subscriptions.push(position, format, cursor.onDidChange(update));
}
