import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

interface BinarySources {
  /** The setting `gridls.server.path`. */
  setting: string;
  extensionFolder: string;
  /** Absent when there is none, or it is not trusted. */
  workspaceFolder: string | undefined;
}

/** The setting, else the bundled server. A bare name is left for the system to find on `PATH`. */
export function locateBinary({ setting, extensionFolder, workspaceFolder }: BinarySources): string {
  if (setting === "") return join(extensionFolder, "server", process.platform === "win32" ? "gridls.exe" : "gridls");
  if (/^~[/\\]/.test(setting)) return join(homedir(), setting.slice(2));
  return /[/\\]/.test(setting) ? resolve(workspaceFolder ?? homedir(), setting) : setting;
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
