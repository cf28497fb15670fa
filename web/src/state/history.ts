import { computed, signal } from "@preact/signals";
import type { Project } from "../engine/protocol";
import type { Keeper } from "./session";

/** Changes with one cause that come this close together are undone together. */
const TOGETHER_MS = 1000;
const MOST_STEPS = 200;

/** The project's versions, for undo and redo. */
export class History implements Keeper {
  readonly project = computed(() => this.versions.value.now);
  readonly past = computed(() => this.versions.value.past);
  readonly future = computed(() => this.versions.value.future);

  private readonly versions;
  private last?: { cause: string; at: number };

  constructor(now: Project, past: Project[]) {
    this.versions = signal({ past, now, future: [] as Project[] });
  }

  change(project: Project, cause?: string): void {
    const { past, now } = this.versions.value;
    const at = performance.now();
    const goesOn = this.last !== undefined && this.last.cause === cause && at - this.last.at < TOGETHER_MS;
    this.last = cause === undefined ? undefined : { cause, at };
    this.versions.value = { past: goesOn ? past : [...past, now].slice(-MOST_STEPS), now: project, future: [] };
  }

  undo(): void {
    const { past, now, future } = this.versions.value;
    const previous = past.at(-1);
    this.last = undefined;
    if (previous) this.versions.value = { past: past.slice(0, -1), now: previous, future: [now, ...future] };
  }

  redo(): void {
    const { past, now, future } = this.versions.value;
    const [next, ...later] = future;
    this.last = undefined;
    if (next) this.versions.value = { past: [...past, now], now: next, future: later };
  }
}
