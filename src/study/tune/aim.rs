//! What a choice of stats is judged by, and how it stands.

use super::target::{self, Fit, Target};
use crate::problem::Error;
use crate::scenario::Scenario;
use crate::stats::{Metric, Verdict};
use crate::study::objective::Objective;
use std::cmp::Ordering;

pub(crate) struct Aim {
    /// For each step of `--across`, or for the one scenario. Earlier targets outrank later ones.
    pub targets: Vec<Vec<Target>>,
    pub objective: Option<Objective>,
}

impl Aim {
    pub(super) fn targets_at_each(
        steps: usize,
        texts: &[String],
        tolerance: f64,
        scenario: &Scenario,
    ) -> Result<Vec<Vec<Target>>, Error> {
        let at = |step, text: &String| Target::parse(&target::at_step(text, step, steps)?, tolerance, scenario);
        (0..steps).map(|step| texts.iter().map(|text| at(step, text)).collect()).collect()
    }

    pub fn steps(&self) -> usize {
        self.targets.len()
    }

    /// The metrics of the targets and of the objective, with their names.
    pub fn metrics(&self) -> impl Iterator<Item = (&str, Metric)> {
        let of_targets = self.targets[0].iter().map(|target| (target.name.as_str(), target.metric));
        of_targets.chain(self.objective.iter().map(|objective| (objective.name.as_str(), objective.metric)))
    }
}

/// How a choice of stats does at one step of `--across`, or at the worst of them.
#[derive(Clone)]
pub(crate) struct Standing {
    /// One for each target.
    pub fits: Vec<Fit>,
    /// 0 with no objective.
    pub merit: f64,
}

impl Standing {
    pub(super) fn worst_with(mut self, other: Self) -> Self {
        self.fits.iter_mut().zip(other.fits).for_each(|(fit, other)| *fit = fit.worst_with(other));
        self.merit = self.merit.min(other.merit);
        self
    }

    pub(super) fn verdict(&self) -> Verdict {
        self.fits.iter().map(|fit| fit.verdict).min().unwrap_or(Verdict::Pass)
    }

    /// Whether one target is surely missed, or all are surely met.
    pub(super) fn has_a_verdict(&self) -> bool {
        self.verdict() != Verdict::Unsure
    }

    /// Whether it is also known which target is the first to be missed.
    pub(super) fn has_a_rank(&self) -> bool {
        self.fits.iter().find(|fit| fit.verdict != Verdict::Pass).is_none_or(|fit| fit.verdict == Verdict::Fail)
    }

    pub(super) fn is_inside(&self) -> bool {
        self.fits.iter().all(|fit| fit.excess == 0.0)
    }

    /// The first target that it surely misses, and whether it lies above that target's band.
    pub fn first_miss(&self) -> Option<(usize, bool)> {
        let target = self.fits.iter().position(|fit| fit.verdict == Verdict::Fail)?;
        Some((target, self.fits[target].excess > 0.0))
    }

    /// Sure hits come first, then the unsure, and then sure misses. Within each, the first target with a difference
    /// decides.
    pub(super) fn best_fit_first(&self, other: &Self) -> Ordering {
        let misses = self.fits.iter().zip(&other.fits).map(|(ours, theirs)| ours.miss().total_cmp(&theirs.miss()));
        misses.fold(other.verdict().cmp(&self.verdict()), Ordering::then)
    }

    pub(super) fn best_first(&self, other: &Self) -> Ordering {
        self.best_fit_first(other).then(other.merit.total_cmp(&self.merit))
    }
}
