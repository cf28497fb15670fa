import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { fromBase64 } from "../../bytes";
import type { Page } from "../../engine/protocol";
import { attempt, tell } from "../../state/notice";
import { copy, download } from "../transfer";

const FORMATS = [
  { name: "md", words: "Markdown", ending: "md" },
  { name: "html", words: "HTML", ending: "html" },
  { name: "bbcode", words: "BBCode", ending: "txt" },
  { name: "phpbb", words: "phpBB", ending: "txt" },
  { name: "csv", words: "CSV", ending: "csv" },
  { name: "excel", words: "CSV for Excel", ending: "csv" },
  { name: "json", words: "JSON", ending: "json" },
] as const;

interface Props {
  /** The stem of saved files' names. */
  name: string;
  page: Page;
  /** Gives the same page with its exports. */
  exported: () => Promise<Page>;
}

export function Export({ name, page, exported }: Props): VNode {
  const chosen = useSignal(0);
  const format = FORMATS[chosen.value] ?? FORMATS[0];
  const text = async (): Promise<string> => (await exported()).exports?.texts[format.name] ?? "";
  const copyText = (): void =>
    attempt("Nothing was copied", () => copy(text()).then(() => tell(`Copied as ${format.words}.`)));
  const saveText = (): void =>
    attempt("Nothing was saved", async () => download(`${name}.${format.ending}`, await text()));
  const saveChart = (file: string): void =>
    attempt("Nothing was saved", async () =>
      download(`${name}-${file}`, fromBase64((await exported()).exports?.files[file] ?? "")),
    );

  return (
    <details class="export">
      <summary>Copy or save</summary>
      <div class="row">
        <select aria-label="Format" onChange={(event) => (chosen.value = event.currentTarget.selectedIndex)}>
          {FORMATS.map(({ words }) => (
            <option>{words}</option>
          ))}
        </select>
        <button onClick={copyText}>Copy text</button>
        <button onClick={saveText}>Save text</button>
      </div>
      <div class="row">
        {page.pictures
          .flatMap((picture) => [`${picture.name}.png`, `${picture.name}.svg`])
          .map((file) => (
            <button onClick={() => saveChart(file)}>{file}</button>
          ))}
      </div>
    </details>
  );
}
