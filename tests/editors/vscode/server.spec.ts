import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { required } from "./support/codeServer";
import { MAZE, rows } from "./support/levels";
import { expect, test } from "./support/test";

test("a missing server says what to do", async ({ code }) => {
  await code.openLevel("any.maze", MAZE);
  await code.configure({ "gridls.server.path": join(code.folder, "absent") });
  await expect(code.notification(/absent was not found\. Correct the setting gridls\.server\.path/)).toBeVisible();
  await expect(code.position).toBeHidden();
  await code.configure({});
  await expect(code.position).toBeVisible();
});

test("a crashed server is restarted once, and then says what to do", async ({ code }) => {
  const script = rows("#!/bin/sh", '[ "$1" = lsp ] && echo $$ > "$0.pid"', `exec "${required("GRIDLS_BINARY")}" "$@"`);
  const wrapper = await code.write("server", script);
  await chmod(wrapper, 0o755);
  let crashed = 0;
  const runningPid = async () => Number(await code.read("server.pid").catch(() => 0)) || crashed;
  const crash = async () => {
    await expect.poll(runningPid).not.toBe(crashed);
    await expect(code.position).toBeVisible();
    crashed = await runningPid();
    process.kill(crashed, "SIGKILL");
  };
  await code.openLevel("any.maze", MAZE);
  await code.configure({ "gridls.server.path": wrapper });
  await crash();
  await expect(code.notification("crashed and is being restarted")).toBeVisible();
  await crash();
  await code.notification("crashed again").getByRole("button", { name: "Restart Server" }).click();
  await expect.poll(runningPid).not.toBe(crashed);
  await expect(code.position).toBeVisible();
  await code.configure({});
});

test("the log level can be raised while the server runs", async ({ code }) => {
  await code.openLevel("any.maze", MAZE);
  await code.configure({ "gridls.logLevel": "debug" });
  await code.command("gridls: Show Server Log");
  await expect(async () => {
    await code.editor.click();
    await code.page.keyboard.type("_");
    await expect(code.page.locator(".panel .view-line", { hasText: "textDocument/" }).first()).toBeVisible({
      timeout: 2000,
    });
  }).toPass();
  await code.configure({});
  await code.command("View: Toggle Panel Visibility");
});
