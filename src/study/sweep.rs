//! An odds table over one or more axes.

use super::axis::Grid;
use super::measure::{self, Metrics};
use super::run::MANY_TIMEOUTS;
use crate::engine::{Amount, Plan, Progress, Role};
use crate::language::{Phrase, phrase};
use crate::problem::Error;
use crate::scenario::{Draft, Scenario};
use crate::stats::{Confidence, Metric, Statistic, hidden_mean_length};
use crate::text::counted;
use indexmap::IndexMap;
use rayon::prelude::*;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::sync::{Arc, OnceLock};

/// More different warnings than this are only counted.
pub(crate) const MOST_WARNINGS: usize = 10;
const MOSTLY: f64 = 0.5;

/// The result of [`sweep`].
pub struct Sweep {
    pub(crate) grid: Grid,
    /// The first cell, which stands for all in titles and labels.
    pub(crate) scenario: Scenario,
    pub(crate) plan: Plan,
    pub(crate) shown: Vec<Shown>,
    pub(crate) cells: Vec<Cell>,
    /// One list of names for all the cells that have the same metrics, which saves most of a large sweep's memory.
    metric_names: OnceLock<Arc<[String]>>,
}

/// A metric that the table shows.
pub(crate) struct Shown {
    pub name: String,
    pub metric: Metric,
    /// A cell in which it exists. `metric` refers to this one's sides and units.
    pub scenario: Scenario,
}

/// A cell whose scenario is valid.
pub(crate) struct CheckedCell {
    pub number: usize,
    time_limit: u32,
    warnings: Vec<Phrase>,
}

/// Keeps finished cells from one run of a sweep to the next.
pub(crate) trait CellStore: Sync {
    /// The fights and metrics of a cell that an earlier run finished.
    fn results(&self, sweep: &Sweep, number: usize) -> Option<(u64, Metrics)>;
    fn record(&self, sweep: &Sweep, cell: &Cell) -> Result<(), Error>;
}

/// One combination of the axes' values.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cell {
    #[serde(skip)]
    pub(crate) number: usize,
    /// Each varied path, or `@axis`, with its value.
    pub set: IndexMap<String, serde_json::Value>,
    /// 0 for exact odds.
    pub fights: u64,
    /// The usual metrics, and those that were asked for.
    pub metrics: Metrics,
    /// Reasons to distrust its figures: doubtful values, many timeouts, or too few fights for what it shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The same, in any language.
    #[serde(skip)]
    phrases: Vec<Phrase>,
}

impl Cell {
    pub(crate) fn has_mostly_timed_out(&self) -> bool {
        timeouts(&self.metrics) > MOSTLY
    }
}

fn timeouts(metrics: &Metrics) -> f64 {
    metrics.get("ending.timeout").map_or(0.0, |share| share.value)
}

/// Plays every combination of the axes, each written as for `--vary`. All cells have the same seed.
pub fn sweep(draft: &Draft, vary: &[impl AsRef<str>], progress: &Progress) -> Result<Sweep, Error> {
    let mut sweep = Sweep::prepare(draft, vary)?;
    let cells = sweep.check_cells(|_| true)?;
    sweep.play(&cells, None, progress)?;
    Ok(sweep)
}

impl CheckedCell {
    pub(super) fn of(number: usize, scenario: &Scenario) -> Self {
        let warnings = scenario.problems().warning_phrases().collect();
        Self { number, time_limit: scenario.outline().time_limit, warnings }
    }
}

impl Shown {
    /// Whether it is a percentile that so many `fights` bound on one side only.
    fn has_open_end(&self, metrics: &Metrics, fights: u64) -> bool {
        let Some(Statistic::Percentile(millionths)) = self.metric.statistic() else { return false };
        let in_doubt = metrics.get(&self.name).filter(|estimate| estimate.low < estimate.high);
        in_doubt.is_some_and(|it| !Confidence::USUAL.open_where_unbounded(it, millionths, fights).margin().is_finite())
    }
}

/// The metrics that were asked for, or else the first side's wins. A unit may be missing from some cells, so a metric
/// need only exist in one of the `samples`.
fn shown_metrics(samples: &[Scenario]) -> Result<Vec<Shown>, Error> {
    let shown = |metric: Metric, scenario: &Scenario| Shown {
        name: metric.name(scenario.outline()),
        metric,
        scenario: scenario.clone(),
    };
    let mut all = Vec::new();
    for (index, in_first) in measure::each_requested(&samples[0]).enumerate() {
        let in_sample = |sample| Some(shown(measure::each_requested(sample).nth(index)?.ok()?, sample));
        all.push(match in_first {
            Ok(metric) => shown(metric, &samples[0]),
            Err(unknown) => samples.iter().find_map(in_sample).ok_or(unknown)?,
        });
    }
    if all.is_empty() {
        all.push(shown(Metric::Win { side: 0 }, &samples[0]));
    }
    Ok(all)
}

impl Sweep {
    /// A sweep with no cells played yet.
    pub(crate) fn prepare(draft: &Draft, vary: &[impl AsRef<str>]) -> Result<Self, Error> {
        let grid = Grid::parse(draft, vary)?;
        let samples = grid.try_out()?;
        let plan = measure::plan_or(&samples[0], measure::FOR_A_CELL);
        Ok(Self::unplayed(grid, samples[0].clone(), plan, shown_metrics(&samples)?))
    }

    pub(super) fn unplayed(grid: Grid, scenario: Scenario, plan: Plan, shown: Vec<Shown>) -> Self {
        Self { grid, scenario, plan, shown, cells: Vec::new(), metric_names: OnceLock::new() }
    }

    /// Checks the scenario of each wanted cell, so that a bad one shows before any is played. The scenarios
    /// are not kept, since a large grid of them would not fit in memory.
    pub(crate) fn check_cells(&self, is_wanted: impl Fn(usize) -> bool) -> Result<Vec<CheckedCell>, Error> {
        let numbers: Vec<usize> = (0..self.grid.len()).filter(|&number| is_wanted(number)).collect();
        let check = |&number: &usize| Ok(CheckedCell::of(number, &self.grid.scenario(number)?));
        let mut cells = Vec::with_capacity(numbers.len());
        // In batches, so that the error is the first in the grid's order and comes soon.
        for batch in numbers.chunks(1024) {
            for cell in batch.par_iter().map(check).collect::<Vec<Result<_, Error>>>() {
                cells.push(cell?);
            }
        }
        Ok(cells)
    }

    /// Plays the cells that the store does not have, and records each in it.
    pub(crate) fn play(
        &mut self,
        cells: &[CheckedCell],
        store: Option<&dyn CellStore>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let mut done = Vec::with_capacity(cells.len());
        let mut left = Vec::new();
        for cell in cells {
            match store.and_then(|store| store.results(self, cell.number)) {
                Some((fights, metrics)) => done.push(self.cell_with(cell, fights, metrics)),
                None => left.push(cell),
            }
        }
        progress.expect(left.len() as u64);
        done.extend(measure::each_case(&left, self.plan.amount, progress, |cell, role| {
            let cell = self.play_cell(cell, role)?;
            store.map_or(Ok(()), |store| store.record(self, &cell))?;
            Ok(cell)
        })?);
        done.sort_by_key(|cell| cell.number);
        self.cells = done;
        Ok(())
    }

    fn play_cell(&self, cell: &CheckedCell, role: Role) -> Result<Cell, Error> {
        let scenario = self.grid.scenario(cell.number)?;
        let outline = scenario.outline();
        let requested: Vec<Metric> = measure::each_requested(&scenario).flatten().collect();
        let plan = measure::plan_or(&scenario, self.plan.amount);
        let evidence = measure::measure(&scenario, plan, &requested, role)
            .map_err(|error| error.during(&self.grid.describe(cell.number)))?;
        let metrics = Metrics::new(&evidence, &measure::with_usual(outline, &requested), outline);
        Ok(self.cell_with(cell, evidence.fights().unwrap_or(0), metrics))
    }

    /// A cell with its results, whether those were just played or were stored.
    pub(super) fn cell_with(&self, cell: &CheckedCell, fights: u64, mut metrics: Metrics) -> Cell {
        let shared = self.metric_names.get_or_init(|| metrics.names.clone());
        if *shared == metrics.names {
            metrics.names = shared.clone();
        }
        let mut warnings = cell.warnings.clone();
        if let Some(share) = [MOSTLY, MANY_TIMEOUTS].into_iter().find(|&share| timeouts(&metrics) > share) {
            warnings.push(phrase!(
                "warning-timeouts",
                share = phrase!("number-percent", number = Phrase::of(100.0 * share))
            ));
        }
        let shows_a_sampled_mean = fights > 0 && self.shown.iter().any(|shown| shown.metric.is_mean());
        let may_be_higher = |mean| hidden_mean_length(mean, fights, cell.time_limit).is_some();
        if shows_a_sampled_mean && metrics.get("length.mean").is_some_and(may_be_higher) {
            warnings.push(phrase!("warning-rough-means"));
        }
        for shown in self.shown.iter().filter(|shown| fights > 0 && shown.has_open_end(&metrics, fights)) {
            warnings.push(phrase!("warning-unbounded", metric = &shown.name));
        }
        let (set, in_english) = (self.grid.set(cell.number), warnings.iter().map(Phrase::to_string).collect());
        Cell { number: cell.number, set, fights, metrics, warnings: in_english, phrases: warnings }
    }

    /// With the last axis turning fastest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Each different warning, with the numbers of the cells that have it.
    pub(crate) fn cells_by_warning(&self) -> IndexMap<&Phrase, Vec<usize>> {
        let mut cells_with = IndexMap::<&Phrase, Vec<usize>>::new();
        for cell in &self.cells {
            for warning in &cell.phrases {
                cells_with.entry(warning).or_default().push(cell.number);
            }
        }
        // Two units of one cell can draw the same warning.
        cells_with.values_mut().for_each(Vec::dedup);
        cells_with
    }

    /// Each different warning of the cells, with where it arises.
    fn cell_warnings(&self) -> Vec<String> {
        let cells_with = self.cells_by_warning();
        let mut lines = Vec::new();
        for (warning, numbers) in cells_with.iter().take(MOST_WARNINGS) {
            let first = self.grid.describe(numbers[0]);
            lines.push(match numbers.len() {
                1 => format!("{warning} (in the cell with {first})"),
                count => format!("{warning} (in {}, the first with {first})", counted(count, "cell")),
            });
        }
        if cells_with.len() > MOST_WARNINGS {
            lines.push(format!("{} in all; --json gives each cell's", counted(cells_with.len(), "warning")));
        }
        lines
    }

    /// The warnings of the cells, and one for each metric that some of them lack.
    pub fn warnings(&self) -> Vec<String> {
        let is_incomplete = |shown: &&Shown| self.cells.iter().any(|cell| cell.metrics.get(&shown.name).is_none());
        let incomplete = self.shown.iter().filter(is_incomplete);
        incomplete
            .map(|shown| format!("`{}` does not exist, or was not computed, in the cells that are blank", shown.name))
            .chain(self.cell_warnings())
            .chain(self.grid.warnings().cloned())
            .collect()
    }

    /// `None` if it belongs to another shard.
    pub(crate) fn cell(&self, number: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&number, |cell| cell.number).ok().map(|index| &self.cells[index])
    }

    /// With its cells in an order of the caller's.
    pub(crate) fn serialize_with<S: Serializer>(
        &self,
        cells: &impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &crate::FORMAT)?;
        map.serialize_entry("rules", self.scenario.system().name())?;
        map.serialize_entry("method", if self.plan.amount == Amount::Exact { "exact" } else { "monte_carlo" })?;
        map.serialize_entry("seed", &self.plan.seed)?;
        map.serialize_entry("cells", cells)?;
        map.end()
    }
}

impl Serialize for Sweep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(&self.cells, serializer)
    }
}
