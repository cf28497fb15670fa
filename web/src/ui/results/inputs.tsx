// The inputs of a study's question.

import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Field, Inspection, Metric } from "../../engine/protocol";
import { fieldsOf } from "../../state/session";

/** A path with its values, or a variant axis such as `@foe`. */
export interface Axis {
  path: string;
  values: string;
}

export function asFlag({ path, values }: Axis): string {
  return path.startsWith("@") ? path : `${path}=${values}`;
}

/** The fields that can be varied, with numbers that the file gives first. */
export function variable(inspection: Inspection): Field[] {
  const rank = (field: Field): number => Number(!field.is_given) * 2 + Number(field.control !== "number");
  return fieldsOf(inspection)
    .filter((field) => field.steps !== null)
    .sort((a, b) => rank(a) - rank(b));
}

interface AxesProps {
  inspection: Inspection;
  axes: Signal<Axis[]>;
  most: number;
  variants: string[];
  suggest: (field: Field) => string;
}

export function Axes({ inspection, axes, most, variants, suggest }: AxesProps): VNode {
  const fields = variable(inspection);
  const axisFor = (path: string): Axis => ({
    path,
    values: fields
      .filter((field) => field.path === path)
      .map(suggest)
      .join(),
  });
  const unused = fields.find((field) => axes.value.every(({ path }) => path !== field.path));
  const put = (index: number, axis: Axis): void => void (axes.value = axes.value.with(index, axis));
  return (
    <fieldset>
      <legend>Vary</legend>
      {axes.value.map((axis, index) => (
        <div class="row">
          <select
            aria-label={`What to vary, ${index + 1}`}
            value={axis.path}
            onChange={(event) => put(index, axisFor(event.currentTarget.value))}
          >
            {variants.map((name) => (
              <option value={`@${name}`}>Variants: {name}</option>
            ))}
            {inspection.sections.map((section) => (
              <optgroup label={section.title}>
                {section.fields
                  .filter((field) => field.steps !== null)
                  .map((field) => (
                    <option value={field.path}>{field.full_label}</option>
                  ))}
              </optgroup>
            ))}
          </select>
          {!axis.path.startsWith("@") && (
            <input
              type="text"
              aria-label={`Values, ${index + 1}`}
              title="Such as 10..40:5, or 1,2,4, or all"
              required
              value={axis.values}
              onInput={(event) => put(index, { ...axis, values: event.currentTarget.value })}
            />
          )}
          {axes.value.length > 1 && <RemoveButton list={axes} index={index} />}
        </div>
      ))}
      {unused && axes.value.length < most && (
        <button
          type="button"
          class="link"
          onClick={(event) => change(event, axes, [...axes.value, axisFor(unused.path)])}
        >
          Vary something more
        </button>
      )}
    </fieldset>
  );
}

/** Changes a list from a button, and tells the form, as an input would. */
export function change<T>(event: Event, list: Signal<T[]>, items: T[]): void {
  event.currentTarget?.dispatchEvent(new Event("input", { bubbles: true }));
  list.value = items;
}

export function RemoveButton<T>({ list, index }: { list: Signal<T[]>; index: number }): VNode {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={`Remove row ${index + 1}`}
      onClick={(event) => change(event, list, list.value.toSpliced(index, 1))}
    >
      ×
    </button>
  );
}

export function MetricOptions({ metrics }: { metrics: Metric[] }): VNode {
  return (
    <>
      {metrics.map(({ name, words }) => (
        <option value={name}>{words}</option>
      ))}
    </>
  );
}
