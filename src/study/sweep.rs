//! An odds table over one or more axes.

use super::axis::Grid;
use super::measure::{self, Metrics};
use super::shard::Shard;
use crate::engine::{Amount, Plan, Progress};
use crate::problem::Error;
use crate::scenario::{Draft, Scenario};
use crate::stats::Metric;
use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::sync::{Arc, OnceLock};

/// The result of [`sweep`].
pub struct Sweep {
    pub(crate) grid: Grid,
    /// The first cell, which stands for all in titles and labels.
    pub(crate) scenario: Scenario,
    pub(crate) plan: Plan,
    /// The names and kinds of the metrics to show.
    pub(crate) shown: Vec<(String, Metric, Scenario)>,
    pub(crate) cells: Vec<Cell>,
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
}

/// Plays every combination of the axes, each written as for `--vary`. All cells have the same seed.
pub fn sweep(draft: &Draft, vary: &[impl AsRef<str>], progress: &Progress) -> Result<Sweep, Error> {
    let mut sweep = Sweep::prepare(draft, vary)?;
    sweep.play(Shard::WHOLE, progress)?;
    Ok(sweep)
}

impl Sweep {
    pub(crate) fn prepare(draft: &Draft, vary: &[impl AsRef<str>]) -> Result<Self, Error> {
        let grid = Grid::parse(draft, vary)?;
        let (samples, mut shown) = (grid.try_out()?, Vec::new());
        let scenario = samples[0].clone();
        // A unit may be missing from some cells, so a metric need only exist in one.
        for (place, in_first) in measure::each_requested(&scenario).enumerate() {
            let found =
                samples.iter().find_map(|sample| Some((measure::each_requested(sample).nth(place)?.ok()?, sample)));
            shown.push(found.map_or_else(|| in_first.map(|metric| (metric, &scenario)), Ok)?);
        }
        if shown.is_empty() {
            shown.push((Metric::Win { side: 0 }, &scenario));
        }
        let shown =
            shown.into_iter().map(|(metric, sample)| (metric.name(sample.outline()), metric, sample.clone())).collect();
        Ok(Self { plan: measure::plan_or(&scenario, measure::FOR_A_CELL), grid, scenario, shown, cells: Vec::new() })
    }

    pub(crate) fn play(&mut self, shard: Shard, progress: &Progress) -> Result<(), Error> {
        let numbers: Vec<usize> = (0..self.grid.len()).filter(|&number| shard.has(number)).collect();
        let first_names = OnceLock::<Arc<[String]>>::new();
        progress.expect(numbers.len() as u64);
        self.cells = measure::each_case(&numbers, self.plan.amount, progress, |&number, role| {
            let scenario = self.grid.scenario(number)?;
            let (outline, requested): (_, Vec<Metric>) =
                (scenario.outline(), measure::each_requested(&scenario).flatten().collect());
            let plan = measure::plan_or(&scenario, self.plan.amount);
            let evidence = measure::measure(&scenario, plan, &requested, role)
                .map_err(|error| error.during(&self.grid.describe(number)))?;
            let mut metrics = Metrics::new(&evidence, &measure::with_usual(outline, &requested), outline);
            let shared = first_names.get_or_init(|| metrics.names.clone());
            if *shared == metrics.names {
                metrics.names = shared.clone();
            }
            Ok(Cell { number, set: self.grid.set(number), fights: evidence.fights().unwrap_or(0), metrics })
        })?;
        Ok(())
    }

    /// With the last axis turning fastest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let times_out = |cell: &&Cell| {
            cell.metrics.get("ending.timeout").is_some_and(|share| share.value > super::run::MANY_TIMEOUTS)
        };
        let timeouts = self.cells.iter().find(times_out).map(|first| {
            let count = crate::text::counted(self.cells.iter().filter(times_out).count(), "cell");
            format!(
                "over 1% of the fights end in a timeout in {count}, the first with {}",
                self.grid.describe(first.number)
            )
        });
        let missing =
            self.shown.iter().filter(|shown| self.cells.iter().any(|cell| cell.metrics.get(&shown.0).is_none()));
        missing
            .map(|shown| format!("`{}` does not exist, or was not computed, in the cells that are blank", shown.0))
            .chain(timeouts)
            .collect()
    }

    /// `None` if it belongs to another shard.
    pub(crate) fn cell(&self, number: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&number, |cell| cell.number).ok().map(|place| &self.cells[place])
    }
}

impl Serialize for Sweep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &crate::FORMAT)?;
        map.serialize_entry("rules", self.scenario.system().name())?;
        map.serialize_entry("method", if self.plan.amount == Amount::Exact { "exact" } else { "monte_carlo" })?;
        map.serialize_entry("seed", &self.plan.seed)?;
        map.serialize_entry("cells", &self.cells)?;
        map.end()
    }
}
