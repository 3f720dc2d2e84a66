import { commands, ViewColumn, window, workspace } from "vscode";
import type { CustomTextEditorProvider, ExtensionContext, TextDocument, WebviewPanel } from "vscode";
import type { LevelCursor } from "../cursor";
import type { Editing } from "../editing";
import type { Target } from "../server/protocol";
import type { Server } from "../server/server";
import { PREVIEW_TYPE, showsPreview } from "../tabs";
import { customEditorFrame, untitledFrame } from "./frames";
import type { Frame } from "./frames";
import { Session } from "./session";

/** Opens the previews, one for each document. */
export class Previews implements CustomTextEditorProvider {
  private readonly sessions = new Set<Session>();
  private followed: TextDocument | undefined;

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
    private readonly cursor: LevelCursor,
    private readonly editing: Editing,
  ) {
    context.subscriptions.push(
      window.registerCustomEditorProvider(PREVIEW_TYPE, this, { webviewOptions: { retainContextWhenHidden: true } }),
      workspace.onDidCloseTextDocument(this.closeWith, this),
      cursor.onDidChange(() => {
        server.inBackground(this.followText());
      }),
    );
  }

  resolveCustomTextEditor(document: TextDocument, panel: WebviewPanel): void {
    this.adopt(document, customEditorFrame(panel));
  }

  /** Shows a board beside its text. */
  async open({ uri, board, position }: Target, { takeFocus } = { takeFocus: false }): Promise<Session> {
    const picked = await this.server.request("cell", { uri, board, position });
    const session = await this.reveal(uri, takeFocus);
    await session.turnTo(picked?.board ?? 1);
    return session;
  }

  private async reveal(uri: string, takeFocus: boolean): Promise<Session> {
    const find = () => [...this.sessions].find(({ document }) => document.uri.toString() === uri);
    const textColumn = window.activeTextEditor?.viewColumn;
    const columns = [find()?.panel.viewColumn, window.tabGroups.all.find(showsPreview)?.viewColumn];
    // Never over the text: the two are used side by side.
    const viewColumn = columns.find((column) => column && column !== textColumn) ?? ViewColumn.Beside;
    const options = { viewColumn, preserveFocus: !takeFocus };
    const open = find();
    const document = workspace.textDocuments.find((candidate) => candidate.uri.toString() === uri);
    if (open) open.panel.reveal(viewColumn, !takeFocus);
    else if (document?.isUntitled) {
      const title = `Preview ${document.fileName}`;
      const panel = window.createWebviewPanel(PREVIEW_TYPE, title, options, { retainContextWhenHidden: true });
      this.adopt(document, untitledFrame(panel, document));
    } else if (document) await commands.executeCommand("vscode.openWith", document.uri, PREVIEW_TYPE, options);
    const session = find();
    if (!session) throw new Error("VS Code did not open the preview. Is the file still there?");
    return session;
  }

  private adopt(document: TextDocument, frame: Frame): void {
    const session = new Session(document, frame, this.context.extensionUri, this.server, this.cursor, this.editing);
    this.sessions.add(session);
    frame.panel.onDidDispose(() => this.sessions.delete(session));
  }

  /** A plain panel does not close with its document by itself. */
  private closeWith(document: TextDocument): void {
    if (!document.isUntitled || !document.isClosed) return;
    for (const session of this.sessions) if (session.document === document) session.panel.dispose();
  }

  /** While a preview is in sight, the level that is opened beside it gets one too. */
  private async followText(): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor || editor.document !== this.cursor.place?.document || editor.document === this.followed) return;
    this.followed = editor.document;
    if (window.tabGroups.all.some(showsPreview)) await this.reveal(editor.document.uri.toString(), false);
  }
}
