import { Uri } from "vscode";
import { workspaceTarget } from "./drills";
import { editorsInView } from "./editors";
import { explainBack } from "./explainBack";
import { askWith } from "./partner";
import type { Commands, Parts } from "./parts";
import { askYesOrNo, confirmReveal, pickConfidence, pickFamily } from "./prompts";
import { type Arguments, type DrillCommand, type DrillResult, isAnswering } from "./protocol";

const opensFeedback = new Set<DrillCommand>(["explain", "reveal", "feedback", "next", "score"]);
const opensRubric = new Set<DrillCommand>(["submit", "feedback"]);
const opensDrill = new Set<DrillCommand>(["next", "resume"]);

/** Each asks for what its arguments lack, then shows the server's answer. */
export function drillCommands(parts: Parts): Commands {
  const { server, drills, panel, layout, saves, briefing } = parts;

  async function present(name: DrillCommand, result: DrillResult): Promise<void> {
    if (opensDrill.has(name) && !result.refused && isAnswering(result)) {
      await briefing.show(result);
      return;
    }
    const feedback = opensFeedback.has(name) && !result.refused ? result.feedback : undefined;
    const rubric = opensRubric.has(name) && !result.refused ? result.rubric : undefined;
    // Beside a review the panel stays, since it says how to score. So it does with an offer, which only it tells of.
    const hides = feedback && !result.offer;
    panel.afterCommand(result, { show: result.refused ?? (!hides && name !== "mark") });
    if (hides) {
      panel.hide();
    }
    const page = feedback ?? rubric;
    if (page) {
      await layout.showFeedback(result, page.file);
      // VS Code drops a pending refresh of the lenses when their editor loses the focus.
      await server.refreshLenses(drills.documentsOf(result));
    }
  }

  async function run(name: DrillCommand, args: Arguments): Promise<DrillResult> {
    const result = await server.execute(name, args);
    await present(name, result);
    await askWith(parts, result);
    return result;
  }

  async function submit(args: Arguments): Promise<void> {
    const confidence = args.confidence ?? (await pickConfidence());
    if (confidence === undefined) {
      return;
    }
    let result = drills.at(args.uri);
    try {
      result = await run("submit", { ...args, confidence });
    } finally {
      // Only now, or the file's own confidence line could commit first.
      await saves.saveAutomatically(result ? drills.documentsOf(result) : []);
    }
  }

  async function hint(args: Arguments): Promise<void> {
    const result = await server.execute("hint", args);
    if (!result.confirm) {
      await present("hint", result);
    } else if ((await askYesOrNo("Open the hint?", result.message)) === "yes") {
      await run("hint", { uri: Uri.file(result.drill.file).toString(), yes: true });
    }
  }

  async function explain(args: Arguments): Promise<void> {
    let result: DrillResult | undefined = await server.execute("explain", args);
    const uri = Uri.file(result.drill.file).toString();
    const isBare = !args.skip && args.text === undefined && args.score === undefined;
    if (isBare && result.rubric) {
      await score({ uri });
      return;
    }
    if (isBare) {
      result = await explainBack(result, (answer) => server.execute("explain", { uri, ...answer }), panel);
    }
    if (typeof result?.explain_back?.score === "number") {
      // The feedback has been read by now.
      panel.afterCommand(result, { show: true });
    } else if (result) {
      await present("explain", result);
    }
  }

  async function score(args: Arguments): Promise<void> {
    if (args.met !== undefined) {
      await run("score", args);
      return;
    }
    // Without a score, the server's refusal brings the criteria, or says why there are none.
    let result = await server.execute("score", args);
    while (result.phase === "explaining" && result.rubric) {
      const { criteria } = result.rubric;
      const index = criteria.findIndex(({ met }) => met === null);
      const met = await askYesOrNo(`Criterion ${index + 1} of ${criteria.length}`, criteria.at(index)?.asks ?? "");
      if (met === undefined) {
        return;
      }
      result = await server.execute("score", { ...args, criterion: index + 1, met });
      panel.afterCommand(result, { show: false });
    }
    await present("score", result);
  }

  async function mark(args: Arguments): Promise<void> {
    const editor = editorsInView().find((each) => each.document.uri.toString() === args.uri);
    const cursor = editor?.selection.active.line ?? 0;
    await run("mark", args.none ? args : { line: cursor + 1, ...args });
  }

  async function reveal(args: Arguments): Promise<void> {
    if (args.yes || (await confirmReveal(drills.at(args.uri)?.drill.title))) {
      await run("reveal", { ...args, yes: true });
    }
  }

  async function list({ uri }: Arguments): Promise<void> {
    const drill = await pickFamily(await server.execute("list", { uri }));
    if (drill !== undefined) {
      await run("next", { uri, drill });
    }
  }

  return {
    submit,
    hint,
    explain,
    reveal,
    list,
    mark,
    score,
    unmark: (args) => mark({ ...args, remove: true }),
    sayNone: (args) => run("mark", { ...args, none: true }),
    replay: (args) => run("replay", args),
    skipExplanation: (args) => run("explain", { ...args, skip: true }),
    // From a finished drill, the learner means one that is still open.
    resume: (args) => run("resume", drills.at(args.uri)?.phase === "done" ? workspaceTarget() : args),
    next: (args) => run("next", args),
    check: (args) => run("check", args),
    feedback: (args) => run("feedback", args),
    skip: (args) => run("skip", args),
    reset: (args) => run("reset", args),
    restore: (args) => run("restore", args),
  };
}
