/** Asks what a tile is, or how it looks, and writes the answer into `gridls.toml`. */

import { posix } from "node:path";
import { CancellationError, Range, RelativePattern, Uri, window, workspace, WorkspaceEdit } from "vscode";
import { withoutIcons } from "../escape";
import { notify } from "../notify";
import type { Question, Target } from "../server/protocol";
import type { Server } from "../server/server";
import type { Sheet, TileImage } from "../shared/level";

const IMAGE_FILES = "**/*.{png,jpg,jpeg,gif,bmp,PNG,JPG,JPEG,GIF,BMP}";
const MOST_IMAGE_FILES = 5000;

export class Legend {
  constructor(private readonly server: Server) {}

  async chooseRole({ value, ...target }: Target & { value: string }): Promise<void> {
    const question = await this.server.request("question", { ...target, value });
    if (question) await this.ask(target, question);
  }

  /** Asks about all that is not known of a board's format, until the user backs out. */
  async askOpenQuestions(target: Target): Promise<void> {
    const asked: string[] = [];
    for (;;) {
      const question = await this.server.request("question", { ...target, asked });
      if (!question || !(await this.ask(target, question))) return;
      asked.push(question.text);
    }
  }

  async chooseSheet(target: Target, value: string): Promise<Sheet | null> {
    const folder = Uri.joinPath(await this.configOf(target), "..");
    const pattern = new RelativePattern(folder, IMAGE_FILES);
    const files = await workspace.findFiles(pattern, "**/node_modules/**", MOST_IMAGE_FILES);
    const paths = files.map((file) => posix.relative(folder.path, file.path)).sort();
    const items = [
      ...paths.map((path) => ({ label: withoutIcons(path), path })),
      { label: "No image", description: "show its role", path: null },
    ];
    const choice = await window.showQuickPick(items, {
      title: withoutIcons(`The image of ${value}`),
      ignoreFocusOut: true,
    });
    if (choice?.path === null) await this.setImage(target, { value, path: null, crop: null });
    if (!choice?.path) return null;
    return { path: choice.path, ...(await this.server.request("sheet", { uri: target.uri, path: choice.path })) };
  }

  setImage(target: Target, image: TileImage): Promise<void> {
    return this.write(target, { about: "image", ...image });
  }

  /** Returns false if the user backs out. */
  private async ask(target: Target, { text, choices }: Question): Promise<boolean> {
    const items = [
      ...choices.map(({ name, meaning, answer }) => ({ label: name, description: meaning, answer })),
      { label: "Skip", description: "leave it open", answer: undefined },
    ];
    const choice = await window.showQuickPick(items, { title: withoutIcons(text), ignoreFocusOut: true });
    if (choice?.answer) await this.write(target, choice.answer);
    return choice !== undefined;
  }

  private async configOf(target: Target): Promise<Uri> {
    const config = (await this.server.request("cell", target))?.config;
    if (!config) throw new Error('No gridls.toml has these tiles. Run "gridls: Set Up This Project" first.');
    return Uri.parse(config);
  }

  private async write(target: Target, answer: object): Promise<void> {
    const document = await workspace.openTextDocument(await this.configOf(target));
    const { isDirty, version } = document;
    const edits = await this.server.request("answer", { ...target, text: document.getText(), answer });
    if (document.version !== version) throw new CancellationError();
    const edit = new WorkspaceEdit();
    for (const { range, newText } of edits) {
      const { start, end } = range;
      edit.replace(document.uri, new Range(start.line, start.character, end.line, end.character), newText);
    }
    if (!(await workspace.applyEdit(edit))) throw new Error("VS Code could not change gridls.toml.");
    // What the user has typed there is theirs to save.
    if (isDirty) notify("info", "Save gridls.toml, and the change takes effect.");
    else await document.save();
  }
}
