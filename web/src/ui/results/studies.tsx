import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Context } from "../../engine/engine";
import type { Field, Inspection } from "../../engine/protocol";
import { playCells } from "../../engine/spread";
import { tell } from "../../state/notice";
import type { Session } from "../../state/session";
import { asFlag, Axes, type Axis, change, MetricOptions, RemoveButton, variable } from "./inputs";
import { type Answer, Study } from "./Study";

export interface StudyProps {
  session: Session;
  inspection: Inspection;
}

function firstAxis(inspection: Inspection, suggest: (field: Field) => string): Axis[] {
  return variable(inspection)
    .slice(0, 1)
    .map((field) => ({ path: field.path, values: suggest(field) }));
}

export function TablePanel({ session, inspection }: StudyProps): VNode {
  const suggest = (field: Field): string => field.steps ?? "";
  const axes = useSignal(firstAxis(inspection, suggest));
  const metric = useSignal(inspection.metrics[0]?.name ?? "");
  const chart = useSignal("");
  const sort = useSignal(false);

  async function ask(context: Context): Promise<Answer> {
    const table = {
      vary: axes.value.map(asFlag),
      metric: metric.value,
      chart: chart.value || undefined,
      sort: sort.value,
    };
    const cells = await playCells(session.engine, context, table);
    return { page: await session.engine.ask("bulk", "table", { table, cells }, context) };
  }

  return (
    <Study
      session={session}
      about="The odds at each of several values, as a table and a chart."
      verb="Make the table"
      ask={ask}
    >
      <Axes inspection={inspection} axes={axes} most={3} variants={inspection.axes} suggest={suggest} />
      <div class="row">
        <label>
          Show
          <select value={metric.value} onChange={(event) => (metric.value = event.currentTarget.value)}>
            <MetricOptions metrics={inspection.metrics} />
          </select>
        </label>
        <label>
          Chart
          <select value={chart.value} onChange={(event) => (chart.value = event.currentTarget.value)}>
            <option value="">Best fit</option>
            <option value="line">Lines</option>
            <option value="bar">Bars</option>
            <option value="heat">Heat map</option>
          </select>
        </label>
        <label>
          <input
            type="checkbox"
            checked={sort.value}
            onChange={(event) => (sort.value = event.currentTarget.checked)}
          />
          Sort
        </label>
      </div>
    </Study>
  );
}

interface Target {
  metric: string;
  range: string;
}

export function TunePanel({ session, inspection }: StudyProps): VNode {
  const suggest = (field: Field): string =>
    field.control === "number" && field.step === 1
      ? `${Math.max(field.min, Math.min(1, Number(field.value)))}..${field.max}`
      : (field.steps ?? "");
  const even: Target = { metric: inspection.metrics[0]?.name ?? "", range: "45%..55%" };
  const axes = useSignal(firstAxis(inspection, suggest));
  const targets = useSignal([even]);
  const put = (index: number, target: Target): void => void (targets.value = targets.value.with(index, target));

  async function ask(context: Context): Promise<Answer> {
    const question = {
      vary: axes.value.map(asFlag),
      targets: targets.value.map(({ metric, range }) => `${metric}=${range}`),
    };
    const { best, shown } = await session.engine.ask("bulk", "tune", question, context);
    function use(): void {
      session.edit(
        ...Object.entries(best.set).map(([path, value]) => ({ path, action: "set" as const, value: String(value) })),
      );
      tell("The values are in the scenario.");
    }
    return {
      page: shown,
      offer: <button onClick={use}>{best.reached ? "Use these values" : "Use the nearest values"}</button>,
    };
  }

  return (
    <Study session={session} about="Find the values that give the odds you want." verb="Tune" ask={ask}>
      <Axes inspection={inspection} axes={axes} most={4} variants={[]} suggest={suggest} />
      <fieldset>
        <legend>Until</legend>
        {targets.value.map((target, index) => (
          <div class="row">
            <select
              aria-label={`Metric, ${index + 1}`}
              value={target.metric}
              onChange={(event) => put(index, { ...target, metric: event.currentTarget.value })}
            >
              <MetricOptions metrics={inspection.metrics} />
            </select>
            <input
              type="text"
              aria-label={`Target, ${index + 1}`}
              title="Such as 70%, or 65%..75%, or 4..6"
              required
              value={target.range}
              onInput={(event) => put(index, { ...target, range: event.currentTarget.value })}
            />
            {targets.value.length > 1 && <RemoveButton list={targets} index={index} />}
          </div>
        ))}
        <button type="button" class="link" onClick={(event) => change(event, targets, [...targets.value, even])}>
          Add a target
        </button>
      </fieldset>
    </Study>
  );
}

export function ExactPanel({ session }: StudyProps): VNode {
  const ask = async (context: Context): Promise<Answer> => ({
    page: await session.engine.ask("bulk", "exact", {}, context),
  });
  const about =
    "Follow every roll of the dice, for odds with no margin of error. It works for duels, bridge fights and small games of your own.";
  return <Study session={session} about={about} verb="Work out exact odds" ask={ask} />;
}

export function ReplayPanel({ session, inspection }: StudyProps): VNode {
  const fight = useSignal("0");
  const find = useSignal("");

  async function ask(context: Context): Promise<Answer> {
    const told = await session.engine.ask(
      "bulk",
      "replay",
      { fight: Number(fight.value), find: find.value || undefined },
      context,
    );
    fight.value = String(told.fight);
    return { page: told.shown, problems: told.problems };
  }

  return (
    <Study session={session} about="One of the fights behind the odds, blow by blow." verb="Replay" ask={ask}>
      <div class="row">
        <label>
          Fight
          <input
            type="number"
            min={0}
            max={1e12}
            required
            disabled={find.value !== ""}
            value={fight.value}
            onInput={(event) => (fight.value = event.currentTarget.value)}
          />
        </label>
        <label>
          or the first with
          <select value={find.value} onChange={(event) => (find.value = event.currentTarget.value)}>
            <option value="">Anything</option>
            <MetricOptions metrics={inspection.metrics.filter((metric) => metric.is_share)} />
          </select>
        </label>
      </div>
    </Study>
  );
}
