import { type Signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { postFile } from "../../post/file";
import { attempt } from "../../state/notice";
import { fieldsOf } from "../../state/session";
import { download, stem } from "../transfer";
import { MetricOptions, RemoveButton, variable } from "./inputs";
import type { StudyProps } from "./studies";

/** A list that grows by one each time that it is chosen from. */
function Adder({
  label,
  onAdd,
  children,
}: {
  label: string;
  onAdd: (value: string) => void;
  children: VNode | VNode[];
}): VNode {
  return (
    <select aria-label={label} value="" onChange={(event) => onAdd(event.currentTarget.value)}>
      <option value="" hidden>
        {label}…
      </option>
      {children}
    </select>
  );
}

function add<T>(list: Signal<T[]>, items: T[]): void {
  list.value = [...list.value, ...items];
}

export function PostPanel({ session, inspection }: StudyProps): VNode {
  const fields = fieldsOf(inspection);
  const controlsFor = (path: string): { path: string; label: string }[] =>
    fields.filter((field) => field.path === path).map((field) => ({ path, label: field.full_label }));
  const controls = useSignal(
    variable(inspection)
      .slice(0, 1)
      .flatMap(({ path }) => controlsFor(path)),
  );
  const figures = useSignal(inspection.metrics.slice(0, 1).map(({ name }) => name));
  const hasChart = useSignal(true);
  const { project, lang } = session.subject.value;
  const name = `${stem(project.main)}.html`;

  const save = (): void =>
    attempt("The post was not saved", async () => {
      const post = { project, lang, controls: controls.value, figures: figures.value, hasChart: hasChart.value };
      download(name, await postFile(post, inspection.name, session.engine.gzipped));
    });

  return (
    <div class="question">
      <p class="aside">
        One HTML file in which your readers change what you choose here, and see the odds. It works offline and in an
        iframe.
      </p>
      <fieldset>
        <legend>Controls, and their labels</legend>
        {controls.value.map((control, index) => (
          <div class="row" key={control.path}>
            <input
              type="text"
              class="wide"
              aria-label={`Label for ${control.path}`}
              value={control.label}
              onInput={(event) =>
                (controls.value = controls.value.with(index, { ...control, label: event.currentTarget.value }))
              }
            />
            <RemoveButton list={controls} index={index} />
          </div>
        ))}
        <Adder label="Add a control" onAdd={(path) => add(controls, controlsFor(path))}>
          {inspection.sections.map((section) => (
            <optgroup label={section.title}>
              {section.fields
                .filter((field) => controls.value.every(({ path }) => path !== field.path))
                .map((field) => (
                  <option value={field.path}>{field.full_label}</option>
                ))}
            </optgroup>
          ))}
        </Adder>
      </fieldset>
      <fieldset>
        <legend>Figures</legend>
        {figures.value.map((figure, index) => (
          <div class="row" key={figure}>
            <span class="wide">{inspection.metrics.find(({ name }) => name === figure)?.words ?? figure}</span>
            {figures.value.length > 1 && <RemoveButton list={figures} index={index} />}
          </div>
        ))}
        <Adder label="Add a figure" onAdd={(metric) => add(figures, [metric])}>
          <MetricOptions metrics={inspection.metrics.filter(({ name }) => !figures.value.includes(name))} />
        </Adder>
      </fieldset>
      <label>
        <input
          type="checkbox"
          checked={hasChart.value}
          onChange={(event) => (hasChart.value = event.currentTarget.checked)}
        />
        With a chart of how long fights take
      </label>
      <div class="row">
        <button class="primary" disabled={session.status.value === "failed"} onClick={save}>
          Save {name}
        </button>
      </div>
      <p class="aside">Upload it to your site, and put this in the post:</p>
      <pre>{`<iframe src="${encodeURIComponent(name)}" title="Odds" sandbox="allow-scripts"\n  style="width:100%; height:${260 + 44 * controls.value.length + (hasChart.value ? 340 : 0)}px; border:0"></iframe>`}</pre>
    </div>
  );
}
