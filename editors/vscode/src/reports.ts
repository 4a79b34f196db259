// The texts of the output channel.
import path from "node:path";
import type { Diagnosis, DrillResult, Example, Review, Schedule, Status } from "./protocol";

export const welcome = `Press Alt+J, then N, for your first drill. Or run Etude: Take the Assessment, which finds your tiers first.

After Alt+J:  N next   C check   H hint   S submit   E explain   M mark   V the Etude view
Everything else is in the Command Palette, under Etude.
`;

/** The newest goes last, since the channel scrolls to its end. */
export function drillReport(result: DrillResult): string {
  const { drill, hints, rungs, message } = result;
  const earlierHints = hints
    .map((hint, index) => `Hint ${index + 1} of ${rungs}: ${hint}`)
    .filter((hint) => result.phase !== "done" && hint !== message);
  const examples = (result.examples ?? []).filter((example) => example.actual !== undefined);
  const problems = result.findings.filter(
    ({ code, severity }) => severity === "error" && (!["example", "measure"].includes(code) || examples.length === 0),
  );
  return paragraphs(
    result.phase === "working" ? `${drill.title}\n${result.contract.text}` : drill.title,
    earlierHints.join("\n"),
    section("Examples", examples.map(exampleText)),
    section("Your code printed", result.output === "" ? [] : [result.output.replace(/\n$/, "")]),
    problems.map((problem) => `${problem.file === drill.file ? "Line" : `${path.basename(problem.file)}, line`} ${problem.line}: ${problem.message}`).join("\n"),
    message,
    result.rubric && result.phase === "explaining" ? "Press Alt+J, then E, to score." : "",
    waysOn(result).join("\n"),
  );
}

function waysOn({ explain_back: back, offer }: DrillResult): string[] {
  return [
    back?.levels && back.score === null ? "Once you have read the feedback, Alt+J, then E, scores your explanation." : "",
    offer ? "Take or decline the offer with Ctrl+. in the drill, or with the buttons over its title." : "",
  ].filter((way) => way !== "");
}

function exampleText({ call, expected, actual = "", passed }: Example): string {
  return passed ? `✓ ${call} → ${actual}` : `✗ ${call}\n    expected ${expected}\n    actual   ${actual}`;
}

export function statusReport({ text, workspace, commits, outcomes, open, report, roadmap }: Status): string {
  return paragraphs(
    `${text}\nWorkspace: ${workspace}\nCommits: ${commits}`,
    roadmap?.text ?? "",
    section("Done", Object.entries(outcomes).map(([outcome, count]) => `${outcome.replaceAll("_", " ")}: ${count}`)),
    section("Open", open.map(({ title, phase }) => `${title} (${phase})`)),
    report.trimEnd(),
  );
}

export function scheduleReport({ text, due, upcoming }: Schedule): string {
  const row = ({ day, concept, module, waiting }: Review) => `${day}  ${concept} (${module})${waiting ? ", waiting for an unseen variant" : ""}`;
  return paragraphs(section("Due", due.map(row)), section("Upcoming", upcoming.map(row)), text);
}

export function diagnosisReport({ checks }: Diagnosis): string {
  return paragraphs(checks.map(({ ok, name, detail }) => `${ok ? "✓" : "✗"} ${name}: ${detail}`).join("\n"));
}

function section(heading: string, rows: string[]): string {
  return rows.length === 0 ? "" : [`${heading}:`, ...rows].join("\n").replaceAll("\n", "\n  ");
}

export function paragraphs(...parts: string[]): string {
  return parts.filter((part) => part !== "").join("\n\n") + "\n";
}
