//! What is counted only when a metric asks for it, and the ledger that every worker keeps.

use super::outline::{Outcome, Outline};
use super::tally::Tally;
use crate::chance::TacticIndex;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Watch {
    /// In how many fights each tactic fires.
    pub tactics: bool,
    /// Harm, even where it is not reported unasked.
    pub harm: bool,
}

impl Watch {
    pub const NOTHING: Self = Self { tactics: false, harm: false };

    pub fn covers(self, other: Self) -> bool {
        self.tactics >= other.tactics && self.harm >= other.harm
    }
}

/// Shown each fight's number and outcome, in any order, in place of tallying it.
pub(crate) type Witness<'a, 'w> = Option<&'a mut (dyn FnMut(u64, &Outcome) + 'w)>;

/// The tactics that fired in a fight, with a bit for each one's index. Kernels watch no more than it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FiredSet(pub i32);

impl FiredSet {
    pub const CAPACITY: usize = i32::BITS as usize;

    /// Empty for a tactic that the rules supply themselves, and for one past the capacity.
    #[inline(always)]
    pub fn of(tactic: Option<TacticIndex>) -> Self {
        Self(tactic.map_or(0, |tactic| 1_i32.unbounded_shl(tactic.0 as u32)))
    }
}

pub(crate) struct Ledger<'a> {
    outline: &'a Outline,
    pub watch: Watch,
    pub tally: Tally,
    /// For each byte of a [`FiredSet`], how many fights had each value.
    fired: Vec<[u64; 256]>,
}

impl<'a> Ledger<'a> {
    pub fn new(outline: &'a Outline, watch: Watch) -> Self {
        let mut tally = Tally::new(outline);
        if watch.harm {
            tally.count_harm(outline);
        }
        let tactics = if watch.tactics { outline.tactic_count() } else { 0 };
        tally.fired.resize(tactics, 0);
        Self { outline, watch, tally, fired: vec![[0; 256]; tactics.min(FiredSet::CAPACITY).div_ceil(8)] }
    }

    #[inline(always)]
    pub fn enter(&mut self, fight: u64, outcome: &Outcome, witness: &mut Witness) {
        match witness {
            Some(witness) => witness(fight, outcome),
            None => self.tally.add(self.outline, outcome, 1),
        }
    }

    #[inline(always)]
    pub fn count_fired(&mut self, fired: FiredSet) {
        self.fired.iter_mut().zip(fired.0.to_le_bytes()).for_each(|(counts, byte)| counts[usize::from(byte)] += 1);
    }

    /// All that was entered since the last call.
    pub fn take_tally(&mut self) -> Tally {
        let Self { mut tally, fired, .. } = std::mem::replace(self, Self::new(self.outline, self.watch));
        for (tactics, counts) in tally.fired.chunks_mut(8).zip(fired) {
            for (bit, count) in tactics.iter_mut().enumerate() {
                *count += (0..counts.len()).filter(|byte| byte >> bit & 1 == 1).map(|byte| counts[byte]).sum::<u64>();
            }
        }
        tally
    }
}
