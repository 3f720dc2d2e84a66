import { HTML, LEVEL, MARKDOWN, MARKUP_GRID, MAZE, rows } from "./support/levels";
import { expect, test } from "./support/test";

const WALL = "#5b5f6b";
const ROUTE = "#4fc1ff";

test("a stroke paints the text, and is one undo step", async ({ code }) => {
  const preview = await code.openWithPreview("paint.level", LEVEL);
  await preview.tile("item").click();
  await preview.drag([7, 0]);
  const dotted = rows("8 3", "_______P", "_P______", "===_____");
  await code.expectText(dotted);
  await preview.tile("platform").click();
  await preview.drag([3, 1], [6, 1], [6, 2]);
  await code.expectText(rows("8 3", "_______P", "_P_====_", "===___=_"));
  await code.command("View: Focus First Editor Group");
  await code.page.keyboard.press("Control+z");
  await code.expectText(dotted);
  await preview.stage.focus();
  await code.page.keyboard.press("Control+z");
  await code.expectText(LEVEL);
});

test("undo keeps the focus in the preview, so the next keys are the preview's", async ({ code }) => {
  const preview = await code.openWithPreview("undo.maze", rows("O__W", "_XX_", "____"));
  await preview.tile("wall").click();
  await preview.drag([1, 0]);
  await expect(code.lenses).toContainText("7 moves");
  await preview.drag([1, 2]);
  await expect(code.lenses).toContainText("cannot be won");
  await code.editor.evaluate((editor) => editor.addEventListener("focusin", () => (editor.dataset.wasFocused = "yes")));
  for (const key of ["Control+z", "1", "Control+s"]) await code.page.keyboard.press(key);
  await expect.poll(() => code.read("undo.maze")).toBe(rows("OX_W", "_XX_", "____"));
  await expect(preview.tile("floor")).toBeChecked();
  await expect(code.lenses).toContainText("7 moves");
  await code.page.keyboard.press("Control+y");
  await code.expectText(rows("OX_W", "_XX_", "_X__"));
  await expect(code.editor).not.toHaveAttribute("data-was-focused");
});

test("the keyboard alone paints", async ({ code }) => {
  const preview = await code.openWithPreview("keys.level", LEVEL);
  await code.page.keyboard.press("Control+2");
  await expect(preview.stage).toBeFocused();
  for (const key of ["3", "ArrowRight", "Space"]) await code.page.keyboard.press(key);
  await code.expectText(rows("8 3", "_P______", "_P______", "===_____"));
  await expect(code.position).toContainText("(1, 0)");
  for (const key of ["2", "ArrowRight"]) await code.page.keyboard.press(key);
  await code.page.keyboard.down("Shift");
  for (const key of ["ArrowRight", "ArrowDown"]) await code.page.keyboard.press(key);
  await code.page.keyboard.up("Shift");
  await code.expectText(rows("8 3", "_P==____", "_P_=____", "===_____"));
  await expect(code.position).toContainText("(3, 1)");
});

test("the tools draw after a playback, mirrored, by mouse and by keyboard", async ({ code }) => {
  const preview = await code.openWithPreview("tools.maze", rows("O________W", ...Array<string>(4).fill("__________")));
  await preview.button("Play solution").click();
  await expect(preview.notice).toHaveText("You win!");
  await preview.tile("wall").click();
  await preview.tool("Room").click();
  await preview.button("Mirror left and right").click();
  await preview.drag([0, 1], [2, 2], [3, 4]);
  await code.expectText(rows("O________W", "XXXX__XXXX", "X__X__X__X", "X__X__X__X", "XXXX__XXXX"));
  await code.page.keyboard.press("g");
  await preview.drag([1, 2]);
  await code.expectText(rows("O________W", "XXXX__XXXX", "XXXX__XXXX", "XXXX__XXXX", "XXXX__XXXX"));
  for (const key of ["1", "x", "h"]) await code.page.keyboard.press(key);
  await code.page.keyboard.down("Shift");
  for (const key of ["ArrowDown", "ArrowLeft"]) await code.page.keyboard.press(key);
  await code.page.keyboard.up("Shift");
  await code.expectText(rows("O________W", "XXXX__XXXX", "__XX__XXXX", "__XX__XXXX", "XXXX__XXXX"));
});

test("Sokoban's palette names each tile once, and an erased right wall can be painted back", async ({ code }) => {
  const board = rows("######", "#@$ .#", "######");
  const preview = await code.openWithPreview("edge.xsb", board);
  await expect(preview.frame.locator("#palette").getByRole("radio")).toHaveCount(7);
  await expect(preview.tile("box on a target")).toContainText("box on a target");
  await preview.tile("floor").click();
  await preview.drag([5, 0], [5, 2]);
  await code.expectText(rows("#####-", "#@$ .-", "#####-"));
  await preview.tile("wall").click();
  await preview.drag([5, 0], [5, 2]);
  await code.expectText(board);
});

test("the cursor is followed both ways, and typing is drawn", async ({ code }) => {
  const preview = await code.openWithPreview("cursor.maze", MAZE);
  await code.goTo(5, 1);
  await expect(preview.readout).toHaveText("(0, 4) _ floor");
  expect(await preview.coloursOf([0, 4])).not.toContain(WALL);
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.type("X");
  await expect.poll(() => preview.coloursOf([0, 4])).toEqual([WALL]);
  await preview.drag([4, 1]);
  await expect(code.position).toContainText("(4, 1)");
});

test("a diagnostic is marked on its cell", async ({ code }) => {
  const preview = await code.openWithPreview("typo.maze", MAZE.replace("___X_", "_?_X_"));
  await expect.poll(() => preview.coloursOf([1, 2])).toContain("#f14c4c");
  await code.goTo(3, 2);
  await expect(preview.frame.locator("#problem")).toContainText("'?'");
});

test("HTML and Markdown in a cell stay text in the preview", async ({ code }) => {
  const preview = await code.openWithPreview("markup.grid", MARKUP_GRID);
  for (const [x, value] of [HTML, MARKDOWN].entries()) {
    await preview.drag([x, 0]);
    await expect(preview.readout).toHaveText(`(${x}, 0) ${value}`);
    await expect(preview.tile(value)).toHaveText(value);
  }
  await expect(preview.frame.locator("img, a, strong")).toHaveCount(0);
});

test("the Play lens plays the solution to a win, and leaves the text alone", async ({ code }) => {
  const { preview } = code;
  await code.openLevel("win.maze", MAZE);
  await code.lenses.getByText(/Play/).click();
  await expect(preview.notice).toHaveText("You win!");
  await expect(preview.progress).toHaveText("9 / 9");
  await preview.button("Back").click();
  await expect(preview.readout).toContainText("(4, 2)");
  await preview.button("Step").click();
  await expect(preview.readout).toContainText("(4, 1)");
  await code.expectText(MAZE);
  await expect(code.dirtyTabs).toHaveCount(0);
});

test("typed moves play to a wall", async ({ code }) => {
  await code.openLevel("lose.maze", MAZE);
  await code.command("gridls: Play Moves…");
  await code.answer("moves", "Down, Right, Down");
  await expect(code.preview.notice).toHaveText("You hit a wall – Game Over!");
  await expect(code.preview.progress).toHaveText("2 / 2");
});

test("playback pauses, steps and speeds up", async ({ code }) => {
  const preview = await code.openWithPreview("long.maze", rows(`O${"_".repeat(2999)}W`, "X".repeat(3001)));
  await preview.button("Play solution").click();
  await preview.button("Pause").click();
  await expect(preview.button("Resume")).toBeVisible();
  const taken = parseInt(await preview.progress.innerText());
  await preview.button("Step").click();
  await expect(preview.progress).toHaveText(`${taken + 1} / 3000`);
  await preview.frame.getByLabel("Speed").selectOption("1000×");
  await preview.button("Resume").click();
  await expect(preview.notice).toHaveText("You win!");
});

test("live play follows the arrow keys", async ({ code }) => {
  const { preview } = code;
  const press = async (...moves: string[]) => {
    for (const move of moves) await code.page.keyboard.press(`Arrow${move}`);
  };
  await code.openLevel("live.maze", MAZE);
  await code.command("gridls: Play with Arrow Keys");
  await expect(preview.notice).toHaveText("Move with the arrow keys.");
  await press("Up");
  await expect(preview.notice).toHaveText("You can't move there – it's out of bounds!");
  await press("Right");
  await expect(preview.notice).toHaveText("You hit a wall – Game Over!");
  await code.page.keyboard.press("Enter");
  await expect(preview.progress).toHaveText("Move 0");
  await press("Down", "Down", "Right", "Right", "Down", "Right", "Right", "Up", "Up");
  await expect(preview.notice).toHaveText("You win!");
  await expect(code.dirtyTabs).toHaveCount(0);
});

test("Show Route draws the route, and shades what cannot be reached", async ({ code }) => {
  const { preview } = code;
  await code.openLevel("route.maze", rows("O__W", "_XXX", "_X__"));
  await code.lenses.getByText(/Show Route/i).click();
  await expect(preview.notice).toContainText("3 moves");
  await expect.poll(() => preview.coloursOf([1, 0])).toContain(ROUTE);
  const floor = await preview.coloursOf([0, 2]);
  await expect.poll(() => preview.coloursOf([2, 2])).not.toEqual(floor);
  await preview.button("Unreachable").click();
  await expect.poll(() => preview.coloursOf([2, 2])).toEqual(floor);
  await preview.button("Route").click();
  await expect.poll(() => preview.coloursOf([1, 0])).toEqual(floor);
});

test("a lens plays its own board of a collection", async ({ code }) => {
  const board = (title: string, row: string) => rows(`; ${title}`, "#######", row, "#######", "");
  await code.openLevel("two.xsb", board("One", "#@ $ .#") + board("Two", "#@$ . #") + rows("Solution", "RR"));
  await code.lenses.nth(1).getByText(/Play/).click();
  await expect(code.preview.notice).toHaveText("You win!");
  await expect(code.preview.summary).toContainText("board 2 of 2");
});

test("playing a level with no movement names the setting", async ({ code }) => {
  await code.openLevel("still.level", LEVEL);
  await code.command("gridls: Play Solution");
  await expect(code.preview.notice).toContainText("movement");
});

test("the board follows the colour theme", async ({ code }) => {
  const preview = await code.openWithPreview("theme.maze", MAZE);
  const paper = ["#e9e5da"];
  expect(await preview.coloursOf([0, 1])).not.toEqual(paper);
  await code.configure({ "workbench.colorTheme": "Light Modern" });
  await expect.poll(() => preview.coloursOf([0, 1])).toEqual(paper);
  await code.configure({});
  await expect.poll(() => preview.coloursOf([0, 1])).not.toEqual(paper);
});

test("a 1000×1000 board is drawn, zoomed and painted", async ({ code }) => {
  const floor = "_".repeat(1000);
  const text = rows(`O${floor.slice(1)}`, ...Array<string>(998).fill(floor), `${floor.slice(1)}W`);
  const preview = await code.openWithPreview("huge.maze", text);
  await expect(preview.summary).toContainText("1000×1000");
  await code.goTo(900, 801);
  await expect(preview.readout).toHaveText("(800, 899) _ floor");
  await preview.stage.focus();
  for (const key of [..."++++++++++2", "Space"]) await code.page.keyboard.press(key);
  await expect(preview.readout).toHaveText("(800, 899) X wall");
});

test("the preview comes back after the window is reloaded with the focus in it", async ({ code }) => {
  const preview = await code.openWithPreview("kept.txt", MAZE);
  await preview.drag([0, 0]);
  await Promise.all([code.page.waitForEvent("load"), code.command("Developer: Reload Window")]);
  await expect(preview.summary).toHaveText("maze · 5×5");
});
