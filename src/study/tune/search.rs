//! The search for stats that meet the targets. It goes outwards from the present stats, assumes nothing of how the
//! metrics move, and drops a choice as soon as it surely misses.

use super::aim::{Aim, Standing};
use super::contest::Contest;
use crate::engine::{Amount, Plan, Progress};
use crate::problem::Error;
use crate::stats::Verdict;
use crate::study::axis::Grid;
use crate::study::measure;

/// How many candidates are reported.
pub(super) const LISTED: usize = 3;
const FIRST_FIGHTS: u64 = 256;
/// How many choices are tried at once. It is fixed, so that the number of threads cannot change where the search stops.
const WAVE: usize = 16;
/// This many of the best are played again to tell them apart.
const CONTENDERS: usize = 48;

#[derive(Clone)]
pub(super) struct Trial {
    pub choice: usize,
    pub standing: Standing,
}

pub(super) struct Found {
    /// The best first.
    pub ranked: Vec<Trial>,
    /// If the best misses a target: the nearest that misses it on the other side.
    pub beyond: Option<Trial>,
}

pub(super) struct Search<'a> {
    pub grid: &'a Grid,
    pub aim: &'a Aim,
    /// How far each choice is from the present stats.
    pub distances: &'a [f64],
    /// A fixed number of fights at most, or exact odds.
    pub plan: Plan,
    pub progress: &'a Progress,
    pub played: u64,
}

impl Search<'_> {
    pub fn run(&mut self) -> Result<Found, Error> {
        let mut trials = self.outwards()?;
        if !all_miss(&trials) {
            if self.aim.objective.is_some() {
                trials.retain(|trial| trial.standing.verdict() != Verdict::Fail);
                // The first fights leave many within noise of the best.
                let contenders = CONTENDERS.max(trials.len() / 4);
                trials = self.told_apart(trials, contenders, |_| true)?;
            }
            return Ok(Found { ranked: trials, beyond: None });
        }

        // A choice was dropped at its first sure miss, when it may not yet have been known if it met earlier targets.
        let unranked = trials.extract_if(.., |trial| !trial.standing.has_a_rank());
        let unranked: Vec<usize> = unranked.map(|trial| trial.choice).collect();
        trials.extend(self.try_all(&unranked, 2 * FIRST_FIGHTS, Standing::has_a_rank)?);
        self.rank(&mut trials);

        let ranked = self.told_apart(trials.clone(), CONTENDERS, all_miss)?;
        let miss = ranked.first().and_then(|best| best.standing.first_miss());
        let opposite = miss.map(|(target, is_above)| (target, !is_above));
        trials.retain(|trial| opposite.is_some() && trial.standing.first_miss() == opposite);
        Ok(Found { ranked, beyond: self.told_apart(trials, WAVE, all_miss)?.into_iter().next() })
    }

    /// Tries the nearest choices first. With no objective, it stops once it has enough that fit.
    fn outwards(&mut self) -> Result<Vec<Trial>, Error> {
        let mut choices: Vec<usize> = (0..self.distances.len()).collect();
        choices.sort_by(|&a, &b| self.distances[a].total_cmp(&self.distances[b]));
        self.progress.expect(choices.len() as u64);
        let mut trials = Vec::new();
        let mut inside = 0;
        let mut has_a_sure_hit = false;
        for wave in choices.chunks(WAVE) {
            let tried = self.try_all(wave, FIRST_FIGHTS, Standing::has_a_verdict)?;
            inside += tried.iter().filter(|trial| trial.standing.is_inside()).count();
            has_a_sure_hit |= tried.iter().any(|trial| trial.standing.verdict() == Verdict::Pass);
            trials.extend(tried);
            if inside >= LISTED && has_a_sure_hit && self.aim.objective.is_none() {
                break;
            }
        }
        self.rank(&mut trials);
        Ok(trials)
    }

    /// Plays ever more fights for ever fewer of the best, as long as it `is_needed`.
    fn told_apart(
        &mut self,
        mut trials: Vec<Trial>,
        mut contenders: usize,
        is_needed: fn(&[Trial]) -> bool,
    ) -> Result<Vec<Trial>, Error> {
        let mut fights = 4 * FIRST_FIGHTS;
        while is_needed(&trials) && contenders >= LISTED && self.plan.amount != Amount::Exact {
            let best: Vec<usize> = trials.iter().take(contenders).map(|trial| trial.choice).collect();
            trials = self.try_all(&best, fights, Standing::has_a_rank)?;
            self.rank(&mut trials);
            contenders /= 2;
            fights *= 3;
        }
        Ok(trials)
    }

    fn rank(&self, trials: &mut [Trial]) {
        let nearest_first = |a: &Trial, b: &Trial| self.distances[a.choice].total_cmp(&self.distances[b.choice]);
        trials.sort_by(|a, b| a.standing.best_first(&b.standing).then(nearest_first(a, b)));
    }

    /// Leaves out the choices that are not valid.
    fn try_all(&mut self, choices: &[usize], least: u64, is_known: fn(&Standing) -> bool) -> Result<Vec<Trial>, Error> {
        let tried = measure::each_case(choices, self.plan.amount, self.progress, |&choice, role| {
            let Some(contest) = Contest::new(self.grid, self.aim, self.plan, choice) else { return Ok(None) };
            let played = contest.play(least, measure::fixed_fights(self.plan), is_known, role)?;
            Ok(Some((played.fights(), Trial { choice, standing: played.worst })))
        })?;
        let (fights, trials): (Vec<u64>, _) = tried.into_iter().flatten().unzip();
        self.played += fights.iter().sum::<u64>();
        Ok(trials)
    }
}

fn all_miss(trials: &[Trial]) -> bool {
    trials.iter().all(|trial| trial.standing.verdict() == Verdict::Fail)
}
