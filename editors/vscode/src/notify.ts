import { CancellationError, ProgressLocation, window } from "vscode";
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

/** About what a toast shows before it cuts a message off. */
const ONE_LINE = 48;

export function notify(severity: Severity, text: string, given: Actions = {}): void {
  // Only a toast with a button opens far enough to show its whole message.
  const actions = text.length > ONE_LINE && Object.keys(given).length === 0 ? { OK: () => undefined } : given;
  void SHOW[severity](withoutLinks(text), ...Object.keys(actions)).then((label) => label && actions[label]?.());
}

/** Most searches are over before this, and need no toast. */
const QUICK_SEARCH_MS = 500;

/** Waits for a search, and offers to cancel a long one. The server's own progress hides that in the status bar. */
export async function offeringCancel<T>(search: Promise<T>, cancel: () => void): Promise<T> {
  const options = { location: ProgressLocation.Notification, title: "Looking for a win…", cancellable: true };
  const timer = setTimeout(() => {
    void window.withProgress(options, (_, token) => {
      token.onCancellationRequested(cancel);
      return search.catch(() => undefined);
    });
  }, QUICK_SEARCH_MS);
  return search.finally(() => {
    clearTimeout(timer);
  });
}

/** A refusal whose next step is a button. */
export class Advice extends Error {
  constructor(
    message: string,
    readonly actions: Actions,
  ) {
    super(message);
  }
}

/** Runs something that the user asked for, and tells them why if it is refused. */
export async function showingFailure<T>(work: () => T | PromiseLike<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Advice) notify("warning", error.message, error.actions);
    else if (!(error instanceof CancellationError)) notify("error", messageOf(error));
    return undefined;
  }
}
