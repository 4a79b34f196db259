// One learner's sitting, played by keyboard in a real VS Code. Each step builds on the last.
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { play, quietSettings, type Story } from "./play";
import type { Sandbox } from "./sandbox";
import { until } from "./until";
import { parts } from "./workbench";

const issueSeatingChart = "Alt+F6";
const oddFolder = "[x](command:etude.skip) $(zap)";

const story: Story = {
  async "an ordinary Python file gets nothing"(vs) {
    await vs.sees(parts.statusBar, "Restricted Mode");
    await vs.openFile("chores.py");
    // The invitation comes only when asked for, and proves that the server has seen the file.
    await until(async () => {
      await vs.press("Escape", "Control+.");
      await vs.page.locator(".action-widget").getByText("Etude: Make a practice workspace").waitFor({ timeout: 2000 });
    });
    await vs.press("Escape");
    await vs.focusIsInEditor();
    await vs.press("Control+s", "Control+End", "Alt+j", "n");
    await vs.sees(parts.editor, /pass n$/);
    await vs.press("Backspace", "Control+s");
    for (const part of [parts.status, parts.toasts, parts.squiggles, parts.lenses, parts.output]) {
      await vs.counts(part, 0);
    }
    await vs.screenshot("ordinary-file");
  },

  async "init makes a workspace and opens it"(vs, sandbox) {
    await vs.command("Etude: Make a Practice Workspace");
    await vs.sees(parts.picker, "The folder for your drills");
    await vs.type(sandbox.practice);
    await vs.press("Enter");
    await vs.sees(parts.focusedRow, "Open it in this window");
    await vs.screenshot("init");
    await vs.press("Enter");
    await vs.page.waitForURL(/practice/);
    await vs.sees(parts.status, "no drill yet");
    await vs.sees(parts.output, "for your first drill");
    await vs.screenshot("empty-workspace");
    await vs.press("Control+j");
    await vs.counts(parts.output, 0);
  },

  async "next lands on the first blank, beside its contract and lesson, and a hint needs an attempt"(vs) {
    await vs.press(issueSeatingChart);
    await vs.sees(parts.activeTab, "seating.py");
    await vs.sees(parts.lenses, "Submit");
    await vs.sees(parts.status, "working");
    await vs.sees(parts.statusBar, "Ln 6, Col 44 (1 selected)");
    await vs.sees(parts.output, /Timebox: 3 min.*Policy: coached/);
    await vs.sees(parts.sideEditor, "# A1: Notional machine");
    await vs.focusIsInEditor();
    await vs.sees(parts.activeTab, "seating.py");
    await vs.screenshot("new-drill");
    await vs.press("Alt+j", "h");
    await vs.sees(parts.output, /A hint needs a new attempt.*how many list objects exist after them\./);
    await vs.focusIsInEditor();
    await vs.screenshot("refusal");
  },

  async "auto-save commits nothing, and a diagnostic says why"(vs, sandbox) {
    await vs.type("['-', '-']");
    await vs.retype(8, 39, "[['-', '-', 'aisle'], ['Omar', '-']]");
    await vs.retype(10, 15, "4");
    await until(() => {
      assert.match(sandbox.drillText("seating-chart", "seating.py"), /confidence: 4/);
    });
    await vs.seesProblem(9, "That save was automatic");
    await vs.sees(parts.output, /^(?!.*A hint needs)The Seating Chart/);
    await vs.screenshot("auto-save");
    await vs.press("Escape");
    assert.deepEqual(sandbox.confidences(), []);
  },

  async "Ctrl+S commits the file that auto-save has written"(vs, sandbox) {
    await vs.press("Control+s");
    await vs.sees(parts.status, "revising · 1 commit");
    await vs.counts(parts.errorSquiggles, 1);
    await vs.sees(parts.output, "Line 6:");
    await vs.counts(parts.toasts, 0);
    assert.deepEqual(sandbox.confidences(), [4]);
    await vs.screenshot("first-gap");
  },

  async "a hint opens in full"(vs) {
    await vs.press("Alt+j", "h");
    await vs.sees(parts.output, "Hint 1 of 5: Which statements here create a list, and which only point at one?");
    await vs.sees(parts.status, "1 hint");
    await vs.sees(parts.lenses, "Hint 2 of 5");
    await vs.focusIsInEditor();
    await vs.screenshot("hint");
  },

  async "one key submits once, with its own confidence, and saves"(vs, sandbox) {
    // The breadcrumbs go at the moment that auto-save does, and unlike it they can be seen.
    await vs.counts(parts.breadcrumbs, 2);
    sandbox.write("user/Machine/settings.json", { "files.autoSave": "off", "breadcrumbs.enabled": false });
    await vs.counts(parts.breadcrumbs, 0);
    await vs.retype(6, 43, "['Omar', '-']");
    await vs.retype(8, 39, "[['Omar', '-', 'aisle'], ['Omar', 'Bea']]");
    await vs.press("Alt+j", "s");
    await vs.sees(parts.picker, "fairly sure");
    assert.doesNotMatch(sandbox.drillText("seating-chart", "seating.py"), /'Bea'/);
    await vs.screenshot("confidence");
    await vs.press("2");
    await vs.sees(parts.status, "explaining · 2 commits");
    await until(() => {
      assert.match(sandbox.drillText("seating-chart", "seating.py"), /'Bea'/);
    });
    await vs.sees(parts.output, "Passed.");
    await vs.sees(parts.lenses, "Skip the explanation");
    assert.deepEqual(sandbox.confidences(), [4, 2]);
    await vs.screenshot("passed");
  },

  async "Escape at the prediction goes on to the words"(vs) {
    await vs.press("Alt+j", "e");
    await vs.sees(parts.picker, /In a copy of seating\.py.*to be wrong then\?/);
    await vs.sees(parts.output, /In a copy of seating\.py.*3\. none of them/);
    await vs.screenshot("prediction");
    await vs.press("Escape");
    await vs.sees(parts.picker, "Why does it come out this way");
    await vs.press("Escape");
    await vs.counts(parts.picker, 0);
  },

  async "explain gives the verdict and asks why, and the feedback opens beside the real values"(vs) {
    await vs.press("Alt+j", "e");
    await vs.sees(parts.picker, "none of them");
    await vs.press("3");
    await vs.sees(parts.picker, /The run says: .*Why does it come out this way/);
    await vs.screenshot("explain");
    await vs.type("Every slot");
    await vs.press("Enter");
    await vs.sees(parts.picker, "words or more");
    await vs.type(" of the chart is the same list.");
    await vs.press("Enter");
    await vs.sees(parts.activeTab, "etude-feedback.md");
    await vs.sees(parts.editor, "You answered as if `[row] * n` copied the row.");
    await vs.counts(parts.groups, 2);
    await vs.sees(parts.mainEditor, /→ \['Omar', '-'\].*→ \[\['Omar', '-', 'aisle'\], \['Omar', 'Bea'\]\]/);
    await vs.sees(parts.status, "done, lightly assisted");
    await vs.sees(parts.lenses, "Read the feedback");
    await vs.sees(parts.output, "Take or decline the offer");
    await vs.counts(parts.picker, 0);
    await vs.screenshot("feedback");
  },

  async "explain again takes the score, and the offer can be declined"(vs) {
    await vs.press("Alt+j", "e");
    await vs.sees(parts.picker, "I could not say why");
    await vs.screenshot("levels");
    await vs.press("0");
    await vs.sees(parts.output, "on record as 0 of 4");
    await vs.command("Etude: Decline the Offer");
    await vs.sees(parts.output, "No more offers");
  },

  async "the run is stepped through by arrow keys, from the first wrong prediction"(vs) {
    await vs.command("Etude: Step Through the Run");
    await vs.sees(parts.output, /Step 3 of 5, after line 6.*row = ①\['Omar', '-'\]/);
    await vs.focusIsInEditor();
    await vs.screenshot("stepping");
    await vs.press("ArrowLeft");
    await vs.sees(parts.output, "Step 2 of 5");
    await vs.press("Escape");
    await vs.command("Etude: Read the Feedback");
    await vs.sees(parts.activeTab, "etude-feedback.md");
  },

  async "the status has the whole width, and closing it brings the feedback back"(vs) {
    await vs.command("Etude: Status");
    await vs.sees(parts.editor, /Explain-back, 0 to 4 1/);
    await vs.counts(parts.groups, 1);
    await vs.screenshot("status");
    await vs.press("Control+w");
    await vs.counts(parts.groups, 2);
    await vs.sees(parts.activeTab, "etude-feedback.md");
  },

  async "next, from the feedback, lands in the main group"(vs) {
    await vs.press("Alt+j", "n");
    await vs.sees(parts.status, "working");
    await vs.sees(parts.output, "Policy:");
    await vs.counts(`${parts.tabs}:has-text("etude-feedback.md")`, 0);
    await vs.counts(`${parts.groups} >> nth=0 >> ${parts.tabs}`, 2);
    await vs.focusIsInEditor();
    await vs.sees(parts.statusBar, /Ln (?!1,)\d+,/);
    await vs.screenshot("next-drill");
  },

  async "the status follows the active drill"(vs) {
    await vs.press("Control+PageUp");
    await vs.sees(parts.status, "done");
    await vs.press("Control+PageDown");
    await vs.sees(parts.status, "working");
    await vs.command("Etude: Skip This Drill");
    await vs.sees(parts.status, "done, skipped");
    await vs.sees(parts.output, "stays sealed");
  },

  async "a Go drill runs on save"(vs) {
    await vs.command("Etude: Pick a Drill from the List");
    await vs.sees(parts.picker, "Pick a drill");
    await vs.pick("errors-lost-in-transit", "errors-lost-in-transit");
    await vs.sees(parts.activeTab, ".go");
    await vs.focusIsInEditor();
    await vs.sees(parts.lenses, "Submit");
    await vs.press("Control+s");
    await vs.sees(parts.output, /✗ .* expected .* actual /);
    await vs.screenshot("go-drill");
    await vs.command("Etude: Skip This Drill");
    await vs.sees(parts.status, "done, skipped");
  },

  async "a code drill shows prints and failing examples"(vs) {
    await vs.command("View: Close All Editors");
    await vs.counts(parts.tabs, 0);
    await vs.press("Control+j");
    await vs.counts(parts.output, 0);
    await vs.command("Etude: Pick a Drill from the List");
    await vs.sees(parts.picker, "Pick a drill");
    await vs.screenshot("list");
    await vs.pick("redelivery", "redelivery");
    await vs.sees(parts.activeTab, "billing.py");
    await vs.focusIsInEditor();
    await vs.retype(10, 5, 'totals = {}; print("events:", len(events))');
    await vs.press("Control+s");
    await vs.sees(parts.output, /✗ settle.* expected .* actual .*events: 2 events: 3/);
    await vs.focusIsInEditor();
    await vs.counts(parts.errorSquiggles, 1);
    await vs.seesProblem(7, "expected");
    await vs.screenshot("code-drill");
    await vs.press("Escape");
  },

  async "a closed panel stays closed on a save, and opens on check"(vs) {
    await vs.press("Control+j");
    await vs.counts(parts.output, 0);
    await vs.retype(13, 9, "if event_id in totals.setdefault(0, []):");
    await vs.press("Control+s");
    await vs.seesProblem(7, "got {0: []");
    await vs.press("Escape");
    await vs.counts(parts.output, 0);
    await vs.press("Alt+j", "c");
    await vs.sees(parts.output, "actual {0: []");
  },

  async "reset restores the text"(vs) {
    await vs.command("Etude: Reset to the Starter");
    await vs.sees(parts.output, "The starter is back.");
    await vs.sees(parts.editor, /totals = \{\} previous = None .* if event_id == previous:/);
    await vs.screenshot("reset");
  },

  async "the Submit lens opens the picker"(vs, sandbox) {
    // The command finds nothing while VS Code is still fetching the lenses.
    await until(async () => {
      await vs.press("Escape");
      await vs.goTo(1);
      await vs.command("Show CodeLens Commands for Current Line");
      await vs.page.locator(parts.pickerRows).getByText("Hint 1 of 5").waitFor({ timeout: 2000 });
    });
    await vs.pick("Submit", "Submit");
    await vs.sees(parts.picker, "fairly sure");
    await vs.press("5");
    await vs.sees(parts.output, "Not committed");
    assert.deepEqual(sandbox.confidences(), [4, 2]);
  },

  async "reveal asks first"(vs, sandbox) {
    await vs.command("Etude: Reveal the Answer");
    await vs.sees(parts.dialog, "The Double Charge");
    await vs.screenshot("reveal");
    await vs.press("Escape");
    await vs.counts(parts.dialog, 0);
    await vs.command("Etude: Status");
    await vs.sees(parts.editor, "The Double Charge (working)");
    await vs.press("Control+w");
    await vs.sees(parts.activeTab, "billing.py");
    await vs.command("Etude: Reveal the Answer");
    await vs.focusIsIn(parts.dialog);
    await vs.press("Enter");
    await vs.sees(parts.editor, "Outcome: walked through");
    await vs.sees(parts.lenses, "Read the feedback");
    await vs.screenshot("revealed");
    assert.deepEqual(sandbox.confidences(), [4, 2]);
  },

  async "due and doctor report in the panel"(vs) {
    await vs.command("Etude: Due Reviews");
    await vs.sees(parts.output, "aliasing (A1)");
    await vs.command("Etude: Doctor");
    await vs.sees(parts.output, "✓ python");
  },

  async "a pack's links and icons stay text"(vs, sandbox) {
    sandbox.cli("pack", "add", path.resolve("e2e/markup.txtar"), "--yes");
    await vs.command("Etude: Pick a Drill from the List");
    await vs.sees(parts.picker, "Pick a drill");
    await vs.pick("markup", "markup");
    await vs.sees(parts.activeTab, "markup.py");
    await vs.focusIsInEditor();
    await vs.type("3");
    await vs.press("Alt+j", "h");
    await vs.sees(parts.output, "Read [this](command:etude.skip) $(zap) as text.");
    await vs.press("Alt+j", "v");
    await vs.sees(parts.overview, /Today A \$\(zap\) \[title\]\(command:etude.skip\) ?working.*Next drill.*Roadmap.*Modules/);
    const task = await vs.seesInWebview("Read [this](command:etude.skip) $(zap) as text.");
    assert.equal(await task.locator("body a, body script, body img").count(), 0);
    await vs.screenshot("view");
    await vs.command("Etude: See Your Progress");
    const page = await vs.seesInWebview("Tiers by module");
    assert.equal(await page.locator("main").evaluate((main) => getComputedStyle(main).display), "grid", "the policy let the style through");
    await vs.screenshot("progress");
    await vs.openFile("markup.py");
    await vs.command("Etude: Reveal the Answer");
    await vs.sees(parts.dialog, "A $(zap) [title](command:etude.skip)");
    await vs.press("Escape");
    await vs.command("Etude: Make a Practice Workspace");
    await vs.sees(parts.picker, "The folder for your drills");
    await vs.type(sandbox.path(oddFolder));
    await vs.press("Enter");
    await vs.sees(parts.picker, oddFolder);
    await vs.press("Escape");
  },

  async "resume, restore and trust"(vs, sandbox) {
    await vs.focusIsInEditor();
    await vs.press("Control+PageUp");
    await vs.sees(parts.status, "walked through");
    await vs.command("Etude: Resume the Open Drill");
    await vs.sees(parts.activeTab, "markup.py");
    await vs.retype(4, 9, "5  # trace: total = 2");
    await vs.command("Etude: Restore the Code");
    await vs.sees(parts.editor, "total = 1 + 1 # trace: total = 2");
    rmSync(sandbox.path("config"), { recursive: true });
    await vs.press("Alt+j", "c");
    await vs.sees(parts.toasts, "not made on this machine");
    await vs.screenshot("untrusted");
    await vs.command("Etude: Trust This Workspace");
    await vs.sees(parts.toasts, "may now run code");
    await vs.command("Notifications: Clear All Notifications");
  },

  async "explain takes a why: comment without asking"(vs) {
    await vs.press("Alt+j", "s");
    await vs.sees(parts.picker, "fairly sure");
    await vs.press("3");
    await vs.sees(parts.status, "explaining");
    await vs.retype(5, 1, "# why: one and one make two");
    await vs.press("Alt+j", "e");
    await vs.sees(parts.editor, "In your words one and one make two");
    await vs.command("View: Close All Editors in Group");
    await vs.counts(parts.groups, 1);
    await vs.command("Etude: Read the Feedback");
    await vs.sees(parts.activeTab, "etude-feedback.md");
  },

  async "saving a drill file shows the check's findings"(vs, sandbox) {
    sandbox.cli("pack", "new", "course");
    await vs.openFile("my-first-drill.txtar");
    await vs.retype(11, 1, "minuets = 3");
    await vs.press("Control+s");
    await vs.counts(`${parts.activeGroup} .squiggly-error`, 1);
    await vs.seesProblem(10, 'unknown key "minuets"');
    await vs.screenshot("authoring");
    await vs.press("Escape");
    await vs.retype(11, 1, "minutes = 3");
    await vs.press("Control+s");
    await vs.counts(`${parts.activeGroup} .squiggly-error`, 0);
    await vs.seesProblem(1, "No problems at the last save");
    await vs.press("Escape");
  },

  async "only the user chooses the server, and a bad choice has a remedy"(vs, sandbox) {
    assert.ok(!existsSync(sandbox.path("work", "impostor.ran")), "a workspace's setting chose the server");
    sandbox.write("user/Machine/settings.json", { "etude.serverPath": oddFolder });
    await vs.sees(parts.toasts, `Etude cannot start ${oddFolder}. Set etude.serverPath`);
    await vs.counts(`${parts.toasts} .notification-list-item-message a`, 0);
    await vs.screenshot("no-server");
    sandbox.write("user/Machine/settings.json", { "etude.serverPath": sandbox.server });
    await vs.command("Notifications: Clear All Notifications");
    await until(async () => {
      await vs.command("Etude: Doctor");
      await vs.page.locator(parts.output).getByText("journal").waitFor({ timeout: 2000 });
    });
  },
};

function furnish(sandbox: Sandbox): void {
  sandbox.write("user/User/settings.json", { ...quietSettings, "files.autoSave": "afterDelay" });
  sandbox.write("user/User/keybindings.json", [
    { key: issueSeatingChart, command: "etude.next", args: { drill: "shared-rows", seed: 0 } },
  ]);
  sandbox.write("user/Machine/settings.json", {});
  sandbox.write("work/chores.py", "def sweep():\n    # TODO: the stairs\n    pass\n");
  const impostor = sandbox.write("work/impostor", '#!/bin/sh\ntouch "$0.ran"\n', 0o755);
  sandbox.write("work/.vscode/settings.json", { "etude.serverPath": impostor });
}

play("a sitting in VS Code", { furnish, folder: "work", story });
