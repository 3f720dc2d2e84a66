import type { Board, Findings, Member, Verdict } from "../src/shared/level";
import { Queue } from "../src/shared/queue";
import { thumbnailOf } from "./draw/bitmap";
import { Grid } from "./grid";
import type { Marquee } from "./marquee";
import { ask, element, inTurn } from "./page";
import type { Player } from "./player";
import type { Stage } from "./stage";

/** A press that moves further than this many pixels drags the board. */
const CLICK_SLACK = 6;

/** The boards of a pack, side by side. A card is filled in only once it is in sight. */
export class Strip {
  private readonly list = element("boards");
  private pack: Member[] = [];
  private readonly inSight = new Set<Element>();
  /** A verdict may take a search, which no picture waits for. */
  private readonly pictures = new Queue();
  private readonly verdicts = new Queue();
  private readonly sight = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) this.inSight[isIntersecting ? "add" : "delete"](target);
      this.fillCardsInSight();
    },
    { root: this.list, rootMargin: "0px 200px" },
  );

  constructor(
    private readonly stage: Stage,
    private readonly player: Player,
    private readonly marquee: Marquee,
  ) {
    this.list.addEventListener("pointerdown", this.follow.bind(this));
    this.list.addEventListener("wheel", ({ deltaY }) => (this.list.scrollLeft += deltaY), { passive: true });
  }

  show(board: Board, pack: Member[]): void {
    this.pack = board.isPack || pack.length > 1 ? pack : [];
    element("strip").hidden = this.pack.length === 0;
    for (const card of this.cards.slice(this.pack.length)) card.remove();
    while (this.list.childElementCount < this.pack.length) this.sight.observe(this.list.appendChild(newCard()));
    this.cards.forEach((card, index) => {
      const isCurrent = index + 1 === board.board;
      if (isCurrent && card.ariaSelected !== "true") card.scrollIntoView({ block: "nearest", inline: "nearest" });
      card.ariaSelected = String(isCurrent);
    });
    this.fillCardsInSight();
  }

  /** A longer search may have decided the board that is on show. */
  showFindings({ key, verdict }: Findings): void {
    for (const card of this.cards) if (card.dataset.key === key) showVerdict(card, verdict);
  }

  /** Call when the same text may look different. */
  forget(): void {
    for (const card of this.cards) delete card.dataset.key;
    this.fillCardsInSight();
  }

  async turnBy(step: number): Promise<void> {
    if (this.pack[this.current + step - 1]) await this.turnTo(this.current + step);
  }

  async moveBy(step: number): Promise<void> {
    if (this.pack[this.current + step - 1]) await this.edit("moveBoard", { to: this.current + step });
  }

  addBoard(): Promise<void> {
    const { width, height } = this.stage.grid?.board ?? {};
    return this.edit("addBoard", { width, height });
  }

  edit(command: string, keys: object): Promise<void> {
    this.marquee.drop();
    return this.marquee.edit(command, keys);
  }

  private get cards(): HTMLElement[] {
    return [...this.list.querySelectorAll<HTMLElement>(".card")];
  }

  private get current(): number {
    return this.stage.grid?.board.board ?? 1;
  }

  private async turnTo(number: number): Promise<void> {
    this.player.stop();
    await ask("showBoard", number);
  }

  private fillCardsInSight(): void {
    this.cards.forEach((card, index) => {
      const member = this.pack[index];
      if (!member || !this.inSight.has(card)) return;
      card.ariaLabel = member.title ?? `Board ${index + 1}`;
      card.querySelector("span")?.replaceChildren(member.title ?? String(index + 1));
      this.pictures.add(() => this.fillPicture(card, index)).catch(() => undefined);
    });
  }

  /** If the text changes meanwhile, the card is filled again for the new one. */
  private async fillPicture(card: HTMLElement, index: number): Promise<void> {
    if (card.dataset.key !== this.pack[index]?.key && this.inSight.has(card)) {
      const board = await ask("thumbnail", index + 1);
      if (!board) return;
      const { art, theme } = this.stage;
      await art.load(board);
      card.querySelector("canvas")?.replaceWith(thumbnailOf(new Grid(art.dress(board)), theme, art));
      card.dataset.key = board.key;
      delete card.dataset.outcome;
      card.title = card.ariaLabel ?? "";
    }
    this.verdicts.add(() => this.fillVerdict(card, index)).catch(() => undefined);
  }

  private async fillVerdict(card: HTMLElement, index: number): Promise<void> {
    const findings = card.dataset.outcome || !this.inSight.has(card) ? null : await ask("findings", index + 1);
    if (findings) this.showFindings(findings);
  }

  /** A click opens a board, and a drag moves it. */
  private follow(press: PointerEvent): void {
    const { cards, list } = this;
    const from = cards.findIndex((card) => press.target instanceof Node && card.contains(press.target));
    if (from < 0 || press.button !== 0) return;
    let to = from;
    const ended = new AbortController();
    const mark = (isDragging: boolean) => {
      cards.forEach((card, index) => {
        card.classList.toggle("dragged", isDragging && index === from);
        card.classList.toggle("drop-before", isDragging && index === to && to < from);
        card.classList.toggle("drop-after", isDragging && index === to && to > from);
      });
    };
    const move = ({ clientX }: PointerEvent) => {
      if (Math.abs(clientX - press.clientX) < CLICK_SLACK || !this.stage.grid?.board.isPack) return;
      to = Math.max(
        cards.findLastIndex((card) => card.getBoundingClientRect().left <= clientX),
        0,
      );
      cards[to]?.scrollIntoView({ block: "nearest", inline: "nearest" });
      mark(true);
    };
    const release = () => {
      inTurn(async () => {
        await this.turnTo(from + 1);
        if (to !== from) await this.edit("moveBoard", { to: to + 1 });
      });
    };
    list.setPointerCapture(press.pointerId);
    list.addEventListener("pointermove", move, ended);
    list.addEventListener("pointerup", release, ended);
    list.addEventListener(
      "lostpointercapture",
      () => {
        ended.abort();
        mark(false);
      },
      ended,
    );
  }
}

function newCard(): HTMLElement {
  const card = document.createElement("div");
  card.className = "card";
  card.role = "option";
  card.append(document.createElement("canvas"), document.createElement("span"));
  return card;
}

function showVerdict(card: HTMLElement, { outcome, text }: Verdict): void {
  card.dataset.outcome = outcome;
  card.title = `${card.ariaLabel ?? ""}: ${text}`;
}
