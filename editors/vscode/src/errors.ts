import { CancellationError, commands, window } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { serverPathSetting, StartError } from "./executable";
import { literal } from "./literal";
import type { Panel } from "./panel";

const noWorkspace = "no practice workspace";

/** The toast always has a button, since VS Code shows only the first line of one that has none. */
export async function showError(error: unknown, panel: Panel): Promise<void> {
  if (error instanceof CancellationError || (error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled)) {
    return;
  }
  const message = error instanceof Error ? error.message : String(error);
  const offer = async (button: string) => (await window.showWarningMessage(literal(message), button)) !== undefined;
  if (error instanceof StartError) {
    if (await offer("Open the Setting")) {
      await commands.executeCommand("workbench.action.openSettings", serverPathSetting);
    }
  } else if (message.includes(noWorkspace)) {
    if (await offer("Make a Practice Workspace")) {
      await commands.executeCommand("etude.init");
    }
  } else if (await offer("Show in Output")) {
    panel.show(message + "\n");
  }
}
