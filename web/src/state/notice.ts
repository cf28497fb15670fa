// A line that the page shows, and a screen reader reads, when something was done or failed.

import { signal } from "@preact/signals";
import { problemsOf } from "../engine/engine";

const SHOWN_MS = 4000;

export const notice = signal<{ text: string; isError: boolean }>();

export function tell(text: string): void {
  const shown = (notice.value = { text, isError: false });
  setTimeout(() => notice.value === shown && (notice.value = undefined), SHOWN_MS);
}

/** It stays until it is closed. */
export function warn(text: string): void {
  notice.value = { text, isError: true };
}

/** Starts the work, and if it fails, says why after `failure`. */
export function attempt(failure: string, work: () => Promise<void>): void {
  work().catch((error: unknown) => warn(`${failure}: ${problemsOf(error)[0]?.message ?? ""}.`));
}
