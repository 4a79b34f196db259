import { commands, StatusBarAlignment, window } from "vscode";
import type { Drills } from "./drills";
import { literal } from "./literal";
import { practiceRoot } from "./practice";
import type { Status } from "./protocol";
import type { Server } from "./server";

/** The status item and the keys, which both exist only in a practice workspace. */
export class StatusBar {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  private serverIsUp = false;
  private latestUpdate = 0;

  constructor(
    private readonly server: Server,
    private readonly drills: Drills,
  ) {
    this.item.name = "Etude";
    this.item.command = { title: "Etude", command: "workbench.action.quickOpen", arguments: [">Etude: "] };
  }

  /** Takes the status that the server has just sent, if any. */
  async update(sent?: Status): Promise<void> {
    const update = ++this.latestUpdate;
    const practising = practiceRoot() !== undefined;
    this.serverIsUp ||= sent !== undefined;
    void commands.executeCommand("setContext", "etude.practising", practising);
    if (!practising || !this.serverIsUp) {
      this.item.hide();
      return;
    }
    // What was sent may be about a drill in the background, so ask about the active one.
    const status = await this.server.execute("status", this.drills.target()).catch(() => sent);
    if (status && update === this.latestUpdate) {
      this.item.text = literal(status.text);
      this.item.tooltip = status.roadmap?.text ?? "Show Etude's commands";
      this.item.show();
    }
  }

  dispose(): void {
    this.item.dispose();
  }
}
