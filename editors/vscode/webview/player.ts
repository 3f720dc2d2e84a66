import { coalesce } from "../src/shared/coalesce";
import type { Cell, Input, Playback } from "../src/shared/level";
import { messageOf } from "../src/shared/wording";
import { Gamepad } from "./gamepad";
import { ask, element, elementOf, onClick, setText, showNotice, tell } from "./page";
import { showHeld } from "./readout";
import { Replay } from "./replay";
import type { Stage } from "./stage";

const STEP_MS = 160;
/** A step with a message stays this much longer, so that it can be read. */
const MESSAGE_STEPS = 6;

/** Animates a playback, or plays live. The server judges every move. */
export class Player {
  /** In a live game. */
  private inputs: Input[] | undefined;
  /** Counts the changes to a live game, so that a late answer about an earlier position is dropped. */
  private turns = 0;
  /** In a live platformer. */
  private gamepad: Gamepad | undefined;
  /** Where the live game began, if not at the board's start. */
  private from: Cell | null = null;
  private frame: number | undefined;
  private readonly speed = elementOf("speed", HTMLSelectElement);

  constructor(
    private readonly stage: Stage,
    private readonly onStartOrStop: () => void,
  ) {
    onClick("pause", () => this.toggle());
    onClick("back", () => this.step(-1));
    onClick("step", () => this.step(1));
    onClick("stop", this.stop.bind(this));
    onClick("store", () => ask("storeSolution", this.replay?.playback.steps.map(({ move }) => move).join(" ") ?? ""));
    this.speed.addEventListener("change", () => {
      stage.element.focus();
    });
  }

  get isPlaying(): boolean {
    return this.replay !== undefined;
  }

  /** The search may be long, so no key waits for it. */
  watchSolution(): void {
    tell("watchSolution", null);
  }

  watch(playback: Playback): void {
    this.inputs = undefined;
    this.load(playback);
    this.resume();
  }

  async startLive(from: Cell | null = null): Promise<void> {
    this.gamepad?.stop();
    const game = await ask("startGame", from);
    this.inputs = game.inputs;
    this.from = from;
    this.load(game);
    this.showTurn();
    if (!game.physics) return;
    this.gamepad = new Gamepad(game.inputs, game.physics.fps);
    const playing = this.gamepad.play(({ step, outcome }) => {
      if (step) this.replay?.append(step, outcome);
      this.show();
    });
    playing.catch((error: unknown) => {
      if (this.isPlaying) showNotice(messageOf(error), "bad");
    });
  }

  stop(): void {
    if (!this.isPlaying) return;
    this.halt();
    showNotice("");
    this.inputs = this.stage.game = undefined;
    this.stage.view.settle();
    showHeld([]);
    this.showControls();
    this.stage.redrawAll();
    this.onStartOrStop();
  }

  /** Returns whether the key belongs to the game. */
  async press(key: string): Promise<boolean> {
    const input = this.inputs?.find(({ keys }) => keys.includes(key.replace(/^Arrow/, "")));
    if (input && this.gamepad) return true;
    if (input) await this.take(input);
    else if (key === "Escape") this.stop();
    else if (key === " " || key === "Enter" || (key === "r" && this.inputs)) await this.toggle();
    else if (key === "Backspace" || key === "ArrowLeft") await this.step(-1);
    else if (key === "ArrowRight") await this.step(1);
    else return false;
    return true;
  }

  async step(by: number): Promise<void> {
    const { replay } = this;
    if (!this.inputs) {
      this.halt();
      replay?.windTo(replay.taken + by);
      this.show();
    } else if (by < 0 && this.gamepad) {
      await this.startLive(this.from);
    } else if (by < 0) {
      const changes = await ask("takeBack", null);
      if (changes) replay?.retreat(changes);
      this.showTurn();
    }
  }

  private get replay(): Replay | undefined {
    return this.stage.game?.replay;
  }

  private async take({ name }: Input): Promise<void> {
    const { step, outcome } = await ask("input", name);
    if (step) this.replay?.append(step, outcome);
    this.showTurn();
  }

  private showTurn(): void {
    this.turns += 1;
    this.show();
    this.showWinnable().catch(() => undefined);
  }

  /** This takes a search, which no key waits for. */
  private readonly showWinnable = coalesce(async () => {
    const askedAt = this.turns;
    const winnable = await ask("winnable", null);
    if (askedAt !== this.turns || !this.inputs || !this.replay) return;
    this.replay.playback.winnable = winnable;
    this.show();
  });

  private load(playback: Playback): void {
    this.halt();
    this.stage.game = { replay: new Replay(playback, this.stage.grid?.board), fraction: 0 };
    this.stage.redrawAll();
    this.stage.element.focus();
    this.onStartOrStop();
  }

  private async toggle(): Promise<void> {
    if (this.inputs) await this.startLive(this.from);
    else if (this.frame === undefined) this.resume();
    else await this.step(0);
  }

  private resume(): void {
    const { game } = this.stage;
    if (!game) return;
    const { replay } = game;
    if (replay.isAtEnd) replay.windTo(0);
    let before = performance.now();
    let progress = 0;
    const { physics } = replay.playback;
    const stepMs = physics ? 1000 / physics.fps : STEP_MS;
    const tick = () => {
      const now = performance.now();
      // No frames come while the panel is hidden, and that time is not played.
      progress += (Math.min(now - before, 250) / stepMs) * Number(this.speed.value);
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
    this.gamepad?.stop();
    this.frame = this.gamepad = undefined;
    if (this.stage.game) this.stage.game.fraction = 0;
  }

  private show(): void {
    const { game } = this.stage;
    if (!game) return;
    const { lastStep, isAtEnd, isStuck, playback } = game.replay;
    showHeld(lastStep?.held ?? []);
    if (isStuck)
      showNotice(`This game can no longer be won.${this.inputs ? " Backspace takes a move back." : ""}`, "bad");
    else if (lastStep?.message) showNotice(lastStep.message, lastStep.outcome === "won" ? "good" : "bad");
    else if (isAtEnd && playback.outcome === "won") showNotice(playback.message ?? "", "good");
    else if (this.inputs && playback.physics)
      showNotice("Hold the arrow keys to run, and Space to jump. Enter starts again.");
    else if (this.inputs) showNotice(lastStep ? "" : "Move with the arrow keys.");
    else showNotice(isAtEnd ? (playback.message ?? "") : "");
    this.showControls();
    if (playback.physics) this.stage.track(game.replay.position());
    else this.stage.follow(game.replay.position(game.fraction));
  }

  private showControls(): void {
    const { replay } = this;
    const isLive = this.inputs !== undefined;
    element("level").classList.toggle("playing", replay !== undefined);
    element("play-controls").hidden = replay === undefined;
    element("played").hidden = replay === undefined || isLive;
    if (!replay) return;
    element("played").style.width = `${(100 * replay.taken) / Math.max(replay.length, 1)}%`;
    const { physics } = replay.playback;
    const isWon = replay.isAtEnd && replay.playback.outcome === "won";
    element("store").hidden = !(isLive && isWon && this.stage.grid?.board.storesSolutions);
    element("step").hidden = this.speed.hidden = isLive;
    const whenHalted = replay.isAtEnd ? "Replay" : "Resume";
    setText("pause", isLive ? "Restart" : this.frame === undefined ? whenHalted : "Pause");
    element("back").hidden = isLive && physics !== undefined;
    const soFar = physics ? `${((this.gamepad?.frames ?? 0) / physics.fps).toFixed(1)} s` : `Move ${replay.taken}`;
    setText("progress", isLive ? soFar : `${replay.taken} / ${replay.length}`);
  }
}
