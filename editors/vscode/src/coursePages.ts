import { readFile } from "node:fs/promises";
import { EventEmitter, Range, TextEditorRevealType, Uri, ViewColumn, window, workspace } from "vscode";
import type { CourseNews, CoursePlace } from "./courseProtocol";

const pageUri = Uri.from({ scheme: "etude-course", path: "/Section.md" });

/** The answers on the left; the section, or the review, on the right. */
export class CoursePages {
  private text = "";
  private readonly changes = new EventEmitter<Uri>();
  private readonly registration = workspace.registerTextDocumentContentProvider(pageUri.scheme, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: () => this.text,
  });

  async show({ course, cursor, edited = [], show_page, page_line = 1 }: CourseNews): Promise<void> {
    for (const document of workspace.textDocuments.filter(({ uri }) => uri.scheme === "file" && edited.includes(uri.fsPath))) {
      await document.save();
    }
    if (cursor) {
      await goTo(cursor, cursor.file === course?.review ? ViewColumn.Two : ViewColumn.One);
    }
    if (course && show_page) {
      await this.showSection(await readFile(course.page, "utf8"), page_line - 1);
    }
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }

  /** As source, not as a preview, which would fetch the course's images. */
  private async showSection(text: string, line: number): Promise<void> {
    this.text = text;
    const document = await workspace.openTextDocument(pageUri);
    if (document.getText() !== text) {
      await new Promise<void>((done) => {
        const watching = workspace.onDidChangeTextDocument((change) => {
          if (change.document === document) {
            watching.dispose();
            done();
          }
        });
        this.changes.fire(pageUri);
      });
    }
    const top = new Range(line, 0, line, 0);
    const editor = await window.showTextDocument(document, { viewColumn: ViewColumn.Two, preserveFocus: true, preview: false, selection: top });
    editor.revealRange(top, TextEditorRevealType.AtTop);
  }
}

async function goTo({ file, line, column, end_column }: CoursePlace, viewColumn: ViewColumn): Promise<void> {
  const selection = new Range(line - 1, column - 1, line - 1, end_column - 1);
  const editor = await window.showTextDocument(Uri.file(file), { viewColumn, selection, preview: false });
  editor.revealRange(selection, TextEditorRevealType.InCenter);
}
