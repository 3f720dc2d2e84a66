/** The page's elements, and the line to the extension. */

import type { FromPreview, PreviewRequests, ToPreview } from "../src/shared/messages";
import { Queue } from "../src/shared/queue";
import { messageOf } from "../src/shared/wording";

const host = acquireVsCodeApi();
const gestures = new Queue();
const waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
let lastId = 0;

export function ask<Name extends keyof PreviewRequests>(name: Name, params: PreviewRequests[Name][0]) {
  const message: FromPreview<Name> = { id: ++lastId, name, params };
  host.postMessage(message);
  const answer = new Promise<unknown>((resolve, reject) => waiting.set(message.id, { resolve, reject }));
  return answer as Promise<PreviewRequests[Name][1]>;
}

/** Asks, and waits for no answer. */
export function tell<Name extends keyof PreviewRequests>(name: Name, params: PreviewRequests[Name][0]): void {
  ask(name, params).catch(() => undefined);
}

export function takeAnswer({ id, result, refusal }: ToPreview & { type: "answer" }): void {
  if (refusal === undefined) waiting.get(id)?.resolve(result);
  else waiting.get(id)?.reject(new Error(refusal));
  waiting.delete(id);
}

/** Every key and click goes through here, so that each acts on the board that the one before it left. */
export function inTurn(gesture: () => unknown): void {
  gestures.add(gesture).catch((error: unknown) => {
    showNotice(messageOf(error), "bad");
  });
}

export function element(id: string): HTMLElement {
  return elementOf(id, HTMLElement);
}

export function elementOf<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The preview has no ${type.name} #${id}.`);
}

export function onClick(id: string, gesture: () => unknown): void {
  element(id).addEventListener("click", () => {
    inTurn(gesture);
  });
}

/** Replacing a button's text between press and release would lose the click. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

type Tone = "plain" | "good" | "bad";

/** Shows a message by the board; an empty one hides it. */
export function showNotice(text: string, tone: Tone = "plain"): void {
  setText("notice", text);
  element("notice").className = tone;
}
