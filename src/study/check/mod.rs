//! The balance gate: expectations and a baseline, at one false-alarm rate for the whole suite and all its looks.

mod baseline;
mod case;
mod explain;
mod files;
mod inputs;
mod judge;
mod suite;
mod tolerance;
mod update;

pub(crate) use case::{Overrides, cases, first_bad_expectation};
pub(crate) use explain::{Cause, Explanation};
pub(crate) use files::files;
pub(super) use files::unwalkable;
pub(crate) use inputs::Edit;
pub(crate) use tolerance::Tolerance;
pub(crate) use update::Update;

use super::measure;
use super::shard::Shard;
use crate::diagnostic::Diagnostic;
use crate::engine::{Amount, Progress};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::scenario::{Found, Scenario};
use crate::stats::{Confidence, Verdict};
use baseline::{Baseline, label};
use case::{Case, name_of, stored_metrics};
use indexmap::IndexMap;
use judge::Judge;
use serde::Serialize;
use std::path::{Path, PathBuf};
use suite::{Entry, Suite};

pub(crate) struct Settings {
    pub baseline: Option<PathBuf>,
    /// Whether to measure the baseline afresh, and not check against it.
    pub updates: bool,
    /// The fights for each scenario of an update, if the user says.
    pub update_fights: Option<u64>,
    /// Whether each step of each variant axis is stored and checked too.
    pub has_variants: bool,
    pub tolerances: Vec<Tolerance>,
    /// The chance that an unchanged suite fails.
    pub false_alarm: f64,
    pub max_fights: u64,
    pub shard: Shard,
}

#[derive(Serialize)]
pub(crate) struct Check {
    pub scenario: String,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub variant: IndexMap<String, String>,
    pub metric: String,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub estimate: Estimate,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The stored figure, for a check against a baseline.
    pub baseline: Option<f64>,
    /// 0 for exact odds.
    pub fights: u64,
    pub seed: u64,
    #[serde(skip)]
    pub is_share: bool,
}

#[derive(Serialize)]
pub(crate) struct Gate {
    pub checks: Vec<Check>,
    /// Files with no `rules`.
    pub skipped: Vec<String>,
    /// Scenarios, or single figures of them, that the baseline lacks.
    pub added: Vec<String>,
    /// Those that only the baseline has.
    pub removed: Vec<String>,
    /// The figures that `--update` rewrote.
    pub moved: Vec<String>,
    /// The variants that are not held to the baseline.
    pub unchecked: Vec<String>,
    #[serde(flatten)]
    pub explanation: Explanation,
    #[serde(skip)]
    pub false_alarm: f64,
    #[serde(skip)]
    pub update: Option<Update>,
    /// That of the first check, for a report's metadata, which has room for one.
    #[serde(skip)]
    pub first_scenario: Scenario,
}

impl Gate {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.checks.iter().filter(|check| check.verdict == verdict).count()
    }
}

pub(crate) fn check(
    files: &[PathBuf],
    load: impl Fn(&Path) -> Result<Found, Error>,
    overrides: Overrides,
    settings: &Settings,
    progress: &Progress,
) -> Result<Gate, Error> {
    let baseline = read_baseline(settings)?;
    let mut suite = Suite::load(files, load, overrides, settings)?;
    for entry in &mut suite.entries {
        // An update renews the variants that are stored, or their figures would be older than the inputs beside them.
        let record = baseline.as_ref().and_then(|baseline| baseline.0.get(&entry.key));
        if settings.has_variants || settings.updates && record.is_some_and(|record| record.cases.len() > 1) {
            entry.store_variants(overrides)?;
        }
    }
    let in_force = baseline.as_ref().filter(|_| !settings.updates);
    suite.refuse_false_fragments(in_force)?;
    if let Some(baseline) = in_force {
        suite.hold_to(baseline, &settings.tolerances);
    }
    suite.check_there_is_work(settings)?;

    // Every shard divides the rate among all the suite's checks, so that together they keep to it.
    let chances_to_fail = suite.demand_count().max(1) * judge::looks(settings.max_fights).count();
    let confidence = Confidence::with_miss_rate(settings.false_alarm / chances_to_fail as f64);
    let ours: Vec<&Entry> = suite
        .entries
        .iter()
        .enumerate()
        .filter_map(|(index, entry)| settings.shard.has(index).then_some(entry))
        .collect();
    let cases = ours.iter().flat_map(|&entry| entry.cases.iter().map(move |case| (entry, case)));
    let cases: Vec<(&Entry, &Case)> = cases.filter(|(_, case)| !case.demands.is_empty()).collect();
    let updated = ours.iter().flat_map(|entry| entry.stored()).filter(|_| settings.updates);
    progress.expect((cases.len() + updated.count()) as u64);
    let judged = measure::each_case(&cases, Amount::Fights(settings.max_fights), progress, |(_, case), role| {
        Judge { case, confidence, max_fights: settings.max_fights }.checks(role)
    })?;
    let worst = |checks: &[Check]| checks.iter().map(|check| check.verdict).min().unwrap_or(Verdict::Pass);
    let verdicts = cases.iter().zip(&judged).map(|(&(entry, case), checks)| (entry, case, worst(checks)));
    let explanation = in_force.map(|baseline| Explanation::of(verdicts, &ours, baseline, overrides));
    let explanation = explanation.unwrap_or_default();

    let mut gate = Gate {
        checks: judged.into_iter().flatten().collect(),
        skipped: suite.fragments.iter().map(|fragment| fragment.file.display().to_string()).collect(),
        false_alarm: settings.false_alarm,
        explanation,
        added: Vec::new(),
        removed: Vec::new(),
        moved: Vec::new(),
        unchecked: Vec::new(),
        update: None,
        first_scenario: cases.first().map_or(suite.entries[0].scenario(), |(_, case)| &case.scenario).clone(),
    };
    if let Some(baseline) = baseline {
        let gone = suite.gone_from(&baseline);
        gate.removed.clone_from(&gone);
        ours.iter().for_each(|entry| note_added_and_removed(entry, &baseline, &mut gate));
        gate.unchecked = ours.iter().flat_map(|entry| unchecked_variants(entry)).collect();
        if settings.updates {
            let update = Update::measure(&ours, &baseline, gone, settings, progress)?;
            gate.moved = update.moved_from(&baseline);
            gate.update = Some(update);
        }
    }
    Ok(gate)
}

fn read_baseline(settings: &Settings) -> Result<Option<Baseline>, Error> {
    match &settings.baseline {
        None => Ok(None),
        Some(path) if path.exists() => Baseline::read(path).map(Some),
        Some(_) if settings.updates => Ok(Some(Baseline::default())),
        Some(path) => Err(Diagnostic::new(format!("there is no baseline {}", path.display()))
            .hint("write it with --update")
            .into()),
    }
}

fn note_added_and_removed(entry: &Entry, baseline: &Baseline, gate: &mut Gate) {
    let Some(record) = baseline.0.get(&entry.key) else { return gate.added.push(entry.key.clone()) };
    for case in entry.stored() {
        let label = label(&entry.key, &case.name());
        let Some(figures) = record.cases.get(&case.name()) else {
            gate.added.push(label);
            continue;
        };
        let metrics = stored_metrics(&case.scenario);
        let line = |name: &String| format!("{label}: {name}");
        gate.added.extend(metrics.keys().filter(|name| !figures.contains_key(*name)).map(line));
        gate.removed.extend(figures.keys().filter(|name| !metrics.contains_key(*name)).map(line));
    }
    let variants: Vec<String> = entry.variants().iter().map(|variant| name_of(variant)).collect();
    let gone = record.cases.keys().filter(|name| !name.is_empty() && !variants.contains(name));
    gate.removed.extend(gone.map(|name| label(&entry.key, name)));
}

fn unchecked_variants(entry: &Entry) -> impl Iterator<Item = String> {
    let file = entry.cases[0].label();
    entry.unstored_variants().map(move |variant| label(&file, &name_of(&variant)))
}
