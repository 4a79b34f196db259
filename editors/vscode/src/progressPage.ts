import { type Disposable, ViewColumn, type WebviewPanel, window } from "vscode";
import type { Arguments } from "./protocol";
import type { Server } from "./server";

/** The server's page, which brings its own content security policy. It may run no script and follow no command. */
export class ProgressPage implements Disposable {
  private panel: WebviewPanel | undefined;

  constructor(private readonly server: Server) {}

  async show(args: Arguments): Promise<void> {
    const { html } = await this.server.execute("report", args);
    if (!this.panel) {
      const options = { enableScripts: false, enableCommandUris: false, localResourceRoots: [], enableFindWidget: true };
      this.panel = window.createWebviewPanel("etude.progress", "Etude Progress", ViewColumn.One, options);
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.panel.webview.html = html;
    this.panel.reveal();
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
