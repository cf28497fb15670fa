import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Project } from "../../engine/protocol";
import type { History } from "../../state/history";
import { linkTo } from "../../state/link";
import { attempt, tell } from "../../state/notice";
import type { Session } from "../../state/session";
import { copy } from "../transfer";
import { Dialog } from "./Dialog";
import { openFiles, SaveChoices } from "./files";
import { Gallery } from "./Gallery";

const LANGUAGES = { "": "Language", en: "English", nb: "Norsk", da: "Dansk" };

export function Toolbar({ session, history }: { session: Session; history: History }): VNode {
  const dialog = useSignal<"Examples" | "Save">();
  const picker = useRef<HTMLInputElement>(null);

  function openExample(project: Project): void {
    session.pinned.value = undefined;
    history.change(project);
  }

  function onPicked(input: HTMLInputElement): void {
    openFiles(session, [...(input.files ?? [])]);
    // So that the same file can be opened again.
    input.value = "";
  }

  const share = (): void =>
    attempt("No link was copied", () =>
      copy(linkTo(history.project.value)).then(() => tell("Copied a link that holds the whole scenario.")),
    );

  return (
    <header class="toolbar">
      <h1>oddsmith</h1>
      <div class="tools">
        <button onClick={() => (dialog.value = "Examples")}>Examples</button>
        <button
          class="quiet"
          title="A scenario, with the files that it includes"
          onClick={() => picker.current?.click()}
        >
          Open
        </button>
        <input ref={picker} type="file" multiple hidden onChange={(event) => onPicked(event.currentTarget)} />
        <button class="quiet" onClick={() => (dialog.value = "Save")}>
          Save
        </button>
        <button class="quiet" onClick={share}>
          Copy link
        </button>
      </div>
      <div class="tools later">
        <button class="quiet" disabled={history.past.value.length === 0} onClick={() => history.undo()}>
          Undo
        </button>
        <button class="quiet" disabled={history.future.value.length === 0} onClick={() => history.redo()}>
          Redo
        </button>
        <select
          aria-label="Language of results"
          title="Language of results"
          onChange={(event) => (session.lang.value = event.currentTarget.value || undefined)}
        >
          {Object.entries(LANGUAGES).map(([code, name]) => (
            <option value={code}>{name}</option>
          ))}
        </select>
      </div>
      {dialog.value && (
        <Dialog title={dialog.value} onClose={() => (dialog.value = undefined)}>
          {dialog.value === "Examples" ? <Gallery onOpen={openExample} /> : <SaveChoices session={session} />}
        </Dialog>
      )}
    </header>
  );
}
