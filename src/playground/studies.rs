//! The questions besides the odds: a table, tuning, exact odds and a replay.

use super::project::{Look, Project};
use crate::chance::Detail;
use crate::engine::Progress;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::report::view::replay::Replay;
use crate::report::view::run::RunView;
use crate::report::view::sweep::{ChartKind, Layout, SweepView, Wishes};
use crate::report::view::tune::TuneView;
use crate::scenario::Value as Written;
use crate::study::shard::StoredCell;
use crate::study::tune::TOLERANCE;
use crate::study::{self, Sweep, fault};
use serde::Deserialize;
use serde_json::{Value, json};

fn arguments<'a>(command: &str, project: &Project, flags: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let flags = flags.into_iter().flat_map(|(name, value)| [name, value]).filter(|word| !word.is_empty());
    Vec::from_iter([command, &project.main].map(str::to_owned).into_iter().chain(flags.map(str::to_owned)))
}

fn each<'a>(flag: &'a str, values: &'a [String]) -> impl Iterator<Item = (&'a str, &'a str)> {
    values.iter().map(move |value| (flag, value.as_str()))
}

#[derive(Deserialize)]
pub(super) struct Table {
    vary: Vec<String>,
    metric: String,
    chart: Option<ChartKind>,
    sort: bool,
}

impl Table {
    fn sweep(&self, project: &Project) -> Result<Sweep, Error> {
        let mut draft = project.draft()?;
        let metrics = Written::List(vec![Written::Text(self.metric.clone()).into()]);
        draft.put(&KeyPath::of(["run", "metrics"]), metrics.into())?;
        Sweep::prepare(&draft, &self.vary)
    }

    pub fn size(&self, project: &Project) -> Result<Value, Error> {
        Ok(json!(self.sweep(project)?.grid.len()))
    }

    /// Gives the cells as text, since JavaScript would round their sums.
    pub fn play(&self, project: &Project, is_wanted: impl Fn(usize) -> bool) -> Result<Value, Error> {
        let mut sweep = self.sweep(project)?;
        sweep.play(&sweep.check_cells(is_wanted)?, None, &Progress::default())?;
        Ok(json!(Vec::from_iter(sweep.cells.iter().map(StoredCell::of))).to_string().into())
    }

    pub fn show(&self, project: &Project, look: &Look, parts: &[String]) -> Result<Value, Error> {
        let mut sweep = self.sweep(project)?;
        let stored = parts.iter().flat_map(|text| serde_json::from_str::<Vec<StoredCell>>(text).unwrap_or_default());
        sweep.restore(stored)?;
        let layout = Layout::new(&sweep.grid, &Wishes { chart: self.chart, sort: self.sort, ..Wishes::default() })?;
        let chart = self.chart.map(|kind| ("--chart", kind.into()));
        let flags = [("--metric", &*self.metric)].into_iter().chain(chart).chain(self.sort.then_some(("--sort", "")));
        look.show(&SweepView { sweep, layout }, arguments("sweep", project, each("--vary", &self.vary).chain(flags)))
    }
}

pub(super) fn tune(
    project: &Project,
    look: &Look,
    vary: &[String],
    targets: &[String],
    progress: &Progress,
) -> Result<Value, Error> {
    let tuning = study::tune(&project.draft()?, vary, targets, TOLERANCE, progress)?;
    let best = json!({ "reached": tuning.best().reached, "set": tuning.best().set });
    let view = TuneView { each: None, tunings: vec![(String::new(), tuning)] };
    let shown = look.show(&view, arguments("tune", project, each("--vary", vary).chain(each("--target", targets))))?;
    Ok(json!({ "best": best, "shown": shown }))
}

pub(super) fn exact(project: &Project, look: &Look, progress: &Progress) -> Result<Value, Error> {
    let mut draft = project.draft()?;
    draft.set("run.exact", "true")?;
    let run = study::run(&draft.check()?, progress)?;
    look.show(&RunView { run, per_fight: false }, arguments("run", project, [("--exact", "")]))
}

pub(super) fn replay(
    project: &Project,
    look: &Look,
    fight: u64,
    find: Option<&str>,
    progress: &Progress,
) -> Result<Value, Error> {
    let scenario = project.scenario()?;
    let found = find.map_or(Ok(Some(fight)), |metric| study::find_fight(&scenario, metric, progress))?;
    let fight = found.ok_or_else(|| Error::input("none of the first 100,000,000 fights is such a fight"))?;
    let story = study::replay::tell(&scenario, fight, Detail::Story);
    let fault = story.outcome.fault.as_ref().map(|fault| fault::in_fight(fault, fight, scenario.plan().seed));
    let style =
        Look::default().style(Default::default(), arguments("replay", project, [("--fight", &*fight.to_string())]));
    let problems = fault.iter().flat_map(super::inspect::errors);
    Ok(
        json!({ "fight": fight, "problems": Vec::from_iter(problems), "shown": look.show_in(&Replay { scenario, story }, &style)? }),
    )
}
