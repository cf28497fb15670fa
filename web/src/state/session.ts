import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type Context, type Engine, problemsOf } from "../engine/engine";
import type { Edit, Field, Inspection, Look, Odds, OddsQuestion, Problem, Project } from "../engine/protocol";
import { tighteningOdds } from "../engine/spread";

/** While a slider is dragged, each step waits at most this long for its figures. */
const PATIENCE_MS = 120;

/** Where a session's project is kept. `cause` tells which changes belong together. */
export interface Keeper {
  project: ReadonlySignal<Project>;
  change(project: Project, cause?: string): void;
}

/** What figures are about. It is a new object after each change. */
export interface Subject {
  project: Project;
  lang: string | undefined;
}

export interface Result {
  subject: Subject;
  fields: Field[];
  odds: Odds;
  /** The pinned result that the figures are compared with. */
  against: Result | undefined;
}

export function withFile(project: Project, name: string, text: string): Project {
  return { ...project, files: { ...project.files, [name]: text } };
}

export function fieldsOf(inspection: Inspection | undefined): Field[] {
  return inspection?.sections.flatMap((section) => section.fields) ?? [];
}

/** A scenario being changed, and its odds following along. */
export class Session {
  readonly lang = signal<string>();
  readonly subject = computed<Subject>(() => ({ project: this.keeper.project.value, lang: this.lang.value }));
  /** Of the last version that had no errors. */
  readonly inspection = signal<Inspection>();
  /** Of the current version. */
  readonly problems = signal<Problem[]>([]);
  readonly status = signal<"playing" | "done" | "stopped" | "failed">("playing");
  readonly result = signal<Result>();
  readonly pinned = signal<Result>();
  /** Values that were set in the form, by path, until an inspection has them. */
  readonly typed = signal<ReadonlyMap<string, string>>(new Map());
  readonly isStale = computed(() => this.edits.value.length > 0 || this.result.value?.subject !== this.subject.value);

  private readonly edits = signal<Edit[]>([]);
  /** The version that the form wrote last. */
  private edited?: Project;
  private isEditing = false;
  private work = new AbortController();
  private onFigures?: () => void;

  constructor(
    readonly engine: Engine,
    readonly keeper: Keeper,
    private readonly wishes: Pick<Look, "pictures"> & Pick<OddsQuestion, "figures">,
  ) {}

  start(): void {
    effect(() => void this.play(this.subject.value));
  }

  stop(): void {
    this.work.abort();
    this.status.value = "stopped";
  }

  async play(subject: Subject): Promise<void> {
    this.work.abort();
    const { signal } = (this.work = new AbortController());
    const context: Context = {
      project: subject.project,
      look: { lang: subject.lang, pictures: this.wishes.pictures },
      signal,
    };
    batch(() => {
      this.status.value = "playing";
      this.problems.value = [];
      if (subject.project !== this.edited) this.typed.value = new Map();
    });
    try {
      const inspection = await this.engine.ask("quick", "inspect", {}, context);
      batch(() => {
        this.inspection.value = inspection;
        this.problems.value = inspection.warnings;
        if (this.edits.value.length === 0) this.typed.value = new Map();
      });
      let against: Result | undefined;
      const question = (): OddsQuestion => {
        against = this.pinned.value;
        return { pinned: against?.odds.metrics, figures: this.wishes.figures };
      };
      for await (const odds of tighteningOdds(this.engine, context, inspection, question)) {
        signal.throwIfAborted();
        this.result.value = { subject, fields: fieldsOf(inspection), odds, against };
        this.onFigures?.();
      }
      signal.throwIfAborted();
      // Only now, since the first few fights often draw a warning that the rest take away.
      const warnings = this.result.value?.odds.warnings ?? [];
      this.problems.value = [
        ...inspection.warnings,
        ...warnings.map((message): Problem => ({ severity: "warning", message })),
      ];
      this.status.value = "done";
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  set(path: string, value: string): void {
    this.typed.value = new Map(this.typed.value).set(path, value);
    this.edit(value.trim() === "" ? { path, action: "clear" } : { path, action: "set", value });
  }

  edit(...edits: Edit[]): void {
    const queue = this.edits.value;
    const isOverruled = (old: Edit): boolean => old.action === "set" && edits.some(({ path }) => path === old.path);
    this.edits.value = [...queue.filter((old) => !isOverruled(old)), ...edits];
    if (!this.isEditing) void this.applyEdits();
  }

  private async applyEdits(): Promise<void> {
    this.isEditing = true;
    while (this.edits.value.length > 0) {
      // The quick worker may be deep in a fight that never ends.
      this.work.abort();
      await this.apply(this.edits.value);
      await new Promise<void>((resolve) => {
        this.onFigures = resolve;
        setTimeout(resolve, PATIENCE_MS);
      });
    }
    this.isEditing = false;
  }

  private async apply(edits: Edit[]): Promise<void> {
    const project = this.keeper.project.value;
    const finish = (): void => void (this.edits.value = this.edits.value.filter((edit) => !edits.includes(edit)));
    try {
      const text = await this.engine.ask("quick", "edit", { edits }, { project });
      // If the file was typed in meanwhile, the edits are made again.
      if (this.keeper.project.value !== project) return;
      const edited = (this.edited = withFile(project, project.main, text));
      const cause = edits.every(({ action }) => action === "set") ? edits.map(({ path }) => path).join() : undefined;
      batch(() => {
        finish();
        this.keeper.change(edited, cause);
      });
    } catch (error) {
      finish();
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    batch(() => {
      this.problems.value = problemsOf(error);
      this.status.value = "failed";
      // Figures from before a fault, or before a value that was refused, are not this scenario's.
      const result = this.result.value;
      this.result.value = result && { ...result, subject: { ...result.subject } };
    });
  }
}
