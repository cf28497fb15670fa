//! Plays fights and counts them. Knows no game by name.

mod analysis;
pub(crate) mod attack;
mod compiled;
mod exact;
mod fault;
mod game;
mod general;
mod histogram;
mod kernel;
mod key;
mod outline;
mod runner;
mod series;
mod story;
mod tally;
mod watch;

pub(crate) use analysis::{Analysis, BestPlay, LateChart, Mistake};
pub use compiled::Compiled;
pub(crate) use exact::{Effort, Exactness, MAX_STATES, Odds, odds as exact_odds, refusal as no_exact_odds};
pub(crate) use fault::{Fault, FaultyFight};
pub(crate) use game::play;
pub use game::{Finite, Game, Next};
pub(crate) use general::{General, TimedWatcher, watch};
pub(crate) use histogram::Histogram;
pub(crate) use kernel::{Declined, Kernel, KernelKind};
pub use key::StateKey;
pub(crate) use key::{KeyMap, PackedMap};
pub use outline::{Fate, Marks, Outcome, Outline};
pub(crate) use outline::{OwnKind, Unit};
pub use runner::Progress;
pub(crate) use runner::{Role, Runner};
pub(crate) use series::{Encounter, FiniteEncounter, Part, Stage};
pub(crate) use story::{Moment, Story};
pub(crate) use tally::{Moments, Tally};
pub(crate) use watch::{FiredSet, Ledger, Watch, Witness};

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    /// The quickest path that fits the scenario
    Auto,
    /// Die by die, with fights of its own
    Reference,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Fights(u64),
    /// Until each win share's interval is within this of its value.
    Precision(f64),
    Exact,
}

/// The `[run]` table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub amount: Amount,
    pub seed: u64,
    pub engine: Engine,
}

/// One thread's means of playing fights.
pub(crate) trait Worker: Send {
    /// Stops at a fight with a fault.
    fn play(&mut self, fights: Range<u64>, witness: Witness);

    /// The fight at which [`Self::play`] has just stopped, if any.
    fn take_fault(&mut self) -> Option<FaultyFight> {
        None
    }

    /// With fewer fights in a call, it would leave most of its lanes idle.
    fn least_chunk(&self) -> u64 {
        1
    }

    /// If not, its chunks grow even though they take long.
    fn is_chunk_efficient(&self, _fights: u64) -> bool {
        true
    }

    /// All that was played since the last call.
    fn take_tally(&mut self) -> Tally;
}
