import type { VNode } from "preact";
import { attempt, tell } from "../../state/notice";
import { MOST_BYTES, withOpened } from "../../state/project";
import type { Session } from "../../state/session";
import { download, stem } from "../transfer";

export function openFiles({ engine, keeper }: Session, files: File[]): void {
  attempt("Nothing was opened", async () => {
    const large = files.find((file) => file.size > MOST_BYTES);
    if (large) throw new Error(`${large.name} is over 1 MB`);
    const workbook = files.find((file) => /\.(xlsx?|ods|numbers)$/i.test(file.name));
    if (workbook) throw new Error(`save ${workbook.name} as CSV first`);
    const texts = await Promise.all(files.map(async (file) => [file.name, await engine.read(file)] as const));
    keeper.change(withOpened(keeper.project.value, Object.fromEntries(texts)));
    tell(`Opened ${files.map((file) => file.name).join(", ")}.`);
  });
}

export function SaveChoices({ session }: { session: Session }): VNode {
  const project = session.keeper.project.value;
  const files = Object.entries(project.files);
  const saveWhole = (): void =>
    attempt("Nothing was saved", async () => {
      download(`${stem(project.main)}-whole.toml`, await session.engine.ask("quick", "flatten", {}, { project }));
    });
  return (
    <div class="gallery">
      {files.map(([name, text]) => (
        <button onClick={() => download(name, text)}>
          <strong>{name}</strong>
          <span class="aside">
            {name === project.main ? "The scenario, with its comments" : "Put it where the scenario's include points"}
          </span>
        </button>
      ))}
      {files.length > 1 && (
        <button onClick={saveWhole}>
          <strong>All in one file</strong>
          <span class="aside">Needs no other file, but has no comments</span>
        </button>
      )}
    </div>
  );
}
