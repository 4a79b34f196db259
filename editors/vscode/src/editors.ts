import { type TextEditor, window } from "vscode";

/** The active one comes first. That is the output panel while it has the focus. */
export function editorsInView(): readonly TextEditor[] {
  const { activeTextEditor, visibleTextEditors } = window;
  return activeTextEditor ? [activeTextEditor, ...visibleTextEditors] : visibleTextEditors;
}

export function editorShowing(file: string): TextEditor | undefined {
  return window.visibleTextEditors.find(({ document }) => document.uri.fsPath === file);
}
