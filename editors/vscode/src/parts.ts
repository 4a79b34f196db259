import type { Briefing } from "./briefing";
import type { Drills } from "./drills";
import type { Layout } from "./layout";
import type { Panel } from "./panel";
import type { Arguments } from "./protocol";
import type { Reader } from "./reader";
import type { Saves } from "./saves";
import type { Server } from "./server";

export type Commands = Record<string, (args: Arguments) => Promise<unknown>>;

export interface Parts {
  server: Server;
  drills: Drills;
  panel: Panel;
  layout: Layout;
  saves: Saves;
  reader: Reader;
  briefing: Briefing;
}
