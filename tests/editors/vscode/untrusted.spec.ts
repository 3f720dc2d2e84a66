import { join } from "node:path";
import { MAZE } from "./support/levels";
import { expect, test } from "./support/test";

test.use({ isTrusted: false });

test("an untrusted workspace cannot choose the server", async ({ code }) => {
  await code.configure({ "gridls.server.path": join(code.folder, "absent") });
  await code.page.reload();
  await expect(code.page.locator(".statusbar")).toContainText("Restricted Mode");
  await code.openLevel("any.maze", MAZE);
  await expect(code.lenses).toContainText("winnable in 9 moves");
});
