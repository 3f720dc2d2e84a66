/** No stroke is lost, and none lands in the wrong place, however fast the keys come. */

import { join } from "node:path";
import { game, LEVEL, MAZE, rows } from "./support/levels";
import { seededPicks } from "./support/random";
import { expect, test } from "./support/test";
import type { Workbench } from "./support/workbench";

const FIELD = rows("O_______", "__X_____", "________", "_____X__", "________", "_______W");

async function startDrawing(code: Workbench) {
  await code.press("Alt+d");
  await expect(code.page.locator('[id="gridls.gridls.draw"]')).toBeVisible();
}

test("undo and redo in the preview are VS Code's own, a step a stroke", async ({ code }) => {
  const preview = await code.openWithPreview("gold.level", rows("____", "____"));
  await preview.tile("item").click();
  await code.press("Space ArrowRight 2 Space e Space Control+z");
  await code.expectText(rows("P=__", "____"));
  await code.press("Control+z");
  await code.expectText(rows("P___", "____"));
  await preview.button("Redo").click();
  await code.expectText(rows("P=__", "____"));
  await preview.button("Undo").click();
  await code.press("Control+z");
  await expect(code.dirtyTabs).toHaveCount(0);
});

test("during a game nothing edits, and Ctrl+Z takes a move back", async ({ code }) => {
  const preview = await code.openWithPreview("game.maze", MAZE);
  await preview.tile("wall").click();
  await preview.drag([2, 0]);
  await code.press("l ArrowDown ArrowDown t ] [ Delete 1 n Control+Shift+ArrowRight Control+x Control+z");
  await expect(preview.progress).toHaveText("Move 1");
  await preview.drag([1, 1]);
  await code.press("ArrowRight");
  await expect(preview.notice).toHaveText("You hit a wall – Game Over!");
  await expect(preview.verdict).toBeHidden();
  await code.press("Control+s");
  await expect.poll(() => code.read("game.maze")).toBe(MAZE.replace("OX_", "OXX"));
});

test("a command keeps to one selected cell, and to a selection that starts on the size line", async ({ code }) => {
  await code.openLevel("one.level", LEVEL);
  await code.goTo(4, 2);
  await code.press("Shift+ArrowRight");
  await code.command("gridls: Replace Value…");
  await code.answerAll({ old: "=", new: "P" });
  await code.expectText(rows("8 3", "________", "_P______", "=P=_____"));
  await code.goTo(1, 3);
  await code.press("Shift+ArrowDown Shift+ArrowDown");
  await code.command("gridls: Clear Level");
  await code.expectText(rows("8 3", "________", "________", "=P=_____"));
  await code.command("gridls: Open Preview to the Side");
  await code.preview.drag([0, 2]);
  await code.command("gridls: Clear Level");
  await code.expectText(rows("8 3", "________", "________", "_P=_____"));
});

for (const gapMs of [0, 80, 115, 150]) {
  test(`draw mode paints the same cells at ${gapMs} ms a key`, async ({ code }) => {
    await code.openLevel(`pace${gapMs}.maze`, rows("O_____", ...Array<string>(6).fill("______"), "_____W"));
    await code.goTo(3, 1);
    await startDrawing(code);
    const keys = "X Enter → → → → Enter ↓ X Shift+← Shift+← _ X Control+c ↓ ↓ ↓ Control+v";
    const arrows = keys.replaceAll("→", "ArrowRight").replaceAll("←", "ArrowLeft").replaceAll("↓", "ArrowDown");
    await code.press(arrows, { gapMs });
    await code.expectText(rows("O_____", "______", "XXXXX_", "__XXX_", "______", "______", "__XXX_", "_____W"));
  });
}

test("fast resizing drops no press", async ({ code }) => {
  const preview = await code.openWithPreview("grow.level", rows("__", "__"));
  await preview.stage.click();
  await code.press([...Array<string>(9).fill("Control+Shift+ArrowRight"), "Control+Shift+ArrowDown"].join(" "));
  await code.expectText(rows(...Array<string>(3).fill("_".repeat(11))));
});

test("in draw mode no key and no drag changes a row's length", async ({ code }) => {
  await code.openLevel("rows.maze", FIELD);
  await code.goTo(3, 4);
  await startDrawing(code);
  await code.press("Shift+Backspace Control+Backspace Control+Delete Shift+Delete Control+Enter Control+Shift+k");
  const line = await code.editor.locator(".view-line", { hasText: "O___" }).locator("span span").first().boundingBox();
  if (!line) throw new Error("The first row is not on screen.");
  const [x, y] = [line.x + line.width / 2, line.y + line.height / 2];
  await code.page.mouse.click(x, y);
  await expect(code.position).toContainText(", 0)");
  await code.page.mouse.down();
  await code.page.mouse.move(x + line.width * 3, y + line.height * 2, { steps: 4 });
  await code.page.mouse.up();
  await code.press("End ArrowUp ArrowUp ArrowUp X");
  await code.expectText(FIELD.replace("O_______", "O______X"));
});

test("a nudged selection floats over what it passes, in draw mode and in the preview", async ({ code }) => {
  const preview = await code.openWithPreview("float.level", rows("P_=_=__", "P_=_=__"));
  await startDrawing(code);
  await code.press("Shift+ArrowDown Alt+ArrowRight Alt+ArrowRight Alt+ArrowRight");
  await code.expectText(rows("__=P=__", "__=P=__"));
  await code.press("Escape");
  await preview.drag([3, 0], [3, 1]);
  await code.press("Control+ArrowRight Control+ArrowRight Control+ArrowRight");
  await code.expectText(rows("__=_=_P", "__=_=_P"));
  await code.press("Control+ArrowLeft Control+ArrowLeft Escape Control+ArrowLeft");
  await code.expectText(rows("__=P___", "__=_P__"));
});

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowDown", "ArrowDown"];
const HISTORY = ["Control+z", "Control+z", "Control+y"];
const RANDOM_RUNS = {
  "the preview": [
    ...ARROWS,
    ...HISTORY,
    ..."12b]m",
    "Space",
    "2 Space",
    "2 Shift+ArrowRight",
    "Control+ArrowDown",
    "Control+Shift+ArrowRight",
  ],
  "draw mode": [
    ...ARROWS,
    ...HISTORY,
    ..."X_XO",
    "Enter",
    "Shift+ArrowRight",
    "Alt+ArrowDown",
    "Control+c",
    "Control+v",
  ],
};

for (const [where, choices] of Object.entries(RANDOM_RUNS)) {
  test(`in ${where}, a seeded run of strokes, undos and redos ends alike, fast or slow`, async ({ code }) => {
    const texts = [];
    for (const gapMs of [0, 250]) {
      const name = `random${gapMs}.maze`;
      if (where === "draw mode") {
        await code.openLevel(name, FIELD);
        await startDrawing(code);
        await code.press("Control+c");
      } else await (await code.openWithPreview(name, FIELD)).tile("wall").click();
      await code.press(seededPicks(19, 80, choices).join(" "), { gapMs });
      await code.press("Control+s");
      await expect.poll(() => code.read(name)).not.toBe(FIELD);
      texts.push(await code.read(name));
      await code.tidy();
    }
    expect(texts[0]).toBe(texts[1]);
  });
}

test("an untitled level keeps its text in the preview, and stays open when it is saved from there", async ({
  code,
}) => {
  await code.write("keep.txt", "");
  await code.command("File: New Untitled Text File");
  await code.command("gridls: New Level…");
  await code.answerAll({ width: 3, height: 2 });
  await code.command("gridls: Open Preview to the Side");
  await code.preview.tile("item").click();
  await code.press("Space ArrowRight Space");
  await code.expectText(rows("PP_", "___"));
  await code.press("Control+z");
  await code.expectText(rows("P__", "___"));
  await code.preview.drag([2, 0]);
  await code.press("Control+s");
  await expect(code.quickInput).toContainText("Save As");
  // While it is still listing the folder, the dialog drops a click and puts its own name back.
  await expect(code.input).toHaveValue(/P_P\.level$/);
  await expect(code.quickInput.getByText("keep.txt").or(code.quickInput.getByText("..")).first()).toBeVisible();
  await expect(async () => {
    await code.input.fill(join(code.folder, "named.level"), { timeout: 2000 });
    await code.quickInput.getByRole("button", { name: "OK" }).click({ timeout: 2000 });
    await expect(code.quickInput).toBeHidden({ timeout: 2000 });
  }).toPass();
  await expect(code.page.locator(".tab", { hasText: "named.level" })).toHaveCount(2);
  await expect(code.page.locator(".tab")).toHaveCount(2);
  await code.preview.tile("platform").click();
  await code.preview.drag([2, 1]);
  await code.expectText(rows("P_P", "__="));
});

test("List Boards lists at once beside a hard pack, and opens no file over the preview", async ({ code }) => {
  const hard = game("hall.xsb");
  await code.emptyWorkspace();
  await code.write("hard.xsb", Array<string>(200).fill(hard).join("\n"));
  await code.write("easy.maze", MAZE);
  const preview = await code.openWithPreview("first.level", LEVEL);
  await preview.stage.click();
  await code.command("gridls: List Boards");
  await expect(code.quickInput).toContainText(/easy\.maze · 5×5 · winnable in 9 moves/);
  await expect(code.quickInput).toContainText(/hard\.xsb · .* · judging…/);
  await code.quickInput.locator(".monaco-list-row", { hasText: "easy.maze" }).click();
  await code.expectText(MAZE);
  await expect(preview.summary).toHaveText("maze · 5×5");
  await code.tidy();
  await code.emptyWorkspace();
});
