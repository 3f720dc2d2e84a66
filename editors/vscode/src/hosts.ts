import { posix } from "node:path";
import { commands, EventEmitter, workspace } from "vscode";
import type { Disposable, ExtensionContext, TextDocument, Uri } from "vscode";
import type { Server } from "./server/server";

export function isConfig({ uri }: TextDocument): boolean {
  return uri.scheme === "file" && posix.basename(uri.path) === "gridls.toml";
}

/** The documents that the server reads while they keep their own language: source code with boards or numbers, and gridls.toml. */
export class Hosts {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly attached = new Map<TextDocument, Disposable>();
  private readonly withBoards = new WeakSet<TextDocument>();
  private extensions: string[] = [];

  constructor(
    context: ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      workspace.onDidCloseTextDocument(this.detach, this),
      server.onDidStop(() => {
        for (const document of this.attached.keys()) this.detach(document);
      }),
    );
  }

  /** Asks the server which files are source code, once. */
  async learnExtensions(): Promise<void> {
    if (this.extensions.length > 0) return;
    const { extensions } = await this.server.request("hosts", {});
    this.extensions = extensions.map((extension) => `.${extension}`);
    await commands.executeCommand("setContext", "gridls.sourceExtensions", this.extensions);
  }

  isSource(uri: Uri): boolean {
    return this.extensions.includes(posix.extname(uri.path).toLowerCase());
  }

  has(document: TextDocument): boolean {
    return this.attached.has(document) && this.withBoards.has(document);
  }

  attach(document: TextDocument, { hasBoards }: { hasBoards: boolean }): void {
    if ((this.attached.has(document) && this.has(document) === hasBoards) || document.isClosed) return;
    const attachment = this.attached.get(document) ?? this.server.attach(document);
    if (!attachment) return;
    this.attached.set(document, attachment);
    if (hasBoards) this.withBoards.add(document);
    else this.withBoards.delete(document);
    this.announce();
  }

  detach(document: TextDocument): void {
    this.attached.get(document)?.dispose();
    if (this.attached.delete(document)) this.announce();
  }

  private announce(): void {
    // A `when` clause sees one form of the path in a local window, and the other in a remote one.
    const paths = [...this.attached.keys()].filter(this.has, this).flatMap(({ uri }) => [uri.fsPath, uri.path]);
    this.server.inBackground(commands.executeCommand("setContext", "gridls.hostPaths", paths));
    this.changed.fire();
  }
}
