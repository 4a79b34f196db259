import { CancellationTokenSource, Range, Uri } from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import type { Layout } from "./layout";
import { literal } from "./literal";
import type { Saves } from "./saves";

/** Where this client departs from the library's handling of the protocol. */
export function middleware(saves: Saves, layout: Layout): Middleware {
  let changeSent = Promise.resolve();
  return {
    willSave: (event, next) => next(saves.withTrueReason(event)),
    didChange: (event, next) => (changeSent = next(event)),
    // A lens may quote a course's fold, and VS Code draws the icons in its title.
    async provideCodeLenses(document, token, next) {
      const lenses = await next(document, token);
      for (const { command } of lenses ?? []) {
        if (command) {
          command.title = literal(command.title);
        }
      }
      return lenses;
    },
    workspace: {
      // The reply could overtake the change, which the server needs to select a new mark's blank.
      async handleApplyEdit(params, next) {
        const reply = await next(params, new CancellationTokenSource().token);
        await changeSent.catch(() => undefined);
        return reply;
      },
    },
    window: {
      async showDocument({ uri, selection: at }) {
        await layout.showDrill(Uri.parse(uri), at && new Range(at.start.line, at.start.character, at.end.line, at.end.character));
        return { success: true };
      },
    },
  };
}
