import type { Playback } from "../src/shared/level";
import { element, elementOf, onClick, post, showNotice } from "./page";
import { showHeld } from "./readout";
import { Replay } from "./replay";
import type { Stage } from "./stage";

const STEP_MS = 160;
/** A step with a message stays this much longer, so that it can be read. */
const MESSAGE_STEPS = 6;

const MOVE_KEYS: Partial<Record<string, string>> = {
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  Home: "UpLeft",
  PageUp: "UpRight",
  End: "DownLeft",
  PageDown: "DownRight",
};

/** Animates a playback, or plays live. The server judges every move. */
export class Player {
  /** The moves so far, during live play. */
  private liveMoves: string[] | undefined;
  private frame: number | undefined;
  private readonly speed = elementOf("speed", HTMLSelectElement);

  constructor(private readonly stage: Stage) {
    const moves = elementOf("moves", HTMLInputElement);
    moves.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && moves.value.trim() !== "") post({ type: "watch", moves: moves.value });
    });
    const actions = {
      solve: () => {
        post({ type: "watch" });
      },
      live: () => {
        this.startLive();
      },
      pause: () => {
        this.toggle();
      },
      back: () => {
        this.step(-1);
      },
      step: () => {
        this.step(1);
      },
      store: () => {
        const moves = this.replay?.playback.steps.map(({ move }) => move).join(" ");
        post({ type: "edit", command: "storeSolution", keys: { moves } });
      },
      stop: () => {
        this.stop();
      },
    };
    for (const [id, action] of Object.entries(actions)) {
      onClick(id, () => {
        action();
        if (this.liveMoves || !this.replay) stage.element.focus();
      });
    }
  }

  watch(playback: Playback): void {
    this.liveMoves = undefined;
    this.load(playback);
    this.resume();
    this.stage.element.focus();
  }

  startLive(): void {
    this.stop();
    this.stage.element.focus();
    this.sendLive([]);
  }

  showLive(playback: Playback): void {
    if (!this.liveMoves) return;
    this.load(playback).windTo(Infinity);
    this.show();
  }

  /** A game that the server would not begin is over. */
  refused(): void {
    if (!this.replay) this.liveMoves = undefined;
  }

  stop(): void {
    this.halt();
    if (this.stage.game) showNotice("");
    this.liveMoves = this.stage.game = undefined;
    showHeld([]);
    this.showControls();
    this.stage.redrawAll();
  }

  /** Returns whether the key belongs to the game. */
  press(key: string): boolean {
    const { liveMoves, replay } = this;
    const move = MOVE_KEYS[key];
    if (!replay && !liveMoves) return false;
    if (key === "Escape") this.stop();
    else if (key === " " || key === "Enter") this.toggle();
    else if (key === "Backspace" || (key === "ArrowLeft" && !liveMoves)) this.step(-1);
    else if (key === "ArrowRight" && !liveMoves) this.step(1);
    else if (!move) return false;
    else if (liveMoves && (replay?.playback.outcome ?? "unfinished") === "unfinished")
      this.sendLive([...liveMoves, move]);
    return true;
  }

  private get replay(): Replay | undefined {
    return this.stage.game?.replay;
  }

  private load(playback: Playback): Replay {
    this.halt();
    const replay = new Replay(playback);
    if (!this.stage.game) this.stage.redrawAll();
    this.stage.game = { replay, fraction: 0 };
    return replay;
  }

  private sendLive(moves: string[]): void {
    this.liveMoves = moves;
    post({ type: "live", moves: moves.join(" ") });
  }

  private toggle(): void {
    if (this.liveMoves) this.sendLive([]);
    else if (this.frame === undefined) this.resume();
    else this.step(0);
  }

  private step(by: number): void {
    const { liveMoves, replay } = this;
    if (!replay) return;
    // Keys pressed after the game ended were dropped, and are not moves to take back.
    if (liveMoves)
      this.sendLive(liveMoves.slice(0, replay.playback.outcome === "unfinished" ? by : replay.length + by));
    else {
      this.halt();
      replay.windTo(replay.taken + by);
      this.show();
    }
  }

  private resume(): void {
    const { game } = this.stage;
    if (!game) return;
    const { replay } = game;
    if (replay.isAtEnd) replay.windTo(0);
    let before = performance.now();
    let progress = 0;
    const tick = () => {
      const now = performance.now();
      // No frames come while the panel is hidden, and that time is not played.
      progress += (Math.min(now - before, 250) / STEP_MS) * Number(this.speed.value);
      before = now;
      while (progress >= 1 && !replay.isAtEnd) {
        replay.windTo(replay.taken + 1);
        progress -= replay.lastStep?.message ? 1 + MESSAGE_STEPS : 1;
      }
      game.fraction = Math.max(progress, 0);
      this.frame = replay.isAtEnd ? undefined : requestAnimationFrame(tick);
      this.show();
    };
    tick();
  }

  private halt(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    if (this.stage.game) this.stage.game.fraction = 0;
  }

  private show(): void {
    const { game } = this.stage;
    if (!game) return;
    const { lastStep, isAtEnd, isStuck, playback } = game.replay;
    showHeld(lastStep?.held ?? []);
    if (isStuck)
      showNotice(`This game can no longer be won.${this.liveMoves ? " Backspace takes a move back." : ""}`, "bad");
    else if (lastStep?.message) showNotice(lastStep.message, lastStep.outcome === "won" ? "good" : "bad");
    else if (isAtEnd && playback.outcome === "won") showNotice(playback.message ?? "", "good");
    else if (this.liveMoves) showNotice(lastStep ? "" : "Move with the arrow keys.");
    else showNotice(isAtEnd ? (playback.message ?? "") : "");
    this.showControls();
    this.stage.follow(game.replay.position(game.fraction));
  }

  private showControls(): void {
    const { replay } = this;
    const isLive = this.liveMoves !== undefined;
    element("play-choices").hidden = replay !== undefined;
    element("play-controls").hidden = replay === undefined;
    element("played").hidden = replay === undefined || isLive;
    if (!replay) return;
    element("played").style.width = `${(100 * replay.taken) / Math.max(replay.length, 1)}%`;
    const isWon = replay.isAtEnd && replay.playback.outcome === "won";
    element("store").hidden = !(isLive && isWon && this.stage.grid?.board.storesSolutions);
    element("step").hidden = this.speed.hidden = isLive;
    const whenHalted = replay.isAtEnd ? "Replay" : "Resume";
    setText("pause", isLive ? "Restart" : this.frame === undefined ? whenHalted : "Pause");
    setText("progress", isLive ? `Move ${replay.taken}` : `${replay.taken} / ${replay.length}`);
  }
}

/** Replacing a button's text between press and release would lose the click. */
function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}
