//! Measures the search's best again on fresh fights, so that one that was lucky does not look better than it is.

use super::aim::{Aim, Standing};
use super::contest::{Contest, Played};
use super::search::{LISTED, Trial};
use super::{Candidate, Measured};
use crate::engine::{Plan, Progress};
use crate::problem::Error;
use crate::stats::Verdict;
use crate::study::axis::Grid;
use crate::study::measure::{self, Metrics};
use indexmap::IndexSet;

/// If no candidate surely meets the targets, those that are unsure get up to this many times the planned fights.
const MOST_EXTENSION: u64 = 16;

pub(super) struct Confirmation<'a> {
    pub grid: &'a Grid,
    /// How many of the grid's axes are tuned. The others are those of `--across`.
    pub tuned_axes: usize,
    pub aim: &'a Aim,
    pub plan: Plan,
    pub progress: &'a Progress,
    pub played: u64,
}

impl Confirmation<'_> {
    /// Takes a few of `trials` at a time, and goes on only while all so far miss and the next ones might not.
    pub fn of_the_best(&mut self, trials: &[Trial]) -> Result<Vec<Candidate>, Error> {
        let mut candidates: Vec<Candidate> = Vec::new();
        for (round, few) in trials.chunks(LISTED).enumerate() {
            if round > 0 && few[0].standing.verdict() == Verdict::Fail {
                break;
            }
            let mut confirmed = self.measure(few.iter().map(|trial| trial.choice).collect(), 1)?;
            if !confirmed.iter().any(|candidate| candidate.reached) {
                let unsure = confirmed.extract_if(.., |candidate| !candidate.standing.has_a_verdict());
                let unsure = unsure.map(|candidate| candidate.choice).collect();
                confirmed.extend(self.measure(unsure, MOST_EXTENSION)?);
            }
            let all_miss = confirmed.iter().all(|candidate| candidate.standing.verdict() == Verdict::Fail);
            candidates.extend(confirmed);
            if !all_miss {
                break;
            }
        }
        Ok(candidates)
    }

    /// Plays the planned fights, and up to `extension` times as many for a choice that is unsure.
    pub fn measure(&mut self, choices: Vec<usize>, extension: u64) -> Result<Vec<Candidate>, Error> {
        let planned = measure::fixed_fights(self.plan);
        let measured = measure::each_case(&choices, self.plan.amount, self.progress, |&choice, role| {
            let Some(mut contest) = Contest::new(self.grid, self.aim, self.plan, choice) else { return Ok(None) };
            for step in &mut contest.steps {
                step.metrics.extend(measure::each_requested(&step.scenario).flatten());
            }
            let played = contest.play(planned, planned * extension, Standing::has_a_verdict, role)?;
            Ok(Some((played.fights(), self.candidate(choice, &contest, played))))
        })?;
        let (fights, candidates): (Vec<u64>, _) = measured.into_iter().flatten().unzip();
        self.played += fights.iter().sum::<u64>();
        Ok(candidates)
    }

    fn candidate(&self, choice: usize, contest: &Contest, played: Played) -> Candidate {
        let fights = played.steps[0].0.fights().unwrap_or(0);
        let mut steps = Vec::new();
        for (step, (evidence, standing)) in contest.steps.iter().zip(played.steps) {
            let outline = step.scenario.outline();
            steps.push(Measured {
                reached: standing.verdict() == Verdict::Pass,
                set: self.grid.set_along(self.tuned_axes.., step.cell),
                metrics: Metrics::new(&evidence, &measure::with_usual(outline, &step.metrics), outline),
                cell: step.cell,
                standing,
            });
        }
        let worst = steps.iter().max_by(|a, b| a.standing.best_first(&b.standing)).unwrap_or(&steps[0]);
        Candidate {
            reached: played.worst.verdict() == Verdict::Pass,
            set: self.grid.set_along(..self.tuned_axes, worst.cell),
            blocked_by: self.targets_with(Verdict::Fail, &steps),
            unsure_of: self.targets_with(Verdict::Unsure, &steps),
            metrics: worst.metrics.clone(),
            cell: worst.cell,
            standing: played.worst,
            fights,
            steps,
            choice,
        }
    }

    /// At any step, the worst first.
    fn targets_with(&self, verdict: Verdict, steps: &[Measured]) -> Vec<String> {
        let all =
            self.aim.targets.iter().zip(steps).flat_map(|(targets, step)| targets.iter().zip(&step.standing.fits));
        let mut found: Vec<_> = all.filter(|(_, fit)| fit.verdict == verdict).collect();
        found.sort_by(|(_, a), (_, b)| b.miss().total_cmp(&a.miss()));
        Vec::from_iter(IndexSet::<String>::from_iter(found.into_iter().map(|(target, _)| target.text.clone())))
    }
}
