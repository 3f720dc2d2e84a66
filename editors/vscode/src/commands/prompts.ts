import { CancellationError, window } from "vscode";
import type { Key } from "./catalog";

export type Answers = Partial<Record<Key, string | number>>;

type Question =
  | { kind: "number" | "text"; prompt: string }
  | { kind: "choice"; prompt: string; choices: { label: string; description?: string; value: string }[] };

/** In the order in which they are asked. */
const QUESTIONS: Record<Key, Question> = {
  x: { kind: "number", prompt: "x: the column, from 0 at the left" },
  y: { kind: "number", prompt: "y: the row, from 0 at the top" },
  length: { kind: "number", prompt: "length: how many cells, rightwards" },
  width: { kind: "number", prompt: "width: how many columns" },
  height: { kind: "number", prompt: "height: how many rows" },
  toX: { kind: "number", prompt: "to x: the column to go to" },
  toY: { kind: "number", prompt: "to y: the row to go to" },
  to: { kind: "number", prompt: "to: the board's place in the file, from 1" },
  side: {
    kind: "choice",
    prompt: "The half to reflect onto the other",
    choices: ["Left", "Right", "Top", "Bottom"].map((label) => ({ label, value: label.toLowerCase() })),
  },
  value: { kind: "text", prompt: "value: a cell's text" },
  old: { kind: "text", prompt: "old: the value to replace" },
  new: { kind: "text", prompt: "new: the value to put in its place" },
  moves: { kind: "text", prompt: "moves: Up, Down, Left, Right, or a run of letters such as ddrru" },
  spelling: {
    kind: "choice",
    prompt: "How to write each row",
    choices: [
      { label: "Compact", description: "OX_X", value: "compact" },
      { label: "Spaced", description: "O X _ X", value: "spaced" },
      { label: "Dotted", description: "O.X._.X.", value: "dotted" },
      { label: "CSV", description: "O,X,_,X", value: "csv" },
    ],
  },
  language: {
    kind: "choice",
    prompt: "The language to paste into",
    choices: ["Java", "Python", "C", "JSON"].map((label) => ({ label, value: label.toLowerCase() })),
  },
};

export function keysOf(defaults: Answers): Key[] {
  return (Object.keys(QUESTIONS) as Key[]).filter((key) => key in defaults);
}

/** Asks for each key in turn. Throws `CancellationError` if the user backs out. */
export async function ask(title: string, keys: Key[], defaults: Answers): Promise<Answers> {
  const answers: Answers = {};
  for (const [index, key] of keys.entries()) {
    const heading = keys.length > 1 ? `${title} (${index + 1}/${keys.length})` : title;
    const answer = await askOne(heading, QUESTIONS[key], String(defaults[key] ?? ""));
    if (answer === undefined) throw new CancellationError();
    answers[key] = answer;
  }
  return answers;
}

async function askOne(title: string, question: Question, value: string): Promise<string | number | undefined> {
  const { kind, prompt } = question;
  if (kind === "choice") return (await window.showQuickPick(question.choices, { title, placeHolder: prompt }))?.value;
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
