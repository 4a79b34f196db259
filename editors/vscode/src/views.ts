import { type ExtensionContext, Uri, window } from "vscode";
import { Overview } from "./overview";
import type { Commands, Parts } from "./parts";
import { ProgressPage } from "./progressPage";
import { Stepper } from "./stepper";
import { TaskView } from "./taskView";

/** Makes the views, keeps them current, and returns their commands. */
export function viewCommands({ server, drills, panel, layout }: Parts, subscriptions: ExtensionContext["subscriptions"]): Commands {
  const overview = new Overview(server);
  const task = new TaskView(drills);
  const progress = new ProgressPage(server);
  const stepper = new Stepper(panel);
  subscriptions.push(
    ...[overview, task, progress, stepper],
    // A status comes last, after the result that the task is read from.
    server.onStatus(() => {
      overview.refresh();
      task.refresh();
    }),
    window.onDidChangeActiveTextEditor((editor) => {
      task.refresh();
      stepper.stopUnlessIn(editor);
    }),
  );
  return {
    report: (args) => progress.show(args),
    async step(args) {
      const recording = await server.execute("step", args);
      // That closes the feedback, whose room the variables need.
      await layout.showDrill(Uri.file(recording.steps[recording.at - 1]?.file ?? ""), undefined);
      await stepper.start(recording);
    },
    stepForwards: () => stepper.move(1),
    stepBackwards: () => stepper.move(-1),
    stopStepping() {
      stepper.stop();
      return Promise.resolve();
    },
  };
}
