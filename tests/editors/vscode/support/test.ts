import { join } from "node:path";
import { test as base } from "@playwright/test";
import { startCodeServer } from "./codeServer";
import { Workbench } from "./workbench";

export { expect } from "@playwright/test";

/** Tests share one window, each with a folder of its own. After a failure, Playwright starts a fresh one. */
export const test = base.extend<{ code: Workbench }, { isTrusted: boolean; workbench: Workbench }>({
  isTrusted: [true, { scope: "worker", option: true }],
  workbench: [
    async ({ browser, isTrusted }, use) => {
      const server = await startCodeServer({ isTrusted });
      try {
        const permissions = ["clipboard-read", "clipboard-write"];
        const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, permissions });
        await page.goto(server.url, { timeout: 0 });
        await page.locator(".explorer-folders-view").waitFor({ timeout: 0 });
        await use(new Workbench(page, server.workspace));
        await page.close();
      } finally {
        await server.stop();
      }
    },
    { scope: "worker", timeout: 240_000 },
  ],
  code: async ({ workbench }, use, info) => {
    workbench.folder = join(workbench.workspace, info.testId.slice(-8));
    await use(workbench);
    if (info.status === "passed") await workbench.tidy();
    else await workbench.page.screenshot({ path: info.outputPath("failure.png") });
  },
});
