import { randomUUID } from "node:crypto";
import { Uri } from "vscode";
import type { Webview } from "vscode";
import template from "../../webview/page.html";

/** The preview's page. No text of a level goes into it: that arrives by message, and is set as text. */
export function pageFor(webview: Webview, assets: Uri): string {
  const asset = (name: string) => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const blanks: Record<string, string> = {
    nonce: randomUUID(),
    source: webview.cspSource,
    script: asset("main.js"),
    style: asset("style.css"),
  };
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => blanks[name] ?? "");
}
