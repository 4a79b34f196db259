import { Uri, window, workspace } from "vscode";
import type { CoursePages } from "./coursePages";
import type { CourseArguments, CourseNews, CourseStep } from "./courseProtocol";
import { editorsInView } from "./editors";
import { literal } from "./literal";
import type { Commands, Parts } from "./parts";

const courseFile = /(_answers\.py|instructions\.md)$/i;
const untrusted = "etude-lsp trust";
const kinds = ["works", "bug", "ambiguous", "missing context", "suggestion"];
const kernelActions = ["status", "start", "restart", "stop"];
const messageMs = 8000;

/** The course walkthrough. A lens or a code action brings its arguments, and the palette asks for them. */
export function courseCommands({ server, panel }: Parts, pages: CoursePages): Commands {
  let lastCourse: string | undefined;

  async function subject({ uri }: CourseArguments): Promise<string | undefined> {
    const inView = editorsInView().map((editor) => editor.document.uri.toString());
    return [uri, ...inView, lastCourse].find((each) => each?.startsWith("file:") && courseFile.test(each)) ?? pickCourse();
  }

  async function execute(step: CourseStep, args: CourseArguments): Promise<CourseNews | undefined> {
    const uri = await subject(args);
    if (uri === undefined) {
      return undefined;
    }
    try {
      const name = `course.${step}` as const;
      const news = await (step === "check" ? server.executeSlowly(name, { ...args, uri }) : server.execute(name, { ...args, uri }));
      lastCourse = news.course ? Uri.file(news.course.instructions).toString() : lastCourse;
      return news;
    } catch (error) {
      if (args.yes || !(error instanceof Error && error.message.includes(untrusted))) {
        throw error;
      }
      const detail = "It runs with your rights, your keys and your network.";
      const agreed = await window.showWarningMessage("Let this course's code run?", { modal: true, detail }, "Trust This Folder");
      return agreed ? execute(step, { ...args, uri, yes: true }) : undefined;
    }
  }

  async function take(step: CourseStep, args: CourseArguments): Promise<void> {
    const news = await execute(step, args);
    if (news?.refused) {
      const text = await window.showInputBox({ title: "Your answer, in five words or more", prompt: literal(news.message), value: args.text, ignoreFocusOut: true });
      await (text?.trim() ? take(step, { ...args, text }) : undefined);
    } else if (news) {
      await pages.show(news);
      window.setStatusBarMessage(literal(news.message), messageMs);
      if (step === "kernel" || (["run", "check"].includes(step) && news.text !== "")) {
        panel.show(`${news.text}${news.message}\n`);
      } else if (step === "run" || step === "next") {
        panel.hide();
      }
    }
  }

  async function plan(args: CourseArguments): Promise<void> {
    const sections = (await execute("plan", args))?.sections;
    if (Array.isArray(sections)) {
      const items = sections.map(({ number, title, folds }) => ({ number, label: literal(`${number}. ${title}`), description: folds.length > 0 ? `folds: ${folds.length}` : "" }));
      const picked = await window.showQuickPick(items, { title: "Go to a section. Skipping ahead is recorded." });
      await (picked && take("next", { ...args, section: picked.number }));
    }
  }

  async function note(args: CourseArguments): Promise<void> {
    const where = atCursor(args);
    const kind = args.kind ?? (await window.showQuickPick(kinds, { title: "What kind of note?" }));
    await (kind && take("note", { ...where, kind }));
  }

  async function kernel(args: CourseArguments): Promise<void> {
    const action = args.action ?? (await window.showQuickPick(kernelActions, { title: "The course's kernel" }));
    await (action && take("kernel", { ...args, action }));
  }

  async function finish(args: CourseArguments): Promise<void> {
    const text = args.text ?? (await window.showInputBox({ title: "How was the course, overall?", ignoreFocusOut: true }));
    await (text === undefined ? undefined : take("finish", { ...args, text }));
  }

  async function checkAnswers(args: CourseArguments): Promise<void> {
    const answers = (await window.showOpenDialog({ title: "A file whose definitions stand in for the stubs", filters: { Python: ["py"] } }))?.[0]?.fsPath;
    const withAnswers: CourseArguments = { ...args, answers };
    await (answers && take("check", withAnswers));
  }

  const plain: CourseStep[] = ["start", "next", "show", "fold", "interrupt", "check"];
  return {
    ...Object.fromEntries(plain.map((step) => [`course.${step}`, (args: CourseArguments) => take(step, args)])),
    "course.run": (args) => take("run", atCursor(args)),
    "course.runAbove": (args) => take("run", { ...atCursor(args), above: true }),
    "course.plan": plan,
    "course.note": note,
    "course.kernel": kernel,
    "course.finish": finish,
    "course.checkAnswers": checkAnswers,
  };
}

function atCursor(args: CourseArguments): CourseArguments {
  const editor = editorsInView().find((each) => each.document.uri.scheme === "file" && courseFile.test(each.document.fileName));
  return editor && args.line === undefined ? { ...args, uri: editor.document.uri.toString(), line: editor.selection.active.line + 1 } : args;
}

async function pickCourse(): Promise<string | undefined> {
  const found = await workspace.findFiles("**/*_instructions.md", "**/{node_modules,.venv}/**", 200);
  if (found.length === 0) {
    throw new Error("Open a course's NAME_instructions.md first, or the folder that holds it.");
  }
  const items = found.map((uri) => ({ label: literal(workspace.asRelativePath(uri)), uri })).sort((a, b) => a.label.localeCompare(b.label));
  return (items.length === 1 ? items[0] : await window.showQuickPick(items, { title: "Which course?" }))?.uri.toString();
}
