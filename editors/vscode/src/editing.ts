import { env, EventEmitter } from "vscode";
import type { LevelCursor } from "./cursor";
import type { Target } from "./server/protocol";
import type { Server } from "./server/server";
import type { Focus, Region } from "./shared/level";
import type { ClipboardAction } from "./shared/messages";
import { Queue } from "./shared/queue";

/** Makes every edit of the palette, the pen and the preview. Call its methods from work that is in its queue. */
export class Editing {
  readonly queue = new Queue();
  private readonly boardChanged = new EventEmitter<{ uri: string; board: number }>();
  /** An edit has added, moved or deleted a board, and this is the one to show. */
  readonly onDidChangeBoard = this.boardChanged.event;
  /** The values behind the text that was last copied, which alone may not tell where a cell ends. */
  private copied: { rows: string[][]; text: string } | undefined;

  constructor(
    private readonly server: Server,
    private readonly cursor: LevelCursor,
  ) {}

  async make(target: Target, command: string, keys: object): Promise<Focus> {
    const before = await this.server.request("cell", target);
    const focus = await this.server.request("edit", { ...keys, ...target, command });
    const shown = { uri: target.uri, board: focus.board };
    const after = await this.server.request("cell", shown);
    if (after?.board !== before?.board || after?.boards !== before?.boards) {
      this.boardChanged.fire(shown);
      await this.cursor.moveTo(shown, { x: 0, y: 0 });
    }
    return focus;
  }

  /** A cut leaves the empty tile. A put starts at the region's top left. */
  async useClipboard(action: ClipboardAction, target: Target, region: Region): Promise<Focus | undefined> {
    if (action === "put") {
      const text = (await env.clipboard.readText()).replaceAll("\r\n", "\n");
      const cells = text === this.copied?.text ? { rows: this.copied.rows } : { text };
      return this.make(target, "gridls.paste", { x: region.x, y: region.y, ...cells });
    }
    this.copied = await this.server.execute("gridls.getRegion", { ...target, region });
    await env.clipboard.writeText(this.copied.text);
    return action === "cut" ? this.make(target, "gridls.clear", { region }) : undefined;
  }
}
