import { expect } from "@playwright/test";
import type { FrameLocator, Locator, Page } from "@playwright/test";

type Point = [x: number, y: number];

/** The preview panel. Its board is found by looking at the canvas, as a user would find it. */
export class Preview {
  readonly frame: FrameLocator;
  readonly stage: Locator;
  readonly notice: Locator;
  readonly readout: Locator;
  readonly summary: Locator;
  readonly progress: Locator;
  readonly verdict: Locator;
  readonly held: Locator;
  readonly boards: Locator;

  constructor(private readonly page: Page) {
    this.frame = page
      .locator("iframe.webview")
      .filter({ visible: true })
      .last()
      .contentFrame()
      .frameLocator("#active-frame");
    this.stage = this.frame.getByRole("application");
    this.notice = this.frame.getByRole("status");
    this.readout = this.frame.locator("#readout");
    this.summary = this.frame.locator("#summary");
    this.verdict = this.frame.locator("#verdict");
    this.held = this.frame.getByRole("list", { name: "Keys held" }).getByRole("listitem");
    this.boards = this.frame.getByRole("listbox", { name: "Boards" }).getByRole("option");
    this.progress = this.frame.locator("#progress");
  }

  button(name: string): Locator {
    return this.frame.getByRole("button", { name, exact: true });
  }

  tile(name: string): Locator {
    return this.frame.locator("#palette").getByRole("radio", { name, exact: true });
  }

  tool(name: string): Locator {
    return this.frame.getByRole("toolbar").getByRole("radio", { name, exact: true });
  }

  /** Presses on the first cell, and lets go on the last. */
  async drag(...cells: Point[]): Promise<void> {
    const box = await this.stage.boundingBox();
    if (!box) throw new Error("The preview is not on screen.");
    const areas = await Promise.all(cells.map((cell) => this.areaOf(cell)));
    for (const [index, { left, top, side }] of areas.entries()) {
      await this.page.mouse.move(box.x + left + side / 2, box.y + top + side / 2);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** The colours in a cell of the board, as `#rrggbb`. */
  async coloursOf(cell: Point): Promise<string[]> {
    return this.frame.locator("#board").evaluate(
      (canvas: HTMLCanvasElement, { left, top, side }) => {
        const data = canvas.getContext("2d")?.getImageData(left, top, side - 1, side - 1).data ?? [];
        const colours = new Set<string>();
        for (let at = 0; at < data.length; at += 4) {
          colours.add(`#${[...data.slice(at, at + 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`);
        }
        return [...colours];
      },
      await this.areaOf(cell),
    );
  }

  /** For a fitted board with no void: the canvas is clear everywhere else. */
  private async areaOf([x, y]: Point) {
    await expect(this.summary).toContainText("×");
    const columns = Number(/(\d+)×/.exec(await this.summary.innerText())?.[1]);
    const { left, top, width } = await this.frame.locator("#board").evaluate(async (canvas: HTMLCanvasElement) => {
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
      const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? new ImageData(1, 1);
      const pixels = new Uint32Array(data.buffer);
      const first = pixels.findIndex((pixel) => pixel !== 0);
      return {
        left: first % canvas.width,
        top: Math.floor(first / canvas.width),
        width: pixels.indexOf(0, first) - first,
      };
    });
    const side = width / columns;
    return { left: left + x * side, top: top + y * side, side };
  }
}
