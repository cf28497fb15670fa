// Projects from outside the page: files, links and storage.

import type { Project } from "../engine/protocol";

export const MOST_BYTES = 1_000_000;
const MOST_FILES = 50;

/** Throws unless the value is a project of a sane size. */
export function asProject(value: unknown): Project {
  const { main, files } = Object(value) as Partial<Record<keyof Project, unknown>>;
  const entries = Object.entries(Object(files) as Record<string, unknown>);
  const texts = entries.filter((entry): entry is [string, string] => typeof entry[1] === "string");
  if (typeof main !== "string" || texts.length < entries.length || !texts.some(([name]) => name === main)) {
    throw new Error("it holds no scenario");
  }
  if (texts.length > MOST_FILES) throw new Error(`it has over ${MOST_FILES} files`);
  return { main, files: Object.fromEntries(texts.map(([name, text]) => [name, text.replace(/\r\n?/g, "\n")])) };
}

/** Whether a text has the file's name in quotes, with or without a folder, outside a comment. */
export function mentions(text: string, name: string): boolean {
  const quoted = text.replace(/^\s*#.*/gm, "").match(/"[^"\n]*"|'[^'\n]*'/g) ?? [];
  return quoted.some((path) => path.slice(1, -1).split(/[/\\]/).at(-1) === name);
}

/** A scenario among the opened files starts a new project. Files that the current one uses join it. */
export function withOpened(current: Project, opened: Record<string, string>): Project {
  const all = { ...current.files, ...opened };
  const isIncluded = (name: string): boolean =>
    Object.entries(all).some(([other, text]) => other !== name && mentions(text, name));
  const main = Object.keys(opened).find((name) => !/\.[ct]sv$/i.test(name) && !isIncluded(name));
  const isNew = main !== undefined && main !== current.main;
  return asProject(isNew ? { main, files: opened } : { main: current.main, files: all });
}
