import type { EditorView } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Place } from "../../engine/protocol";
import type { Session } from "../../state/session";
import { Tabs } from "../Tabs";
import { bindEditor } from "./binding";

interface Props {
  session: Session;
  /** Where to put the cursor. */
  place: Place | undefined;
}

export function Editor({ session, place }: Props): VNode {
  const { main, files } = session.keeper.project.value;
  const names = [...new Set([main, ...Object.keys(files)])];
  const chosen = useSignal(main);
  if (!names.includes(chosen.value)) chosen.value = main;
  const file = chosen.value;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const visited = useRef<Place>(null);

  useEffect(() => void (chosen.value = main), [main]);

  useEffect(() => {
    if (!host.current) return;
    const { view, release } = bindEditor(host.current, session, file);
    editor.current = view;
    return release;
  }, [file]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !place || place === visited.current || !names.includes(place.file)) return;
    if (place.file !== file) return void (chosen.value = place.file);
    visited.current = place;
    view.dispatch({ selection: { anchor: Math.min(place.from, view.state.doc.length) }, scrollIntoView: true });
    view.focus();
  }, [place, file]);

  return (
    <>
      <Tabs label="Files" tabs={names} chosen={chosen} panel="editor" />
      <div id="editor" role="tabpanel" aria-label="Editor" ref={host} />
    </>
  );
}
