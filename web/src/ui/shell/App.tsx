import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Place } from "../../engine/protocol";
import type { History } from "../../state/history";
import { notice } from "../../state/notice";
import type { Session } from "../../state/session";
import { Editor } from "../editor/Editor";
import { Form } from "../form/Form";
import { Problems } from "../Problems";
import { Figures } from "../results/Figures";
import { Results } from "../results/Results";
import { openFiles } from "./files";
import { Toolbar } from "./Toolbar";

/** A wide window shows them all. */
const PANES = ["Stats", "File", "Results"] as const;

function undoByKey(event: KeyboardEvent, history: History): void {
  // A text field has its own undo, for what has not been entered yet.
  if (!(event.ctrlKey || event.metaKey) || (event.target as Element).matches("input[type=text], input[type=number]"))
    return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) history.redo();
  else history.undo();
}

function Notice(): VNode {
  const shown = notice.value;
  return (
    <div class="notice" role="status">
      {shown && (
        <p class={shown.isError ? "error" : ""}>
          {shown.text}
          {shown.isError && (
            <button class="quiet" onClick={() => (notice.value = undefined)}>
              Close
            </button>
          )}
        </p>
      )}
    </div>
  );
}

/** A screen reader hears the answer once, when it has settled. */
function Announcement({ session }: { session: Session }): VNode {
  const isSettled = session.status.value === "done" && !session.isStale.value;
  const page = session.result.value?.odds.shown;
  return (
    <p class="unseen" role="status" lang={page?.language}>
      {isSettled ? page?.answer : ""}
    </p>
  );
}

export function App({ session, history }: { session: Session; history: History }): VNode {
  const pane = useSignal<(typeof PANES)[number]>("Stats");
  const place = useSignal<Place>();

  useEffect(() => {
    addEventListener("keydown", (event) => undoByKey(event, history));
    addEventListener("dragover", (event) => event.preventDefault());
    const onDrop = (event: DragEvent): void => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openFiles(session, [...event.dataTransfer.files]);
    };
    // Ahead of the editor, which would paste the file in.
    addEventListener("drop", onDrop, { capture: true });
  }, []);

  function goTo(wanted: Place): void {
    pane.value = "File";
    place.value = { ...wanted };
  }

  return (
    <div class="app">
      <Toolbar session={session} history={history} />
      <main data-pane={pane.value}>
        <section class="glance" aria-label="Odds in brief">
          <Figures session={session} />
        </section>
        <section class="pane stats" aria-label="Stats">
          <Form session={session} />
        </section>
        <section class="pane file" aria-label="File">
          <Editor session={session} place={place.value} />
        </section>
        <section class="pane results" aria-label="Results">
          <Results session={session} />
        </section>
        <Problems problems={session.problems.value} onPlace={goTo} />
        <nav class="switch" aria-label="Panes">
          {PANES.map((name) => (
            <button aria-pressed={pane.value === name} onClick={() => (pane.value = name)}>
              {name}
            </button>
          ))}
        </nav>
        <Announcement session={session} />
        <Notice />
      </main>
    </div>
  );
}
