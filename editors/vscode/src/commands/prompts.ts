import { CancellationError, window } from "vscode";
import type { Place } from "../cursor";
import type { Key } from "../server/protocol";
import { regionAround } from "../shared/region";

export type Answers = Partial<Record<string, string | number>>;

/** What the prompts start from. */
export function defaultsFor(place: Place, keys: Key[]): Answers {
  const region = place.selection ?? regionAround(place.cell ?? { x: 0, y: 0 });
  // A size with no corner to start from is the board's own.
  const { width, height } = keys.some(({ name }) => name === "x") ? region : place;
  const { x, y } = region;
  const value = place.cell?.value ?? "";
  return { x, y, toX: x, toY: y, length: region.width, width, height, value, old: value, to: place.board };
}

/** Asks for each key in turn. Throws `CancellationError` if the user backs out. */
export async function ask(title: string, keys: Key[], defaults: Answers): Promise<Answers> {
  const answers: Answers = {};
  for (const [index, key] of keys.entries()) {
    const heading = keys.length > 1 ? `${title} (${index + 1}/${keys.length})` : title;
    const answer = await askOne(heading, key, String(defaults[key.name] ?? ""));
    if (answer === undefined) throw new CancellationError();
    answers[key.name] = answer;
  }
  return answers;
}

async function askOne(title: string, key: Key, value: string): Promise<string | number | undefined> {
  const { kind, choices } = key;
  const name = key.name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const prompt = `${name}: ${key.prompt}`;
  if (kind === "choice") return window.showQuickPick(choices, { title, placeHolder: prompt });
  // Which numbers and values fit the board is for the server to say.
  const validateInput = (text: string) => {
    if (kind === "number") return /^\s*-?\d{1,15}\s*$/.test(text) ? undefined : `Type a whole number for ${prompt}.`;
    return text === "" ? `Type the ${prompt}.` : undefined;
  };
  const text = await window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true });
  if (text === undefined) return undefined;
  if (kind === "number") return Number(text);
  // Spaces around a value are a slip, unless a space is the value or they came from the cell.
  return text === value || text.trim() === "" ? text : text.trim();
}
