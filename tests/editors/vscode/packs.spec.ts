/** What a tile editor has: a strip of boards, one toolbar, and words that say what to do next. */

import { game, LEVEL, rows } from "./support/levels";
import { expect, test } from "./support/test";

const room = (row: string) => ["#######", row, "#######"];
const pack = (...middles: string[]) => middles.map((row) => rows(...room(row))).join("\n");

test("a pack of five is designed from nothing, reordered and played, with no coordinate typed", async ({ code }) => {
  const { preview } = code;
  await code.open("five.xsb", "");
  await code.command("gridls: New Level…");
  await code.answerAll({ width: 7, height: 3 });
  await code.command("gridls: Open Preview to the Side");
  const places = [
    [1, 2, 3],
    [1, 2, 4],
    [1, 2, 5],
    [5, 4, 3],
    [5, 4, 1],
  ];
  for (const [index, columns] of places.entries()) {
    if (index > 0) await preview.button("Add board").click();
    await expect(preview.boards).toHaveCount(index + 1);
    await expect(preview.verdict).toHaveText("Add a player ('@'), a box ('$') and a target ('.').");
    expect(await preview.coloursOf([3, 1])).toHaveLength(1);
    expect(await preview.coloursOf([0, 0])).toHaveLength(1);
    for (const [at, name] of ["player", "box", "target"].entries()) {
      await preview.tile(name).click();
      await preview.drag([columns[at] ?? 0, 1]);
    }
    await expect(preview.boards.nth(index)).toHaveAttribute("title", /Winnable in/);
  }
  await preview.boards.nth(4).dragTo(preview.boards.nth(0));
  await expect(preview.summary).toContainText("board 1 of 5");
  await code.press("l ArrowLeft ArrowLeft ArrowLeft");
  await expect(preview.notice).toHaveText("You win!");
  await code.press("Escape . > Control+s");
  await expect.poll(() => code.read("five.xsb")).toBe(pack("#.  $@#", "#@$ . #", "#@$.  #", "#@$  .#", "#  .$@#"));
  await preview.button("Delete board").click();
  await expect(preview.boards).toHaveCount(4);
  await code.expectText(pack("#.  $@#", "#@$ . #", "#@$  .#", "#  .$@#"));
});

test("New Level takes the project's format, and a name that it claims", async ({ code }) => {
  await code.open("gridls.toml", rows("[format.cave]", 'extends = "maze"', 'files = ["caves/*.txt"]'));
  for (const name of ["level1.txt", "level2.txt"]) {
    await code.command("gridls: New Level…");
    await code.answerAll({ width: 3, height: 2 });
    await code.answer("file");
    await expect(code.page.locator(".tab.active")).toContainText(name);
    await expect(code.format).toHaveText("cave");
    expect(await code.read(`caves/${name}`)).toBe(rows("___", "___"));
  }
});

test("after Add Board or Move Board, the next command acts on that board", async ({ code }) => {
  await code.openLevel("order.xsb", pack("#@$.  #", "#@$ . #"));
  await code.command("gridls: Add Board…");
  await code.answer("width");
  await code.answer("height");
  await expect(code.position).toContainText("board 2 of 3");
  await code.command("gridls: Move Board…");
  await code.answer("to", "3");
  await expect(code.position).toContainText("board 3 of 3");
  await code.command("gridls: Delete Board");
  await code.expectText(pack("#@$.  #", "#@$ . #"));
});

test("one tool is lit, a mode is a switch, and the keys work after a click on the toolbar", async ({ code }) => {
  const preview = await code.openWithPreview("tools.level", LEVEL);
  const lit = preview.frame.getByRole("toolbar").getByRole("radio", { checked: true });
  await expect(lit).toHaveAccessibleName("Select");
  await preview.tile("item").click();
  await expect(lit).toHaveAccessibleName("Brush");
  await preview.tool("Line").click();
  await expect(lit).toHaveAttribute("title", "Line (I)");
  await preview.button("Mirror left and right").click();
  await expect(preview.button("Mirror left and right")).toHaveAttribute("aria-pressed", "true");
  await expect(preview.button("Rotate clockwise")).not.toHaveAttribute("aria-pressed");
  await code.press("Space");
  await code.expectText(rows("8 3", "P______P", "_P______", "===_____"));
  await expect.poll(() => lit.evaluate(() => document.fonts.check("16px codicon"))).toBe(true);
});

test("a line has the same cells from the preview and from the palette", async ({ code }) => {
  const field = rows(...Array<string>(3).fill("_______"));
  const line = rows("==_____", "__===__", "_____==");
  const preview = await code.openWithPreview("line.level", field);
  await preview.tool("Line").click();
  await preview.drag([0, 0], [3, 2], [6, 2]);
  await code.expectText(line);
  await code.press("Control+z");
  await code.expectText(field);
  await code.command("gridls: Draw Line…");
  await code.answerAll({ x: 0, y: 0, "to x": 6, "to y": 2, value: "=" });
  await code.expectText(line);
});

test("the player moves when painted again, and pieces stand on targets", async ({ code }) => {
  const preview = await code.openWithPreview("stand.xsb", pack("#@ .. #"));
  await preview.tile("player").click();
  await preview.drag([3, 1]);
  await preview.tile("box").click();
  await preview.drag([4, 1]);
  await code.expectText(pack("#  +* #"));
});

test("a long explanation is shown whole, and outside the walls is blank", async ({ code }) => {
  const preview = await code.openWithPreview("notch.xsb", rows("### ###", "#$###.#", "#  @  #", "#######"));
  const problem = preview.verdict;
  await expect(problem).toContainText("box");
  await expect(problem).toBeInViewport({ ratio: 1 });
  expect(await problem.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await preview.drag([3, 0]);
  await expect(preview.readout).toContainText("outside");
});

test("on a diagnostic, the fix is not buried", async ({ code }) => {
  await code.openLevel("buried.level", LEVEL.replace("_P______", "_P_?____"));
  await expect(code.errors).toHaveCount(1);
  await code.goTo(3, 4);
  await code.press("Control+.");
  const actions = code.page.locator(".action-widget .monaco-list-row.action");
  await expect(actions.first()).toContainText("Replace");
  await expect(actions.filter({ hasText: /^(Add platform|Add item|Clear level)/ })).toHaveCount(3);
  await expect(actions.filter({ hasText: /Insert|Delete|Flood|…/ })).toHaveCount(0);
});

test("a row's hint stands clear of its last cell", async ({ code }) => {
  await code.openLevel("hint.maze", rows("O_X", "X_W"));
  const line = code.editor.locator(".view-line", { hasText: "O_X" });
  const [cell, hint] = [line.getByText("X", { exact: true }), line.getByText("y=0")];
  await expect(hint).toBeVisible();
  const [left, right] = [await cell.boundingBox(), await hint.boundingBox()];
  expect((right?.x ?? 0) - (left?.x ?? 0)).toBeGreaterThanOrEqual(2 * (left?.width ?? Infinity));
});

test("a command from gridls.toml, or on a guessed board, points to the next step", async ({ code }) => {
  const { preview } = code;
  await code.open("set/gridls.toml", game("walled.toml"));
  await code.command("gridls: Open Preview to the Side");
  await expect(
    code.notification("only describes the levels").getByRole("button", { name: "List Boards" }),
  ).toBeVisible();
  await code.open("caves.py", game("caves.py"));
  await code.command("gridls: Play Solution");
  await expect(preview.notice).toContainText("gridls init");
  await expect(preview.button("Set Up This Project")).toBeVisible();
  expect(await preview.coloursOf([0, 0])).toEqual(["#5b5f6b"]);
});

test("the search of Store Solution can be cancelled", async ({ code }) => {
  await code.openLevel("long.xsb", game("hall.xsb"));
  await code.command("gridls: Store Solution");
  const progress = code.page.locator(".notification-toast", { hasText: "Looking for a win" });
  await progress.getByRole("button", { name: "Cancel" }).click();
  await expect(progress).toBeHidden();
  await expect(code.dirtyTabs).toHaveCount(0);
});
