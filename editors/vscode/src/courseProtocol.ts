import type { Arguments } from "./protocol";

export type CourseStep = "plan" | "start" | "next" | "show" | "fold" | "run" | "interrupt" | "kernel" | "note" | "finish" | "check";

export interface CourseArguments extends Arguments {
  section?: number;
  above?: boolean;
  action?: string;
  answers?: string;
}

export interface CoursePlace {
  file: string;
  line: number;
  column: number;
  end_column: number;
}

/** What the client reads of any course step's result. */
export interface CourseNews {
  course?: { instructions: string; answers: string; review: string; page: string };
  message: string;
  text: string;
  refused?: boolean;
  show_page?: boolean;
  page_line?: number;
  cursor?: CoursePlace;
  edited?: string[];
  sections?: number | { number: number; title: string; folds: unknown[] }[];
}
