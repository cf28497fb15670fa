import { render, type VNode } from "preact";
import { fromBase64 } from "../bytes";
import { Engine } from "../engine/engine";
import { History } from "../state/history";
import { fieldsOf, Session } from "../state/session";
import styles from "../style/base.css?inline";
import { Control } from "../ui/form/Control";
import { Problems } from "../ui/Problems";
import { Figures } from "../ui/results/Figures";
import { Chart } from "../ui/results/PageBody";
import type { Post } from "./file";

function PostView({ post, session }: { post: Post; session: Session }): VNode {
  const fields = fieldsOf(session.inspection.value);
  const page = session.result.value?.odds.shown;
  const chart = page?.pictures.find(({ name }) => name === "lengths");
  const isSettled = session.status.value === "done" && !session.isStale.value;
  return (
    <div lang={page?.language} data-status={isSettled ? "done" : "playing"}>
      <h1>{document.title}</h1>
      {post.controls.flatMap(({ path, label }) =>
        fields
          .filter((field) => field.path === path)
          .map((field) => <Control key={path} session={session} field={field} label={label} />),
      )}
      <Problems problems={session.problems.value.filter(({ severity }) => severity === "error")} />
      <div aria-live="polite" aria-busy={!isSettled}>
        <Figures session={session} />
      </div>
      <div data-stale={session.isStale.value}>
        {chart && <Chart picture={chart} />}
        <p class="aside credit">{page?.credit}</p>
      </div>
    </div>
  );
}

function contentOf(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

async function start(root: Element): Promise<void> {
  const post = JSON.parse(contentOf("post")) as Post;
  const engine = await Engine.start(fromBase64(contentOf("engine")));
  const session = new Session(engine, new History(post.project, []), {
    figures: post.figures,
    pictures: post.hasChart,
  });
  session.lang.value = post.lang;
  session.start();
  render(<PostView post={post} session={session} />, root);
}

const root = document.querySelector("main") ?? document.body;
document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
start(root).catch((error: unknown) => (root.textContent = String(error)));
