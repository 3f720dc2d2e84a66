import { languages, Position, Range, workspace } from "vscode";
import type { ExtensionContext, TextDocument } from "vscode";
import { coalesce } from "./coalesce";
import { LANGUAGE_ID, SCHEMES } from "./server/protocol";
import type { FormatNotice } from "./server/protocol";
import type { Server } from "./server/server";

const DETECTION_CHARACTERS = 32_768;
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
  typingPause?: NodeJS.Timeout;
  detect: () => Promise<void>;
}

export function isLevel(document: TextDocument): boolean {
  return document.languageId === LANGUAGE_ID && SCHEMES.includes(document.uri.scheme);
}

/** Gives the language `gridls` to the documents that the server recognises, and takes it back from the rest. */
export class Claims {
  // A change of language closes and reopens the same object, so its claim outlives that.
  private readonly claims = new WeakMap<TextDocument, Claim>();
  /** What "Treat as Format…" chose, by URI. A new server has to be told again. */
  private readonly chosen: Map<string, string>;

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
  ) {
    this.chosen = new Map(context.workspaceState.get<[string, string][]>(CHOSEN_FORMATS));
    for (const document of workspace.textDocuments) this.claimOf(document).wasLevel = isLevel(document);
    context.subscriptions.push(
      workspace.onDidOpenTextDocument(this.opened, this),
      workspace.onDidCloseTextDocument(this.closed, this),
      workspace.onDidChangeTextDocument(({ document }) => {
        this.changed(document);
      }),
      server.onDidStart(() => {
        for (const [uri, format] of this.chosen) server.inBackground(server.request("treatAs", { uri, format }));
        this.detectAll();
      }),
      server.onDidChangeSettings(this.detectAll, this),
      server.onDidChangeFormat(this.formatChanged, this),
    );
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
    await (format === null ? claim.detect() : this.claim(document));
  }

  private claimOf(document: TextDocument): Claim {
    const claim = this.claims.get(document) ?? { detect: coalesce(() => this.detect(document)) };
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
    if (isLevel(document) || !SCHEMES.includes(document.uri.scheme)) return;
    const claim = this.claimOf(document);
    clearTimeout(claim.typingPause);
    claim.typingPause = setTimeout(() => {
      this.server.inBackground(claim.detect());
    }, TYPING_PAUSE_MS);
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

  private async detect(document: TextDocument): Promise<void> {
    const claim = this.claimOf(document);
    const isOurs = () => !document.isClosed && !claim.declined && claim.releasedAt !== document.version;
    if (!this.server.isRunning || !SCHEMES.includes(document.uri.scheme) || !isOurs()) return;
    const { format } = await this.server.request("detect", {
      uri: document.uri.toString(),
      text: document.getText(new Range(new Position(0, 0), document.positionAt(DETECTION_CHARACTERS))).toWellFormed(),
      languageId: claim.ownLanguage ?? document.languageId,
    });
    if (isOurs()) await (format === null ? this.release(document) : this.claim(document));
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
