import { GRID, HTML, LEVEL, MARKDOWN, MARKUP_GRID, rows } from "./support/levels";
import { expect, test } from "./support/test";

test("a short row gets a squiggle, and its quick fix pads it", async ({ code }) => {
  await code.openLevel("short.level", LEVEL.replace("_P______", "_P____"));
  await expect(code.errors).toHaveCount(1);
  await code.goTo(3, 7);
  await code.codeAction(/^Pad/);
  await code.expectText(LEVEL);
  await expect(code.errors).toHaveCount(0);
});

test("the four edits work through their prompts", async ({ code }) => {
  await code.openLevel("edits.level", LEVEL);
  await code.command("gridls: Add Platform…");
  await code.answerAll({ x: 4, y: 1, length: 3 });
  await code.expectText(rows("8 3", "________", "_P__===_", "===_____"));
  await code.command("gridls: Add Item…");
  await code.answerAll({ x: 5, y: 0 });
  await code.expectText(rows("8 3", "_____P__", "_P__===_", "===_____"));
  await code.command("gridls: Set Row…");
  await code.answerAll({ y: 2, value: "=" });
  await code.expectText(rows("8 3", "_____P__", "_P__===_", "========"));
  await code.command("gridls: Clear Level");
  await code.expectText(rows("8 3", "________", "________", "________"));
});

test("the status bar shows the cell, and prompts default to it", async ({ code }) => {
  await code.openLevel("cursor.level", LEVEL);
  await code.goTo(3, 6);
  await expect(code.position).toHaveText("(5, 1) · 8×3");
  await code.command("gridls: Add Item…");
  await code.answer("x");
  await code.answer("y");
  await code.expectText(rows("8 3", "________", "_P___P__", "===_____"));
});

test("a selection gives Fill Rectangle its corner and size", async ({ code }) => {
  await code.openLevel("fill.level", LEVEL);
  await code.goTo(2, 5);
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown"]) await code.page.keyboard.press(key);
  await code.command("gridls: Fill Rectangle…");
  for (const key of ["x", "y", "width", "height"]) await code.answer(key);
  await code.answer("value", "=");
  await code.expectText(rows("8 3", "____==__", "_P__==__", "===_____"));
});

test("a code action ending in … uses the same prompts", async ({ code }) => {
  await code.openLevel("action.level", LEVEL);
  await code.codeAction(/^Add platform.*…/);
  await code.answer("x", "2");
  await code.answer("y");
  await code.answer("length", "4");
  await code.expectText(rows("8 3", "__====__", "_P______", "===_____"));
});

test("a non-number is asked again, and a refusal shows its message", async ({ code }) => {
  await code.openLevel("refusal.level", LEVEL);
  await code.command("gridls: Add Platform…");
  await code.answer("x", "six");
  await expect(code.quickInput).toContainText("Type a whole number");
  await code.input.fill("6");
  await code.answer("x");
  await code.answerAll({ y: 0, length: 5 });
  await expect(code.notification("This platform won't fit in the level!")).toHaveClass(/expanded/);
  await code.expectText(LEVEL);
});

test("hover names the cell and its tile", async ({ code }) => {
  await code.openLevel("hover.level", LEVEL);
  await code.goTo(3, 2);
  await expect(await code.hover()).toContainText(/\(1, 1\).*item/s);
});

test("HTML and Markdown in a cell stay text in hover and in messages", async ({ code }) => {
  await code.openLevel("markup.grid", MARKUP_GRID);
  for (const [value, column] of [
    [HTML, 1],
    [MARKDOWN, HTML.length + 2],
  ] as const) {
    await code.goTo(2, column);
    const hover = await code.hover();
    await expect(hover).toContainText(value);
    await expect(hover.locator("img, a, .codicon")).toHaveCount(0);
  }
  await code.command("gridls: Get Value…");
  await code.answerAll({ x: 1, y: 0 });
  await expect(code.notification(`Value is: ${MARKDOWN}`)).toBeVisible();
  await expect(code.notifications.locator(".notification-list-item-message a")).toHaveCount(0);
});

test("Find Value gives the count, and a list to jump through", async ({ code }) => {
  await code.openLevel("test.txt", GRID);
  await code.command("gridls: Find Value…");
  await code.answer("value", "A ");
  await expect(code.quickInput.locator(".quick-input-title")).toHaveText(/A exists.*2/);
  await expect(code.position).toContainText("(0, 1)");
  await code.pick("(2, 3)");
  await expect(code.position).toContainText("(2, 3)");
  await code.command("gridls: Find Value…");
  await code.answer("value", "Z");
  await expect(code.notification("Z does not exist")).toBeVisible();
});

test("Find Value goes back to its own file if the tab changes during the prompt", async ({ code }) => {
  await code.openLevel("other.level", LEVEL);
  await code.page.locator(".tab", { hasText: "other.level" }).dblclick();
  await code.openLevel("sought.grid", GRID);
  await code.command("gridls: Find Value…");
  await expect(code.quickInput).toContainText("value:");
  await code.page.locator(".tab", { hasText: "other.level" }).click({ position: { x: 30, y: 10 } });
  await expect(code.format).toHaveText("level");
  await code.answer("value", "E");
  await code.pick("(1, 2)");
  await expect(code.position).toHaveText("(1, 2) · 3×4");
  await code.open("other.level");
  await expect(code.page.locator('[id="status.editor.selection"]')).toHaveText("Ln 1, Col 1");
});

test("draw mode moves by cell and overwrites, one undo step a gesture", async ({ code }) => {
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await code.page.keyboard.press(key);
  };
  const bar = code.page.locator('[id="gridls.gridls.draw"]');
  await code.openLevel("drawn.maze", rows("O _ _ _", "_ _ _ _", "_ _ _ W"));
  await press("Alt+d");
  await expect(bar).toContainText("Enter pen");
  await press("ArrowRight X Enter ArrowRight ArrowDown");
  await expect(bar).toContainText("Pen down: X wall");
  await press("Enter Delete q ArrowRight ArrowRight Tab");
  await code.pick("W goal");
  await code.expectText(rows("O X X _", "_ _ X W", "_ _ _ W"));
  await expect(code.notification('"q" is not a tile')).toBeVisible();
  await press("Backspace Backspace");
  await code.expectText(rows("O X _ _", "_ _ _ _", "_ _ _ W"));
  await press("Escape");
  await expect(bar).toBeHidden();
  await code.goTo(4, 1);
  await press("q");
  await code.expectText(`${rows("O X _ _", "_ _ _ _", "_ _ _ W")}q`);
});

test("New Level opens an empty board of the size asked for", async ({ code }) => {
  await code.command("gridls: New Level…");
  await code.answerAll({ width: 4, height: 2 });
  await code.answer("file");
  await code.expectText(rows("____", "____"));
  await expect(code.format).toHaveText("level");
});

test("a board is reshaped, respelled and copied as an array", async ({ code }) => {
  await code.openLevel("small.maze", rows("O_X", "X_W"));
  await code.command("gridls: Flip Left to Right");
  await code.expectText(rows("X_O", "W_X"));
  await code.command("gridls: Convert Spelling…");
  await code.pick("spaced");
  await code.expectText(rows("X _ O", "W _ X"));
  await code.command("gridls: Copy as Array…");
  await code.pick("json");
  await expect(code.notification("Copied")).toBeVisible();
  const copied = await code.page.evaluate(() => navigator.clipboard.readText());
  expect(JSON.parse(copied)).toEqual([
    ["X", "_", "O"],
    ["W", "_", "X"],
  ]);
});

test("walling off the goal is reported, and the repair brings a new route length", async ({ code }) => {
  await code.openLevel("walled.maze", rows("O_XW", "X___"));
  await expect(code.lenses).toContainText("winnable in 5 moves");
  await code.goTo(2, 3);
  await code.page.keyboard.press("Shift+End");
  await code.page.keyboard.type("XX");
  await code.expectText(rows("O_XW", "X_XX"));
  await expect(code.lenses).toContainText("cannot be won");
  await expect(code.errors).toHaveCount(1);
  await code.goTo(1, 4);
  await code.codeAction(/^Open/);
  await code.expectText(rows("O__W", "X_XX"));
  await expect(code.errors).toHaveCount(0);
  await expect(code.lenses).toContainText("winnable in 3 moves");
});

test("each role has its colour, to the end of a large board, and in a new format", async ({ code }) => {
  await code.openLevel("colours.maze", rows(...Array<string>(5000).fill("X_".repeat(10)), "O_XW".padEnd(20, "_")));
  await code.goTo(5001, 1);
  const spans = code.editor.locator(".view-line span > span", { hasText: /^[O_XW]$/ });
  const colours = () => spans.evaluateAll((all) => new Set(all.map((span) => getComputedStyle(span).color)).size);
  await expect.poll(colours).toBe(4);
  await expect(code.editor.locator(".sticky-line-content")).toHaveCount(0);
  await code.command("gridls: Treat as Format…");
  await code.pick("plain");
  await expect.poll(colours).toBe(0);
});

test("a level types like a grid: no wrapping, ligatures or closing brackets", async ({ code }) => {
  const wide = rows("_".repeat(300), "=".repeat(300));
  await code.openLevel("wide.level", wide);
  await code.goTo(3, 1);
  await code.page.keyboard.type('("');
  await code.expectText(`${wide}("`);
  await expect(code.editor.locator(".view-lines")).toHaveCSS("font-feature-settings", /"calt" 0/);
});

test("New Level fills a blank file in the format of its name", async ({ code }) => {
  await code.open("blank.maze", "");
  await code.command("gridls: New Level…");
  await code.answerAll({ width: 3, height: 2 });
  await expect(code.position).toContainText("3×2");
  await expect(code.format).toHaveText("maze");
  await expect(code.dirtyTabs).toHaveText("blank.maze");
});

test("rename replaces a value, and completion comes when asked for", async ({ code }) => {
  await code.openLevel("rename.level", LEVEL);
  await code.goTo(4, 1);
  await code.page.keyboard.press("F2");
  await code.page.locator(".rename-box input").fill("P");
  await code.page.keyboard.press("Enter");
  await code.expectText(LEVEL.replace("===", "PPP"));
  await code.page.keyboard.press("Control+Space");
  await expect(code.page.locator(".suggest-widget")).toContainText("platform");
});
