import { Uri } from "vscode";
import type { ExtensionContext } from "vscode";

interface Manifest {
  contributes: { tomlValidation: { url: string }[] };
}

/**
 * Even Better TOML reads `tomlValidation` from our manifest when it starts, but takes only absolute URLs, and the
 * bundled schema's is not known until we are installed. So we activate on TOML too, and complete the URL in memory.
 */
export function locateSchema({ extension }: ExtensionContext): void {
  for (const rule of (extension.packageJSON as Manifest).contributes.tomlValidation) {
    if (rule.url.startsWith("./")) rule.url = Uri.joinPath(extension.extensionUri, rule.url).toString();
  }
}
