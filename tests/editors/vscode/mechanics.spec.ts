import { game, rows } from "./support/levels";
import { expect, test } from "./support/test";
import type { Workbench } from "./support/workbench";

async function open(code: Workbench, ...lines: string[]) {
  await code.write("gridls.toml", game("dungeon.toml"));
  await code.openLevel("level.txt", rows(...lines));
}

test("a key opens its door, until it is moved behind it", async ({ code }) => {
  const { preview } = code;
  await open(code, "########", "#@k.D.>#", "########");
  await code.command("gridls: Play with Arrow Keys");
  await expect(preview.verdict).toContainText("5 moves");
  await expect(preview.notice).toHaveText("Move with the arrow keys.");
  await code.page.keyboard.press("ArrowRight");
  await expect(preview.held).toHaveText(["red key"]);
  await code.page.keyboard.press("Backspace");
  await expect(preview.held).toHaveCount(0);
  await preview.tile("floor").click();
  await preview.drag([2, 1]);
  await preview.tile("red key").click();
  await preview.drag([5, 1]);
  await code.expectText(rows("########", "#@..Dk>#", "########"));
  await expect(preview.verdict).toHaveClass("unsolvable");
  await code.command("View: Focus First Editor Group");
  await code.goTo(2, 7);
  await expect(await code.hover()).toContainText(/red key.*red door/s);
});

test("Show how plays the way into a soft-lock", async ({ code }) => {
  const { preview } = code;
  await open(code, "######", "#@..>#", "##.###", "##.###", "######");
  await code.goTo(3, 3);
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.type("v");
  await expect(code.editor.locator(".squiggly-warning").first()).toBeVisible();
  await code.goTo(3, 3);
  await code.codeAction(/^Show how/);
  await expect(preview.notice).toHaveText("This game can no longer be won.");
  await expect(preview.progress).toHaveText("2 / 2");
  await expect(preview.readout).toContainText("(2, 2)");
});

test("an ice level is played to a win, a slide a move", async ({ code }) => {
  const { preview } = code;
  await open(code, "#######", "#@~~~~#", "#~###~#", "#~###>#", "#######");
  await code.command("gridls: Play with Arrow Keys");
  await expect(preview.notice).toHaveText("Move with the arrow keys.");
  await code.page.keyboard.press("ArrowRight");
  await expect(preview.readout).toHaveText("(5, 1)");
  await code.page.keyboard.press("ArrowDown");
  await expect(preview.notice).toHaveText("You win!");
  await expect(preview.progress).toHaveText("Move 2");
});
