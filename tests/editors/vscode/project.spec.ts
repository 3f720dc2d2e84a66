import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LEVEL, rows } from "./support/levels";
import { expect, test } from "./support/test";

test("a glob that matches nothing, or a mistake, shows with no file open", async ({ code }) => {
  await code.emptyWorkspace();
  const config = join(code.workspace, "gridls.toml");
  await writeFile(config, rows("[format.cave]", 'files = ["caves/*.txt"]'));
  await expect(code.problems).toHaveText(/^\s*0\s+1\s*$/);
  await writeFile(config, rows("[format.cave]", 'movment = "4-way"'));
  await expect(code.problems).toHaveText(/^\s*1\s+0\s*$/);
  await rm(config);
  await expect(code.problems).toHaveText(/^\s*0\s+0\s*$/);
});

test("gridls.toml is checked as it is typed, under a path that a URI must encode", async ({ code }) => {
  await code.open("game+é@2/gridls.toml", rows("[format.level]", 'movment = "4-way"'));
  await expect(code.errors).toHaveCount(1);
  await code.goTo(2, 4);
  await code.page.keyboard.type("e");
  await expect(code.errors).toHaveCount(0);
  // The level is governed by the saved file, whose mistake must not come back over the mended text.
  await code.openLevel("game+é@2/one.level", LEVEL);
  await expect(code.errors).toHaveCount(1);
  await expect(code.problems).toHaveText(/^\s*1\s+0\s*$/);
  await code.page.keyboard.press("Control+w");
  await code.page.keyboard.press("Control+s");
  await expect(code.dirtyTabs).toHaveCount(0);
});
