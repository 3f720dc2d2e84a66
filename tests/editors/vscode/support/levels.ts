import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file of tests/editors/games, which the Neovim journeys use too. */
export const game = (name: string) => readFileSync(join(import.meta.dirname, "..", "..", "games", name), "utf8");

export const rows = (...lines: string[]) => `${lines.join("\n")}\n`;

export const LEVEL = rows("8 3", "________", "_P______", "===_____");
/** Won in 9 moves. */
export const MAZE = rows("OX_XX", "_X_XW", "___X_", "XX___", "___XX");
export const GRID = rows("3 4", "X Y Y", "A B C", "D E F", "H F A");
export const PROSE = rows("Things to try before Friday:", "", "Ask Sam whether the second level is too hard.");

export const HTML = "<img/src=x/onerror=alert(1)>";
export const MARKDOWN = "**[a](command:b)**`$(zap)`";
export const MARKUP_GRID = rows("2 2", `${HTML} ${MARKDOWN}`, "A B");
