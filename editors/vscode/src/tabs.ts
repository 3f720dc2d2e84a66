/** Where the text of a level is shown, so that it does not cover a preview. */

import { TabInputCustom, TabInputText, TabInputWebview, ViewColumn, window } from "vscode";
import type { Range, TabGroup, TextEditor, Uri } from "vscode";

export const PREVIEW_TYPE = "gridls.preview";

export function showsPreview({ activeTab }: TabGroup): boolean {
  const input = activeTab?.input;
  return (input instanceof TabInputCustom || input instanceof TabInputWebview) && input.viewType.endsWith(PREVIEW_TYPE);
}

/** In the group that already has it, or else in one that shows no preview. */
export async function showText(uri: Uri, selection?: Range): Promise<TextEditor> {
  const hasIt = ({ tabs }: TabGroup) =>
    tabs.some(({ input }) => input instanceof TabInputText && input.uri.toString() === uri.toString());
  const groups = [window.tabGroups.activeTabGroup, ...window.tabGroups.all].filter((group) => !showsPreview(group));
  const viewColumn = (groups.find(hasIt) ?? groups[0])?.viewColumn ?? ViewColumn.Beside;
  return window.showTextDocument(uri, { viewColumn, selection });
}
