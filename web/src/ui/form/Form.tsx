import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Field, Section } from "../../engine/protocol";
import type { Session } from "../../state/session";
import { Control } from "./Control";

const UNIT_ACTIONS = [
  { action: "add", words: "Add", title: "Add a plain unit to this side" },
  { action: "copy", words: "Copy", title: "Add a unit like this one" },
  { action: "remove", words: "Remove", title: "Take this unit out" },
] as const;

export function Form({ session }: { session: Session }): VNode {
  const { main } = session.keeper.project.value;
  const sections = session.inspection.value?.sections;
  if (!sections) return <p class="aside">The controls come when the file has no errors.</p>;
  return (
    <>
      {sections.map((section) => (
        <Card key={`${main} ${section.path}`} session={session} section={section} />
      ))}
    </>
  );
}

function Card({ session, section }: { session: Session; section: Section }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  // A field that has been shown stays, so that clearing it does not take it from under the cursor.
  const given = useRef(new Set<string>()).current;
  section.fields.filter((field) => field.is_given).forEach((field) => given.add(field.path));
  const isShown = (field: Field): boolean => showsAll || given.has(field.path) || given.size === 0;
  const hidden = section.fields.filter((field) => !given.has(field.path)).length;

  return (
    <details class="card" open={section.side !== null} data-side={section.side?.[0]}>
      <summary>
        <h2>{section.title}</h2>
        {section.side && <span class="aside">{section.side[1]}</span>}
      </summary>
      <div role="group" aria-label={section.title}>
        {section.fields.filter(isShown).map((field) => (
          <Control key={field.path} session={session} field={field} label={field.label} />
        ))}
        <div class="card-actions">
          {hidden > 0 && given.size > 0 && (
            <button class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Fewer keys" : `More keys (${hidden})`}
            </button>
          )}
          {section.is_entry &&
            UNIT_ACTIONS.map(({ action, words, title }) => (
              <button class="quiet" title={title} onClick={() => session.edit({ path: section.path, action })}>
                {words}
              </button>
            ))}
        </div>
      </div>
    </details>
  );
}
