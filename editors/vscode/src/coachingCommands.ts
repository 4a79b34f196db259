import type { Commands, Parts } from "./parts";
import { askModule, askProfile, pickPolicy, pickRatings } from "./prompts";
import type { Arguments, DrillResult } from "./protocol";

/** Each asks for what its arguments lack, then shows the server's answer. */
export function coachingCommands({ server, drills, panel, layout, reader, briefing }: Parts): Commands {
  function tell({ message }: { message: string }): void {
    panel.show(message + "\n");
  }

  async function begin(result: DrillResult): Promise<void> {
    if (result.refused) {
      panel.afterCommand(result, { show: true });
    } else {
      await briefing.show(result);
    }
  }

  async function withModule(args: Arguments, { always } = { always: false }): Promise<Arguments | undefined> {
    if (args.module !== undefined || (!always && drills.at(args.uri))) {
      return args;
    }
    const module = await askModule();
    return module ? { ...args, module } : undefined;
  }

  async function assess(args: Arguments): Promise<void> {
    const result = await server.execute("assess", args);
    if ("drill" in result) {
      await begin(result);
    } else if (result.assessment) {
      await reader.show("Etude Assessment", result.message + "\n");
    } else {
      tell(result);
    }
  }

  async function lesson(args: Arguments | undefined): Promise<void> {
    if (args) {
      const { file, text } = await server.execute("lesson", args);
      await (file === "" ? reader.show("Lesson.md", text) : layout.showLesson(file, drills.at(args.uri)?.drill.file, { focus: true }));
    }
  }

  return {
    assess,
    assessFully: (args) => assess({ ...args, full: true }),
    skipAssessment: (args) => assess({ ...args, skip: true }),
    lesson: async (args) => lesson(await withModule(args)),
    pickLesson: async (args) => lesson(await withModule(args, { always: true })),
    transfer: async (args) => begin(await server.execute("transfer", args)),
    async teach(given) {
      const args = await withModule(given);
      if (args) {
        await begin(await server.execute("teach", args));
      }
    },
    async declare(args) {
      const policy = args.policy ?? (await pickPolicy());
      if (policy !== undefined) {
        panel.afterCommand(await server.execute("declare", { ...args, policy }), { show: true });
      }
    },
    async decline(args) {
      tell(await server.execute("decline", args));
    },
    async profile(args) {
      const profile = await server.execute("profile", args);
      if ((args.goal ?? args.field ?? args.languages) !== undefined) {
        tell(profile);
        return;
      }
      const answers = await askProfile(profile);
      if (Object.keys(answers).length > 0) {
        tell(await server.execute("profile", { ...args, ...answers }));
      }
    },
    async reflect(args) {
      const reflection = await server.execute("reflect", args);
      if (reflection.recorded) {
        tell(reflection);
        return;
      }
      const ratings = await pickRatings(reflection.statements);
      if (ratings) {
        tell(await server.execute("reflect", { ...args, ratings: ratings.join(",") }));
      }
    },
  };
}
