// Builds gridls-TARGET.vsix, with the server inside.

import { spawnSync } from "node:child_process";
import { chmod, cp, mkdtemp, rm } from "node:fs/promises";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";

const extension = join(import.meta.dirname, "..");
const repository = join(extension, "..", "..");
const thisPlatform = `${process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;

/** Cargo knows where its output went, whatever its settings. */
function buildServer() {
  const args = ["build", "--release", "--locked", "--message-format=json-render-diagnostics"];
  const cargo = spawnSync("cargo", args, {
    cwd: repository,
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
  if (cargo.error) throw new Error("cargo was not found. Install Rust, or set GRIDLS_BINARY to a built server.");
  if (cargo.status !== 0) throw new Error("cargo could not build the server.");
  const messages = cargo.stdout.toString().trim().split("\n");
  return messages.map((line) => JSON.parse(line)).find((it) => it.executable && it.target.name === "gridls").executable;
}

function serverFor(target) {
  const given = process.env.GRIDLS_BINARY;
  if (given) {
    // npm has moved us out of the folder that the path was typed in.
    const path = resolve(process.env.INIT_CWD ?? ".", given);
    if (!existsSync(path)) throw new Error(`GRIDLS_BINARY names ${path}, which does not exist.`);
    return path;
  }
  if (target !== thisPlatform && !process.env.CARGO_BUILD_TARGET) {
    throw new Error(`cargo would build for ${thisPlatform}. For ${target}, set GRIDLS_BINARY or CARGO_BUILD_TARGET.`);
  }
  return buildServer();
}

async function pack(target, stage) {
  const server = join("server", target.startsWith("win32") ? "gridls.exe" : "gridls");
  const contents = [
    [serverFor(target), server],
    [join(repository, "LICENSE"), "LICENSE"],
    [join(repository, "docs", "gridls.schema.json"), "gridls.schema.json"],
    ...["package.json", "README.md", "language-configuration.json", "dist"].map((name) => [
      join(extension, name),
      name,
    ]),
  ];
  await import("./bundle.mjs");
  for (const [from, to] of contents) await cp(from, join(stage, to), { recursive: true, dereference: true });
  await chmod(join(stage, server), 0o755);
  const packagePath = join(extension, `gridls-${target}.vsix`);
  await createVSIX({ cwd: stage, packagePath, target, dependencies: false, allowMissingRepository: true });
}

const stage = await mkdtemp(join(tmpdir(), "gridls-vsix-"));
try {
  await pack(parseArgs({ options: { target: { type: "string" } } }).values.target ?? thisPlatform, stage);
} catch (error) {
  console.error(`Cannot package the extension: ${error.message}`);
  process.exitCode = 1;
} finally {
  await rm(stage, { recursive: true, force: true });
}
