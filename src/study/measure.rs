//! What all studies do: play a scenario as far as is needed, and name its metrics.

use super::fault;
use crate::engine::{Amount, Effort, Odds, Outline, Plan, Role, Runner, Tally};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::scenario::{Draft, Scenario};
use crate::stats::{Evidence, Metric};
use serde::{Serialize, Serializer};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// `--precision` looks first here, and then whenever the fights have grown by an eighth.
pub(crate) const FIRST_LOOK: u64 = 16_384;
/// How much is played for a cell of a table, unless the user says.
pub(super) const FOR_A_CELL: Amount = Amount::Precision(0.005);

/// Estimates by name, in the order of a report.
#[derive(Clone, Debug)]
pub struct Metrics {
    /// Shared among the cells of a sweep.
    pub(crate) names: Arc<[String]>,
    pub(crate) values: Vec<Estimate>,
}

impl Metrics {
    pub(crate) fn new(evidence: &Evidence, metrics: &[Metric], outline: &Outline) -> Self {
        metrics.iter().filter_map(|&metric| Some((metric.name(outline), evidence.estimate(metric, outline)?))).collect()
    }

    /// The estimate with exactly this name.
    pub fn get(&self, name: &str) -> Option<Estimate> {
        self.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// Each name with its estimate.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Estimate)> {
        self.names.iter().map(String::as_str).zip(self.values.iter().copied())
    }
}

impl FromIterator<(String, Estimate)> for Metrics {
    fn from_iter<I: IntoIterator<Item = (String, Estimate)>>(entries: I) -> Self {
        let (names, values): (Vec<String>, _) = entries.into_iter().unzip();
        Self { names: names.into(), values }
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// The error for a metric that a study needs, and that exact odds leave out.
pub(super) fn not_exact(metric: &str) -> Error {
    Error::input(format!("exact odds do not give `{metric}`; sample instead"))
}

/// Each metric that `[run]` or `--metric` asks for, or why it does not exist.
pub(crate) fn each_requested(scenario: &Scenario) -> impl Iterator<Item = Result<Metric, Error>> {
    let names = scenario.values()["run"]["metrics"].items().iter();
    names.map(|name| {
        Metric::parse(name.text(), scenario.outline()).map_err(|diagnostic| Error::at(name.span.as_ref(), diagnostic))
    })
}

pub(crate) fn requested(scenario: &Scenario) -> Result<Vec<Metric>, Error> {
    each_requested(scenario).collect()
}

/// What a study is about: the first metric asked for, or else the first side's wins.
pub(crate) fn headline(scenario: &Scenario) -> Result<Metric, Error> {
    each_requested(scenario).next().unwrap_or(Ok(Metric::Win { side: 0 }))
}

pub(crate) fn with_usual(outline: &Outline, extra: &[Metric]) -> Vec<Metric> {
    let mut metrics = Metric::usual(outline);
    for metric in extra {
        if !metrics.contains(metric) {
            metrics.push(*metric);
        }
    }
    metrics
}

/// `--exact`, `-n` or `--precision` if one was given, and else `default`.
pub(crate) fn plan_or(scenario: &Scenario, default: Amount) -> Plan {
    Plan { amount: if scenario.names_an_amount() { scenario.plan().amount } else { default }, ..scenario.plan() }
}

/// The plan's number of fights; 0 for exact odds, and where a precision decides.
pub(crate) fn fixed_fights(plan: Plan) -> u64 {
    if let Amount::Fights(fights) = plan.amount { fights } else { 0 }
}

/// Where a study starts if it changes and checks a scenario many times, so that it does not pay for the variants each
/// time. They may also name a value that the study takes out.
pub(super) fn without_variants(scenario: &Scenario) -> Draft {
    let mut draft = scenario.draft();
    draft.drop_variants();
    draft
}

/// Plays a scenario's fights, and turns a fault into the error that names its fight.
pub(crate) struct Sampler<'a> {
    scenario: &'a Scenario,
    plan: Plan,
    runner: Runner<'a>,
}

impl<'a> Sampler<'a> {
    pub fn new(scenario: &'a Scenario, plan: Plan, needed: &[Metric], role: Role<'a>) -> Self {
        let watch = Metric::watch_for(needed, scenario.outline());
        Self { scenario, plan, runner: Runner::new(scenario.compiled(), plan.seed, plan.engine, watch, role) }
    }

    pub fn play(&self, fights: Range<u64>) -> Result<Tally, Error> {
        self.runner.play(fights).map_err(|faulty| fault::in_sample(&faulty, self.scenario, self.plan))
    }

    /// Plays on until the tally has this many fights.
    pub fn extend(&self, evidence: &mut Evidence, fights: u64) -> Result<(), Error> {
        evidence.tally.merge(&self.play(evidence.tally.fights..fights)?);
        Ok(())
    }
}

pub(crate) fn exactly(scenario: &Scenario, effort: Effort) -> Result<Evidence, Error> {
    exact_evidence(scenario.compiled().analysis.exact_odds(effort)?, scenario)
}

/// The error is for a fault.
pub(super) fn exact_evidence(odds: Odds, scenario: &Scenario) -> Result<Evidence, Error> {
    match odds.fault {
        Some(fault) => Err(fault::in_exact_odds(*fault, scenario)),
        None => Ok(Evidence { tally: odds.tally, exactness: Some(odds.exactness) }),
    }
}

pub(crate) fn measure(scenario: &Scenario, plan: Plan, needed: &[Metric], role: Role) -> Result<Evidence, Error> {
    let outline = scenario.outline();
    let sampler = Sampler::new(scenario, plan, needed, role);
    match plan.amount {
        Amount::Exact => {
            let wants_distributions =
                matches!(role, Role::Whole(_)) || needed.iter().any(|metric| metric.is_percentile());
            exactly(scenario, if wants_distributions { Effort::FULL } else { Effort::MEANS })
        }
        Amount::Fights(fights) => {
            role.expect(fights);
            Ok(sampler.play(0..fights)?.into())
        }
        Amount::Precision(precision) => {
            let mut evidence = Evidence::from(Tally::new(outline));
            sampler.extend(&mut evidence, FIRST_LOOK)?;
            while let Some(look) = next_look(&evidence, outline, precision) {
                role.expect(look.last);
                sampler.extend(&mut evidence, look.next)?;
            }
            Ok(evidence)
        }
    }
}

/// When `--precision` looks again, and about when it will be met, in fights.
pub(crate) struct Look {
    pub next: u64,
    last: u64,
}

/// `None` if each win share is known within `precision`.
pub(crate) fn next_look(evidence: &Evidence, outline: &Outline, precision: f64) -> Option<Look> {
    let wins = (0..outline.sides.len()).filter_map(|side| evidence.estimate(Metric::Win { side }, outline));
    let (widest, fights) = (wins.map(|estimate| estimate.margin()).fold(0.0, f64::max), evidence.tally.fights);
    (widest > precision)
        .then(|| Look { next: fights + fights / 8, last: (fights as f64 * (widest / precision).powi(2)) as u64 })
}

/// The role of each of `cases` that are run side by side.
fn role_among(cases: usize, progress: &super::Progress) -> Role<'_> {
    if cases >= 8 * rayon::current_num_threads() { Role::OneOfMany(progress) } else { Role::Part(progress) }
}

/// Runs cases side by side, and stops at the first error in their order. Exact odds can each take gigabytes, so
/// only a few of those are in hand at once.
pub(crate) fn each_case<C: Sync, T: Send>(
    cases: &[C],
    amount: Amount,
    progress: &super::Progress,
    work: impl Fn(&C, Role) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    use rayon::prelude::*;
    let at_once = if amount == Amount::Exact { 4 } else { 64 * rayon::current_num_threads() };
    let role = role_among(cases.len(), progress);
    let mut done = Vec::with_capacity(cases.len());
    for wave in cases.chunks(at_once) {
        let first_failed = AtomicUsize::new(usize::MAX);
        let attempt = |(index, case): (usize, &C)| {
            let result = (index < first_failed.load(Relaxed)).then(|| work(case, role))?;
            match result {
                Ok(_) => progress.advance(1),
                Err(_) => _ = first_failed.fetch_min(index, Relaxed),
            }
            Some(result)
        };
        let results: Vec<Result<T, Error>> = wave.par_iter().enumerate().with_max_len(1).filter_map(attempt).collect();
        done.extend(results.into_iter().collect::<Result<Vec<T>, Error>>()?);
    }
    Ok(done)
}
