// Work is kept in the browser, with its last versions, so that opening a link loses nothing.

import { effect } from "@preact/signals";
import type { Project } from "../engine/protocol";
import type { History } from "./history";
import { asProject, MOST_BYTES } from "./project";

const KEY = "oddsmith.1";
const MOST_VERSIONS = 30;

/** The oldest first. */
export function storedVersions(): Project[] {
  try {
    return (JSON.parse(localStorage.getItem(KEY) ?? "[]") as unknown[]).map(asProject);
  } catch {
    // Storage is forbidden here, which `keepStored` reports.
    return [];
  }
}

export function keepStored(history: History, onFailure: () => void): void {
  effect(() => {
    const kept = [JSON.stringify(history.project.value)];
    let room = MOST_BYTES;
    for (const version of history.past.value.slice(-MOST_VERSIONS).reverse()) {
      if (room < 0) break;
      const text = JSON.stringify(version);
      kept.unshift(text);
      room -= text.length;
    }
    try {
      localStorage.setItem(KEY, `[${kept.join()}]`);
    } catch {
      onFailure();
    }
  });
}
