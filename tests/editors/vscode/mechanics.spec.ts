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
  await expect(preview.verdict).toBeHidden();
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

test("a Sokoban board says why it cannot be won; mended, its win is stored and listed", async ({ code }) => {
  const { preview } = code;
  const board = rows("; First", "######", "#    #", "#@$ .#", "######");
  await code.emptyWorkspace();
  await code.openLevel("one.xsb", board);
  await code.command("gridls: Move Rectangle…");
  await code.answerAll({ x: 2, y: 2, width: 1, height: 1, "to x": 1, "to y": 1 });
  await expect(code.lenses).toContainText("cannot be won");
  await code.goTo(3, 2);
  await expect(await code.hover()).toContainText("dead-box");
  for (const key of ["Escape", "Control+z"]) await code.page.keyboard.press(key);
  await expect(code.lenses).toContainText("winnable in 2 moves");
  await code.lenses.getByText("Store Solution").click();
  await code.expectText(board + rows("", "Solution", "RR"));
  await code.command("gridls: Play with Arrow Keys");
  await expect(preview.notice).toHaveText("Move with the arrow keys.");
  for (const move of ["Up", "Down", "Right", "Right"]) await code.page.keyboard.press(`Arrow${move}`);
  await preview.button("Store solution").click();
  await code.expectText(board + rows("", "Solution", "RR", "", "Solution", "udRR"));
  await code.command("gridls: List Boards");
  await expect(code.quickInput).toContainText(/one\.xsb · 6×4 · .*2 moves/);
  await code.pick("First");
  await expect(code.page.locator('[id="status.editor.selection"]')).toHaveText("Ln 2, Col 1");
});

test("the Solve lens shows its progress, and can be cancelled", async ({ code }) => {
  await code.openLevel("hall.xsb", game("hall.xsb"));
  await expect(code.lenses).toContainText("not decided");
  await code.lenses.getByText("Solve", { exact: true }).click();
  const progress = code.page.locator(".notification-toast", { hasText: "Looking for a win" });
  await progress.getByRole("button", { name: "Cancel" }).click();
  await expect(progress).toBeHidden();
  await expect(code.preview.button("Route")).toHaveAttribute("aria-pressed", "false");
  await code.preview.button("Play solution").click();
  await progress.getByRole("button", { name: "Cancel" }).click();
  await expect(code.preview.notice).toHaveText("The search is cancelled.");
});

test("Show how plays a jumper's way into a soft-lock, and not the win", async ({ code }) => {
  const settings = [
    'extends = "level"',
    'files = ["*.txt"]',
    'movement = "jump"',
    "jump = { height = 1, distance = 2 }",
  ];
  await code.write(
    "gridls.toml",
    rows("[format.pit]", ...settings, "start = [0, 0]", 'rules = { soft-lock = "warning" }'),
  );
  await code.openLevel("pit.txt", rows("___P", "=_==", "=_==", "=_==", "===="));
  await expect(code.editor.locator(".squiggly-warning").first()).toBeVisible();
  await code.goTo(4, 2);
  await code.codeAction(/^Show how/);
  await expect(code.preview.notice).toHaveText("This game can no longer be won.");
});
