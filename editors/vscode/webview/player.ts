import type { Change, Input, LiveGame, Playback, Turn } from "../src/shared/level";
import { element, elementOf, onClick, post, showNotice } from "./page";
import { showHeld } from "./readout";
import { Replay } from "./replay";
import type { Stage } from "./stage";

const STEP_MS = 160;
/** A step with a message stays this much longer, so that it can be read. */
const MESSAGE_STEPS = 6;

/** A live game has its inputs once the server has begun it. Until then, keys are kept. */
type Live = { inputs: Input[] } | { earlyKeys: string[] };

/** Animates a playback, or plays live. The server judges every move. */
export class Player {
  private live: Live | undefined;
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
        if (this.live || !this.replay) stage.element.focus();
      });
    }
  }

  watch(playback: Playback): void {
    this.live = undefined;
    this.load(playback);
    this.resume();
    this.stage.element.focus();
  }

  startLive(): void {
    this.stop();
    this.stage.element.focus();
    this.restart();
  }

  beginLive(game: LiveGame): void {
    if (!this.live) return;
    const earlyKeys = "earlyKeys" in this.live ? this.live.earlyKeys : [];
    this.live = { inputs: game.inputs };
    this.load(game);
    this.show();
    for (const key of earlyKeys) this.press(key);
  }

  takeTurn({ step, outcome }: Turn): void {
    if (!this.live || !step) return;
    this.replay?.append(step, outcome);
    this.show();
  }

  takeBack(changes: Change[]): void {
    if (!this.live) return;
    this.replay?.retreat(changes);
    this.show();
  }

  setWinnable(winnable: boolean | null): void {
    if (!this.live || !this.replay) return;
    this.replay.playback.winnable = winnable;
    this.show();
  }

  /** A game that the server would not begin is over. */
  refused(): void {
    if (this.live && "earlyKeys" in this.live) this.stop();
  }

  stop(): void {
    this.halt();
    if (this.stage.game) showNotice("");
    this.live = this.stage.game = undefined;
    showHeld([]);
    this.showControls();
    this.stage.redrawAll();
  }

  /** Returns whether the key belongs to the game. */
  press(key: string): boolean {
    const { live, replay } = this;
    if (!replay && !live) return false;
    if (key === "Escape") this.stop();
    else if (live && "earlyKeys" in live) live.earlyKeys.push(key);
    else if (key === " " || key === "Enter") this.toggle();
    else if (key === "Backspace" || (key === "ArrowLeft" && !live)) this.step(-1);
    else if (!live) return this.pressWhileWatching(key);
    else {
      const input = live.inputs.find(({ keys }) => keys.includes(key.replace(/^Arrow/, "")));
      if (!input) return false;
      post({ type: "input", input: input.name });
    }
    return true;
  }

  /** The other arrows must not move the pen under a game. */
  private pressWhileWatching(key: string): boolean {
    if (key === "ArrowRight") this.step(1);
    return key.startsWith("Arrow");
  }

  private get replay(): Replay | undefined {
    return this.stage.game?.replay;
  }

  private load(playback: Playback): void {
    this.halt();
    const replay = new Replay(playback);
    if (!this.stage.game) this.stage.redrawAll();
    this.stage.game = { replay, fraction: 0 };
  }

  private restart(): void {
    this.live = { earlyKeys: [] };
    post({ type: "startGame" });
  }

  private toggle(): void {
    if (this.live) this.restart();
    else if (this.frame === undefined) this.resume();
    else this.step(0);
  }

  private step(by: number): void {
    const { replay } = this;
    if (!replay) return;
    if (this.live) post({ type: "takeBack" });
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
      showNotice(`This game can no longer be won.${this.live ? " Backspace takes a move back." : ""}`, "bad");
    else if (lastStep?.message) showNotice(lastStep.message, lastStep.outcome === "won" ? "good" : "bad");
    else if (isAtEnd && playback.outcome === "won") showNotice(playback.message ?? "", "good");
    else if (this.live) showNotice(lastStep ? "" : "Move with the arrow keys.");
    else showNotice(isAtEnd ? (playback.message ?? "") : "");
    this.showControls();
    this.stage.follow(game.replay.position(game.fraction));
  }

  private showControls(): void {
    const { replay } = this;
    const isLive = this.live !== undefined;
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
