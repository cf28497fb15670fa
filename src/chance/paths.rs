//! The source for exact odds: it plays a rule once for each way that its draws can go.
//!
//! Each draw is a fork, and a path takes one branch at each fork. Paths are visited depth first.

use super::{Chance, Detail, Folded, Nobody, Rule, Watcher};
use crate::dice::{Dice, Table};

/// A path this unlikely stops branching, which is what ends the walk of a rule that can loop for ever.
const NEGLIGIBLE_PATH: f64 = 1e-17;

/// Play the rule, read [`Paths::share`], and play it again for as long as [`Paths::advance`] holds.
pub(crate) struct Paths {
    /// The forks of the path being played.
    forks: Vec<Fork>,
    /// How many of them have been passed.
    depth: usize,
    /// The probability of the branches taken so far.
    share: f64,
    /// Totals at either end of a roll that would make a path less likely than this are left out.
    least_share: f64,
    table_of: fn(&Dice) -> Option<&Table<i64>>,
    met_untabulated_dice: bool,
}

#[derive(Default)]
struct Fork {
    /// The index of the branch that this path takes.
    taken: usize,
    /// How many there are, or 0 where the path is too unlikely to branch.
    branches: usize,
    /// For [`Chance::roll`]: how many of the lowest totals are left out.
    left_out: usize,
    /// What was drawn: a total, a face, 1 for true, or an outcome's index in its list or table.
    drawn: i64,
    /// For [`Chance::among`]: the sum of the outcomes' shares.
    sum: f64,
    /// For [`Chance::judge`]: one total that has each verdict, and the probability of the verdict.
    verdicts: Vec<(i64, f64)>,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            forks: Vec::new(),
            depth: 0,
            share: 1.0,
            least_share: 0.0,
            table_of: Dice::costly_table,
            met_untabulated_dice: false,
        }
    }
}

impl Paths {
    /// Gives up on dice that are slow to tabulate, for a caller that can roll them instead.
    pub fn through_quick_dice() -> Self {
        Self { table_of: Dice::table, ..Self::default() }
    }

    /// Leaves out the far tails of dice, so the shares add up to a little under 1.
    pub fn no_less_likely_than(least_share: f64) -> Self {
        Self { least_share, ..Self::default() }
    }

    /// The probability of the path just played.
    pub fn share(&self) -> f64 {
        self.share
    }

    pub fn drew_nothing(&self) -> bool {
        self.forks.is_empty()
    }

    /// Whether any dice had too many totals to list. If so, the paths are incomplete and must not be used.
    pub fn met_untabulated_dice(&self) -> bool {
        self.met_untabulated_dice
    }

    /// The most branches at any fork of the path just played. There are at least that many paths.
    pub fn widest_fork(&self) -> usize {
        self.forks.iter().map(|fork| fork.branches).max().unwrap_or(0)
    }

    /// What was drawn along the path just played.
    pub fn draws(&self) -> impl Iterator<Item = i64> {
        self.forks.iter().map(|fork| fork.drawn)
    }

    /// Moves to the next path. After the last it returns false, and is ready for another rule.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.depth = 0;
        self.share = 1.0;
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.branches {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    /// Passes the next fork. `branch` gives what its branch draws, and the probability of that.
    #[inline]
    fn take(&mut self, branches: usize, branch: impl FnOnce(&Fork) -> (i64, f64)) -> i64 {
        if self.is_at_new_fork() {
            self.open(branches);
        }
        let fork = &mut self.forks[self.depth];
        let (drawn, share) = branch(fork);
        fork.drawn = drawn;
        self.depth += 1;
        if fork.branches > 0 {
            self.share *= share;
        }
        drawn
    }

    #[inline]
    fn is_at_new_fork(&self) -> bool {
        self.depth == self.forks.len()
    }

    fn open(&mut self, branches: usize) {
        // A negligible path takes one branch only. Always the same one could keep it in a loop such as "roll again
        // on a 1", so the branch is a hash of the depth.
        let arbitrary = (self.depth.wrapping_mul(0x9e37_79b9) >> 16) % branches;
        let (taken, branches) = if self.share < NEGLIGIBLE_PATH { (arbitrary, 0) } else { (0, branches) };
        self.forks.push(Fork { taken, branches, ..Fork::default() });
    }

    fn open_roll(&mut self, totals: &[(i64, f64)]) {
        let is_likely = |&(_, share): &(i64, f64)| self.share * share >= self.least_share;
        let ends = totals.iter().position(is_likely).zip(totals.iter().rposition(is_likely));
        if ends.is_none() {
            // The rule must still be played to its end, but this path no longer counts.
            self.share = 0.0;
        }
        let (first, last) = ends.unwrap_or((0, totals.len() - 1));
        self.open(last + 1 - first);
        self.forks[self.depth].left_out = first;
    }

    fn totals<'a>(&mut self, dice: &'a Dice) -> &'a [(i64, f64)] {
        let table = (self.table_of)(dice);
        self.met_untabulated_dice |= table.is_none();
        table.map_or(&[(1, 1.0)], |table| table.outcomes())
    }
}

impl Chance for Paths {
    #[inline]
    fn roll(&mut self, dice: &Dice) -> i64 {
        let totals = self.totals(dice);
        if self.is_at_new_fork() {
            self.open_roll(totals);
        }
        self.take(0, |fork| totals[fork.left_out + fork.taken])
    }

    fn die(&mut self, sides: u32) -> u32 {
        self.take(sides as usize, |fork| (fork.taken as i64 + 1, 1.0 / f64::from(sides))) as u32
    }

    fn happens(&mut self, probability: f64) -> bool {
        let possible: &[(i64, f64)] = if probability >= 1.0 {
            &[(1, 1.0)]
        } else if probability > 0.0 {
            &[(1, probability), (0, 1.0 - probability)]
        } else {
            &[(0, 1.0)]
        };
        self.take(possible.len(), |fork| possible[fork.taken]) == 1
    }

    fn among<T: Copy>(&mut self, outcomes: &[(T, f64)]) -> T {
        if self.is_at_new_fork() {
            self.open(outcomes.len());
            self.forks[self.depth].sum = outcomes.iter().map(|outcome| outcome.1).sum();
        }
        let index = self.take(outcomes.len(), |fork| (fork.taken as i64, outcomes[fork.taken].1 / fork.sum));
        outcomes[index as usize].0
    }

    fn judge<T: PartialEq>(&mut self, dice: &Dice, verdict: impl Fn(i64) -> T) -> T {
        if self.is_at_new_fork() {
            let mut verdicts: Vec<(T, (i64, f64))> = Vec::new();
            for &(total, share) in self.totals(dice) {
                let found = verdict(total);
                match verdicts.iter_mut().rev().find(|(known, _)| *known == found) {
                    Some((_, (_, sum))) => *sum += share,
                    None => verdicts.push((found, (total, share))),
                }
            }
            self.open(verdicts.len());
            self.forks[self.depth].verdicts = verdicts.into_iter().map(|(_, branch)| branch).collect();
        }
        verdict(self.take(0, |fork| fork.verdicts[fork.taken]))
    }

    #[inline]
    fn resolve<R: Rule>(
        &mut self,
        folded: &Folded<R::Outcome>,
        rule: impl FnOnce() -> R,
        watcher: &mut impl Watcher<R::Event>,
    ) -> R::Outcome {
        // A table would tell nothing to one who wants the story.
        if watcher.detail() > Detail::Silent {
            return rule().play(self, watcher);
        }
        let outcomes = match folded.table_of(rule) {
            Ok(table) => table.outcomes(),
            Err(rule) => return rule.play(self, &mut Nobody),
        };
        let index = self.take(outcomes.len(), |fork| (fork.taken as i64, outcomes[fork.taken].1));
        outcomes[index as usize].0
    }
}
