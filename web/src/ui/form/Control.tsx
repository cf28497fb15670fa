import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Choice, Field, Slider } from "../../engine/protocol";
import type { Session } from "../../state/session";

interface InputProps {
  id: string;
  value: string;
  set: (value: string) => void;
}

/** A labelled input for one of the scenario's values. */
export function Control({ session, field, label }: { session: Session; field: Field; label: string }): VNode {
  const id = useId();
  const input = {
    id,
    value: session.typed.value.get(field.path) ?? field.value,
    set: (value: string) => session.set(field.path, value),
  };
  return (
    <div class="control" data-path={field.path}>
      <label for={id} title={field.help}>
        {label}
      </label>
      {field.control === "number" && <NumberInput {...input} slider={field} label={label} />}
      {field.control === "text" && <TextInput {...input} />}
      {field.control === "choice" && <ChoiceInput {...input} options={field.options} />}
      {field.control === "list" && <ListInput {...input} options={field.options} items={field.items} />}
      {field.control === "flag" && (
        <input
          id={id}
          type="checkbox"
          checked={input.value === "true"}
          onChange={(event) => input.set(String(event.currentTarget.checked))}
        />
      )}
    </div>
  );
}

/** What is typed counts once it is entered, since half a value is seldom a valid one. */
function TextInput({ id, value, set }: InputProps): VNode {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      id={id}
      type="text"
      value={draft ?? value}
      autocapitalize="off"
      autocomplete="off"
      spellcheck={false}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        set(event.currentTarget.value);
        setDraft(undefined);
      }}
    />
  );
}

function NumberInput({ slider, label, ...input }: InputProps & { slider: Slider; label: string }): VNode {
  // The slider keeps its ends while the value is between them, or it would move under the thumb.
  const kept = useRef(slider);
  const number = Number(input.value);
  if (number < kept.current.min || number > kept.current.max || slider.step < kept.current.step) kept.current = slider;
  const { min, max, step } = kept.current;
  return (
    <div class="number">
      <input
        type="range"
        aria-label={label}
        min={min}
        max={max}
        step={step}
        value={input.value}
        onInput={(event) => input.set(event.currentTarget.value)}
      />
      <TextInput {...input} />
    </div>
  );
}

function ChoiceInput({ id, value, set, options }: InputProps & { options: Choice[] }): VNode {
  return (
    <select id={id} value={value || "none"} onChange={(event) => set(event.currentTarget.value)}>
      {options.map((option) => (
        <option value={option.value}>{option.words}</option>
      ))}
    </select>
  );
}

function ListInput({ id, set, options, items }: InputProps & { options: Choice[]; items: string[] }): VNode {
  const words = (item: string): string => options.find(({ value }) => value === item)?.words ?? item;
  return (
    <div class="list">
      {items.map((item, index) => (
        <button
          class="chip"
          aria-label={`Remove ${words(item)}`}
          onClick={() => set(JSON.stringify(items.toSpliced(index, 1)))}
        >
          {words(item)} ×
        </button>
      ))}
      <select id={id} value="" onChange={(event) => set(JSON.stringify([...items, event.currentTarget.value]))}>
        <option value="" hidden>
          +
        </option>
        {options.map((option) => (
          <option value={option.value}>{option.words}</option>
        ))}
      </select>
    </div>
  );
}
