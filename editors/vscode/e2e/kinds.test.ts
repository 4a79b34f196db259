// The kinds of drill that need more of the client than typing and saving, and the coach's questions.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { courseSteps } from "./course";
import { play, quietSettings, type Story } from "./play";
import type { Sandbox } from "./sandbox";
import { until } from "./until";
import { parts, type Workbench } from "./workbench";

const keyFor = { locate: "Alt+F6", judge: "Alt+F7", stages: "Alt+F9", race: "Alt+F10" };

async function begin(vs: Workbench, drill: keyof typeof keyFor, file: string): Promise<void> {
  await vs.press(keyFor[drill]);
  await vs.sees(parts.activeTab, file);
  await vs.sees(parts.status, "working");
  await vs.focusIsInEditor();
}

async function submit(vs: Workbench, confidence: string): Promise<void> {
  await vs.press("Alt+j", "s");
  await vs.sees(parts.picker, "fairly sure");
  await vs.press(confidence);
}

async function mark(vs: Workbench, line: number, reason: string): Promise<void> {
  await vs.goTo(line);
  await vs.press("Alt+j", "m");
  await vs.sees(parts.statusBar, new RegExp(`Ln ${line}, Col \\d+ \\(1 selected\\)`));
  await vs.type(reason);
  await vs.sees(parts.editor, `# fault: ${reason}`);
}

const story: Story = {
  async "a drill that the command line issued comes with its contract and lesson"(vs) {
    await vs.sees(parts.sideEditor, "# A1: Notional machine");
    await vs.sees(parts.output, "Policy: standard_unaided");
    await vs.sees(parts.activeTab, "seating.py");
    await vs.sees(parts.statusBar, "Ln 6, Col 43");
    await vs.focusIsInEditor();
    await vs.screenshot("opened");
  },

  async "a hint in an unaided attempt asks first"(vs) {
    await vs.press("Delete", "1", "Control+s", "Alt+j", "h");
    await vs.sees(parts.picker, "goes on record as a deviation");
    await vs.screenshot("deviation");
    await vs.press("y");
    await vs.sees(parts.output, /Policy: coached.*Hint 1 of 5/);
  },

  async "the profile is prefilled, and reflect asks for each rating"(vs, sandbox) {
    sandbox.cli("profile", "--goal", "debugging");
    await vs.command("Etude: Fill In the Profile");
    await vs.sees(parts.picker, "1 of 3");
    await vs.screenshot("profile");
    await vs.press("Enter");
    await vs.sees(parts.picker, "2 of 3");
    await vs.type("compilers");
    await vs.press("Enter");
    await vs.sees(parts.picker, "3 of 3");
    await vs.press("Escape");
    await vs.sees(parts.output, "Goal: debugging Field: compilers");
    await vs.command("Etude: Reflect");
    for (const digit of ["1", "2", "3"]) {
      await vs.sees(parts.picker, `${digit} of 3`);
      await vs.screenshot(`rating-${digit}`);
      await vs.press(digit);
    }
    await vs.sees(parts.output, "Noted.");
  },

  async "an assessment's task comes with its contract, and closes the lesson"(vs) {
    await vs.press("Control+j");
    await vs.counts(parts.output, 0);
    await vs.command("Etude: Take the Assessment");
    await vs.sees(parts.output, "Assessment, task 1 of 5");
    await vs.sees(parts.statusBar, "(1 selected)");
    await vs.counts(parts.groups, 1);
    await vs.sees(parts.editor, /# trace: .* = \?/);
    await vs.screenshot("assessment");
  },

  async "a wrong mark is committed, and then removed"(vs) {
    await begin(vs, "locate", "shop.py");
    await vs.screenshot("locate");
    await mark(vs, 11, "it divides by zero");
    await submit(vs, "4");
    await vs.sees(parts.status, "revising · 1 commit");
    await vs.screenshot("false-alarm");
    await vs.command("Etude: Remove This Mark");
    await vs.sees(parts.editor, "len(prices) # Last night's run");
  },

  async "a mark in the second file passes, and both files are saved"(vs, sandbox) {
    await vs.openFile("prices.py");
    await vs.sees(parts.editor, "return list(prices)");
    await mark(vs, 5, "a free item is dropped");
    await vs.screenshot("second-file");
    await submit(vs, "3");
    await vs.sees(parts.status, "explaining · 2 commits");
    await until(() => {
      assert.match(sandbox.drillText("empty-basket", "prices.py"), /# fault: a free item is dropped/);
      assert.doesNotMatch(sandbox.drillText("empty-basket", "shop.py"), /# fault:/);
    });
    await vs.command("Etude: Skip the Explanation");
    await vs.sees(parts.activeTab, "etude-feedback.md");
    await vs.sees(parts.lenses, "Read the feedback");
    await vs.screenshot("located");
  },

  async "a judge drill's commit opens the review"(vs) {
    await begin(vs, "judge", "design.py");
    await vs.sees(parts.statusBar, "(1 selected)");
    await vs.type("the queue grows by two a second");
    await submit(vs, "3");
    await vs.sees(parts.activeTab, "etude-review.md");
    await vs.sees(parts.editor, "canary-exemplar");
    await vs.sees(parts.output, "Press Alt+J, then E, to score.");
    await vs.screenshot("review");
  },

  async "Y and N score it, and Escape loses nothing"(vs) {
    await vs.press("Alt+j", "e");
    await vs.sees(parts.picker, /Criterion 1 of 3.*did you name the queue\?/);
    await vs.focusIsIn(parts.picker);
    await vs.screenshot("criterion");
    await vs.press("y");
    await vs.sees(parts.picker, "Criterion 2 of 3");
    await vs.press("Escape");
    await vs.counts(parts.picker, 0);
    await vs.sees(parts.output, "Criterion 2 of 3");
    await vs.command("Etude: Score Your Answer");
    await vs.sees(parts.picker, "Criterion 2 of 3");
    await vs.press("y");
    await vs.sees(parts.picker, "Criterion 3 of 3");
    await vs.press("n");
    await vs.sees(parts.activeTab, "etude-feedback.md");
    await vs.sees(parts.status, "done");
    await vs.counts(parts.groups, 2);
    await vs.counts(parts.output, 0);
    await vs.screenshot("scored");
  },

  async "a plan comes first"(vs) {
    await begin(vs, "stages", "bill.py");
    await vs.sees(parts.statusBar, "(1 selected)");
    await vs.screenshot("plan");
    await vs.type("add the prices up with sum");
    await vs.press("Control+s");
    await vs.sees(parts.output, /✗ total.*Your plan is kept/);
    await vs.screenshot("planned");
  },

  async "a pass brings the next stage's request, even to a closed panel"(vs) {
    await vs.press("Control+j");
    await vs.counts(parts.output, 0);
    await vs.retype(8, 5, "# Prices are in cents.");
    await vs.retype(9, 5, "return sum(prices)");
    await vs.retype(11, 15, "4");
    await vs.press("Control+s");
    await vs.sees(parts.status, "stage 2");
    await vs.sees(parts.output, "Stage 2 of 2: canary-request");
    await vs.screenshot("stage-2");
    await vs.retype(5, 1, "from coupons import COUPONS");
    await vs.retype(7, 17, ", coupon=None):");
    await vs.retype(9, 23, " - (COUPONS[coupon] if coupon else 0)");
    await submit(vs, "2");
    await vs.sees(parts.status, "explaining");
    await vs.command("Etude: Skip the Explanation");
    await vs.sees(parts.editor, "Your plan, before the code add the prices up with sum");
    await vs.screenshot("plans");
  },

  async "a replay's steps show in the panel and on their lines"(vs) {
    await begin(vs, "race", "visits.py");
    await vs.press("Control+s");
    await vs.sees(parts.lenses, "Replay the schedule that breaks it");
    await vs.screenshot("race");
    await vs.command("Etude: Replay a Schedule");
    await vs.sees(parts.output, "It ends with 1.");
    await vs.sees(parts.editor, /seen = self\.visits ?5\. Thread-/);
    await vs.focusIsInEditor();
    await vs.screenshot("replay");
  },

  async "a roadmap's exercise comes with a question, and the partner steps through the code"(vs, sandbox) {
    sandbox.write("practice/ROADMAP.md", "- [x] shared-rows\n- [ ] page-boundary-errors\n");
    await vs.command("Etude: Roadmap: Show It");
    await vs.sees(parts.activeTab, "ROADMAP.md");
    await vs.sees(parts.output, "Now: page-boundary-errors");
    await vs.press("Alt+F11");
    await vs.sees(parts.picker, "Ready?");
    await vs.screenshot("ready");
    await vs.press("1");
    await vs.sees(parts.output, /It builds on “shared-rows”.*(Right|No:)/);
    await vs.sees(parts.status, "roadmap 1/2");
    await vs.command("Etude: Debug It Together");
    await vs.sees(parts.picker, "What is rows now?");
    await vs.type("[]");
    await vs.press("Enter");
    await vs.sees(parts.output, "No: rows is [(");
    await vs.screenshot("pair");
    await vs.press("Escape");
  },

  // This comes late, since the partner asks nothing in a sitting once an offer is declined.
  async "the assessment can be skipped"(vs) {
    await vs.command("Etude: Skip the Assessment");
    await vs.sees(parts.output, "The assessment is skipped");
  },

  async "a function of a project becomes a drill, once the project is trusted"(vs, sandbox) {
    await vs.command("View: Close All Editors");
    await vs.openFile("sums.py");
    await vs.sees(parts.editor, "doubled");
    await vs.command("Etude: Practise on This Function");
    await vs.pick("trust", "trust till");
    await vs.sees(parts.picker, "Debug it: triple");
    await vs.screenshot("own-kinds");
    await vs.pick("type", "Trace a call that you type");
    await vs.sees(parts.picker, "Which call?");
    await vs.type("triple(7)");
    await vs.press("Enter");
    await vs.sees(parts.editor, "You call `triple(7)`");
    await vs.sees(parts.output, "Your project is untouched");
    await vs.sees(parts.statusBar, "(1 selected)");
    await vs.screenshot("own-trace");
    assert.match(sandbox.drillText("trace-your-own", "till/sums.py"), /# trace: doubled \+ count = \?/);
  },
};

function furnish(sandbox: Sandbox): void {
  sandbox.write("user/User/settings.json", { ...quietSettings, "files.autoSave": "off" });
  sandbox.write(
    "user/User/keybindings.json",
    Object.entries({ ...keyFor, "page-boundary-errors": "Alt+F11" }).map(([drill, key]) => ({ key, command: "etude.next", args: { drill, seed: 0 } })),
  );
  mkdirSync(sandbox.practice);
  sandbox.cli("init");
  sandbox.write("practice/till/pyproject.toml", "");
  sandbox.write("practice/till/till/sums.py", "def triple(count):\n    doubled = count * 2\n    return doubled + count\n");
  for (const drill of Object.keys(keyFor)) {
    sandbox.cli("pack", "add", path.resolve(`../../coach/testdata/kinds/${drill}.txtar`), "--yes");
  }
}

function issueFirstDrill(sandbox: Sandbox): string {
  const issued = sandbox.cli("next", "--drill", "shared-rows", "--seed", "0", "--policy", "standard_unaided", "--json");
  return `${(JSON.parse(issued) as { drill: { file: string } }).drill.file}:6:43`;
}

play("the other kinds of drill in VS Code", { furnish, folder: "practice", goTo: issueFirstDrill, story: { ...story, ...courseSteps } });
