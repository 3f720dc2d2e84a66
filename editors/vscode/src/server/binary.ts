import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { promisify } from "node:util";

interface BinarySources {
  /** The setting `gridls.server.path`. */
  setting: string;
  extensionFolder: string;
  /** Absent when there is none, or it is not trusted. */
  workspaceFolder: string | undefined;
}

/** The setting, else the bundled server. Undefined for a bare name that is not on `PATH`. */
export function locateBinary({ setting, extensionFolder, workspaceFolder }: BinarySources): string | undefined {
  if (setting === "") return join(extensionFolder, "server", process.platform === "win32" ? "gridls.exe" : "gridls");
  if (/^~[/\\]/.test(setting)) return join(homedir(), setting.slice(2));
  return /[/\\]/.test(setting) ? resolve(workspaceFolder ?? homedir(), setting) : onPath(setting);
}

/** Left to the system, a name is also looked for in the working folder, which may be an untrusted repository. */
function onPath(name: string): string | undefined {
  const names = process.platform === "win32" ? [`${name}.exe`, name] : [name];
  // Windows allows quotes around a folder.
  const folders = (process.env.PATH ?? "").split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  return folders
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => names.map((file) => join(folder, file)))
    .find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Why `binary` cannot be the server, if it cannot. */
export async function faultOf(binary: string): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(binary, ["--version"], { timeout: 30_000, windowsHide: true });
    return stdout.startsWith("gridls ") ? undefined : "is not gridls";
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === "ENOENT") return "was not found";
    if (code === "EACCES") return "is not an executable file";
    const [cause] = (stderr?.trim() ? stderr : message).trim().split("\n");
    return `does not run (${cause ?? ""})`;
  }
}
