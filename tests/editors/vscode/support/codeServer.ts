import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const USER_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "extensions.ignoreRecommendations": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  // Habits that would spoil a grid, and that a level must not inherit.
  "files.trimTrailingWhitespace": true,
  "editor.wordWrap": "on",
  "editor.fontLigatures": true,
};

export interface CodeServer {
  /** Opens `workspace`. */
  url: string;
  workspace: string;
  stop(): Promise<void>;
}

export function required(variable: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`${variable} is not set. Start the journeys with tests/editors/vscode/run.`);
  return value;
}

/** A fresh code-server on this machine, with the packaged extension installed and an empty workspace. */
export async function startCodeServer({ isTrusted }: { isTrusted: boolean }): Promise<CodeServer> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "gridls-vscode-")));
  const workspace = join(root, "levels");
  await mkdir(workspace);
  await mkdir(join(root, "data", "User"), { recursive: true });
  await writeFile(join(root, "data", "User", "settings.json"), JSON.stringify(USER_SETTINGS));

  await cp(join(import.meta.dirname, "schema-reader"), join(root, "extensions", "schema-reader"), { recursive: true });

  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: root, XDG_DATA_HOME: root };
  const folders = ["--user-data-dir", join(root, "data"), "--extensions-dir", join(root, "extensions")];
  await promisify(execFile)("code-server", [...folders, "--install-extension", required("GRIDLS_VSIX")], { env });

  const flags = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
  if (isTrusted) flags.push("--disable-workspace-trust");
  // The launcher is a shell script, so it gets a process group that can be ended whole.
  const child = spawn("code-server", [...folders, ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const kill = () => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
  };
  process.once("exit", kill);

  const address = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      const match = /listening on (http:\S+)/.exec(line);
      if (match?.[1]) resolve(match[1]);
    });
    void exited.then(() => reject(new Error("code-server ended before it listened.")), reject);
  });
  return {
    url: `${address}?folder=${encodeURIComponent(workspace)}`,
    workspace,
    async stop() {
      kill();
      await exited;
      await rm(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
