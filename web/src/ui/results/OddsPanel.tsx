import type { VNode } from "preact";
import type { Page } from "../../engine/protocol";
import type { Result, Session } from "../../state/session";
import { stem } from "../transfer";
import { Export } from "./Export";
import { Figures } from "./Figures";
import { PageBody } from "./PageBody";

function statusWords(session: Session): string {
  const odds = session.isStale.value ? undefined : session.result.value?.odds;
  const fights = odds?.fights ? `${odds.fights.toLocaleString("en")} fights` : undefined;
  const outdated = session.result.value ? " These figures are from before your change." : "";
  switch (session.status.value) {
    case "playing":
      return fights ? `${fights} so far…` : "Playing…";
    case "done":
      return odds ? (fights ? `${fights}, with 95% intervals` : "Exact odds") : "Playing…";
    case "stopped":
      return fights ? `Stopped after ${fights}` : `Stopped.${outdated}`;
    case "failed":
      return `The scenario has an error.${outdated}`;
  }
}

export function Status({ session }: { session: Session }): VNode {
  const status = session.status.value;
  const odds = session.isStale.value ? undefined : session.result.value?.odds;
  return (
    <div class="status" data-status={session.isStale.value && status === "done" ? "playing" : status}>
      <span>{statusWords(session)}</span>
      {status === "playing" && <progress aria-label="Fights played" value={odds?.fights ?? 0} max={odds?.goal ?? 1} />}
      {status === "playing" && (
        <button class="quiet" onClick={() => session.stop()}>
          Stop
        </button>
      )}
      {status === "stopped" && (
        <button class="quiet" onClick={() => void session.play(session.subject.value)}>
          Play again
        </button>
      )}
    </div>
  );
}

function changesSince(pinned: Result, now: Result): string {
  const before = new Map(pinned.fields.map((field) => [field.path, field.value]));
  const changed = now.fields.filter(({ path, value }) => before.has(path) && before.get(path) !== value);
  return changed
    .map(({ path, full_label, value }) => `${full_label}: ${before.get(path) || "none"} → ${value || "none"}`)
    .join(". ");
}

function Pin({ session, result }: { session: Session; result: Result }): VNode {
  const pinned = session.pinned.value;
  return (
    <div class="row pin">
      <button disabled={session.isStale.value} onClick={() => (session.pinned.value = result)}>
        Pin this result
      </button>
      {pinned && (
        <button class="quiet" onClick={() => (session.pinned.value = undefined)}>
          Unpin
        </button>
      )}
      {pinned && <span class="aside">{changesSince(pinned, result) || "Pinned. Changes are measured from here."}</span>}
    </div>
  );
}

export function OddsPanel({ session }: { session: Session }): VNode {
  const result = session.result.value;
  if (!result) return <Status session={session} />;
  const { subject, odds } = result;
  const exported = async (): Promise<Page> => {
    const context = { project: subject.project, look: { lang: subject.lang, exports: true } };
    const tallies = odds.fights > 0 ? [odds.tally] : [];
    return (await session.engine.ask("bulk", "odds", { tallies, goal: odds.goal }, context)).shown;
  };
  return (
    <>
      <header lang={odds.shown.language} data-stale={session.isStale.value}>
        <h2>{odds.shown.title}</h2>
        {odds.shown.lead.map((line) => (
          <p class="aside">{line}</p>
        ))}
      </header>
      <Figures session={session} />
      <Status session={session} />
      <Pin session={session} result={result} />
      <div data-stale={session.isStale.value} inert={session.isStale.value}>
        <p class="answer" lang={odds.shown.language}>
          {odds.shown.answer}
        </p>
        <PageBody page={odds.shown} />
        <Export name={stem(subject.project.main)} page={odds.shown} exported={exported} />
      </div>
    </>
  );
}
