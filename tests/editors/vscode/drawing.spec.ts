import { game, rows } from "./support/levels";
import { expect, test } from "./support/test";
import type { Workbench } from "./support/workbench";

const [WALL, AIR] = ["#".repeat(20), `#${".".repeat(18)}#`];
const [TOP, SIDE] = ["#..####......####..#", "#..#..#......#..#..#"];
const BLANK = [WALL, ...Array<string>(8).fill(AIR), WALL];
const ROOMS = [WALL, AIR, AIR, AIR, TOP, SIDE, TOP, AIR, AIR, WALL];

async function expectRows(code: Workbench, expected: string[]) {
  await expect.poll(async () => (await code.lines()).flatMap((line) => /#[#.]+/.exec(line) ?? [])).toEqual(expected);
  await expect(code.errors).toHaveCount(0);
}

async function mirrorAndAddBoard(code: Workbench) {
  await code.command("gridls: Mirror One Half…");
  await code.pick("left");
  await expectRows(code, ROOMS);
  await code.command("gridls: New Level…");
  await code.pick("Another board in this file");
  await code.answer("width");
  await code.answer("height", "3");
  await expectRows(code, [...ROOMS, WALL, AIR, WALL]);
}

test("in the preview, a room is drawn, moved and mirrored, and a board is added to the pack", async ({ code }) => {
  const { preview } = code;
  await code.write("gridls.toml", game("walled.toml"));
  await code.openLevel("pack.txt", rows(...BLANK));
  await code.command("gridls: Open Preview to the Side");
  await preview.tile("wall").click();
  await preview.tool("Room").click();
  await preview.drag([2, 2], [5, 4]);
  await preview.tool("Select").click();
  await preview.drag([2, 2], [5, 4]);
  await preview.drag([3, 3], [4, 4]);
  await code.press("Control+ArrowDown");
  await expect.poll(async () => (await code.lines())[6]).toBe("#..####............#");
  await mirrorAndAddBoard(code);
  await expect(preview.summary).toContainText("board 2 of 2");
  await preview.boards.first().click();
  await code.press("Control+x Control+v Control+Shift+ArrowUp");
  await expectRows(code, [...ROOMS.slice(0, 8), WALL, WALL, AIR, WALL]);
  await expect(preview.summary).toContainText("20×9");
  await preview.drag([5, 8.6], [5, 9]);
  await expectRows(code, [...ROOMS, WALL, AIR, WALL]);
});

test("in a Python list, draw mode does the same", async ({ code }) => {
  await code.write("gridls.toml", game("walled.toml"));
  await code.open("pack.py", rows("LEVELS = [", "  [", ...BLANK.map((row) => `    "${row}",`), "  ],", "]"));
  await expect(code.lenses).toContainText("20×10");
  await code.goTo(5, 8);
  await code.press("Alt+d");
  await expect(code.page.locator('[id="gridls.gridls.draw"]')).toBeVisible();
  await code.press("# Shift+ArrowRight Shift+ArrowRight Shift+ArrowRight Shift+ArrowDown Shift+ArrowDown Enter");
  await code.press("Alt+ArrowRight Alt+ArrowDown Alt+ArrowDown");
  await code.expectLine(9, '    "#..####............#",');
  await code.press("Escape");
  await mirrorAndAddBoard(code);
  await expect(code.language).toHaveText("Python");
});
