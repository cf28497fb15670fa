//! One part of a run or a sweep, and the file that carries its result to `merge`.

use super::measure::{self, Metrics};
use super::run::Run;
use super::sweep::{Cell, Sweep};
use crate::diagnostic::Diagnostic;
use crate::engine::{Amount, Plan, Progress, Role, Tally};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::scenario::{Draft, Scenario};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::ops::Range;
use std::path::Path;

/// The name of the shard that was last saved in a folder. Others there have their [`Shard::file_name`].
pub(crate) const SHARD_FILE: &str = "shard.json";
const MAX_SHARDS: u64 = 100_000;

/// `--shard I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// From 1.
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Self, String> {
        let parsed = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        parsed
            .filter(|shard| shard.is_valid())
            .ok_or_else(|| "write it like 2/8: counted from 1, and of at most 100,000".to_owned())
    }

    fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.number) && self.count <= MAX_SHARDS
    }

    pub fn file_name(self) -> String {
        format!("shard-{}-of-{}.json", self.number, self.count)
    }

    pub fn of_file_name(name: &str) -> Option<Self> {
        Self::parse(&name.strip_prefix("shard-")?.strip_suffix(".json")?.replace("-of-", "/")).ok()
    }

    /// Which shard a file holds, if it can be read as one.
    pub fn in_file(path: &Path) -> Option<Self> {
        ShardFile::read(path).ok().map(|file| file.shard)
    }

    /// The numbers of this shard's fights, out of so many in all.
    pub fn span_of(self, fights: u64) -> Range<u64> {
        fights * (self.number - 1) / self.count..fights * self.number / self.count
    }

    /// Whether the cell or scenario with this index is in this shard. Shards take turns, which evens out their work.
    pub fn has(self, index: usize) -> bool {
        index as u64 % self.count == self.number - 1
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// Plays one shard's share of the fights.
pub(crate) fn run_shard(scenario: &Scenario, shard: Shard, progress: &Progress) -> Result<Run, Error> {
    let Amount::Fights(fights) = scenario.plan().amount else {
        let diagnostic =
            Diagnostic::new("--shard splits a fixed number of fights, and cannot go with --precision or --exact");
        return Err(diagnostic.hint("give the number of fights with -n").into());
    };
    let span = shard.span_of(fights);
    let requested = measure::requested(scenario)?;
    if shard.count > fights {
        return Err(Error::input("there are more shards than fights"));
    }
    progress.expect(span.end - span.start);
    let tally =
        measure::Sampler::new(scenario, scenario.plan(), &requested, Role::Whole(progress)).play(span.clone())?;
    Run::new(scenario, tally.into(), span.start)
}

pub(crate) fn is_shard_file(name: &str) -> bool {
    name == SHARD_FILE || Shard::of_file_name(name).is_some()
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ShardFile {
    format: u32,
    pub(super) version: String,
    pub shard: Shard,
    pub(super) seed: u64,
    /// As TOML, with its `[run]` table filled in.
    pub(super) scenario: String,
    /// The axes of a sweep, and empty for a run.
    pub(super) vary: Vec<String>,
    pub(super) tally: Option<Tally>,
    pub(super) cells: Vec<StoredCell>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCell {
    pub number: usize,
    pub fights: u64,
    /// Value, low and high; `null` stands for no bound.
    metrics: IndexMap<String, [Option<f64>; 3]>,
}

impl StoredCell {
    pub fn of(cell: &Cell) -> Self {
        let metrics = cell.metrics.iter().map(|(name, it)| (name.to_owned(), [it.value, it.low, it.high].map(Some)));
        Self { number: cell.number, fights: cell.fights, metrics: metrics.collect() }
    }

    pub fn metrics(&self) -> Metrics {
        let estimate = |[value, low, high]: [Option<f64>; 3]| Estimate {
            value: value.unwrap_or(f64::INFINITY),
            low: low.unwrap_or(f64::NEG_INFINITY),
            high: high.unwrap_or(f64::INFINITY),
        };
        self.metrics.iter().map(|(name, &figures)| (name.clone(), estimate(figures))).collect()
    }
}

impl Sweep {
    /// Takes cells that were played elsewhere. Their warnings are not stored, since those follow from the scenario.
    pub(crate) fn restore(&mut self, stored: impl Iterator<Item = impl Borrow<StoredCell>>) -> Result<(), Error> {
        let checked = self.check_cells(|_| true)?;
        let cell =
            |stored: &StoredCell| Some(self.cell_with(checked.get(stored.number)?, stored.fights, stored.metrics()));
        self.cells = stored.filter_map(|stored| cell(stored.borrow())).collect();
        self.cells.sort_by_key(|cell| cell.number);
        Ok(())
    }
}

impl ShardFile {
    fn new(shard: Shard, plan: Plan, draft: &Draft) -> Self {
        Self {
            format: crate::FORMAT,
            version: crate::VERSION.to_owned(),
            shard,
            seed: plan.seed,
            scenario: draft.pinned_to(plan).to_toml(),
            vary: Vec::new(),
            tally: None,
            cells: Vec::new(),
        }
    }

    pub fn of_run(run: &Run, shard: Shard) -> Self {
        let tally = Some(run.evidence.tally.clone());
        Self { tally, ..Self::new(shard, run.scenario.plan(), run.scenario.as_draft()) }
    }

    pub fn of_sweep(sweep: &Sweep, vary: &[String], shard: Shard) -> Self {
        let cells = sweep.cells.iter().map(StoredCell::of).collect();
        Self { vary: vary.to_vec(), cells, ..Self::new(shard, sweep.plan, &sweep.grid.draft) }
    }

    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        let text = std::fs::read_to_string(path).map_err(|cause| Error::unreadable(path, cause))?;
        let damaged = |cause: serde_json::Error| Error::unreadable(path, format!("it is not a whole shard: {cause}"));
        let file: Self = match serde_json::from_str::<Head>(&text).map_err(damaged)?.format {
            crate::FORMAT => serde_json::from_str(&text).map_err(damaged)?,
            later => return Err(Error::unreadable(path, format!("it has format {later}: upgrade oddsmith"))),
        };
        if file.shard.is_valid() { Ok(file) } else { Err(Error::unreadable(path, "its shard number is damaged")) }
    }
}
