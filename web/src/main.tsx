import { render } from "preact";
import engineUrl from "../generated/engine.bin?url";
import { Engine } from "./engine/engine";
import { FIRST_PROJECT } from "./state/gallery";
import { History } from "./state/history";
import { isLink, projectIn } from "./state/link";
import { warn } from "./state/notice";
import { Session } from "./state/session";
import { keepStored, storedVersions } from "./state/storage";
import { App } from "./ui/shell/App";
import "./style/base.css";
import "./style/site.css";

const versions = storedVersions();
const history = new History(versions.at(-1) ?? FIRST_PROJECT, versions.slice(0, -1));

async function followLink(): Promise<void> {
  if (!isLink(location.hash)) return;
  try {
    history.change(await projectIn(location.hash));
  } catch (error) {
    warn(`The link was not opened: ${(error as Error).message}.`);
  }
  // Otherwise a reload would open it again, over the changes made since.
  window.history.replaceState(null, "", location.pathname + location.search);
}

async function start(): Promise<void> {
  render(
    <p class="splash" role="status">
      Starting oddsmith…
    </p>,
    document.body,
  );
  const engine = await Engine.start(await (await fetch(engineUrl)).blob());
  await followLink();
  addEventListener("hashchange", () => void followLink());
  keepStored(history, () => warn("This browser does not keep your work. Save it before you leave."));
  const session = new Session(engine, history, { pictures: true });
  session.start();
  render(<App session={session} history={history} />, document.body);
}

start().catch((error: unknown) => {
  render(
    <p class="splash" role="alert">
      oddsmith could not start. It needs a browser from 2023 or later. ({String(error)})
    </p>,
    document.body,
  );
});
