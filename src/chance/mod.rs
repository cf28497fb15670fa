//! Where a fight's chance comes from, and who watches it. A rule that is written against these two traits serves
//! every source of chance:
//!
//! | Source | Used for |
//! |---|---|
//! | [`Stream`] | Simulation |
//! | [`DieByDie`] | The reference engine, and tests with scripted dice |
//! | [`Paths`] | Exact odds, and deriving a rule's table |
//! | [`Replaying`] | Replays |
//! | [`AnyChance`] | Any of those but `Paths`, chosen at run time |
//! | [`Median`] | Setting the scene for the odds of one attack |

mod any;
#[cfg(test)]
pub(crate) mod conformance;
mod die_by_die;
mod folded;
mod median;
mod paths;
mod replay;
mod stream;

pub(crate) use any::AnyChance;
pub(crate) use die_by_die::DieByDie;
#[cfg(test)]
pub(crate) use die_by_die::Script;
pub use folded::Folded;
pub(crate) use folded::FoldedCases;
pub(crate) use median::Median;
pub(crate) use paths::Paths;
pub(crate) use replay::Replaying;
pub(crate) use stream::{Seed, Stream};

use crate::dice::Dice;

/// A source of chance. A fight asks it for draws from distributions, never for raw bits.
pub trait Chance: Sized {
    /// The total of the dice.
    fn roll(&mut self, dice: &Dice) -> i64;

    /// A plain die, from 1 to `sides`.
    fn die(&mut self, sides: u32) -> u32;

    /// True with this probability.
    fn happens(&mut self, probability: f64) -> bool;

    /// One of the `outcomes`, which must not be empty, in proportion to their shares.
    fn among<T: Copy>(&mut self, outcomes: &[(T, f64)]) -> T {
        let (last, others) = outcomes.split_last().expect("`among` needs an outcome");
        let mut remaining: f64 = outcomes.iter().map(|(_, share)| share).sum();
        for &(outcome, share) in others {
            if self.happens(share / remaining) {
                return outcome;
            }
            remaining -= share;
        }
        last.0
    }

    /// Rolls dice of which only a verdict matters, so that exact odds need one branch for each verdict.
    #[inline]
    fn judge<T: PartialEq>(&mut self, dice: &Dice, verdict: impl Fn(i64) -> T) -> T {
        verdict(self.roll(dice))
    }

    /// Plays a rule, or draws its outcome at once from a table that is derived from it and kept in `folded`.
    /// The same `folded` must always come with the same rule.
    #[inline]
    fn resolve<R: Rule>(
        &mut self,
        _folded: &Folded<R::Outcome>,
        rule: impl FnOnce() -> R,
        watcher: &mut impl Watcher<R::Event>,
    ) -> R::Outcome {
        rule().play(self, watcher)
    }

    /// A d20, or 0 if it is not `needed`. Straight after [`Chance::resolve`] it is quicker than [`Chance::die`], since
    /// simulation takes the rule's outcome and this die from one random word.
    #[inline]
    fn following_d20(&mut self, needed: bool) -> u32 {
        if needed { self.die(20) } else { 0 }
    }

    /// Breaks a tie: an index under `tied`, each as likely as the others. Nothing is drawn if there is only one.
    #[inline]
    fn lot(&mut self, tied: usize) -> usize {
        if tied > 1 { self.die(tied as u32) as usize - 1 } else { 0 }
    }
}

/// Puts them in an order by lot.
#[inline]
pub(crate) fn shuffle<T>(items: &mut [T], chance: &mut impl Chance) {
    for last in (1..items.len()).rev() {
        items.swap(last, chance.lot(last + 1));
    }
}

/// Several rolls with few outcomes, such as a whole attack: see [`Chance::resolve`].
pub trait Rule {
    /// All that the rest of the fight needs to know.
    type Outcome: Copy + Ord;
    /// What it tells a watcher. Only a replay and the reference engine hear it.
    type Event;

    /// The rule, roll by roll.
    fn play(&self, chance: &mut impl Chance, watcher: &mut impl Watcher<Self::Event>) -> Self::Outcome;
}

impl<R: Rule> Rule for &R {
    type Outcome = R::Outcome;
    type Event = R::Event;

    fn play(&self, chance: &mut impl Chance, watcher: &mut impl Watcher<Self::Event>) -> Self::Outcome {
        (**self).play(chance, watcher)
    }
}

/// Sees what happens in a fight, and has no effect on it.
pub trait Watcher<Event> {
    /// Called straight after the rolls that the event is about.
    #[inline]
    fn see(&mut self, _event: Event) {}

    /// This tactic was taken.
    #[inline]
    fn fired(&mut self, _tactic: TacticIndex) {}

    /// How much it wants to be told, so that a game can skip the making of events that nobody reads.
    #[doc(hidden)]
    #[inline]
    fn detail(&self) -> Detail {
        Detail::Silent
    }
}

/// See [`Watcher::detail`]. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Nothing is told.
    Silent,
    /// What happens in the fight.
    Story,
    /// The lines of its scripts too.
    Trace,
}

/// The index of a tactic (one entry of a policy) among all those that a scenario's units follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TacticIndex(pub(crate) usize);

/// The watcher that ignores everything, and so costs nothing.
pub(crate) struct Nobody;

impl<Event> Watcher<Event> for Nobody {}
