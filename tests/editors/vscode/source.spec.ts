import { rm } from "node:fs/promises";
import { join } from "node:path";
import { game, rows } from "./support/levels";
import { expect, test } from "./support/test";

test("a Java class's maze is fixed, painted and played, and it stays Java", async ({ code }) => {
  const { preview } = code;
  await code.open("[one]/Game.java", game("Game.java"));
  await expect(code.errors).toHaveCount(1);
  await expect(code.position).toBeHidden();
  await code.goTo(6, 28);
  await code.codeAction(/^Pad/);
  await code.expectLine(6, '        {"_", "_", "_", "X", "_"},');
  await expect(code.lenses).toContainText("winnable in 9 moves");
  await expect(code.editor.locator(".view-line").getByText("W", { exact: true })).toHaveClass(
    /TextEditorDecorationType/,
  );
  await code.goTo(5, 31);
  await expect(code.position).toHaveText("(4, 1) · 5×5");
  await expect(await code.hover()).toContainText("goal");
  await code.press("Escape");
  await code.page.getByRole("button", { name: /^Open Preview to the Side/ }).click();
  await preview.tile("floor").click();
  await preview.drag([3, 1]);
  await code.expectLine(5, '        {"_", "X", "_", "_", "W"},');
  await preview.button("Play solution").click();
  await expect(preview.notice).toHaveText("You win!");
  await expect(preview.progress).toHaveText("7 / 7");
  await code.command("View: Focus First Editor Group");
  await expect(code.language).toHaveText("Java");
});

test("each of three levels in a Python file is its own, and it stays Python", async ({ code }) => {
  await code.open("levels.py", game("levels.py"));
  await expect(code.errors).toHaveCount(1);
  await code.goTo(12, 15);
  await code.codeAction(/^Pad/);
  await code.expectLine(12, '        "X___X_",');
  await expect(code.lenses.filter({ hasText: "winnable in" })).toHaveCount(3);
  await code.configure({ "gridls.detectByContent": false });
  await expect(code.lenses).toHaveCount(0);
  await code.configure({});
  await expect(code.lenses).toHaveCount(3);
  await code.goTo(17, 10);
  await code.command("gridls: Flip Left to Right");
  await code.expectLine(16, '        "X___W",');
  await code.expectLine(5, '        "O__X_",');
  await expect(code.language).toHaveText("Python");
  await code.lenses.nth(1).getByText("Play").click();
  await expect(code.preview.notice).toHaveText("You win!");
  await expect(code.preview.summary).toContainText("LEVELS[1] · board 2 of 3");
});

test("the first command guesses the boards, and offers to set the project up", async ({ code }) => {
  await code.emptyWorkspace();
  await code.open("caves.py", game("caves.py"));
  await code.command("gridls: Get Value…");
  await code.answerAll({ x: 1, y: 1 });
  await expect(code.notification("Value is: @")).toBeVisible();
  await code.notification("were guessed").getByRole("button", { name: "Set Up Project" }).click();
  await expect(code.notification("This level: Winnable")).toBeVisible();
  await expect(code.lenses.first()).toContainText("winnable");
  await code.command("gridls: Set Up This Project (init)");
  await expect(code.notification("gridls.toml has all that was found")).toBeVisible();
  await rm(join(code.workspace, "gridls.toml"));
});

test("a JavaScript file keeps its own rename and formatter", async ({ code }) => {
  const maze = ['  "O__X_",', '  "XX_X_",', '  "____W",'];
  await code.open("kept.js", rows("const maze = [", ...maze, "];", "console.log(  maze  );"));
  await expect(code.lenses).toContainText("winnable");
  await code.command("Format Document");
  await code.expectLine(6, "console.log(maze);");
  await code.goTo(1, 8);
  await code.page.keyboard.press("F2");
  await code.page.locator(".rename-box input").fill("hedge");
  await code.page.keyboard.press("Enter");
  await code.expectLine(6, "console.log(hedge);");
});
