import { commands, type Disposable, type TextEditor, TextEditorRevealType, ThemeColor, Uri, ViewColumn, window, workspace } from "vscode";
import { editorShowing } from "./editors";
import type { Panel } from "./panel";
import type { Recording } from "./protocol";
import { paragraphs } from "./reports";

/** Steps through a recorded run: the line is lit, with what it changed at its end, and the panel has every variable. */
export class Stepper implements Disposable {
  private recording: Recording | undefined;
  private lit: TextEditor | undefined;
  private readonly light = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor("editor.stackFrameHighlightBackground"),
    after: { color: new ThemeColor("editorInfo.foreground"), margin: "0 0 0 2em" },
  });
  // The recording is of the text as it was.
  private readonly edits = workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0 && document === this.lit?.document) {
      this.stop();
    }
  });

  constructor(private readonly panel: Panel) {}

  async start(recording: Recording): Promise<void> {
    this.recording = recording;
    await commands.executeCommand("setContext", "etude.stepping", true);
    await this.move(0);
  }

  async move(by: number): Promise<void> {
    if (!this.recording) {
      return;
    }
    const { call, steps } = this.recording;
    const at = (this.recording.at = Math.max(1, Math.min(steps.length, this.recording.at + by)));
    const { file, line, note, variables } = steps[at - 1] ?? { file: "", line: 1, note: "", variables: [] };
    const news = [note, ...variables].filter(Boolean);
    const visible = editorShowing(file);
    const editor = await window.showTextDocument(Uri.file(file), { viewColumn: visible?.viewColumn ?? ViewColumn.One });
    const { range } = editor.document.lineAt(Math.min(line, editor.document.lineCount) - 1);
    this.lit?.setDecorations(this.light, []);
    this.lit = editor;
    editor.setDecorations(this.light, [{ range, renderOptions: { after: { contentText: news.join("  ·  ") } } }]);
    editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
    const legend = /[①-⑳◎]/.test(variables.join()) ? "\nA circled number marks one object that can be reached in several ways." : "";
    const heading = `Step ${at} of ${steps.length}, after line ${line}. → goes on, ← goes back, and Escape stops.`;
    this.panel.show(paragraphs(call, heading + legend, news.join("\n")));
  }

  stop(): void {
    this.lit?.setDecorations(this.light, []);
    this.recording = this.lit = undefined;
    void commands.executeCommand("setContext", "etude.stepping", false);
  }

  /** The arrow keys are the learner's again in any other file. */
  stopUnlessIn(editor: TextEditor | undefined): void {
    const { uri } = editor?.document ?? {};
    if (uri?.scheme === "file" && this.recording && !this.recording.steps.some(({ file }) => file === uri.fsPath)) {
      this.stop();
    }
  }

  dispose(): void {
    this.light.dispose();
    this.edits.dispose();
  }
}
