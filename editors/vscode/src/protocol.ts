// The parts of docs/protocol.md that this client reads.
import type { CourseNews, CourseStep } from "./courseProtocol";

export interface Arguments {
  uri?: string;
  dir?: string;
  drill?: string;
  confidence?: number;
  text?: string;
  skip?: boolean;
  yes?: boolean;
  line?: number;
  remove?: boolean;
  none?: boolean;
  criterion?: number;
  met?: string;
  predict?: string;
  score?: number;
  module?: string;
  policy?: string;
  full?: boolean;
  goal?: string;
  field?: string;
  languages?: string;
  ratings?: string;
  kind?: string;
  call?: string;
  answer?: string;
  form?: string;
  topic?: string;
  from?: string;
  off?: boolean;
  add?: boolean;
  at?: number;
}

export interface Example {
  call: string;
  expected: string;
  actual?: string;
  passed: boolean;
}

export interface Finding {
  file: string;
  line: number;
  code: string;
  severity: "error" | "warning" | "info" | "hint";
  message: string;
}

export interface Change {
  question: string;
  choices: string[];
  predicted?: number;
  verdict?: string;
}

export interface Lesson {
  file: string;
  text: string;
}

export interface DrillResult {
  drill: { file: string; title: string; folder?: string };
  phase: "working" | "revising" | "explaining" | "done";
  hints: string[];
  rungs: number;
  output: string;
  findings: Finding[];
  message: string;
  examples?: Example[];
  refused?: boolean;
  stage?: number;
  task: string;
  feedback?: { file: string; text: string };
  rubric?: { file: string; criteria: { asks: string; met: boolean | null }[] };
  contract: { text: string };
  lesson?: Lesson;
  confirm?: boolean;
  explain_back?: { asks: string; change?: Change; levels?: string[]; score: number | null };
  offer?: { text: string; command: string };
  ask?: Ask;
}

export const turnCommands = ["roadmap", "ready", "stuck", "pair", "focus", "gate", "teachback", "note", "wrap"] as const;
export type TurnCommand = (typeof turnCommands)[number];

export interface Ask {
  command: TurnCommand;
  question: string;
  choices?: string[];
  skips?: boolean;
}

export interface Turn {
  message: string;
  ask?: Ask;
  refused?: boolean;
}

export function isAnswering({ phase }: DrillResult): boolean {
  return phase === "working" || phase === "revising";
}

export interface ResultNotification {
  uri: string;
  trigger: string;
  result: DrillResult;
}

export interface Status {
  text: string;
  report: string;
  roadmap?: { text: string };
  commits: number;
  workspace: string;
  outcomes: Record<string, number>;
  open: { folder: string; title: string; phase: string }[];
}

export interface Recording {
  call: string;
  at: number;
  steps: { file: string; line: number; note: string; variables: string[]; changed: number }[];
}

export interface Item {
  label: string;
  detail?: string;
  state?: string;
  command?: string;
  arguments?: Arguments;
  file?: string;
  items?: Item[];
}

export interface Review {
  concept: string;
  module: string;
  day: string;
  waiting?: boolean;
}

export interface Schedule {
  text: string;
  due: Review[];
  upcoming: Review[];
}

export interface Family {
  id: string;
  module: string;
  tier: string;
  kind: string;
  language: string;
}

export interface Setup {
  workspace: string;
  message: string;
}

export interface Profile {
  goal: string;
  field: string;
  languages: string[];
  message: string;
}

export interface Diagnosis {
  checks: { name: string; ok: boolean; detail: string }[];
}

export type DrillCommand =
  | "next" | "resume" | "check" | "submit" | "hint" | "explain"
  | "feedback" | "reveal" | "skip" | "reset" | "restore" | "mark" | "score" | "replay"
  | "transfer" | "teach" | "declare" | "own";

/** Each command's result, by its name without `etude.`. */
export interface Results extends Record<DrillCommand, DrillResult>, Record<TurnCommand, Turn | DrillResult>, Record<`course.${CourseStep}`, CourseNews> {
  init: Setup;
  trust: Setup;
  doctor: Diagnosis;
  status: Status;
  due: Schedule;
  list: Family[];
  assess: DrillResult | { message: string; assessment?: object };
  lesson: Lesson;
  profile: Profile;
  import: { message: string };
  step: Recording;
  today: Item[];
  report: { html: string };
  decline: { message: string };
  reflect: { statements: string[]; recorded: boolean; message: string };
}
