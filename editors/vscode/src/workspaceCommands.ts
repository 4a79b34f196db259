import { commands, Uri, window, workspace } from "vscode";
import { literal } from "./literal";
import type { Commands, Parts } from "./parts";
import { askFolder, offerToOpen } from "./prompts";
import { diagnosisReport, scheduleReport, statusReport } from "./reports";

export function workspaceCommands({ server, panel, reader }: Parts): Commands {
  return {
    async init(args) {
      const dir = args.dir ?? (await askFolder());
      if (dir === undefined) {
        return;
      }
      const setup = await server.execute("init", { dir });
      if (workspace.workspaceFolders?.some(({ uri }) => uri.fsPath === setup.workspace)) {
        panel.show(setup.message + "\n");
        return;
      }
      const options = await offerToOpen(setup);
      if (options) {
        await commands.executeCommand("vscode.openFolder", Uri.file(setup.workspace), options);
      }
    },
    async trust(args) {
      void window.showInformationMessage(literal((await server.execute("trust", args)).message));
    },
    async doctor(args) {
      panel.show(diagnosisReport(await server.execute("doctor", args)));
    },
    async status(args) {
      const status = await server.execute("status", args);
      if (status.report === "") {
        panel.show(statusReport(status));
      } else {
        await reader.show("Etude Status", statusReport(status));
      }
    },
    async due(args) {
      panel.show(scheduleReport(await server.execute("due", args)));
    },
  };
}
