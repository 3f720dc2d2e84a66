import { ViewColumn, window } from "vscode";
import type { ExtensionContext, WebviewPanel } from "vscode";
import type { LevelCursor } from "../cursor";
import type { Server } from "../server/server";
import { type PlaybackKeys, Session } from "./session";

const VIEW_TYPE = "gridls.preview";

/** Opens the one preview panel, and passes it the commands that draw there. */
export class Preview {
  private session: Session | undefined;

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
    private readonly cursor: LevelCursor,
  ) {
    context.subscriptions.push(
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => {
          if (this.session) panel.dispose();
          else this.adopt(panel);
          return Promise.resolve();
        },
      }),
    );
  }

  async open({ takeFocus } = { takeFocus: false }): Promise<Session> {
    const textColumn = (await this.cursor.requireEditor()).viewColumn;
    const { panel } = this.session ?? {};
    // Never over the text: the two are used side by side.
    const viewColumn = panel?.viewColumn && panel.viewColumn !== textColumn ? panel.viewColumn : ViewColumn.Beside;
    panel?.reveal(viewColumn, !takeFocus);
    const placement = { viewColumn, preserveFocus: !takeFocus };
    const session =
      this.session ??
      this.adopt(window.createWebviewPanel(VIEW_TYPE, "Preview", placement, { retainContextWhenHidden: true }));
    await this.cursor.refresh();
    await session.showBoard();
    return session;
  }

  async watch(what: PlaybackKeys): Promise<void> {
    await (await this.open({ takeFocus: true })).watch(what);
  }

  async playLive(): Promise<void> {
    (await this.open({ takeFocus: true })).post({ type: "startLive" });
  }

  async showRoute(): Promise<void> {
    await (await this.open()).showRoute();
  }

  private adopt(panel: WebviewPanel): Session {
    panel.onDidDispose(() => (this.session = undefined));
    return (this.session = new Session(panel, this.context.extensionUri, this.server, this.cursor));
  }
}
