import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { expect } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";
import { Preview } from "./preview";

/** VS Code, as a user drives it. */
export class Workbench {
  readonly editor: Locator;
  readonly quickInput: Locator;
  readonly notifications: Locator;
  readonly language: Locator;
  readonly position: Locator;
  readonly format: Locator;
  readonly errors: Locator;
  readonly problems: Locator;
  readonly lenses: Locator;
  readonly dirtyTabs: Locator;
  readonly preview: Preview;
  /** Where this test's files go. */
  folder: string;

  constructor(
    readonly page: Page,
    readonly workspace: string,
  ) {
    this.folder = workspace;
    this.editor = page.locator(".editor-instance .monaco-editor[data-uri]").first();
    this.quickInput = page.locator(".quick-input-widget");
    this.notifications = page.locator(".notifications-toasts .notification-list-item");
    this.language = page.locator('[id="status.editor.mode"]');
    this.position = page.locator('[id="gridls.gridls.position"]');
    this.format = page.locator('[id="gridls.gridls.format"]');
    this.errors = this.editor.locator(".squiggly-error");
    this.problems = page.locator('[id="status.problems"]');
    this.lenses = this.editor.locator(".codelens-decoration");
    this.dirtyTabs = page.locator(".tab.dirty");
    this.preview = new Preview(page);
  }

  async write(name: string, text: string): Promise<string> {
    const path = join(this.folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
    return path;
  }

  read(name: string): Promise<string> {
    return readFile(join(this.folder, name), "utf8");
  }

  /** Removes the files of earlier tests, for one that looks at the whole workspace. */
  async emptyWorkspace(): Promise<void> {
    const names = (await readdir(this.workspace)).filter((name) => name !== ".vscode");
    for (const name of names) await rm(join(this.workspace, name), { recursive: true });
  }

  /** Replaces the workspace's settings. */
  async configure(settings: object): Promise<void> {
    await mkdir(join(this.workspace, ".vscode"), { recursive: true });
    await writeFile(join(this.workspace, ".vscode", "settings.json"), JSON.stringify(settings));
  }

  /** Opens a file, writing it first if `text` is given. */
  async open(name: string, text?: string, { isShown } = { isShown: true }): Promise<void> {
    const path = text === undefined ? join(this.folder, name) : await this.write(name, text);
    await this.pickFromPalette(path, basename(name));
    if (isShown)
      await expect(this.page.locator(`.monaco-editor.focused[data-uri$="/${basename(name)}"]`)).toBeVisible();
  }

  /** Also waits for the server to have read it. */
  async openLevel(name: string, text?: string): Promise<void> {
    await this.open(name, text);
    await expect(this.language).toHaveText("Grid Level");
    await expect(this.position).toBeVisible();
  }

  /** Opens a level, and its preview beside it. */
  async openWithPreview(name: string, text: string): Promise<Preview> {
    await this.openLevel(name, text);
    await this.command("gridls: Open Preview to the Side");
    await expect(this.preview.summary).toContainText("×");
    return this.preview;
  }

  /** Presses keys, parted by spaces, with no wait between them unless one is given. */
  async press(keys: string, { gapMs } = { gapMs: 0 }): Promise<void> {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      if (gapMs > 0) await this.page.waitForTimeout(gapMs);
    }
  }

  async command(title: string): Promise<void> {
    await this.pickFromPalette(`>${title}`, title);
  }

  /** Fills the input box that asks for `key`, or with no `text` takes its default. */
  async answer(key: string, text?: string): Promise<void> {
    await expect(this.quickInput.locator(".quick-input-message")).toContainText(new RegExp(`^${key}:`));
    if (text !== undefined) await this.input.fill(text);
    await this.input.press("Enter");
  }

  async answerAll(answers: Record<string, string | number>): Promise<void> {
    for (const [key, text] of Object.entries(answers)) await this.answer(key, String(text));
  }

  async pick(label: string): Promise<void> {
    await this.row(label).click();
  }

  /** Lines and columns count from 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.pickFromPalette(`:${line}:${column}`, new RegExp(`line ${line}`));
    await expect(this.page.locator('[id="status.editor.selection"]')).toHaveText(`Ln ${line}, Col ${column}`);
  }

  async codeAction(title: RegExp): Promise<void> {
    const action = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title }).first();
    await expect(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await expect(action).toBeVisible({ timeout: 5000 });
    }).toPass();
    // The menu ignores the mouse until it has moved.
    await action.hover({ force: true });
    await action.click();
  }

  async hover(): Promise<Locator> {
    await this.command("Show or Focus Hover");
    return this.editor.locator(".monaco-hover:not(.hidden) .monaco-hover-content");
  }

  /** The lines on screen, without the inlay hints. */
  lines(): Promise<string[]> {
    return this.editor.locator(".view-lines > .view-line").evaluateAll((lines) =>
      lines
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((line) => [...line.querySelectorAll(":scope > span > span:not([class*=dyn-rule])")])
        .map((spans) =>
          spans
            .map((span) => span.textContent)
            .join("")
            .replaceAll("\u00a0", " "),
        ),
    );
  }

  async expectText(text: string): Promise<void> {
    await expect.poll(async () => (await this.lines()).join("\n")).toBe(text);
  }

  async expectLine(number: number, text: string): Promise<void> {
    await expect.poll(async () => (await this.lines())[number - 1]).toBe(text);
  }

  notification(text: string | RegExp): Locator {
    return this.notifications.filter({ hasText: text }).first();
  }

  /** Leaves no editor or message for the next test. */
  async tidy(): Promise<void> {
    const tabs = this.page.locator(".tabs-container .tab");
    await this.page.keyboard.press("Escape");
    for (let count = await tabs.count(); count > 0; count = await tabs.count()) {
      await this.command("View: Revert and Close Editor");
      await expect(tabs).not.toHaveCount(count);
    }
    if ((await this.notifications.count()) > 0) await this.command("Notifications: Clear All Notifications");
  }

  get input(): Locator {
    return this.quickInput.locator(".quick-input-box input");
  }

  private row(label: string | RegExp): Locator {
    const exactly =
      typeof label === "string" ? this.page.getByText(label, { exact: true }) : this.page.getByText(label);
    return this.quickInput.locator(".monaco-list-row").filter({ has: exactly }).first();
  }

  private async pickFromPalette(query: string, label: string | RegExp): Promise<void> {
    // The palette lists what there was when it opened, and closes if anything takes the focus.
    await expect(async () => {
      if (await this.input.isVisible()) await this.input.press("Escape", { timeout: 5000 });
      await this.page.keyboard.press("F1");
      await this.input.fill(query, { timeout: 5000 });
      await this.row(label).click({ timeout: 5000 });
    }).toPass();
  }
}
