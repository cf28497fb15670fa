import type { VNode } from "preact";
import type { Figure } from "../../engine/protocol";
import type { Session } from "../../state/session";

function Change({ before, change, is_clear }: NonNullable<Figure["pinned"]>): VNode {
  return (
    <dd class="change" lang="en">
      <strong>{change}</strong> from {before}
      {is_clear ? "" : ", within the margin"}
    </dd>
  );
}

/** The large figures, each with its 95% interval and its change from the pinned result. */
export function Figures({ session }: { session: Session }): VNode {
  const result = session.result.value;
  const isCompared = result?.against === session.pinned.value;
  return (
    <dl class="figures" lang={result?.odds.shown.language} data-stale={session.isStale.value}>
      {result?.odds.figures.map(({ name, words, figure, interval, side, pinned }) => (
        <div key={name} data-metric={name} data-side={side}>
          <dt>{words}</dt>
          <dd class="figure">{figure}</dd>
          {interval && <dd class="interval">{interval}</dd>}
          {isCompared && pinned && <Change {...pinned} />}
        </div>
      ))}
    </dl>
  );
}
