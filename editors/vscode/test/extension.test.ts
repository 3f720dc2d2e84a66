import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { coalesce } from "../src/shared/coalesce";
import { withoutIcons, withoutLinks } from "../src/escape";
import { faultOf, locateBinary } from "../src/server/binary";

test("a value becomes neither a link nor an icon", () => {
  expect(withoutLinks("[a](command:b) [c](file:d)")).not.toContain("](");
  expect(withoutIcons("$(zap)$(zap)")).toBe("$\u200b(zap)$\u200b(zap)");
});

test("calls made during a run share one more, even if it fails", async () => {
  let runs = 0;
  const during: Promise<void>[] = [];
  const run: () => Promise<void> = coalesce(() => {
    if (++runs > 1) return Promise.resolve();
    during.push(run(), run());
    return Promise.reject(new Error("first"));
  });
  await expect(run()).rejects.toThrow("first");
  await Promise.all(during);
  expect(runs).toBe(2);
});

describe("the server's binary", () => {
  const locate = (setting: string, workspaceFolder?: string) =>
    locateBinary({ setting, extensionFolder: "extension", workspaceFolder });

  test("is the setting, else the bundled one", () => {
    expect(locate("")).toContain(join("extension", "server", "gridls"));
    expect(locate("~/bin/gridls")).toBe(join(homedir(), "bin", "gridls"));
    expect(locate("bin/gridls", "game")).toBe(resolve("game", "bin", "gridls"));
    expect(locate("bin/gridls")).toBe(join(homedir(), "bin", "gridls"));
  });

  test("is looked for on PATH by a bare name, and never from the working folder", () => {
    const folder = mkdtempSync(join(tmpdir(), "gridls-"));
    const start = process.cwd();
    onTestFinished(() => {
      process.chdir(start);
      vi.unstubAllEnvs();
      rmSync(folder, { recursive: true });
    });
    const name = process.platform === "win32" ? "gridls.exe" : "gridls";
    const [game, bin] = [join(folder, "game"), join(folder, "bin")];
    for (const place of [game, bin]) {
      mkdirSync(place);
      writeFileSync(join(place, name), "", { mode: 0o755 });
    }
    process.chdir(game);
    const nearby = ["", ".", join("..", "game")];
    vi.stubEnv("PATH", nearby.join(delimiter));
    expect(locate("gridls", game)).toBeUndefined();
    vi.stubEnv("PATH", [...nearby, bin].join(delimiter));
    expect(locate("gridls", game)).toBe(join(bin, name));
  });

  test("is named for what is wrong with it", async () => {
    expect(await faultOf(resolve("no-such-server"))).toBe("was not found");
    expect(await faultOf(process.execPath)).toBe("is not gridls");
  });
});
