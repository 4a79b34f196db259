import { commands, type ExtensionContext, window, workspace } from "vscode";
import { Briefing } from "./briefing";
import { coachingCommands } from "./coachingCommands";
import { courseCommands } from "./courseCommands";
import { CoursePages } from "./coursePages";
import { drillCommands } from "./drillCommands";
import { Drills } from "./drills";
import { showError } from "./errors";
import { serverPathSetting } from "./executable";
import { Layout } from "./layout";
import { middleware } from "./middleware";
import { Panel } from "./panel";
import { partnerCommands } from "./partner";
import { practiceRoot } from "./practice";
import type { Arguments } from "./protocol";
import { Reader } from "./reader";
import { Saves } from "./saves";
import { Server } from "./server";
import { sourceCommands } from "./sourceCommands";
import { StatusBar } from "./statusBar";
import { viewCommands } from "./views";
import { workspaceCommands } from "./workspaceCommands";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const drills = new Drills();
  const saves = new Saves();
  const layout = new Layout(drills);
  const panel = new Panel(drills);
  const server = new Server(context.extensionPath, middleware(saves, layout));
  const statusBar = new StatusBar(server, drills);
  const reader = new Reader();
  const briefing = new Briefing(drills, panel, layout, context.globalState);
  running = server;

  async function start(): Promise<void> {
    try {
      await server.start();
    } catch (error) {
      if (practiceRoot() !== undefined) {
        await showError(error, panel);
      }
    }
  }

  function briefIfOwed(): void {
    briefing.showIfOwed().catch((error: unknown) => showError(error, panel));
  }

  const parts = { server, drills, panel, layout, saves, reader, briefing };
  const coursePages = new CoursePages();
  const handlers = {
    ...workspaceCommands(parts),
    ...drillCommands(parts),
    ...coachingCommands(parts),
    ...sourceCommands(parts),
    ...partnerCommands(parts),
    ...viewCommands(parts, context.subscriptions),
    ...courseCommands(parts, coursePages),
  };
  context.subscriptions.push(
    coursePages,
    panel,
    reader,
    statusBar,
    ...Object.entries(handlers).map(([name, handle]) =>
      commands.registerCommand(`etude.${name}`, async (given?: Arguments) => {
        try {
          await server.start();
          await handle({ ...drills.target(), ...given });
        } catch (error) {
          void showError(error, panel);
        }
      }),
    ),
    commands.registerCommand("etude.showOutput", () => {
      panel.show();
    }),
    // A command's result is shown by the command, which knows what was asked.
    server.onResult((notification) => {
      const { uri, trigger, result } = notification;
      const before = drills.at(uri);
      drills.remember(notification);
      if (trigger === "open" && !before) {
        briefing.owe(result);
        briefIfOwed();
      }
      if (trigger === "save") {
        panel.afterSave(result, { manual: saves.lastWasManual });
      }
      if (trigger === "save" && result.rubric && !before?.rubric) {
        layout
          .showFeedback(result, result.rubric.file)
          .then(() => server.refreshLenses(drills.documentsOf(result)))
          .catch((error: unknown) => showError(error, panel));
      }
    }),
    server.onStatus(async (status) => {
      if (practiceRoot() === status.workspace) {
        panel.welcomeIfNew(status);
      }
      await statusBar.update(status);
    }),
    window.onDidChangeActiveTextEditor(() => statusBar.update()),
    window.onDidChangeActiveTextEditor(briefIfOwed),
    window.tabGroups.onDidChangeTabGroups(() => statusBar.update()),
    workspace.onDidChangeWorkspaceFolders(() => statusBar.update()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(serverPathSetting)) {
        await server.stop();
        await start();
      }
    }),
  );
  void statusBar.update();
  void start();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
