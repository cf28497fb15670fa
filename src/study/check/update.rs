//! `--update`: measures the figures of a baseline afresh.

use super::Settings;
use super::baseline::{Baseline, Figure, Figures, Record, label};
use super::case::{Case, Demand, stored_metrics};
use super::inputs;
use super::judge::exact_if_cheaper;
use super::suite::Entry;
use super::tolerance::tolerance_for;
use crate::engine::{Amount, Progress, Role, Tally};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::scenario::Scenario;
use crate::stats::{Confidence, Evidence, Metric, Verdict};
use crate::study::measure;
use std::path::Path;

const DEFAULT_FIGHTS: u64 = 1_000_000;
/// A stored error is taken from an interval about as sure as the gate's, since the allowance for unseen fights grows
/// faster than a standard error would as an interval is made surer.
const STORED_MISS_RATE: f64 = 1e-6;

/// What an update changes in a baseline.
#[derive(Default)]
pub(crate) struct Update {
    /// The scenarios that were measured, with all their figures.
    measured: Baseline,
    /// The scenarios that no longer exist.
    gone: Vec<String>,
    /// The figures whose error leaves too little of their tolerance for a check to pass.
    rough: Vec<String>,
}

impl Update {
    pub(super) fn measure(
        entries: &[&Entry],
        old: &Baseline,
        gone: Vec<String>,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let cases: Vec<(&String, &Case)> =
            entries.iter().flat_map(|entry| entry.stored().map(|case| (&entry.key, case))).collect();
        let figures: usize = cases.iter().map(|(_, case)| stored_metrics(&case.scenario).len()).sum();
        let updater = Updater {
            settings,
            for_errors: Confidence::with_miss_rate(STORED_MISS_RATE),
            for_shifts: Confidence::with_miss_rate(settings.false_alarm / figures.max(1) as f64),
        };
        let measured = measure::each_case(&cases, Amount::Fights(DEFAULT_FIGHTS), progress, |(key, case), role| {
            updater.figures(&case.scenario, old.figures(key, &case.name()), role)
        })?;
        let mut update = Self { gone, ..Self::default() };
        for entry in entries {
            update
                .measured
                .0
                .insert(entry.key.clone(), Record { inputs: inputs::of(entry.scenario()), ..Record::default() });
        }
        for ((key, case), figures) in cases.into_iter().zip(measured) {
            for (name, metric) in stored_metrics(&case.scenario) {
                if figures.get(&name).is_some_and(|&figure| updater.is_rough(figure, metric, &name)) {
                    update.rough.push(format!("{}: {name}", label(key, &case.name())));
                }
            }
            update.measured.0.entry(key.clone()).or_default().cases.insert(case.name(), figures);
        }
        Ok(update)
    }

    /// A line for each figure that differs from the `old` one.
    pub(super) fn moved_from(&self, old: &Baseline) -> Vec<String> {
        let mut lines = Vec::new();
        for (key, record) in &self.measured.0 {
            for (case, figures) in &record.cases {
                let moved = |(name, new): (&String, &Figure)| {
                    let old = old.figures(key, case)?.get(name).filter(|old| *old != new)?;
                    Some(format!("{}: {name} {} → {}", label(key, case), old.value, new.value))
                };
                lines.extend(figures.iter().filter_map(moved));
            }
        }
        lines
    }

    pub fn warning(&self) -> Option<String> {
        let first = self.rough.first()?;
        let others = if self.rough.len() > 1 { format!(" (and {} more)", self.rough.len() - 1) } else { String::new() };
        Some(format!(
            "{first}{others} is too rough for its tolerance, so its check may stay `unsure`; \
             update with a larger -n, or widen --tolerance"
        ))
    }

    /// The new text of the baseline at `path`. The file is read again, as another shard may have written it meanwhile.
    pub fn applied_to(&self, path: &Path) -> Result<String, Error> {
        let mut baseline = if path.exists() { Baseline::read(path)? } else { Baseline::default() };
        for key in &self.gone {
            baseline.0.remove(key);
        }
        baseline.0.extend(self.measured.0.clone());
        Ok(baseline.text())
    }
}

struct Updater<'a> {
    settings: &'a Settings,
    for_errors: Confidence,
    /// For telling whether a figure has moved.
    for_shifts: Confidence,
}

impl Updater<'_> {
    /// An old figure stays, so that a diff shows only real shifts, unless it is rough and the new one is much finer.
    fn figures(&self, scenario: &Scenario, old: Option<&Figures>, role: Role) -> Result<Figures, Error> {
        let evidence = self.evidence(scenario, role)?;
        let figure = |(name, metric): (String, Metric)| {
            let estimate = |confidence| evidence.cautious_estimate(confidence, metric, scenario.outline());
            let new = self.figure(estimate(self.for_errors)?);
            let fresh = estimate(self.for_shifts)?;
            let stays = |old: &Figure| {
                let has_moved = Demand::near(metric, *old, 0.0).verdict(fresh, self.for_shifts) == Verdict::Fail;
                let is_outdone = self.is_rough(*old, metric, &name) && new.error < 0.8 * old.error;
                !has_moved && !is_outdone
            };
            let figure = old.and_then(|figures| figures.get(&name)).copied().filter(stays).unwrap_or(new);
            Some((name, figure))
        };
        Ok(stored_metrics(scenario).into_iter().filter_map(figure).collect())
    }

    /// Without `-n`, a scenario with a distant time limit is played on until unseen fights no longer make it rough.
    fn evidence(&self, scenario: &Scenario, role: Role) -> Result<Evidence, Error> {
        let outline = scenario.outline();
        let metrics = stored_metrics(scenario);
        let mut fights = self.settings.update_fights.unwrap_or(DEFAULT_FIGHTS);
        if let Some(exact) = exact_if_cheaper(scenario, &metrics.values().copied().collect::<Vec<_>>(), fights, role)? {
            return Ok(exact);
        }
        let most_fights = self.settings.update_fights.unwrap_or(self.settings.max_fights);
        let sampler = measure::Sampler::new(scenario, scenario.plan(), &[], role);
        let mut evidence = Evidence::from(Tally::new(outline));
        loop {
            sampler.extend(&mut evidence, fights)?;
            let waits_for_unseen = |(name, &metric): (&String, &Metric)| {
                let is_rough = |it: Option<Estimate>| it.is_some_and(|it| self.is_rough(self.figure(it), metric, name));
                is_rough(evidence.cautious_estimate(self.for_errors, metric, outline))
                    && !is_rough(evidence.estimate_with(self.for_errors, metric, outline))
            };
            if fights >= most_fights || !metrics.iter().any(waits_for_unseen) {
                return Ok(evidence);
            }
            fights = (2 * fights).min(most_fights);
        }
    }

    fn figure(&self, estimate: Estimate) -> Figure {
        Figure::rounded(estimate.value, estimate.margin() / self.for_errors.z())
    }

    fn is_rough(&self, figure: Figure, metric: Metric, name: &str) -> bool {
        self.for_errors.z() * figure.error > tolerance_for(&self.settings.tolerances, metric, name, figure.value) / 2.0
    }
}
