import type { Signal } from "@preact/signals";
import type { VNode } from "preact";

interface Props<T extends string> {
  label: string;
  tabs: readonly T[];
  chosen: Signal<T>;
  /** The id of the element that shows the chosen tab. */
  panel: string;
}

export function Tabs<T extends string>({ label, tabs, chosen, panel }: Props<T>): VNode {
  function onKeyDown(event: KeyboardEvent): void {
    const at = tabs.indexOf(chosen.value);
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const button = (event.currentTarget as HTMLElement).children[(wanted + tabs.length) % tabs.length] as HTMLElement;
    button.focus();
    button.click();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab}
          role="tab"
          aria-selected={tab === chosen.value}
          aria-controls={panel}
          tabIndex={tab === chosen.value ? 0 : -1}
          onClick={() => (chosen.value = tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
