//! Exact odds for any finite game, from the same step that simulation takes.

mod chain;
mod clocked;
mod ranked;

use super::fault::Fault;
use super::game::Finite;
use super::outline::Marks;
use super::tally::Tally;
use crate::diagnostic::Diagnostic;
use chain::{Chain, Totals};

pub(crate) const MAX_STATES: usize = 20_000_000;
const MAX_BYTES: usize = 2_000_000_000;
/// Exact odds are kept as a tally of this many fights. A thousand members' worth still fits its counts.
pub(super) const CERTAINTY: u64 = 1 << 52;
/// A state that is less likely than this is not followed, and counts as cut off.
const NEGLIGIBLE: f64 = 1e-18;

/// How much work exact odds may take, in paths through a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    paths: u64,
    /// The part of that which may go to finding distributions, beyond shares and means.
    paths_for_distributions: u64,
}

impl Effort {
    pub const FULL: Self = Self { paths: 100_000_000, paths_for_distributions: 150_000 };
    /// For tables of many cases, where shares and means are what is read.
    pub const MEANS: Self = Self { paths_for_distributions: 0, ..Self::FULL };

    /// No more than playing this many fights would take.
    pub fn rivalling(fights: u64) -> Self {
        Self { paths: fights / 4, paths_for_distributions: 0 }
    }

    pub(super) fn for_means(self) -> Self {
        Self { paths_for_distributions: 0, ..self }
    }

    /// What is left once these have been found.
    pub(super) fn after(self, odds: &Odds) -> Self {
        self.at_most(self.paths.saturating_sub(odds.paths))
    }

    /// For a game whose paths are slow.
    pub fn at_most(self, paths: u64) -> Self {
        Self { paths: self.paths.min(paths), paths_for_distributions: self.paths_for_distributions.min(paths) }
    }
}

pub(crate) struct Odds {
    pub tally: Tally,
    pub exactness: Exactness,
    /// Given if some path ends in one. The search then stopped, and the tally is empty.
    pub fault: Option<Box<Fault>>,
    /// The work that it took.
    pub(super) paths: u64,
}

/// What an exact tally lacks, and the means that stand in for it.
#[derive(Clone, Debug)]
pub(crate) struct Exactness {
    /// The probability of all that was not followed, with an allowance for rounding.
    pub cut_off: f64,
    /// Given if the tally's lengths are not real.
    pub mean_length: Option<f64>,
    /// Given if the tally's damage is incomplete: the mean that it lacks for each member.
    pub shed_damage: Option<Vec<f64>>,
    pub shed_counters: Vec<f64>,
    /// The marks that the tally does not count.
    pub shed_marks: Marks,
}

/// Why the search stopped.
#[derive(Debug)]
enum Stop {
    Fault(Box<Fault>),
    TooLarge,
    UntabulatedDice,
    /// The time limit is near enough to matter, so the clock has to be followed.
    NeedsClock,
}

pub(super) fn in_fights(share: f64) -> u64 {
    (share * CERTAINTY as f64).round() as u64
}

pub(crate) fn refusal(reason: &str) -> Diagnostic {
    Diagnostic::new(format!("no exact odds: {reason}"))
        .hint("sample instead: leave out --exact, and use -n or --precision")
}

pub(crate) fn odds<G: Finite>(game: &G, effort: Effort) -> Result<Odds, Diagnostic> {
    // The quickest way first: with no clock, and with totals shed. Each later one gives more, at a higher cost.
    let lean = || Chain::new(game, Totals::Shed, effort.paths);
    let found = match ranked::solve(lean()) {
        Err(Stop::NeedsClock) => clocked::solve(lean()).map(|means| {
            // Distributions take at least as many paths as the means did.
            let is_worth_trying = means.paths < effort.paths_for_distributions;
            let whole = is_worth_trying.then(|| Chain::new(game, Totals::Kept, effort.paths_for_distributions));
            whole.and_then(|chain| clocked::solve(chain).ok()).unwrap_or(means)
        }),
        found => found,
    };
    found.or_else(|stop| match stop {
        Stop::Fault(fault) => Ok(Odds { fault: Some(fault), ..lean().into_odds(None, 0.0) }),
        Stop::UntabulatedDice => Err(refusal("some of its dice have too many results to list")),
        _ => Err(refusal("the fight is past the limit of 20 million states, 2 GB or 100 million transitions")),
    })
}
