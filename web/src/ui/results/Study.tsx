// What the table, tuning, exact odds and the replay share: a question, a button, progress, and an answer.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { type Context, problemsOf } from "../../engine/engine";
import type { Page, Problem } from "../../engine/protocol";
import type { Session, Subject } from "../../state/session";
import { Problems } from "../Problems";
import { stem } from "../transfer";
import { Export } from "./Export";
import { PageBody } from "./PageBody";

export interface Answer {
  page: Page;
  problems?: Problem[];
  /** Shown above the page. */
  offer?: VNode;
}

interface Props {
  session: Session;
  about: string;
  verb: string;
  ask: (context: Context) => Promise<Answer>;
  /** The question's inputs. */
  children?: ComponentChildren;
}

export function Study({ session, about, verb, ask, children }: Props): VNode {
  const work = useSignal<AbortController>();
  const share = useSignal<number>();
  const outcome = useSignal<{ subject: Subject | undefined } & Partial<Answer>>();
  const subject = session.subject.value;

  function stop(): void {
    work.value?.abort();
    work.value = undefined;
  }

  async function start(): Promise<void> {
    const controller = (work.value = new AbortController());
    [share.value, outcome.value] = [undefined, undefined];
    const look = { lang: subject.lang, pictures: true, exports: true };
    const context: Context = {
      project: subject.project,
      look,
      signal: controller.signal,
      onProgress: (done) => (share.value = done),
    };
    const answer = await ask(context).catch((error: unknown) => ({ problems: problemsOf(error) }));
    if (controller.signal.aborted) return;
    outcome.value = { subject, ...answer };
    stop();
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    if (work.value) stop();
    else void start();
  }

  function onQuestionChanged(): void {
    stop();
    outcome.value &&= { ...outcome.value, subject: undefined };
  }

  // After a change the work is of no use, and would hold up the new odds.
  useEffect(() => stop, [subject]);

  const { page, problems = [], offer } = outcome.value ?? {};
  const isStale = outcome.value?.subject !== subject;
  return (
    <>
      <form class="question" onSubmit={onSubmit} onInput={onQuestionChanged}>
        <p class="aside">{about}</p>
        {children}
        <div class="row">
          <button class="primary">{work.value ? "Stop" : verb}</button>
          {work.value &&
            (share.value === undefined ? (
              <progress key="unknown" aria-label="Work done" />
            ) : (
              <progress aria-label="Work done" value={share.value} />
            ))}
          <span class="aside" role="status">
            {page && (isStale ? "This answer is from before your change." : "Done.")}
          </span>
        </div>
      </form>
      <Problems problems={isStale ? [] : problems} />
      {page && (
        <div class="outcome" data-stale={isStale} inert={isStale}>
          <h2 lang={page.language}>{page.title}</h2>
          {page.lead.map((line) => (
            <p class="aside" lang={page.language}>
              {line}
            </p>
          ))}
          {offer}
          <PageBody page={page} />
          <Export name={stem(subject.project.main)} page={page} exported={() => Promise.resolve(page)} />
        </div>
      )}
    </>
  );
}
