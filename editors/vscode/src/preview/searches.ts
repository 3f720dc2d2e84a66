import { CancellationError, CancellationTokenSource } from "vscode";
import type { CancellationToken, Disposable } from "vscode";
import { offeringCancel } from "../notify";
import type { Target } from "../server/protocol";
import type { Server } from "../server/server";
import type { Overlays, ToPreview } from "../shared/messages";
import { messageOf } from "../shared/wording";

/** Moves, or the cell of a soft-lock. With neither, the solution is played. The server checks them. */
export interface PlaybackKeys {
  moves?: unknown;
  trap?: unknown;
}

/** Of several searches of one kind, only the latest matters. */
class LatestSearch {
  private source: CancellationTokenSource | undefined;

  begin(): CancellationToken {
    this.cancel();
    return (this.source = new CancellationTokenSource()).token;
  }

  cancel(): void {
    this.source?.cancel();
  }
}

/** What one preview shows that takes a search: the route, the cells out of reach, and a playback. */
export class Searches implements Disposable {
  overlays: Overlays = { route: false, unreachable: true };
  private readonly overlaySearch = new LatestSearch();
  private readonly playbackSearch = new LatestSearch();

  constructor(
    private readonly server: Server,
    private readonly post: (message: ToPreview) => void,
  ) {}

  /** With no target, there is nothing to search. */
  showOverlays(target: Target | undefined, overlays = this.overlays): void {
    this.overlays = overlays;
    this.post({ type: "overlays", overlays });
    const token = this.overlaySearch.begin();
    if (target && overlays.route) void this.findRoute(target, token);
    if (target && overlays.unreachable) this.server.inBackground(this.findUnreachable(target, token));
  }

  async findRoute(target: Target, token = this.overlaySearch.begin()): Promise<void> {
    try {
      const search = this.server.execute("gridls.solve", { ...target }, token);
      // With the route still on, the next keystroke would start the search again.
      const { outcome, path, flight, message } = await offeringCancel(search, () => {
        this.showOverlays(target, { ...this.overlays, route: false });
      });
      this.post({ type: "route", path: path ?? [], flight, isSolved: outcome === "solved", message });
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.post({ type: "route", path: [], isSolved: false, message: messageOf(error) });
    }
  }

  async play(target: Target, what: PlaybackKeys): Promise<void> {
    const token = this.playbackSearch.begin();
    if (what.moves === undefined) this.post({ type: "searching" });
    try {
      const search = this.server.execute("gridls.playback", { ...target, ...what }, token);
      const playback = await offeringCancel(search, () => {
        this.cancelPlayback();
        this.post({ type: "refusal", message: "The search is cancelled." });
      });
      this.post({ type: "watch", playback });
    } catch (error) {
      if (!(error instanceof CancellationError)) this.post({ type: "refusal", message: messageOf(error) });
    }
  }

  cancelPlayback(): void {
    this.playbackSearch.cancel();
  }

  dispose(): void {
    this.overlaySearch.cancel();
    this.cancelPlayback();
  }

  private async findUnreachable(target: Target, token: CancellationToken): Promise<void> {
    const runs = (await this.server.request("reach", target, token))?.unreachable ?? [];
    this.post({ type: "unreachable", runs: runs.map(({ x, y, length }) => ({ x, y, length })) });
  }
}
