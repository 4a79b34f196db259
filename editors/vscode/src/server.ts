import { randomUUID } from "node:crypto";
import { EventEmitter, ProgressLocation, type TextDocument, window } from "vscode";
import type { Command, Middleware } from "vscode-languageclient/node";
import { CodeActionRequest, CodeActionTriggerKind, CodeLensRequest, ExecuteCommandRequest } from "vscode-languageclient/node";
import { RevealOutputChannelOn, State, WorkDoneProgress } from "vscode-languageclient/node";
import { Client } from "./client";
import { findExecutable, serverPathSetting, StartError } from "./executable";
import { literal } from "./literal";
import type { Arguments, ResultNotification, Results, Status } from "./protocol";

/** The server's process. Whatever needs it starts it, also after a failure. */
export class Server {
  private readonly results = new EventEmitter<ResultNotification>();
  private readonly statuses = new EventEmitter<Status>();
  private readonly log = window.createOutputChannel("Etude Server", { log: true });
  private client: Promise<Client> | undefined;

  readonly onResult = this.results.event;
  readonly onStatus = this.statuses.event;

  constructor(
    private readonly extensionPath: string,
    private readonly middleware: Middleware,
  ) {}

  async execute<Name extends keyof Results>(name: Name, args: Arguments): Promise<Results[Name]> {
    const client = await this.start();
    const params = { command: `etude.${name}`, arguments: [args] };
    return client.sendRequest<Results[Name]>(ExecuteCommandRequest.method, params);
  }

  /** Shows the command's steps in a notification, which can cancel it. */
  async executeSlowly<Name extends keyof Results>(name: Name, args: Arguments): Promise<Results[Name]> {
    const client = await this.start();
    const params = { command: `etude.${name}`, arguments: [args], workDoneToken: randomUUID() };
    return window.withProgress({ location: ProgressLocation.Notification, title: "Etude", cancellable: true }, async (progress, cancelled) => {
      const steps = client.onProgress(WorkDoneProgress.type, params.workDoneToken, ({ message }) => {
        progress.report({ message: literal(message ?? "") });
      });
      try {
        return await client.sendRequest<Results[Name]>(ExecuteCommandRequest.method, params, cancelled);
      } finally {
        steps.dispose();
      }
    });
  }

  /** What the server offers on a line, counted from 1, to a learner who asks. */
  async offers(uri: string, line: number): Promise<Command[]> {
    const start = { line: line - 1, character: 0 };
    const context = { diagnostics: [], triggerKind: CodeActionTriggerKind.Invoked };
    const actions = await (await this.start()).sendRequest(CodeActionRequest.type, { textDocument: { uri }, range: { start, end: start }, context });
    return (actions ?? []).flatMap(({ command }) => (typeof command === "object" ? [command] : []));
  }

  async refreshLenses(documents: TextDocument[]): Promise<void> {
    const lenses = (await this.start()).getFeature(CodeLensRequest.method);
    for (const document of documents) {
      lenses.getProvider(document)?.onDidChangeCodeLensEmitter.fire();
    }
  }

  start(): Promise<Client> {
    const previous = this.client?.catch(() => undefined);
    // Chained, so that two callers never launch two servers.
    this.client = (async () => {
      const client = await previous;
      return client && client.state !== State.Stopped && client.state !== State.StartFailed ? client : this.launch();
    })();
    return this.client;
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    // A server that failed to start, or that hangs, has been logged already.
    await stopping?.then((client) => client.dispose()).catch(() => undefined);
  }

  private async launch(): Promise<Client> {
    const command = await findExecutable(this.extensionPath);
    const client = new Client(
      "etude",
      "Etude",
      // Not the open folder, where a relative entry in PATH could find another program.
      { command, args: ["serve"], options: { cwd: this.extensionPath } },
      {
        documentSelector: [
          { scheme: "file", language: "python" },
          // By name, since VS Code knows Kotlin only once an extension has taught it.
          { scheme: "file", pattern: "**/*.{go,ts,java,kt,txtar}" },
          { scheme: "file", pattern: "**/{ROADMAP.md,teach/*.md,wiki/*.md}" },
          { scheme: "file", pattern: "**/{*_instructions,WALKTHROUGH_REVIEW}.md" },
        ],
        initializationOptions: { showsResults: true },
        initializationFailedHandler: () => false,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: this.middleware,
      },
    );
    client.onNotification("etude/result", this.results.fire.bind(this.results));
    client.onNotification("etude/status", this.statuses.fire.bind(this.statuses));
    try {
      await client.start();
    } catch (cause) {
      throw new StartError(
        `${command} did not start as a language server. See the Etude Server output, or set ${serverPathSetting} to another etude-lsp.`,
        { cause },
      );
    }
    // One round trip, after which the server has said which of the open files are drills.
    await client.sendRequest(ExecuteCommandRequest.type, { command: "etude.status" }).catch(() => undefined);
    return client;
  }
}
