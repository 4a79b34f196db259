// The course walkthrough, as steps for a story that has the folder "practice" open.
import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import type { Story } from "./play";
import { onPath, type Sandbox } from "./sandbox";
import { until } from "./until";
import { parts } from "./workbench";

function furnishCourse(sandbox: Sandbox): void {
  for (const name of ["tally_instructions.md", "tally_test.py"]) {
    cpSync(path.resolve("../../coach/testdata/course", name), sandbox.path("practice", "day1", name));
  }
  symlinkSync(path.dirname(path.dirname(onPath("jupyter-kernel"))), sandbox.path("practice", "day1", ".venv"));
}

export const courseSteps: Story = {
  async "a course shows a section beside its cells, and a cell's error at the cell"(vs, sandbox) {
    furnishCourse(sandbox);
    await vs.command("Etude Course: Start or Resume");
    await vs.sees(parts.sideEditor, "Fold 1: Vocabulary: tally");
    await vs.command("Etude Course: Go to a Section");
    await vs.sees(parts.picker, "Skipping ahead");
    await vs.pick("4. Ex", "4. Exercise 1");
    await vs.sees(parts.sideEditor, "Fold 2: Solution (opens after an attempt)");
    await vs.sees(parts.lenses, "Open fold 1: Hint 1");
    await vs.screenshot("course-section");
    await vs.focusIsInEditor();
    await vs.press("Alt+j", "r");
    await vs.page.locator(parts.dialog).getByRole("button", { name: "Trust This Folder" }).click();
    await vs.sees(parts.mainEditor, /test_tally\(tally\) ?✗ AssertionError/);
    await vs.sees(parts.output, "in test_tally, whose code is not shown");
    await vs.screenshot("course-error");
  },

  async "a fold asks for an answer first, and a note is filed at once"(vs, sandbox) {
    await vs.command("Etude Course: Open a Fold");
    await vs.sees(parts.picker, "five words");
    await vs.type("I would count in a dict");
    await vs.screenshot("course-fold");
    await vs.press("Enter");
    await vs.sees(parts.sideEditor, "canary-hint");
    await vs.screenshot("course-opened");
    await vs.command("Etude Course: File a Note");
    await vs.sees(parts.picker, "What kind");
    await vs.pick("ambig", "ambiguous");
    await vs.sees(parts.editor, "What happened: ?");
    await vs.type("Which order?");
    await vs.command("Etude Course: Finish");
    await vs.sees(parts.picker, "overall");
    await vs.press("Enter");
    await vs.sees(parts.editor, "Overall experience: ?");
    await until(() => {
      assert.match(readFileSync(sandbox.path("practice", "day1", "WALKTHROUGH_REVIEW.md"), "utf8"), /1\. Ambiguous, in Exercise 1: Count: Which order\?/);
    });
    await vs.screenshot("course-review");
  },
};
