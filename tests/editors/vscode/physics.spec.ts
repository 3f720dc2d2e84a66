/** A platformer with the game's own numbers. */

import { game, rows } from "./support/levels";
import { expect, test } from "./support/test";
import type { Workbench } from "./support/workbench";

const level = (ground: string) => rows("..........", "@........G", ground);

async function open(code: Workbench, text: string) {
  await code.write("gridls.toml", game("runner.toml"));
  await code.write("game.py", "GRAVITY = 0.25\n");
  return code.openWithPreview("gap.txt", text);
}

test("a gap is widened, mended and played by held keys, and more gravity in the source breaks it", async ({ code }) => {
  const { keyboard } = code.page;
  await code.emptyWorkspace();
  const preview = await open(code, level("##.....###"));
  await expect(preview.verdict).toContainText("% leeway");
  await preview.tool("Eraser").click();
  await preview.drag([1, 2]);
  await expect(preview.verdict).toContainText("The jump from (0, 1) to (7, 1) is 8 pixels short.");
  await preview.tile("ground").click();
  await preview.drag([1, 2], [5, 2]);
  await code.expectText(level("######.###"));

  // Running falls into the hole. With Jump held too, the player hops over it.
  await preview.button("Play live").click();
  await expect(preview.notice).toContainText("Space to jump");
  await keyboard.down("ArrowRight");
  await expect(preview.notice).toContainText("Game Over");
  await keyboard.down("Space");
  await expect(async () => {
    await keyboard.press("Enter");
    await expect(preview.notice).toContainText("Space to jump");
    for (const key of ["Space", "ArrowRight"]) await keyboard.down(key);
    await expect(preview.notice).toHaveText("You win!", { timeout: 5000 });
  }).toPass();
  for (const key of ["Space", "ArrowRight"]) await keyboard.up(key);
  await code.press("Escape Control+z Control+z");
  await code.expectText(level("##.....###"));

  await expect(code.problems).toHaveAttribute("aria-label", /No Problems/);
  await code.editor.click();
  await code.open("game.py");
  await code.press("End Backspace Backspace 5");
  await expect(code.problems).toHaveAttribute("aria-label", /Warnings: 1/);
});

test("the solution plays by frames, with pause and step, and a game starts from the cursor", async ({ code }) => {
  const preview = await open(code, level("##.....###"));
  await preview.button("Play solution").click();
  await expect(preview.notice).toHaveText("You win!");
  await code.press("ArrowLeft");
  await expect(preview.progress).toHaveText("65 / 66");
  await code.press("Escape");
  await preview.drag([8, 1]);
  await code.press("j");
  await expect(preview.notice).toContainText("Space to jump");
  await code.page.keyboard.down("ArrowRight");
  await expect(preview.notice).toHaveText("You win!");
  await code.page.keyboard.up("ArrowRight");
});

test("a number in gridls.toml has a hover and a definition", async ({ code }) => {
  await code.write("game.py", "GRAVITY = 0.25\n");
  await code.write("gap.txt", level("##.....###"));
  await code.open("gridls.toml", game("runner.toml"));
  await code.goTo(5, 80);
  await expect(async () => {
    await expect(await code.hover()).toContainText("GRAVITY is 0.25, from line 1 of game.py.", { timeout: 2000 });
  }).toPass();
  await code.press("Escape");
  await code.command("Go to Definition");
  await expect(code.page.locator(".tab.active")).toContainText("game.py");
});
