/** Whole lines of a text, from `start`, that read `before` and now read `after`. */
interface Patch {
  start: number;
  before: string;
  after: string;
}

const MOST_STEPS = 200;

function patchBetween(before: string, after: string): Patch {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  // Whole lines, so that neither a CRLF nor a surrogate pair is cut.
  while (start > 0 && before[start - 1] !== "\n") start--;
  let kept = 0;
  while (start + kept < shorter && before.at(-kept - 1) === after.at(-kept - 1)) kept++;
  while (kept > 0 && !(before.at(-kept - 1) === "\n" && after.at(-kept - 1) === "\n")) kept--;
  return { start, before: before.slice(start, before.length - kept), after: after.slice(start, after.length - kept) };
}

const reversed = ({ start, before, after }: Patch): Patch => ({ start, before: after, after: before });

const isSame = (a: Patch, b: Patch | undefined) => a.start === b?.start && a.before === b.before && a.after === b.after;

/**
 * The preview's undo history of one document. VS Code's own undo works only in the editor that has the focus, and a key
 * pressed while the focus is lent to the text would be typed into the level.
 */
export class History {
  private readonly waiting: Record<"undo" | "redo", Patch[]> = { undo: [], redo: [] };

  constructor(private text: string) {}

  /** Makes one step of all that has changed since the last call. A change that undoes or redoes a step counts as that. */
  note(text: string): void {
    if (text === this.text) return;
    const patch = patchBetween(this.text, text);
    const { undo, redo } = this.waiting;
    this.text = text;
    if (isSame(patch, undo.at(-1))) {
      undo.pop();
      redo.push(reversed(patch));
      return;
    }
    if (isSame(patch, redo.at(-1))) redo.pop();
    else redo.length = 0;
    if (undo.push(reversed(patch)) > MOST_STEPS) undo.shift();
  }

  /** The edit to make, and then to `note`. */
  next(direction: "undo" | "redo"): Patch | undefined {
    return this.waiting[direction].at(-1);
  }
}
