import { createHash } from "node:crypto";
import { type Disposable, type WebviewView, window } from "vscode";
import type { Drills } from "./drills";
import type { DrillResult } from "./protocol";

const style = `
body { color: var(--vscode-foreground); font: var(--vscode-font-size)/1.45 var(--vscode-font-family); margin: 0; padding: 0 1rem 1rem; }
h1 { font-size: 1.15em; margin: 0.75em 0 0.4em; }
h2 { font-size: 1em; margin: 1.1em 0 0.2em; }
p, pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0.4em 0; }
pre, code { font-family: var(--vscode-editor-font-family); font-size: 0.95em; background: var(--vscode-textCodeBlock-background); }
pre { padding: 0.4em 0.6em; border: 1px solid var(--vscode-contrastBorder, transparent); }
.soft { color: var(--vscode-descriptionForeground); }
section:focus-visible { outline: 1px solid var(--vscode-focusBorder); outline-offset: 2px; }
`;
const policy = `default-src 'none'; style-src 'sha256-${createHash("sha256").update(style).digest("base64")}'`;

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** Of Markdown it lays out only headings, code blocks and code spans. A link or a tag stays text. */
function laidOut(text: string): string {
  const blocks = text.trim().match(/^(`{3,})[^]*?^\1$|\S[^]*?(?=\n\n|(?![^]))|^ {4}[^]*?(?=\n\n|(?![^]))/gm) ?? [];
  return blocks
    .map((block) => {
      if (block.startsWith("```") || block.startsWith("    ")) {
        return `<pre>${escaped(block.replace(/^`{3,}.*\n|\n`{3,}$|^ {4}/gm, ""))}</pre>`;
      }
      const heading = /^#+ (.*)$/.exec(block)?.[1];
      const inline = escaped(heading ?? block.replace(/\n(?![-*\d ])/g, " ")).replace(/`([^`\n]+)`/g, "<code>$1</code>");
      return heading === undefined ? `<p>${inline}</p>` : `<h2>${inline}</h2>`;
    })
    .join("");
}

function bodyOf(result: DrillResult | undefined): string {
  if (!result) {
    return `<p class="soft">The task, the hints that you open and the feedback show here, once a drill is on screen.</p>`;
  }
  const { drill, task, contract, hints, rungs, feedback, message } = result;
  const title = `<h1>${escaped(drill.title)}</h1>`;
  const brief = `${laidOut(task)}<p class="soft">${escaped(contract.text)}</p>`;
  const sections = feedback
    ? [`${title}<h2>Feedback</h2>${laidOut(feedback.text.replace(/^# .*/, ""))}`, `<h2>The task</h2>${brief}`]
    : [
        title + brief,
        ...hints.map((hint, index) => `<h2>Hint ${index + 1} of ${rungs}</h2>${laidOut(hint)}`),
        message.startsWith("Hint ") ? "" : `<h2>Now</h2><p>${escaped(message)}</p>`,
      ];
  return sections.map((section) => section && `<section tabindex="0">${section}</section>`).join("");
}

/** The view that keeps the task, the opened rungs and the feedback beside the drill. It runs no script. */
export class TaskView implements Disposable {
  private view: WebviewView | undefined;
  private readonly registration = window.registerWebviewViewProvider("etude.task", {
    resolveWebviewView: (view) => {
      view.webview.options = { enableScripts: false, enableCommandUris: false, localResourceRoots: [] };
      view.onDidDispose(() => (this.view = undefined));
      this.view = view;
      this.refresh();
    },
  });

  constructor(private readonly drills: Drills) {}

  refresh(): void {
    const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`;
    const page = `<!DOCTYPE html><html lang="en"><head>${head}</head><body>${bodyOf(this.drills.at(this.drills.target().uri))}</body></html>`;
    // Setting the same page again would scroll it to the top.
    if (this.view && this.view.webview.html !== page) {
      this.view.webview.html = page;
    }
  }

  dispose(): void {
    this.registration.dispose();
  }
}
