import type { VNode } from "preact";
import type { Place, Problem } from "../engine/protocol";

interface Props {
  problems: Problem[];
  onPlace?: (place: Place) => void;
}

/** The library puts names and values between backticks. */
function Marked({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

export function Problems({ problems, onPlace }: Props): VNode {
  return (
    <ul class="problems" aria-live="polite">
      {problems.map(({ severity, message, hint, place }) => (
        <li class={severity}>
          <strong>{severity === "error" ? "Error" : "Warning"}: </strong>
          <Marked text={message} />
          {hint && (
            <span class="hint">
              <Marked text={hint} />
            </span>
          )}
          {place && onPlace && (
            <button class="link" onClick={() => onPlace(place)}>
              {place.file}, line {place.line}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
