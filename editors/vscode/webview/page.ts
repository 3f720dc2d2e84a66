/** The page's elements, and the line to the extension. */

import type { FromPreview } from "../src/shared/messages";

const host = acquireVsCodeApi();

export function post(message: FromPreview): void {
  host.postMessage(message);
}

export function element(id: string): HTMLElement {
  return elementOf(id, HTMLElement);
}

export function elementOf<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The preview has no ${type.name} #${id}.`);
}

export function onClick(id: string, action: () => void): void {
  element(id).addEventListener("click", action);
}

type Tone = "plain" | "good" | "bad";

/** Shows a message over the board; an empty one hides it. */
export function showNotice(text: string, tone: Tone = "plain"): void {
  const notice = element("notice");
  if (notice.textContent !== text) notice.textContent = text;
  notice.className = tone;
}
