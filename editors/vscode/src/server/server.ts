import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { CancellationError, commands, Disposable, EventEmitter, InlayHint, window, workspace } from "vscode";
import type { CancellationToken, ExtensionContext, TextDocument } from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import { coalesce } from "../shared/coalesce";
import { notify } from "../notify";
import { messageOf } from "../shared/wording";
import { faultOf, locateBinary } from "./binary";
import { offerFeatures, synchronise } from "./guest";
import { LANGUAGE_ID, SCHEMES } from "./protocol";
import type { CommandArgument, CommandResult, FormatNotice, Requests } from "./protocol";
import { recolourViewports, viewportColours } from "./viewportColours";

/** A second crash this soon after the first is left for the user to look into. */
const CRASH_LOOP_MS = 60_000;

const OPENING_TRIES = 60;
const OPENING_PAUSE_MS = 50;

const settings = () => workspace.getConfiguration("gridls");
const pathSetting = () => settings().get<string | null>("server.path")?.trim() ?? "";
const options = () => ({
  detectByContent: settings().get("detectByContent", true),
  logLevel: settings().get("logLevel", "warn"),
});

/** VS Code pads a hint by a hair, so a row's number would read as more cells. Empty hints before it make a gap. */
function withGap(hint: InlayHint): InlayHint[] {
  const spacer = Object.assign(new InlayHint(hint.position, "\u200b"), { paddingLeft: true, paddingRight: true });
  return [spacer, hint];
}

/** The server's process: starts it, keeps it running, and carries requests to it. */
export class Server {
  private readonly started = new EventEmitter<void>();
  private readonly stopped = new EventEmitter<void>();
  private readonly settingsChanged = new EventEmitter<void>();
  private readonly formatChanged = new EventEmitter<FormatNotice>();
  readonly onDidStart = this.started.event;
  readonly onDidStop = this.stopped.event;
  /** A `gridls.toml` or a setting has changed which files are levels. */
  readonly onDidChangeSettings = this.settingsChanged.event;
  readonly onDidChangeFormat = this.formatChanged.event;
  readonly log = window.createOutputChannel("gridls", { log: true });

  private client: LanguageClient | undefined;
  private starting: Promise<void> = Promise.resolve();
  private lastCrash = -Infinity;
  private readonly showLog = { "Show Log": () => commands.executeCommand("gridls.editor.showLog") };

  constructor(private readonly context: ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.onDidChangeFormat(recolourViewports),
      this.onDidChangeSettings(recolourViewports),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("gridls.server.path")) void this.restart();
        else if (change.affectsConfiguration("gridls")) this.inBackground(this.sendOptions());
      }),
    );
  }

  get isRunning(): boolean {
    return this.client?.isRunning() ?? false;
  }

  /** The setting's, else the bundled one. */
  get binary(): string {
    const binary = this.locate();
    if (binary === undefined) throw new Error(`The gridls server ${pathSetting()} was not found.`);
    return binary;
  }

  private locate(): string | undefined {
    return locateBinary({
      setting: pathSetting(),
      extensionFolder: this.context.extensionPath,
      workspaceFolder: workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
    });
  }

  /** Has the running server read a document of another language, until disposed. */
  attach(document: TextDocument): Disposable | undefined {
    const { client } = this;
    if (!client?.isRunning()) return undefined;
    const copy = synchronise(client, document, this.logFailure);
    return Disposable.from(offerFeatures(client, document), copy);
  }

  readonly restart = coalesce(() => (this.starting = this.stop().then(() => this.start())));

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose().catch(this.logFailure);
    this.stopped.fire();
  }

  async request<Name extends keyof Requests>(name: Name, params: Requests[Name][0], token?: CancellationToken) {
    return (await this.send(`gridls/internal/${name}`, params, token)) as Requests[Name][1];
  }

  async execute<Id extends string>(command: Id, argument: CommandArgument, token?: CancellationToken) {
    const params = { command, arguments: [argument] };
    return (await this.send(ExecuteCommandRequest.method, params, token)) as CommandResult<Id>;
  }

  /** The language client opens a document a moment after it gets its language, and the server then finds its format. */
  async whenOpen(uri: string): Promise<void> {
    for (let tries = 0; tries < OPENING_TRIES; tries++) {
      if ((await this.request("pack", { uri })).length > 0) return;
      await setTimeout(OPENING_PAUSE_MS);
    }
  }

  /** For work that nobody is waiting on: a failure goes to the log. */
  inBackground(work: PromiseLike<unknown>): void {
    work.then(undefined, this.logFailure);
  }

  private readonly logFailure = (error: unknown) => {
    if (!(error instanceof CancellationError)) this.log.warn(messageOf(error));
  };

  private async send(method: string, params: object, token?: CancellationToken): Promise<unknown> {
    await this.starting;
    if (!this.client?.isRunning()) throw new Error('The gridls server is not running. Run "gridls: Restart Server".');
    if (!token) return this.client.sendRequest(method, params);
    const result = this.client.sendRequest(method, params, token);
    await result.catch(() => undefined);
    if (token.isCancellationRequested) throw new CancellationError();
    return result;
  }

  private async sendOptions(): Promise<void> {
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: { gridls: options() } });
    this.settingsChanged.fire();
  }

  private async start(): Promise<void> {
    const found = this.locate();
    const binary = found ?? pathSetting();
    const fault = found === undefined ? "was not found" : ((await faultOf(found)) ?? (await this.connect(found)));
    if (fault === undefined) {
      this.log.info(`Started ${binary}`);
      this.started.fire();
      return;
    }
    const remedy = pathSetting()
      ? "Correct the setting gridls.server.path, or clear it to use the bundled server."
      : "Install the extension built for this platform, or set gridls.server.path to a gridls binary.";
    const message = `The gridls server ${binary} ${fault}. ${remedy}`;
    this.log.error(message);
    notify("error", message, {
      "Open Setting": () => commands.executeCommand("workbench.action.openSettings", "gridls.server.path"),
      ...this.showLog,
    });
  }

  /** Returns the fault, if the server does not come up. */
  private async connect(binary: string): Promise<string | undefined> {
    const client = this.createClient(binary);
    client.registerFeature(viewportColours);
    client.onNotification("gridls/internal/format", (notice: FormatNotice) => {
      this.formatChanged.fire(notice);
    });
    client.onNotification("gridls/internal/configChanged", () => {
      this.settingsChanged.fire();
    });
    // The library's own handler would let a cell's value become a link.
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      notify(type === MessageType.Error ? "error" : type === MessageType.Warning ? "warning" : "info", message);
    });
    try {
      await client.start();
      this.client = client;
      return undefined;
    } catch (error) {
      return `did not start (${messageOf(error)})`;
    }
  }

  private createClient(binary: string): LanguageClient {
    const toLog = (stream: Readable) => {
      createInterface(stream).on("line", (line) => {
        this.log.info(line);
      });
    };
    return new LanguageClient(
      "gridls",
      { command: binary, args: ["lsp", "--stdio"], options: { cwd: this.context.extensionPath } },
      {
        documentSelector: SCHEMES.map((scheme) => ({ language: LANGUAGE_ID, scheme })),
        initializationOptions: { prompts: true, images: true, ...options() },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        stdioOptions: { stdout: toLog, stderr: toLog },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            if (this.client) this.recover();
            return { action: CloseAction.DoNotRestart, handled: true, message: "The server has stopped." };
          },
        },
        middleware: {
          executeCommand: (command, [argument]) => commands.executeCommand("gridls.run", command, argument),
          provideInlayHints: async (document, range, token, next) =>
            (await next(document, range, token))?.flatMap(withGap),
        },
      },
    );
  }

  private recover(): void {
    this.client = undefined;
    this.stopped.fire();
    const isLoop = Date.now() - this.lastCrash < CRASH_LOOP_MS;
    this.lastCrash = Date.now();
    if (isLoop) {
      const message = "The gridls server crashed again. Look in its log for the cause, then restart it.";
      notify("error", message, { "Restart Server": this.restart, ...this.showLog });
    } else {
      notify("warning", "The gridls server crashed and is being restarted. Its log may say why.", this.showLog);
      void this.restart();
    }
  }
}
