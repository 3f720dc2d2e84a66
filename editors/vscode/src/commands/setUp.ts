/** "Set Up This Project": runs `gridls init`, shows the first level, asks what is unknown, and gives the verdict. */

import { commands, Range, Uri } from "vscode";
import type { Claims } from "../claims";
import { targetAt } from "../cursor";
import { notify } from "../notify";
import type { Previews } from "../preview/previews";
import type { Server } from "../server/server";
import { showText } from "../tabs";
import type { Legend } from "./legend";
import { folderOf, runProgram } from "./program";

/** What `gridls init` prints as JSON. */
interface Outcome {
  message: string;
  summary: string[];
  firstLevel: { path: string; line: number } | null;
}

export class SetUp {
  constructor(
    private readonly server: Server,
    private readonly claims: Claims,
    private readonly previews: Previews,
    private readonly legend: Legend,
  ) {}

  async run(near: Uri | undefined): Promise<void> {
    const folder = await folderOf(near);
    const call = ["init", "--update", "--output-format", "json"];
    const { stdout } = await runProgram(this.server.binary, call, folder, "Reading the game…");
    const { message, summary, firstLevel } = JSON.parse(stdout) as Outcome;
    const verdict = firstLevel && (await this.showLevel(Uri.joinPath(folder, firstLevel.path), firstLevel.line - 1));
    const found = summary.map((line) => line.trim().replace(/\.?$/, "."));
    notify("info", [verdict, message, ...found].filter(Boolean).join(" "), {
      "List All Levels": () => commands.executeCommand("gridls.editor.listBoards"),
      "Open gridls.toml": () => showText(Uri.joinPath(folder, "gridls.toml")),
    });
  }

  /** Returns its verdict, once the questions about it are answered. */
  private async showLevel(uri: Uri, line: number): Promise<string | undefined> {
    const { document, selection } = await showText(uri, new Range(line, 0, line, 0));
    await this.claims.review(document);
    if (!this.claims.hasBoards(document)) return undefined;
    const target = targetAt(document, selection.start);
    await this.server.whenOpen(target.uri);
    await this.previews.open(target);
    await this.legend.askOpenQuestions(target);
    const findings = await this.server.request("findings", target);
    return findings?.verdict.text ? `This level: ${findings.verdict.text.replace(/\.?$/, ".")}` : undefined;
  }
}
