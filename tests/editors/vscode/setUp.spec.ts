/** From a game's folder to its levels in their own look. */

import { copyFile, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { game, rows } from "./support/levels";
import { expect, test } from "./support/test";

const SHEET = join(import.meta.dirname, "../../../examples/runner/tiles.png");
const GRASS = "#6cc24a";
const CONFIG = rows(
  "[format.cave]",
  'files = ["cave.txt"]',
  'cells = "chars"',
  'movement = "4-way"',
  "[format.cave.tiles]",
  '"." = { role = "floor" }',
  '"#" = { role = "wall" }  # Keep me.',
  '"@" = { role = "start" }',
  '"G" = { role = "goal" }',
);

test("one command and one answer give a platformer its verdict under physics", async ({ code }) => {
  await code.emptyWorkspace();
  await code.write("game.py", game("jumper.py"));
  await code.command("gridls: Set Up This Project (init)");
  await expect(code.quickInput).toContainText("What is 'Z'?");
  await expect(code.preview.verdict).toContainText("Not decided");
  await code.pick("floor");
  await expect(code.preview.verdict).toContainText("% leeway");
  await expect(code.notification(/This level: Winnable in .* leeway/)).toBeVisible();
  await expect(code.dirtyTabs).toHaveCount(0);
  await rm(join(code.workspace, "gridls.toml"));
});

test("a tile gets its role from the code action, or from the palette", async ({ code }) => {
  await code.write("gridls.toml", CONFIG);
  const preview = await code.openWithPreview("cave.txt", rows("@.k.G", "##w##"));
  await code.goTo(1, 3);
  await code.codeAction(/Give 'k' a role/);
  await code.pick("item");
  await expect(preview.button("What is k?")).toBeHidden();
  await preview.button("What is w?").click();
  await code.pick("hazard");
  await expect(preview.verdict).toContainText("Winnable in 4 moves");
  const added = rows('k = { role = "item" }', 'w = { role = "hazard" }');
  expect(await readFile(join(code.folder, "gridls.toml"), "utf8")).toBe(CONFIG + added);
});

test("a frame that is picked from a sheet shows on the board, until roles are asked for", async ({ code }) => {
  await code.write("gridls.toml", CONFIG);
  await copyFile(SHEET, join(code.folder, "sheet.png"));
  const preview = await code.openWithPreview("cave.txt", rows("@...G", "#####"));
  await preview.tile("wall").click();
  const pickFrame = async (number: number) => {
    await preview.button("Change the tile's image").click();
    await code.pick("sheet.png");
    await preview.frame.locator("#sheet-image").click({ position: { x: number * 48 + 9, y: 9 } });
  };
  await pickFrame(1);
  await expect.poll(() => preview.coloursOf([2, 1])).toEqual(expect.arrayContaining(["#9a6a3f", "#7d5232"]));
  expect(await preview.coloursOf([2, 1])).not.toContain(GRASS);
  const line = '"#" = { role = "wall", image = "sheet.png", crop = [16, 0, 16, 16] }  # Keep me.';
  expect(await readFile(join(code.folder, "gridls.toml"), "utf8")).toContain(line);
  await pickFrame(0);
  await expect.poll(() => preview.coloursOf([2, 1])).toContain(GRASS);

  await preview.button("Roles in place of images").click();
  await expect.poll(() => preview.coloursOf([2, 1])).toEqual(["#5b5f6b"]);

  await code.editor.click();
  await code.goTo(2, 2);
  await expect((await code.hover()).locator("img")).toHaveJSProperty("naturalWidth", 48);
});

test("a task is given the board under the cursor", async ({ code }) => {
  await code.emptyWorkspace();
  const task = {
    label: "game",
    type: "shell",
    command: "echo ${command:gridls.currentBoard} '${command:gridls.currentTitle}' > got",
    problemMatcher: [],
  };
  await code.write("../.vscode/tasks.json", JSON.stringify({ version: "2.0.0", tasks: [task] }));
  await code.openLevel("two.xsb", rows("; One", "#####", "#@$.#", "#####", "", "; Two", "#####", "#.$@#", "#####"));
  await code.goTo(8, 2);
  await code.command("Tasks: Run Task");
  await code.pick("game");
  await expect.poll(() => readFile(join(code.workspace, "got"), "utf8").catch(() => "")).toBe("2 Two\n");
  await code.command("Terminal: Kill All Terminals");
  await rm(join(code.workspace, ".vscode/tasks.json"));
});
