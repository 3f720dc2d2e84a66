import { coalesce } from "../coalesce";
import type { Target } from "../server/protocol";
import type { Server } from "../server/server";
import type { ToPreview } from "../shared/messages";

/** Passes the panel's keys to the game that the server holds, one at a time, and its answers back. */
export class LiveGame {
  private turns: Promise<void> = Promise.resolve();
  /** How many turns have been asked for, and how many answered. */
  private asked = 0;
  private answered = 0;
  private uri = "";

  constructor(
    private readonly server: Server,
    private readonly post: (message: ToPreview) => void,
  ) {}

  start(target: Target): Promise<void> {
    return this.inTurn(async () => {
      this.uri = target.uri;
      this.post({ type: "live", game: await this.server.request("startGame", target) });
    });
  }

  input(input: string): Promise<void> {
    return this.inTurn(async () => {
      this.post({ type: "turn", turn: await this.server.request("input", { uri: this.uri, input }) });
    });
  }

  takeBack(): Promise<void> {
    return this.inTurn(async () => {
      const { changes } = await this.server.request("undo", { uri: this.uri });
      if (changes) this.post({ type: "takenBack", changes });
    });
  }

  private inTurn(turn: () => Promise<void>): Promise<void> {
    this.asked += 1;
    const take = async () => {
      try {
        await turn();
      } finally {
        this.answered += 1;
      }
      this.server.inBackground(this.showWinnable());
    };
    return (this.turns = this.turns.then(take, take));
  }

  /** This takes a search, which no key waits for. */
  private readonly showWinnable = coalesce(async () => {
    const askedAt = this.answered;
    if (askedAt !== this.asked) return;
    const { winnable } = await this.server.request("winnable", { uri: this.uri });
    if (askedAt === this.asked) this.post({ type: "winnable", winnable });
  });
}
