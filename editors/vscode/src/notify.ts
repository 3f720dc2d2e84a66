import { CancellationError, window } from "vscode";
import { withoutLinks } from "./escape";
import { messageOf } from "./shared/wording";

/** Buttons, by label. */
type Actions = Record<string, () => unknown>;

type Severity = "info" | "warning" | "error";

const SHOW: Record<Severity, (text: string, ...labels: string[]) => Thenable<string | undefined>> = {
  info: window.showInformationMessage,
  warning: window.showWarningMessage,
  error: window.showErrorMessage,
};

export function notify(severity: Severity, text: string, actions: Actions = {}): void {
  void SHOW[severity](withoutLinks(text), ...Object.keys(actions)).then((label) => label && actions[label]?.());
}

/** Runs something that the user asked for, and tells them why if it is refused. */
export async function showingFailure<T>(work: () => T | PromiseLike<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof CancellationError)) notify("error", messageOf(error));
    return undefined;
  }
}
