/** Walls between the cells, and packs as games keep them. */

import { game, rows } from "./support/levels";
import { expect, test } from "./support/test";

test("the only route of a walled maze is closed by a click, repaired and played", async ({ code }) => {
  const maze = (top: string, middle: string) => rows("+---+---+", top, middle, "| G     |", "+---+---+");
  const preview = await code.openWithPreview("rooms.txt", maze("| S     |", "+---+   +"));
  await expect(preview.verdict).toContainText("Winnable in 3 moves");
  await preview.drag([0.5, 0]);
  await code.expectText(maze("| S |   |", "+---+   +"));
  await expect(preview.verdict).toContainText("Cannot be won");
  await code.editor.click();
  await code.goTo(4, 3);
  await code.codeAction(/Open the fewest walls/);
  await code.expectText(maze("| S |   |", "+   +   +"));
  await preview.button("Play live").click();
  await code.press("ArrowRight ArrowDown");
  await expect(preview.notice).toHaveText("You win!");
});

test("a level in a list of objects is copied in the strip, and the copy is drawn on", async ({ code }) => {
  const { preview } = code;
  const level = (middle: string) => `  { spawn: [1, 1], map: ["#####", "${middle}", "#####"] },`;
  await code.write("gridls.toml", game("objects.toml"));
  await code.open("caves.js", rows("const CAVES = [", level("#..>#"), "];"));
  await expect(code.lenses).toContainText("winnable in 2 moves");
  await code.command("gridls: Open Preview to the Side");
  await preview.button("Copy board").click();
  await expect(preview.summary).toContainText("board 2 of 2");
  await preview.tile("wall").click();
  await preview.drag([2, 1]);
  await expect(preview.verdict).toContainText("Cannot be won");
  await code.press("Control+s");
  await expect.poll(() => code.read("caves.js")).toBe(rows("const CAVES = [", level("#..>#"), level("#.#>#"), "];"));
});

test("keys that are typed at once after Alt+D draw, and change no row's length", async ({ code }) => {
  await code.openLevel("quick.maze", rows("O___", "___W"));
  await code.goTo(2, 1);
  await code.press("Alt+d X ArrowRight X");
  await code.expectText(rows("O___", "XX_W"));
  await code.press("Escape");
});
