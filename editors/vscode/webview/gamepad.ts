import type { Input, Turn } from "../src/shared/level";
import { ask } from "./page";

/** After a stall, no more than this much time is made up for. */
const LONGEST_STEP_MS = 100;

/** Plays a platformer in real time: at each frame, it tells the server which keys are held. */
export class Gamepad {
  private readonly held = new Set<string>();
  /** Pressed since the last frame, though perhaps let go again. */
  private readonly tapped = new Set<string>();
  private readonly stopped = new AbortController();
  /** How many frames have been played. */
  frames = 0;

  constructor(
    private readonly inputs: Input[],
    private readonly fps: number,
  ) {
    const options = { signal: this.stopped.signal, capture: true };
    window.addEventListener("keydown", this.follow.bind(this), options);
    window.addEventListener("keyup", this.follow.bind(this), options);
    window.addEventListener("blur", this.held.clear.bind(this.held), { signal: this.stopped.signal });
  }

  /** Runs until the game ends, or `stop`. */
  async play(onTurn: (turn: Turn) => void): Promise<void> {
    const { signal } = this.stopped;
    const isStopped = () => signal.aborted;
    let [before, due] = [performance.now(), 0.5];
    for (;;) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      due += (Math.min(now - before, LONGEST_STEP_MS) * this.fps) / 1000;
      before = now;
      if (isStopped()) return;
      const frames = Math.floor(due);
      if (frames === 0) continue;
      due -= frames;
      const keys = [...this.held, ...this.tapped, "Wait"].join("+");
      this.tapped.clear();
      const turn = await ask("input", `${keys}*${frames}`);
      if (isStopped()) return;
      this.frames += frames;
      onTurn(turn);
      if (turn.outcome !== "unfinished") return;
    }
  }

  stop(): void {
    this.stopped.abort();
  }

  private follow(event: KeyboardEvent): void {
    const name = event.key === " " ? "Space" : event.key.replace(/^Arrow/, "");
    const input = this.inputs.find(({ keys }) => keys.some((key) => key.toLowerCase() === name.toLowerCase()));
    if (!input) return;
    if (event.type === "keyup") this.held.delete(input.name);
    if (event.type === "keyup" || event.ctrlKey || event.metaKey || event.altKey) return;
    this.held.add(input.name);
    if (!event.repeat) this.tapped.add(input.name);
    // The keyboard's queue must not act on it too.
    event.preventDefault();
    event.stopPropagation();
  }
}
