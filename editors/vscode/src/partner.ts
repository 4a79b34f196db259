import { Uri, window } from "vscode";
import { literal } from "./literal";
import { pickNumber } from "./numberPicker";
import type { Commands, Parts } from "./parts";
import { askYesOrNo } from "./prompts";
import { type Arguments, type Ask, type DrillResult, type TurnCommand, turnCommands } from "./protocol";
import { paragraphs } from "./reports";

const titles: Partial<Record<TurnCommand, string>> = {
  ready: "Ready?",
  stuck: "Stuck",
  pair: "Pair debugging",
  gate: "Mastery gate",
  teachback: "Teach-back",
  wrap: "Wrap up",
};

/** It is undefined if the learner backs out. The panel has the whole question, whose lines a prompt would join. */
async function answerTo({ command, question, choices, skips }: Ask, draft: string | undefined): Promise<Arguments | undefined> {
  const title = titles[command] ?? "Etude";
  const lines = question.split("\n");
  const gist = command === "ready" ? `${lines[0] ?? ""}${lines.length > 1 ? " The code is in the output panel." : ""}` : (lines.at(-1) ?? "");
  if (choices?.join() === "yes,no") {
    const answer = await askYesOrNo(title, gist);
    return answer && { answer };
  }
  if (choices) {
    const number = await pickNumber({ title, detail: gist, choices, escape: command === "ready" ? "wave it away" : "go back" });
    return number === undefined ? (command === "ready" ? { skip: true } : undefined) : { answer: String(number) };
  }
  const placeHolder = skips ? "Leave this empty to skip" : "";
  const answer = (await window.showInputBox({ title, prompt: literal(gist), placeHolder, value: draft, ignoreFocusOut: true }))?.trim();
  return answer ? { answer } : answer === "" && skips ? { skip: true } : undefined;
}

function askText({ question, choices = [] }: Ask): string {
  return [question, ...(choices.join() === "yes,no" ? [] : choices.map((choice, index) => `  ${index + 1}. ${choice}`))].join("\n");
}

/** Goes on for as long as the partner asks and the learner answers. */
async function converse(parts: Parts, name: TurnCommand, args: Arguments): Promise<string> {
  const turn = await parts.server.execute(name, args);
  if ("drill" in turn) {
    await parts.briefing.show(turn);
    return turn.message;
  }
  parts.panel.show(paragraphs(turn.message, turn.ask ? askText(turn.ask) : ""));
  const answer = turn.ask && (await answerTo(turn.ask, turn.refused ? args.answer : undefined));
  return turn.ask && answer ? converse(parts, turn.ask.command, { uri: args.uri, form: args.form, topic: args.topic, ...answer }) : turn.message;
}

/** Puts the question that came with a drill, and then brings back the contract that it displaced. */
export async function askWith(parts: Parts, result: DrillResult): Promise<void> {
  if (!result.ask) {
    return;
  }
  parts.panel.show(askText(result.ask) + "\n");
  const answer = await answerTo(result.ask, undefined);
  const last = answer && (await converse(parts, result.ask.command, { uri: Uri.file(result.drill.file).toString(), ...answer }));
  if (result.ask.command === "ready") {
    parts.panel.brief({ ...result, message: answer?.skip ? result.message : `${last ?? ""}\n\n${result.message}` });
  } else if (!answer) {
    parts.panel.show(result.message + "\n");
  }
}

export function partnerCommands(parts: Parts): Commands {
  const talk = (name: TurnCommand, fixed?: Arguments) => (args: Arguments) => converse(parts, name, { ...args, ...fixed });
  return {
    ...Object.fromEntries(turnCommands.map((name) => [name, talk(name)])),
    leaveFocus: talk("focus", { off: true }),
    addToRoadmap: talk("roadmap", { add: true }),
    async pickRoadmap(args) {
      const from = await window.showQuickPick(["debugging", "reading", "go-for-python"], { title: "Add a roadmap" });
      if (from) {
        await talk("roadmap", { from })(args);
      }
    },
  };
}
