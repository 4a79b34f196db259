import { commands, window } from "vscode";
import { literal } from "./literal";
import type { Commands, Parts } from "./parts";
import type { Arguments } from "./protocol";

const typeACall = { title: "Trace a call that you type…", command: "etude.own", arguments: [] };

/** Drills from outside the bank: the function under the cursor, and Exercism's exercises. */
export function sourceCommands({ server, panel, briefing }: Parts): Commands {
  async function own(args: Arguments): Promise<void> {
    const editor = window.activeTextEditor;
    // A code action names its line. The palette and a key mean the cursor's.
    if (args.line === undefined && editor) {
      args = { ...args, uri: editor.document.uri.toString(), line: editor.selection.active.line + 1 };
    }
    if (args.kind === undefined && args.call === undefined) {
      await choose(args);
    } else {
      await briefing.show(await server.executeSlowly("own", args));
    }
  }

  async function choose(args: Arguments): Promise<void> {
    const all = args.uri && args.line ? await server.offers(args.uri, args.line) : [];
    const offers = all.filter(({ command }) => ["etude.own", "etude.trust"].includes(command));
    if (offers.length === 0) {
      // The server's refusal says why there is none.
      await own({ ...args, kind: "trace" });
      return;
    }
    const items = [...offers, ...(offers.length > 1 ? [typeACall] : [])].map((offer) => ({ label: literal(offer.title), offer }));
    const offer = (await window.showQuickPick(items, { title: "Practise on this function" }))?.offer;
    if (offer === typeACall) {
      const call = await window.showInputBox({ title: "Which call?", prompt: "As you would write it in this file.", ignoreFocusOut: true });
      if (call?.trim()) {
        await own({ ...args, call });
      }
    } else if (offer?.command === "etude.trust") {
      await server.execute("trust", offer.arguments?.[0] as Arguments);
      await choose(args);
    } else if (offer) {
      await commands.executeCommand(offer.command, offer.arguments?.[0]);
    }
  }

  async function importExercises(args: Arguments): Promise<void> {
    const options = { title: "An Exercism exercise, a folder of them, or a track", openLabel: "Import", canSelectFolders: true, canSelectFiles: false };
    const dir = args.dir ?? (await window.showOpenDialog(options))?.[0]?.fsPath;
    if (dir !== undefined) {
      panel.show((await server.executeSlowly("import", { ...args, dir })).message + "\n");
    }
  }

  return { own, import: importExercises };
}
