import { setTimeout } from "node:timers/promises";
import type { Range, TextDocument, TextDocumentShowOptions } from "vscode";
import { commands, TabInputText, Uri, ViewColumn, window, workspace } from "vscode";
import type { Drills } from "./drills";
import { editorShowing } from "./editors";
import type { DrillResult } from "./protocol";
import { readerScheme } from "./reader";

const settlingMs = 1000;

/** Where drills, their lessons and their feedback go on screen. */
export class Layout {
  private readonly wrapped = new WeakSet<TextDocument>();
  /** The drill that each lesson was opened beside, by their files. */
  private readonly lessons = new Map<string, string | undefined>();

  constructor(private readonly drills: Drills) {}

  async showDrill(uri: Uri, selection: Range | undefined): Promise<void> {
    await this.closePages(this.drills.at(uri.toString())?.drill.file);
    const active = window.activeTextEditor;
    await open(uri, { viewColumn: active?.document.uri.fsPath === uri.fsPath ? active.viewColumn : ViewColumn.One, selection });
  }

  /** As source, not as a preview, which would obey a pack's Markdown and fetch its images. */
  async showFeedback({ drill }: DrillResult, file: string): Promise<void> {
    await this.makeRoomBeside(drill.file);
    await window.showTextDocument(Uri.file(file), { viewColumn: ViewColumn.Beside, preview: true });
  }

  async showLesson(file: string, drill: string | undefined, { focus }: { focus: boolean }): Promise<void> {
    this.lessons.set(file, drill);
    if (drill !== undefined) {
      await this.makeRoomBeside(drill);
    }
    const viewColumn = drill === undefined ? ViewColumn.Active : ViewColumn.Beside;
    await window.showTextDocument(Uri.file(file), { viewColumn, preview: true, preserveFocus: !focus });
  }

  /** The panel and wrapped lines may push the first blank out of view, and VS Code does not say when they are done. */
  keepCursorInView(drill: string): void {
    const reveal = () => {
      const editor = editorShowing(drill);
      editor?.revealRange(editor.selection);
    };
    const watching = window.onDidChangeTextEditorVisibleRanges(reveal);
    reveal();
    void setTimeout(settlingMs).then(() => void watching.dispose());
  }

  private async makeRoomBeside(drill: string): Promise<void> {
    const visible = editorShowing(drill);
    await open(Uri.file(drill), { viewColumn: visible?.viewColumn ?? ViewColumn.One });
    await this.wrapLines(await documentOf(drill));
  }

  // The blanks and the real values stand at the ends of lines, which half a window would cut off.
  private async wrapLines(active: TextDocument | undefined): Promise<void> {
    if (active && !this.wrapped.has(active) && workspace.getConfiguration("editor", active).get("wordWrap") === "off") {
      this.wrapped.add(active);
      await commands.executeCommand("editor.action.toggleWordWrap");
    }
  }

  private async closePages(drill: string | undefined): Promise<void> {
    const isOthersLesson = ({ fsPath }: Uri) => this.lessons.has(fsPath) && this.lessons.get(fsPath) !== drill;
    const isStale = (uri: Uri) => uri.scheme === readerScheme || this.drills.isFeedback(uri) || isOthersLesson(uri);
    const stale = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter((tab) => tab.input instanceof TabInputText && isStale(tab.input.uri))
      .filter((tab) => !tab.isDirty && !tab.isPinned);
    await window.tabGroups.close(stale);
  }
}

/** The extension may hear of a document a moment after `vscode.open` returns. */
async function documentOf(file: string): Promise<TextDocument | undefined> {
  const find = () => workspace.textDocuments.find(({ uri }) => uri.fsPath === file);
  for (let tries = 0; tries < 20 && !find(); tries++) {
    await setTimeout(25);
  }
  return find();
}

// Not showTextDocument, which keeps a closed drill and its diagnostics alive for minutes.
async function open(uri: Uri, options: TextDocumentShowOptions): Promise<void> {
  await commands.executeCommand("vscode.open", uri, { ...options, preview: false });
}
