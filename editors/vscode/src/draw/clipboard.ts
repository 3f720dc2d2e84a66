/** Copies a rectangle of cells, and puts it over any board. */

import { env } from "vscode";
import type { Target } from "../server/protocol";
import type { Server } from "../server/server";
import type { Region } from "../shared/region";

export type ClipboardAction = "copy" | "cut" | "put";

/** The values behind the text that was last copied, which alone may not tell where a cell ends. */
let copied: { rows: string[][]; text: string } | undefined;

/** A cut leaves the empty tile. A put starts at the region's top left. */
export async function useClipboard(server: Server, action: ClipboardAction, target: Target, region: Region) {
  if (action === "put") {
    const text = (await env.clipboard.readText()).replaceAll("\r\n", "\n");
    const cells = text === copied?.text ? { rows: copied.rows } : { text };
    await server.execute("gridls.paste", { ...target, x: region.x, y: region.y, ...cells });
    return;
  }
  copied = await server.execute("gridls.getRegion", { ...target, region });
  await env.clipboard.writeText(copied.text);
  if (action === "cut") await server.execute("gridls.clear", { ...target, region });
}
