import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Session } from "../../state/session";
import { Tabs } from "../Tabs";
import { OddsPanel } from "./OddsPanel";
import { PostPanel } from "./PostPanel";
import { ExactPanel, ReplayPanel, TablePanel, TunePanel } from "./studies";

const STUDIES = { Table: TablePanel, Tune: TunePanel, Exact: ExactPanel, Replay: ReplayPanel, Post: PostPanel };

export function Results({ session }: { session: Session }): VNode {
  const chosen = useSignal("Odds");
  const inspection = session.inspection.value;
  // A question is about units and metrics, so it starts anew when they are others.
  const cast = JSON.stringify(
    inspection?.sections.filter((section) => section.side).map(({ path, side }) => [path, side?.[0]]),
  );
  return (
    <>
      <Tabs label="Questions" tabs={["Odds", ...Object.keys(STUDIES)]} chosen={chosen} panel="results" />
      <div id="results" role="tabpanel" aria-label={chosen.value}>
        <div hidden={chosen.value !== "Odds"}>
          <OddsPanel session={session} />
        </div>
        {Object.entries(STUDIES).map(([name, Panel]) => (
          <div key={`${name} ${cast} ${inspection?.metrics[0]?.name}`} hidden={chosen.value !== name}>
            {inspection ? (
              <Panel session={session} inspection={inspection} />
            ) : (
              <p class="aside">This needs a scenario with no errors.</p>
            )}
          </div>
        ))}
      </div>
    </>
  );
}
