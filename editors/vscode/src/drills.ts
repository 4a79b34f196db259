import path from "node:path";
import { TabInputText, type TextDocument, Uri, window, workspace } from "vscode";
import { practiceRoot } from "./practice";
import type { Arguments, DrillResult, ResultNotification } from "./protocol";

/** What the server last said about each drill. */
export class Drills {
  private readonly byFolder = new Map<string, DrillResult>();

  remember({ uri, result }: ResultNotification): void {
    this.byFolder.set(result.drill.folder ?? path.dirname(Uri.parse(uri).fsPath), result);
  }

  /** The drill that a file belongs to. The feedback is no part of it. */
  at(uri: string | undefined): DrillResult | undefined {
    if (uri === undefined) {
      return undefined;
    }
    const file = Uri.parse(uri).fsPath;
    const result = [...this.byFolder].find(([folder]) => file.startsWith(folder + path.sep))?.[1];
    return result?.feedback?.file === file ? undefined : result;
  }

  isFeedback(uri: Uri): boolean {
    return [...this.byFolder.values()].some(({ feedback, rubric }) => [feedback?.file, rubric?.file].includes(uri.fsPath));
  }

  /** The open documents of a result's drill. */
  documentsOf({ drill }: DrillResult): TextDocument[] {
    return workspace.textDocuments.filter(
      ({ uri }) => uri.scheme === "file" && this.at(uri.toString())?.drill.file === drill.file,
    );
  }

  /** Names the active drill's file, or one in view beside it, or else only the workspace, whose current drill the server then takes. */
  target(): Arguments {
    // The tab, not the active editor, which is the output panel while that has the focus.
    const { activeTabGroup, all } = window.tabGroups;
    const uri = [activeTabGroup, ...all]
      .map(({ activeTab }) => (activeTab?.input instanceof TabInputText ? activeTab.input.uri : undefined))
      .find((each) => each?.scheme === "file" && this.at(each.toString()));
    return uri ? { uri: uri.toString() } : workspaceTarget();
  }
}

export function workspaceTarget(): Arguments {
  const root = practiceRoot();
  return root === undefined ? {} : { uri: Uri.file(root).toString() };
}
