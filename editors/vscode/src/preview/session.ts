import { commands, Disposable, languages, TextEditorSelectionChangeKind, Uri, window, workspace } from "vscode";
import type { TextDocument, TextDocumentChangeEvent, WebviewPanel } from "vscode";
import { Legend } from "../commands/legend";
import { targetAt } from "../cursor";
import type { Holder, LevelCursor } from "../cursor";
import type { Editing } from "../editing";
import type { Target } from "../server/protocol";
import type { Server } from "../server/server";
import { coalesce } from "../shared/coalesce";
import type { Board } from "../shared/level";
import type { FromPreview, PreviewRequests, ToPreview } from "../shared/messages";
import { messageOf } from "../shared/wording";
import type { Frame } from "./frames";
import { pageFor } from "./page";
import { Searches } from "./searches";
import type { PlaybackKeys } from "./searches";

type Handlers = {
  [Name in keyof PreviewRequests]: (params: PreviewRequests[Name][0]) => Promise<Answer<PreviewRequests[Name][1]>>;
};
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- A handler with no answer returns nothing.
type Answer<Result> = undefined extends Result ? Result | void : Result;

/** Keeps one preview in step with its document, and does what the preview asks. */
export class Session implements Holder {
  held: Holder["held"] = { board: 1 };
  private shown: Board | undefined;
  /** Where the latest undo or redo changed the text. That board is the one to show. */
  private undoneAt: Target | undefined;
  private readonly searches: Searches;
  private readonly legend: Legend;
  private readonly loaded: Promise<void>;
  /** VS Code learns only a moment later that a webview has the keys. To tell it would take them away meanwhile. */
  private isJustFocused = false;
  private isDisposed = false;

  constructor(
    readonly document: TextDocument,
    private readonly frame: Frame,
    extension: Uri,
    private readonly server: Server,
    private readonly cursor: LevelCursor,
    private readonly editing: Editing,
  ) {
    const { panel } = frame;
    this.searches = new Searches(server, this.post.bind(this));
    this.legend = new Legend(server);
    const assets = Uri.joinPath(extension, "dist", "webview");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    panel.webview.html = pageFor(panel.webview, assets);
    this.loaded = new Promise((resolve) => {
      panel.webview.onDidReceiveMessage((message: FromPreview) => {
        resolve();
        void this.answer(message);
      });
    });
    const redrawAfresh = () => {
      this.post({ type: "settingsChanged" });
      this.redraw();
    };
    const subscriptions = Disposable.from(
      this.searches,
      cursor.hold(this),
      cursor.onDidChange(this.followCursor, this),
      workspace.onDidChangeTextDocument(this.followText, this),
      editing.onDidChangeBoard(({ uri, board }) => {
        if (uri !== this.target.uri) return;
        this.held = { board };
        this.redraw();
      }),
      server.onDidChangeFormat(redrawAfresh),
      server.onDidChangeSettings(redrawAfresh),
      server.onDidStop(this.redraw, this),
      window.onDidChangeActiveTextEditor((editor) => (this.isJustFocused &&= !editor)),
      window.onDidChangeTextEditorSelection(({ kind }) => {
        if (kind !== TextEditorSelectionChangeKind.Mouse && kind !== TextEditorSelectionChangeKind.Keyboard) return;
        this.isJustFocused = false;
        server.inBackground(cursor.refresh());
      }),
      panel.onDidChangeViewState(() => {
        this.isJustFocused = false;
        server.inBackground(cursor.refresh());
        if (!this.shown) this.redraw();
      }),
      languages.onDidChangeDiagnostics(({ uris }) => {
        if (uris.some((uri) => uri.toString() === this.target.uri)) server.inBackground(this.showFindings());
      }),
    );
    panel.onDidDispose(() => {
      this.isDisposed = true;
      subscriptions.dispose();
    });
  }

  get panel(): WebviewPanel {
    return this.frame.panel;
  }

  get hasKeys(): boolean {
    return !this.isDisposed && (this.panel.active || this.isJustFocused);
  }

  post(message: ToPreview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  async turnTo(board: number): Promise<void> {
    if (board !== this.held.board) {
      this.held = { board };
      if (board !== this.cursor.place?.board) await this.cursor.moveTo(this.target, { x: 0, y: 0 });
      await this.cursor.refresh();
    }
    await this.showBoard();
  }

  async showRoute(): Promise<void> {
    // There is no route without movement, and the server's refusal names the next step.
    if (this.playable) this.searches.showOverlays(this.playable, { route: true, unreachable: true });
    else await this.searches.findRoute(this.target);
  }

  watch(what: PlaybackKeys): Promise<void> {
    return this.searches.play(this.target, what);
  }

  private get target() {
    return { uri: this.document.uri.toString(), board: this.held.board };
  }

  private get playable(): Target | undefined {
    return this.shown && this.shown.movement !== "none" ? this.target : undefined;
  }

  private readonly handlers: Handlers = {
    ready: async () => {
      this.shown = undefined;
      this.followCursor();
      await this.showBoard();
    },
    select: async ({ cell, selection }) => {
      this.held = { board: this.held.board, cell, selection };
      if (cell && this.hasKeys) await this.cursor.moveTo(this.target, cell);
      await this.cursor.refresh();
    },
    focused: () => {
      this.isJustFocused = !this.panel.active;
      return this.cursor.refresh();
    },
    showBoard: (board) => this.turnTo(board),
    thumbnail: (board) => this.server.request("board", { ...this.target, board }),
    findings: (board) => this.server.request("findings", { ...this.target, board }),
    overlays: (overlays) => {
      this.searches.showOverlays(this.playable, overlays);
      return Promise.resolve();
    },
    trace: async (stroke) => (await this.server.request("trace", { ...this.target, ...stroke })).cells,
    edit: ({ command, keys }) => this.changing(() => this.editing.make(this.target, `gridls.${command}`, keys)),
    clipboard: ({ action, region }) => this.changing(() => this.editing.useClipboard(action, this.target, region)),
    history: (direction) => this.changing(() => this.frame.step(direction)),
    save: () => this.editing.queue.add(() => this.frame.save()),
    setUp: async () => {
      await commands.executeCommand("gridls.editor.init", this.document.uri);
    },
    images: (keys) => this.server.request("images", { uri: this.target.uri, keys }),
    chooseRole: (value) => this.legend.chooseRole({ ...this.target, value }),
    chooseSheet: (value) => this.legend.chooseSheet(this.target, value),
    setImage: (image) => this.legend.setImage(this.target, image),
    watchSolution: () => this.watch({}),
    startGame: (from) => {
      this.searches.cancelPlayback();
      return this.server.request("startGame", { ...this.target, from });
    },
    input: (input) => this.server.request("input", { uri: this.target.uri, input }),
    takeBack: async () => (await this.server.request("undo", this.target)).changes,
    winnable: async () => (await this.server.request("winnable", this.target)).winnable,
    storeSolution: (moves) =>
      this.changing(async () => {
        await this.server.execute("gridls.storeSolution", { ...this.target, moves });
      }),
  };

  private async answer<Name extends keyof PreviewRequests>({ id, name, params }: FromPreview<Name>): Promise<void> {
    try {
      this.post({ type: "answer", id, result: await this.handlers[name](params) });
    } catch (error) {
      this.post({ type: "answer", id, refusal: messageOf(error) });
    }
  }

  /** The preview's next key is worked out from the board that this change leaves. */
  private async changing<T>(change: () => Promise<T>): Promise<T> {
    const result = await this.editing.queue.add(change);
    await this.showBoard();
    return result;
  }

  private redraw(): void {
    if (this.panel.visible) this.server.inBackground(this.showBoard());
    else this.shown = undefined;
  }

  private followText({ document, reason, contentChanges }: TextDocumentChangeEvent): void {
    const change = contentChanges.at(-1);
    if (document !== this.document || !change) return;
    if (reason !== undefined) this.undoneAt = targetAt(document, change.range.start);
    this.redraw();
  }

  /** While the preview has the keys it leads, and a late echo would drag its cursor back. */
  private followCursor(): void {
    const { place } = this.cursor;
    if (this.hasKeys || place?.document !== this.document || this.cursor.document !== this.document) return;
    this.held = { board: place.board, cell: place.cell ?? undefined };
    if (place.board === this.shown?.board) this.post({ type: "cursor", cell: place.cell });
    else this.redraw();
  }

  private readonly showBoard = coalesce(async () => {
    await this.loaded;
    const { uri } = this.target;
    const pack = this.server.isRunning ? await this.server.request("pack", { uri }) : [];
    const { undoneAt } = this;
    this.undoneAt = undefined;
    const undone = undoneAt && (await this.server.request("cell", undoneAt));
    const number = Math.min(undone?.board ?? this.held.board, Math.max(pack.length, 1));
    if (number !== this.held.board) this.held = { board: number };
    const board = pack.length > 0 ? await this.server.request("board", this.target) : null;
    const before = this.shown;
    this.shown = board ?? undefined;
    if (!board) {
      const reason = this.server.isRunning ? "This file holds no level." : "The gridls server is not running.";
      this.post({ type: "nothing", reason });
      return;
    }
    if (board.board !== before?.board || board.version !== before.version) this.searches.cancelPlayback();
    this.post({ type: "board", board, pack });
    if (board.board !== before?.board) this.post({ type: "cursor", cell: this.held.cell ?? null });
    this.searches.showOverlays(this.playable);
    this.server.inBackground(this.showFindings());
  });

  private readonly showFindings = coalesce(async () => {
    const findings = this.shown && (await this.server.request("findings", this.target));
    if (findings) this.post({ type: "findings", findings });
  });
}
