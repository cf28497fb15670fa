import type { Project } from "../engine/protocol";
import { mentions } from "./project";

const SHIPPED = import.meta.glob<string>("../../../scenarios/**/*.{toml,csv}", {
  query: "?raw",
  import: "default",
  eager: true,
});

const SYSTEMS = [
  { folder: "melee", title: "Melee", about: "Fighters, shields and armour, second by second" },
  { folder: "bridge", title: "Bridge", about: "A crew against an enemy starship" },
  { folder: "dogfight", title: "Dogfight", about: "Ships and vehicles against each other" },
  { folder: "custom", title: "Your own game", about: "The rules are in the file" },
];

export interface Example {
  name: string;
  description: string;
  project: Project;
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function withIncludes(name: string, text: string): [string, string][] {
  const included = Object.entries(SHIPPED).filter(([path]) => mentions(text, baseName(path)));
  return [[name, text], ...included.flatMap(([path, text]) => withIncludes(baseName(path), text))];
}

function example(path: string): Example {
  const [main, text] = [baseName(path), SHIPPED[path] ?? ""];
  const value = (key: string): string => new RegExp(`^${key} = "(.*)"`, "m").exec(text)?.[1] ?? main;
  return {
    name: value("name"),
    description: value("description"),
    project: { main, files: Object.fromEntries(withIncludes(main, text)) },
  };
}

export const FIRST_PROJECT = example("../../../scenarios/melee/knight_vs_raider.toml").project;

export function gallery(): { title: string; about: string; examples: Example[] }[] {
  return SYSTEMS.map(({ folder, title, about }) => {
    const paths = Object.keys(SHIPPED).filter(
      (path) => path.endsWith(`/${folder}/${baseName(path)}`) && path.endsWith(".toml"),
    );
    return { title, about, examples: paths.map(example) };
  });
}
