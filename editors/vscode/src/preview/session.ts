import { posix } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { CancellationError, CancellationTokenSource, Disposable, languages, Uri, workspace } from "vscode";
import type { CancellationToken, TextDocument, WebviewPanel } from "vscode";
import { coalesce } from "../coalesce";
import type { LevelCursor } from "../cursor";
import { useClipboard } from "../draw/clipboard";
import { offeringCancel } from "../notify";
import type { Server } from "../server/server";
import type { FromPreview, Overlays, ToPreview } from "../shared/messages";
import { messageOf } from "../shared/wording";
import { LiveGame } from "./liveGame";
import { pageFor } from "./page";
import { Undo } from "./undo";

/** Keystrokes closer together than this share one redraw. */
const REDRAW_GAP_MS = 30;

/** Of several searches of one kind, only the latest matters. */
class LatestSearch {
  private source: CancellationTokenSource | undefined;

  begin(): CancellationToken {
    this.dispose();
    return (this.source = new CancellationTokenSource()).token;
  }

  dispose(): void {
    this.source?.cancel();
  }
}

/** Moves, or the cell of a soft-lock. With neither, the solution is played. The server checks them. */
export interface PlaybackKeys {
  moves?: unknown;
  trap?: unknown;
}

/** Keeps one open panel in step with the board under the cursor, and does what the panel asks. */
export class Session {
  private shown: { uri: string; board: number; version: number; movement: string } | undefined;
  private overlays: Overlays = { route: false, unreachable: true };
  private readonly overlaySearch = new LatestSearch();
  private readonly playbackSearch = new LatestSearch();
  private readonly undo = new Undo(() => this.panel.active);
  private readonly liveGame: LiveGame;
  private edits: Promise<void> = Promise.resolve();
  private readonly loaded: Promise<void>;
  private isDisposed = false;

  constructor(
    readonly panel: WebviewPanel,
    extension: Uri,
    private readonly server: Server,
    private readonly cursor: LevelCursor,
  ) {
    this.liveGame = new LiveGame(server, this.post.bind(this));
    const assets = Uri.joinPath(extension, "dist", "webview");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    panel.webview.html = pageFor(panel.webview, assets);
    this.loaded = new Promise((resolve) => {
      panel.webview.onDidReceiveMessage((message: FromPreview) => {
        resolve();
        void this.reporting(this.receive(message));
      });
    });
    const subscriptions = Disposable.from(
      this.overlaySearch,
      this.playbackSearch,
      this.undo,
      cursor.onDidChange(this.followCursor, this),
      server.onDidChangeFormat(this.redraw, this),
      server.onDidChangeSettings(this.redraw, this),
      panel.onDidChangeViewState(() => {
        if (cursor.editor) this.undo.endStep(cursor.editor.document);
        this.followCursor();
      }),
      languages.onDidChangeDiagnostics(({ uris }) => {
        if (uris.some((uri) => uri.toString() === this.shown?.uri)) this.redraw();
      }),
    );
    panel.onDidDispose(() => {
      this.isDisposed = true;
      subscriptions.dispose();
    });
  }

  post(message: ToPreview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  readonly showBoard = coalesce(async () => {
    await Promise.all([this.loaded, pause(REDRAW_GAP_MS)]);
    const { place } = this.cursor;
    const uri = place?.document.uri.toString() ?? "";
    const board = place && (await this.server.request("board", { uri, board: place.board }));
    if (this.isDisposed) return;
    if (!board) {
      this.shown = undefined;
      this.panel.title = "Preview";
      const reason = this.server.isRunning ? "Open a level to see it here." : "The gridls server is not running.";
      this.post({ type: "nothing", reason });
      return;
    }
    const isAnother = uri !== this.shown?.uri || board.board !== this.shown.board;
    if (isAnother || board.version !== this.shown?.version) this.playbackSearch.dispose();
    this.shown = { uri, board: board.board, version: board.version, movement: board.movement };
    this.undo.follow(place.document);
    this.panel.title = `Preview ${posix.basename(place.document.uri.path)}`;
    this.post({ type: "board", uri, board });
    this.postCursor(isAnother);
    this.setOverlays(this.overlays);
  });

  private setOverlays(overlays: Overlays): void {
    this.overlays = overlays;
    this.post({ type: "overlays", overlays });
    const token = this.overlaySearch.begin();
    if (!this.shown || this.shown.movement === "none") return;
    if (overlays.route) void this.findRoute(token);
    if (overlays.unreachable) this.server.inBackground(this.findUnreachable(token));
  }

  async showRoute(): Promise<void> {
    // There is no route without movement, and the server's refusal names the setting.
    if (this.shown?.movement === "none") await this.findRoute(this.overlaySearch.begin());
    else this.setOverlays({ route: true, unreachable: true });
  }

  async watch(what: PlaybackKeys): Promise<void> {
    await this.reporting(this.play(what));
  }

  private get target() {
    if (!this.shown) throw new Error("The preview shows no level.");
    return { uri: this.shown.uri, board: this.shown.board };
  }

  private get document(): TextDocument {
    const { uri } = this.target;
    const document = workspace.textDocuments.find((open) => open.uri.toString() === uri);
    if (!document) throw new Error("The level has been closed.");
    return document;
  }

  private async receive(message: FromPreview): Promise<void> {
    switch (message.type) {
      case "ready":
        this.shown = undefined;
        return this.showBoard();
      case "select":
        return this.cursor.moveTo(this.target, message.cell);
      case "paint":
        return this.paint(() =>
          this.server.request("paint", { ...this.target, cells: message.cells, value: message.value }),
        );
      case "flood":
        return this.paint(() =>
          this.server.execute("gridls.flood", { ...this.target, ...message.cell, value: message.value }),
        );
      case "edit":
        return this.inTurn(async () => {
          await this.server.execute(`gridls.${message.command}`, { ...message.keys, ...this.target });
        });
      case "copy":
      case "cut":
      case "put":
        return this.inTurn(() => useClipboard(this.server, message.type, this.target, message.region));
      case "undo":
      case "redo":
        return this.inTurn(() => this.undo.run(message.type, this.document));
      case "save":
        return this.inTurn(async () => {
          await this.document.save();
        });
      case "watch":
        return this.play({ moves: message.moves });
      case "startGame":
        this.playbackSearch.dispose();
        return this.liveGame.start(this.target);
      case "input":
        return this.liveGame.input(message.input);
      case "takeBack":
        return this.liveGame.takeBack();
      case "overlays":
        this.setOverlays(message.overlays);
    }
  }

  private async reporting(work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (!(error instanceof CancellationError)) this.post({ type: "refusal", message: messageOf(error) });
    }
  }

  private redraw(): void {
    if (this.panel.visible) this.server.inBackground(this.showBoard());
    else this.shown = undefined;
  }

  private followCursor(): void {
    const { place } = this.cursor;
    const { uri, board, version } = this.shown ?? {};
    const isShown = place && place.document.uri.toString() === uri && place.board === board;
    if (isShown && place.document.version === version) this.postCursor(false);
    else this.redraw();
  }

  private postCursor(always: boolean): void {
    // While the panel has the focus it leads, and a late echo would drag its cursor back.
    if (always || !this.panel.active) this.post({ type: "cursor", cell: this.cursor.place?.cell ?? null });
  }

  private async findRoute(token: CancellationToken): Promise<void> {
    try {
      const search = this.server.execute("gridls.solve", this.target, token);
      // With the route still on, the next keystroke would start the search again.
      const { outcome, path, message } = await offeringCancel(search, () => {
        this.setOverlays({ ...this.overlays, route: false });
      });
      this.post({ type: "route", path: path ?? [], isSolved: outcome === "solved", message });
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.post({ type: "route", path: [], isSolved: false, message: messageOf(error) });
    }
  }

  private async findUnreachable(token: CancellationToken): Promise<void> {
    const runs = (await this.server.request("reach", this.target, token))?.unreachable ?? [];
    this.post({ type: "unreachable", runs: runs.map(({ x, y, length }) => ({ x, y, length })) });
  }

  private async play(what: PlaybackKeys): Promise<void> {
    const token = this.playbackSearch.begin();
    if (what.moves === undefined) this.post({ type: "searching" });
    const search = this.server.execute("gridls.playback", { ...this.target, ...what }, token);
    const playback = await offeringCancel(search, () => {
      this.playbackSearch.dispose();
      this.post({ type: "refusal", message: "The search is cancelled." });
    });
    this.post({ type: "watch", playback });
  }

  /** Each edit is worked out from the text that the one before it left. */
  private inTurn(edit: () => Promise<void>): Promise<void> {
    return (this.edits = this.edits.then(edit, edit));
  }

  private paint(edit: () => Promise<unknown>): Promise<void> {
    return this.inTurn(async () => {
      try {
        await edit();
        await this.showBoard();
      } finally {
        this.post({ type: "strokeDone" });
      }
    });
  }
}
