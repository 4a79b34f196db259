import assert from "node:assert/strict";
import path from "node:path";
import { type Browser, chromium, type Frame, type Page } from "playwright-core";
import { onPath } from "./sandbox";
import { patienceMs, until } from "./until";

const activeGroup = ".editor-group-container.active";

/** The parts of the screen that the story reads. */
export const parts = {
  activeGroup,
  editor: `${activeGroup} .editor-instance .view-lines`,
  activeTab: `${activeGroup} .tab.active`,
  tabs: ".tabs-container .tab",
  groups: ".editor-group-container",
  mainEditor: ".editor-group-container >> nth=0 >> .editor-instance .view-lines",
  sideEditor: ".editor-group-container >> nth=1 >> .editor-instance .view-lines",
  breadcrumbs: ".breadcrumbs-control",
  lenses: ".codelens-decoration a",
  errorSquiggles: ".editor-instance .squiggly-error",
  squiggles: ".editor-instance [class*=squiggly-]",
  problem: ".marker-widget .message",
  output: ".part.panel .output-view .view-lines",
  picker: ".quick-input-widget",
  pickerRows: ".quick-input-list .monaco-list-row",
  focusedRow: ".quick-input-list .monaco-list-row.focused",
  dialog: ".monaco-dialog-box",
  toasts: ".notification-toast",
  overview: ".part.sidebar .monaco-list",
  statusBar: ".part.statusbar",
  status: '[id="etude.etude.status"]',
};

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: onPath("chromium"),
    args: [
      ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** VS Code as a learner has it: a keyboard and a screen. */
export class Workbench {
  private shots = 0;

  constructor(readonly page: Page) {
    page.setDefaultTimeout(patienceMs);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** All at once, so that no bracket is closed and no word completed. */
  async type(text: string): Promise<void> {
    await this.page.keyboard.insertText(text);
  }

  /** What is visible of a part, with each run of white space as one space. */
  async read(part: string): Promise<string> {
    const texts = await this.page.locator(part).filter({ visible: true }).evaluateAll((elements) =>
      elements.map((element) => {
        // The editor keeps its lines in no order, and wraps them anywhere.
        const lines = Array.from(element.querySelectorAll<HTMLElement>(".view-line")).sort((a, b) => a.offsetTop - b.offsetTop);
        return lines.length > 0 ? lines.map((line) => line.textContent).join(" ") : (element as HTMLElement).innerText;
      }),
    );
    return texts.join(" ").replaceAll("\u2060", "").replace(/\s+/g, " ");
  }

  async sees(part: string, expected: string | RegExp): Promise<void> {
    await until(async () => {
      const text = await this.read(part);
      assert.ok(typeof expected === "string" ? text.includes(expected) : expected.test(text), `${part} shows "${text}", not ${String(expected)}`);
    });
  }

  /** Returns the webview that shows a text. */
  async seesInWebview(expected: string): Promise<Frame> {
    let found: Frame | undefined;
    await until(async () => {
      for (const frame of this.page.frames().slice(1)) {
        const text = await frame.locator("body").innerText({ timeout: 1000 }).catch(() => "");
        found = text.replace(/\s+/g, " ").includes(expected) ? frame : found;
      }
      assert.ok(found, `no webview shows ${expected}`);
    });
    assert.ok(found);
    return found;
  }

  async counts(part: string, expected: number): Promise<void> {
    await until(async () => {
      assert.equal(await this.page.locator(part).filter({ visible: true }).count(), expected, `the number of ${part}`);
    });
  }

  async focusIsIn(part: string): Promise<void> {
    await this.page.locator(`${part}:focus-within`).waitFor();
  }

  async focusIsInEditor(): Promise<void> {
    await this.focusIsIn(`${activeGroup} .editor-instance`);
  }

  /** Types into the open picker, and takes the row that shows `row`. */
  async pick(text: string, row: string): Promise<void> {
    await this.focusIsIn(parts.picker);
    await this.type(text);
    await this.sees(parts.focusedRow, row);
    await this.press("Enter");
  }

  async command(title: string): Promise<void> {
    await this.press("F1");
    await this.pick(title, title);
  }

  async openFile(name: string): Promise<void> {
    // The picker answers from its last listing of the folder, which may be older than the file.
    await until(async () => {
      await this.press("Escape", "Control+p");
      await this.focusIsIn(parts.picker);
      await this.type(name);
      await this.page.locator(parts.focusedRow, { hasText: name }).waitFor({ timeout: 3000 });
    });
    await this.press("Enter");
    await this.sees(parts.activeTab, name);
    await this.focusIsInEditor();
  }

  async goTo(line: number, column = 1): Promise<void> {
    await this.press("Control+g");
    await this.pick(`${line}:${column}`, `line ${line}`);
    await this.focusIsInEditor();
  }

  /** Replaces a line's text from a column to its end. */
  async retype(line: number, column: number, text: string): Promise<void> {
    await this.goTo(line, column);
    // In a wrapped line, the first press stops at the end of the row.
    await this.press("Shift+End", "Shift+End");
    await this.type(text);
  }

  /** Reads the first diagnostic after a line's start, as F8 shows it. */
  async seesProblem(line: number, expected: string): Promise<void> {
    await until(async () => {
      await this.goTo(line);
      await this.press("F8");
      try {
        await this.page.locator(parts.problem).waitFor({ timeout: 2000 });
        const text = await this.read(parts.problem);
        assert.ok(text.includes(expected), `the problem is "${text}", not ${expected}`);
      } catch (error) {
        await this.press("Escape");
        throw error;
      }
    });
  }

  async screenshot(name: string): Promise<void> {
    const folder = process.env.ETUDE_SCREENSHOTS;
    if (folder) {
      await this.page.screenshot({ path: path.join(folder, `${String(++this.shots).padStart(2, "0")}-${name}.png`), animations: "disabled" });
    }
  }
}
