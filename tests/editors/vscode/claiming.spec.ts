import { GRID, MAZE, PROSE, rows } from "./support/levels";
import { expect, test } from "./support/test";

const COINS = rows("11111", "1PCE1", "11111");

test("the built-in formats' files are claimed, by name or by content", async ({ code }) => {
  const files: [name: string, text: string, format: string][] = [
    ["test.txt", GRID, "grid"],
    ["drawing.txt", MAZE, "maze"],
    ["coins.ber", COINS, "so_long"],
    ["tiny.lay", rows("%%%%%", "%P .%", "%%%%%"), "pacman"],
    ["arena.map", rows("type octile", "height 2", "width 3", "map", "..@", "..."), "movingai"],
    ["room.cub", rows("F 1,2,3", "C 4,5,6", "", "111", "1N1", "111"), "cub3d"],
  ];
  for (const [name, text, format] of files) {
    await code.openLevel(name, text);
    await expect(code.format).toHaveText(format);
  }
});

test("prose, XML, source maps and ordinary CSV are left alone", async ({ code }) => {
  const files: [name: string, text: string, language: string][] = [
    ["notes.txt", PROSE, "Plain Text"],
    ["test.txt", PROSE, "Plain Text"],
    ["window.lay", rows('<?xml version="1.0"?>', "<layout>", '  <panel id="a"/>', "</layout>"), "XML"],
    ["app.js.map", '{"version":3,"sources":["app.ts"],"mappings":"AAAA"}', "JSON"],
    ["people.csv", rows("name,age", "Ada,36", "Alan,41,extra"), "Plain Text"],
  ];
  for (const [name, text] of files) await code.open(name, text);
  // Files are judged in the order they were opened, so this one's error means that the rest have been.
  await code.openLevel("last.ber", COINS.replace("E", "0"));
  await expect(code.errors).toHaveCount(1);
  for (const [name, , language] of files) {
    await code.open(name);
    await expect(code.language).toHaveText(language);
    await expect(code.position).toBeHidden();
  }
  await expect(code.problems).toHaveText(/^\s*1\s+0\s*$/);
});

test("an empty test.txt is claimed once a grid is typed into it, with a way out", async ({ code }) => {
  await code.open("test.txt", "");
  await expect(code.language).toHaveText("Plain Text");
  await code.page.keyboard.type("2 2\nA B\nC D");
  await expect(code.format).toHaveText("grid");
  await expect(code.position).toContainText("2×2");
  await code.notification("now read as grid").getByRole("button", { name: "Not a Level" }).click();
  await expect(code.language).toHaveText("Plain Text");
});

test("a level too large for VS Code to hand over is not passed in silence", async ({ code }) => {
  await code.open("vast.maze", `${"_X".repeat(4000)}\n`.repeat(6600), { isShown: false });
  await expect(code.notification(/vast\.maze is not checked.*50 MiB/)).toBeVisible();
});

test("Treat as Format claims a file by hand, outlasts a restart, and can be taken back", async ({ code }) => {
  await code.open("words.txt", rows("red green", "blue black"));
  await code.command("gridls: Treat as Format…");
  await code.pick("maze");
  await expect(code.format).toHaveText("maze");
  await code.command("gridls: Show Server Log");
  const starts = code.page.locator(".panel .view-line", { hasText: "Started" });
  await expect(starts.first()).toBeVisible();
  const startsBefore = await starts.count();
  await code.command("gridls: Restart Server");
  await expect(starts).toHaveCount(startsBefore + 1);
  await code.command("View: Toggle Panel Visibility");
  await expect(code.format).toHaveText("maze");
  await code.command("gridls: Treat as Format…");
  await code.pick("Detect automatically");
  await expect(code.language).toHaveText("Plain Text");
});

test("content detection can be turned off and on", async ({ code }) => {
  await code.openLevel("drawing.txt", MAZE);
  await code.configure({ "gridls.detectByContent": false });
  await expect(code.language).toHaveText("Plain Text");
  await code.configure({});
  await expect(code.format).toHaveText("maze");
});

test("gridls.toml takes effect without a restart", async ({ code }) => {
  const config = (glob: string, ...tiles: string[]) =>
    rows(
      "[format.cave]",
      `files = ["${glob}"]`,
      "[format.cave.tiles]",
      ...tiles.map((tile) => `${tile} = { name = "${tile}" }`),
    );
  await code.open("first.cave", rows("aaaa", "abca", "aaaa"));
  await expect(code.language).toHaveText("Plain Text");
  await code.write("gridls.toml", config("*.cave", "a", "b"));
  await expect(code.format).toHaveText("cave");
  await expect(code.errors).toHaveCount(1);
  await code.write("gridls.toml", config("*.cave", "a", "b", "c"));
  await expect(code.errors).toHaveCount(0);
  await code.write("gridls.toml", config("*.other", "a"));
  await expect(code.language).toHaveText("Plain Text");
});

test("saving keeps the spaces that are tiles", async ({ code }) => {
  await code.openLevel("open.lay", rows("%%%%%", "%P.  ", "%%%%%"));
  await code.goTo(2, 3);
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.type("o");
  await code.page.keyboard.press("Control+s");
  await expect.poll(() => code.read("open.lay")).toBe(rows("%%%%%", "%Po  ", "%%%%%"));
});

test("a language that the user picks stands", async ({ code }) => {
  await code.openLevel("drawing.txt", MAZE);
  await code.language.click();
  await code.input.fill("Markdown");
  await code.pick("Markdown");
  await expect(code.language).toHaveText("Markdown");
  // A new server judges every open file again, before any that is opened later.
  await code.command("gridls: Restart Server");
  await code.openLevel("later.txt", MAZE);
  await code.open("drawing.txt");
  await expect(code.language).toHaveText("Markdown");
});

test("a TOML extension can load the schema of gridls.toml", async ({ code }) => {
  await code.openLevel("any.maze", MAZE);
  await code.command("Read TOML Schemas");
  await expect(code.notification(/gridls\.toml has .*format/)).toBeVisible();
});
