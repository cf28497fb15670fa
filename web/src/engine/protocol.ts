// The JSON of the library's src/playground, and the messages that carry it.

/** A scenario with the files that it includes, each by its name. */
export interface Project {
  main: string;
  files: Record<string, string>;
}

export interface Look {
  /** In place of the scenario's own language. */
  lang?: string;
  pictures?: boolean;
  exports?: boolean;
}

export interface Problem {
  message: string;
  severity: "error" | "warning";
  hint?: string | null;
  place?: Place | null;
}

export interface Place {
  file: string;
  line: number;
  from: number;
  to: number;
}

export interface Choice {
  value: string;
  words: string;
}

export interface Slider {
  min: number;
  max: number;
  step: number;
}

export type Field = {
  path: string;
  label: string;
  full_label: string;
  help: string;
  value: string;
  is_given: boolean;
  steps: string | null;
} & (
  | ({ control: "number" } & Slider)
  | { control: "flag" | "text" }
  | { control: "choice"; options: Choice[] }
  | { control: "list"; options: Choice[]; items: string[] }
);

export interface Section {
  path: string;
  title: string;
  side: [index: number, name: string] | null;
  is_entry: boolean;
  fields: Field[];
}

export interface Metric {
  name: string;
  words: string;
  is_share: boolean;
}

export interface Inspection {
  name: string;
  rules: string;
  warnings: Problem[];
  sections: Section[];
  metrics: Metric[];
  axes: string[];
  first_goal: number;
  is_exact: boolean;
}

export type Edit = { path: string } & (
  { action: "set"; value: string } | { action: "clear" | "copy" | "add" | "remove" }
);

export interface Cell {
  text: string;
  kind: "text" | "number" | "code";
  is_strong: boolean;
}

export interface Table {
  title: string;
  header: string[];
  rows: Cell[][];
  placing: "always" | "folded" | "appendix";
}

export type Block =
  | { kind: "table"; of: Table }
  | { kind: "note"; of: string }
  | { kind: "list"; of: [heading: string, lines: string[]] }
  | { kind: "code"; of: string[] };

export interface Picture {
  name: string;
  svg: string;
  narrow_svg: string;
  alt: string;
}

export interface Exports {
  /** By format. */
  texts: Record<string, string>;
  /** By name, in base 64. */
  files: Record<string, string>;
}

/** A result in words, tables and pictures. */
export interface Page {
  title: string;
  lead: string[];
  answer: string;
  language: string;
  credit: string;
  command: string;
  blocks: Block[];
  pictures: Picture[];
  exports?: Exports;
}

export interface Figure {
  name: string;
  words: string;
  figure: string;
  interval: string | null;
  side: number | null;
  pinned: { before: string; change: string; is_clear: boolean } | null;
}

export type Estimates = Record<string, { value: number; low: number | null; high: number | null }>;

/** The counts of some fights. Only the library reads it. */
export type Tally = string;

export interface Odds {
  tally: Tally;
  fights: number;
  goal: number;
  metrics: Estimates;
  figures: Figure[];
  warnings: string[];
  shown: Page;
}

export interface OddsQuestion {
  pinned?: Estimates;
  figures?: string[];
}

export interface TableQuestion {
  vary: string[];
  metric: string;
  chart?: string;
  sort: boolean;
}

export interface Tuning {
  best: { reached: boolean; set: Record<string, string | number | boolean> };
  shown: Page;
}

/** What each task is given, and what it answers. */
export interface Tasks {
  inspect: [object, Inspection];
  edit: [{ edits: Edit[] }, string];
  complete: [{ file: string; at: number }, { from: number; options: string[] }];
  flatten: [object, string];
  play: [{ from: number; to: number }, Tally];
  odds: [{ tallies: Tally[]; goal: number } & OddsQuestion, Odds];
  exact: [object, Page];
  size: [{ table: TableQuestion }, number];
  cells: [{ table: TableQuestion; part: number; parts: number }, string];
  table: [{ table: TableQuestion; cells: string[] }, Page];
  tune: [{ vary: string[]; targets: string[] }, Tuning];
  replay: [{ fight: number; find?: string }, { fight: number; problems: Problem[]; shown: Page }];
}

export type Job = { request: string } | { decode: ArrayBuffer };
export type ToWorker = { engine: WebAssembly.Module } | Job;
export type FromWorker = { progress: number } | { text: string } | { crash: string };
