// Ties a CodeMirror editor to one of the project's files, both ways.

import { autocompletion, closeBrackets, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { type ChangeSpec, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { type Session, withFile } from "../../state/session";
import { colours } from "./colours";

/** The one change that turns a text into another, so that the cursor and the scroll stay. */
function difference(old: string, text: string): ChangeSpec {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

function diagnostics(session: Session, file: string, length: number): Diagnostic[] {
  return session.problems.value.flatMap(({ place, severity, message, hint }) => {
    if (place?.file !== file || place.to > length) return [];
    return [{ from: place.from, to: place.to, severity, message: hint ? `${message}\n${hint}` : message }];
  });
}

export function bindEditor(
  parent: HTMLElement,
  session: Session,
  file: string,
): { view: EditorView; release: () => void } {
  const { keeper, engine } = session;

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\p{L}_]\w*\.?$|=\s*"$/u)) return null;
    const project = withFile(keeper.project.value, file, context.state.doc.toString());
    const { from, options } = await engine.ask("quick", "complete", { file, at: context.pos }, { project });
    return { from, options: options.map((label) => ({ label })), validFor: /^\w*$/ };
  }

  const view = new EditorView({
    parent,
    doc: keeper.project.peek().files[file],
    extensions: [
      file.toLowerCase().endsWith(".toml") ? [colours, autocompletion({ override: [complete], icons: false })] : [],
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), bracketMatching(), closeBrackets()],
      EditorView.lineWrapping,
      keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || update.transactions.some((it) => it.annotation(Transaction.remote))) return;
        keeper.change(withFile(keeper.project.value, file, update.state.doc.toString()), file);
      }),
    ],
  });

  const release = effect(() => {
    const [shown, text] = [view.state.doc.toString(), keeper.project.value.files[file] ?? ""];
    if (shown !== text)
      view.dispatch({
        changes: difference(shown, text),
        annotations: Transaction.remote.of(true),
        scrollIntoView: view.hasFocus,
      });
    view.dispatch(setDiagnostics(view.state, diagnostics(session, file, text.length)));
  });
  return {
    view,
    release() {
      release();
      view.destroy();
    },
  };
}
