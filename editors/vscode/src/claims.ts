import { posix } from "node:path";
import { commands, languages, Position, Range, workspace } from "vscode";
import type { ExtensionContext, TextDocument } from "vscode";
import { coalesce } from "./shared/coalesce";
import { isConfig } from "./hosts";
import type { Hosts } from "./hosts";
import { Advice, notify } from "./notify";
import { LANGUAGE_ID, SCHEMES } from "./server/protocol";
import type { Detection, FormatNotice } from "./server/protocol";
import type { Server } from "./server/server";

const DETECTION_CHARACTERS = 32_768;
/** The server reads no larger source file. */
const LARGEST_SOURCE_CHARACTERS = 4 * 1024 * 1024;
const TYPING_PAUSE_MS = 400;
const CHOSEN_FORMATS = "chosenFormats";

interface Claim {
  /** The language that the document had before we claimed it. */
  ownLanguage?: string;
  /** The version at which the server, given the whole text, left it alone. */
  releasedAt?: number;
  /** The user gave it another language, which stands. */
  declined?: boolean;
  wasLevel?: boolean;
  /** A command was used in this source file, so boards of no format count too. */
  isGuessing?: boolean;
  /** The user has been told that `gridls.toml` does not list it. */
  isHinted?: boolean;
  typingPause?: NodeJS.Timeout;
  detect: () => Promise<void>;
}

export function isLevel(document: TextDocument): boolean {
  return document.languageId === LANGUAGE_ID && SCHEMES.includes(document.uri.scheme);
}

/**
 * Gives the language `gridls` to the levels that the server recognises, and takes it back from the rest. Source code
 * with boards becomes a host instead.
 */
export class Claims {
  // A change of language closes and reopens the same object, so its claim outlives that.
  private readonly claims = new WeakMap<TextDocument, Claim>();
  /** What "Treat as Format…" chose, by URI. A new server has to be told again. */
  private readonly chosen: Map<string, string>;

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
    private readonly hosts: Hosts,
  ) {
    this.chosen = new Map(context.workspaceState.get<[string, string][]>(CHOSEN_FORMATS));
    for (const document of workspace.textDocuments) this.claimOf(document).wasLevel = isLevel(document);
    context.subscriptions.push(
      workspace.onDidOpenTextDocument(this.opened, this),
      workspace.onDidCloseTextDocument(this.closed, this),
      workspace.onDidChangeTextDocument(({ document }) => {
        this.changed(document);
      }),
      workspace.onDidSaveTextDocument((document) => {
        if (!this.hasBoards(document)) server.inBackground(this.claimOf(document).detect());
      }),
      server.onDidStart(() => {
        for (const [uri, format] of this.chosen) server.inBackground(server.request("treatAs", { uri, format }));
        this.detectAll();
      }),
      server.onDidChangeSettings(this.detectAll, this),
      server.onDidChangeFormat(this.formatChanged, this),
    );
  }

  hasBoards(document: TextDocument): boolean {
    return isLevel(document) || this.hosts.has(document);
  }

  /** Asks the server about a document again. */
  review(document: TextDocument): Promise<void> {
    return this.claimOf(document).detect();
  }

  /** For a command: in source code, the first one also finds the boards that no format claims. */
  async guess(document: TextDocument): Promise<void> {
    if (isConfig(document)) {
      throw new Advice("gridls.toml only describes the levels. Open one of them, and run the command there.", {
        "List Boards": () => commands.executeCommand("gridls.editor.listBoards"),
      });
    }
    await this.hosts.learnExtensions();
    const claim = this.claimOf(document);
    if (isLevel(document) || !this.hosts.isSource(document.uri) || (claim.isGuessing && this.hosts.has(document)))
      return;
    claim.isGuessing = true;
    const { format, guessed } = await this.detect(document);
    if (format === null) throw new Error("No board was found in this source file.");
    if (!guessed) return;
    notify("info", "These boards were guessed. Set the project up, for checks and play.", {
      "Set Up Project": () => commands.executeCommand("gridls.editor.init", document.uri),
    });
  }

  /** Gives a level its own language back, for as long as it is open. */
  async decline(document: TextDocument): Promise<void> {
    this.claimOf(document).declined = true;
    this.hosts.detach(document);
    await this.release(document);
  }

  /** Reads `document` as `format`, or with null as whatever the server detects. */
  async treatAs(document: TextDocument, format: string | null): Promise<void> {
    const uri = document.uri.toString();
    await this.server.request("treatAs", { uri, format });
    if (format === null) this.chosen.delete(uri);
    else this.chosen.set(uri, format);
    const lasting = [...this.chosen].filter(([key]) => !key.startsWith("untitled:"));
    await this.context.workspaceState.update(CHOSEN_FORMATS, lasting);
    const claim = this.claimOf(document);
    claim.declined = false;
    delete claim.releasedAt;
    if (format === null) await claim.detect();
    else if (!this.hosts.isSource(document.uri)) await this.claim(document);
    else if ((await this.detect(document)).format === null) {
      await this.treatAs(document, null);
      throw new Error(
        "No board was found in this source file. A board is a list of rows, or a string that spans lines.",
      );
    }
  }

  private claimOf(document: TextDocument): Claim {
    const claim = this.claims.get(document) ?? {
      detect: coalesce(async () => {
        await this.detect(document);
      }),
    };
    this.claims.set(document, claim);
    return claim;
  }

  private opened(document: TextDocument): void {
    const claim = this.claimOf(document);
    if (isLevel(document)) claim.declined = false;
    else if (claim.wasLevel) claim.declined = true;
    else this.server.inBackground(claim.detect());
    claim.wasLevel = isLevel(document);
  }

  private closed(document: TextDocument): void {
    const uri = document.uri.toString();
    // The next new document will get the same `untitled:` URI.
    if (document.isClosed && document.isUntitled && this.chosen.delete(uri)) {
      this.server.inBackground(this.server.request("treatAs", { uri, format: null }));
    }
  }

  private changed(document: TextDocument): void {
    // Source code is sent whole, so it is looked at when it is saved, and not as it is typed.
    if (isLevel(document) || !SCHEMES.includes(document.uri.scheme) || this.hosts.isSource(document.uri)) return;
    const claim = this.claimOf(document);
    clearTimeout(claim.typingPause);
    claim.typingPause = setTimeout(() => {
      this.server.inBackground(claim.detect());
    }, TYPING_PAUSE_MS);
  }

  /** A few typed rows may look like another format, and the level would keep it. */
  private offerWayOut(document: TextDocument, format: string): void {
    notify("info", `${posix.basename(document.uri.path)} is now read as ${format}.`, {
      "Another Format…": () => commands.executeCommand("gridls.editor.treatAs", document.uri),
      "Not a Level": () => this.decline(document),
    });
  }

  private offerToList(document: TextDocument, hint: string): void {
    this.claimOf(document).isHinted = true;
    notify("info", `${posix.basename(document.uri.path)}: ${hint}`, {
      "Add New Levels": () => commands.executeCommand("gridls.editor.init", document.uri),
    });
  }

  private detectAll(): void {
    for (const document of workspace.textDocuments) {
      const claim = this.claimOf(document);
      delete claim.releasedAt;
      if (!isLevel(document) || claim.ownLanguage) this.server.inBackground(claim.detect());
    }
  }

  private formatChanged({ uri, format }: FormatNotice): void {
    const document = workspace.textDocuments.find((open) => open.uri.toString() === uri);
    if (document && format === null) this.server.inBackground(this.release(document));
  }

  private async detect(document: TextDocument): Promise<Detection> {
    const claim = this.claimOf(document);
    const isOurs = () => !document.isClosed && !claim.declined && claim.releasedAt !== document.version;
    if (!this.server.isRunning || !SCHEMES.includes(document.uri.scheme) || !isOurs()) return { format: null };
    if (isConfig(document)) {
      if (!isLevel(document)) this.hosts.attach(document, { hasBoards: false });
      return { format: null };
    }
    await this.hosts.learnExtensions();
    const isSource = this.hosts.isSource(document.uri);
    const end = document.positionAt(isSource ? LARGEST_SOURCE_CHARACTERS + 1 : DETECTION_CHARACTERS);
    if (document.offsetAt(end) > LARGEST_SOURCE_CHARACTERS) return { format: null };
    const found = await this.server.request("detect", {
      uri: document.uri.toString(),
      text: document.getText(new Range(new Position(0, 0), end)).toWellFormed(),
      languageId: claim.ownLanguage ?? document.languageId,
      guess: claim.isGuessing ?? false,
    });
    if (!isOurs()) return { format: null };
    if (found.format === null) {
      if (found.hint && !claim.isHinted) this.offerToList(document, found.hint);
      if (found.hasNumbers) this.hosts.attach(document, { hasBoards: false });
      else this.hosts.detach(document);
      await this.release(document);
    } else if (isLevel(document)) return found;
    else if (found.host) this.hosts.attach(document, { hasBoards: true });
    else {
      await this.claim(document);
      const wasTyped = document.isDirty && !this.chosen.has(document.uri.toString());
      if (wasTyped) this.offerWayOut(document, found.format);
    }
    return found;
  }

  private async claim(document: TextDocument): Promise<void> {
    if (isLevel(document)) return;
    this.claimOf(document).ownLanguage = document.languageId;
    await languages.setTextDocumentLanguage(document, LANGUAGE_ID);
  }

  private async release(document: TextDocument): Promise<void> {
    if (!isLevel(document)) return;
    const claim = this.claimOf(document);
    const language = claim.ownLanguage ?? "plaintext";
    delete claim.ownLanguage;
    claim.wasLevel = false;
    claim.releasedAt = document.version;
    await languages.setTextDocumentLanguage(document, language);
  }
}
