import type { Cell } from "./level";

const LONGEST_VALUE = 40;

export function coordinates({ x, y }: Cell): string {
  return `(${x}, ${y})`;
}

/** A cell's value, short enough for one line, and visible even when it is a space. */
export function visibleValue(value: string): string {
  if (value === " ") return "␣";
  const characters = Array.from(value);
  return characters.length > LONGEST_VALUE ? `${characters.slice(0, LONGEST_VALUE).join("")}…` : value;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
