//! Damage and counts that are reported but play no part in the rules ([`crate::engine::Finite::shed`]). Each fight
//! carries them packed in a few words, outside its state, so that the graph needs far fewer states.

use super::graph::Outcomes;
use crate::engine::{Marks, Outcome, Outline, Tally};
use crate::simd::prefetch;

/// With more totals in a word, too many fights would outgrow their bits.
const MOST_IN_A_WORD: usize = 4;
const FIRST_SLOTS: usize = 1 << 13;
const MOST_SLOTS_IN_CACHE: usize = 1 << 14;
/// With more, a miss of the cache would cost as much as tallying a fight does.
const MOST_SLOTS: usize = 1 << 17;
/// The slots grow after this many flushes for each, by when those have cost far more than growing does.
const FLUSHES_BEFORE_GROWING: usize = 4;

/// Each member's damage and then the counters. Each has a spare top bit, so a sum of two cannot spill over.
/// It is packed to keep the graph's entries small.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub(super) struct Totals(pub u128);

impl Totals {
    /// `None` if any of `other` is greater, which borrows its spare bit.
    pub fn less(self, other: Self, spare_bits: Self) -> Option<Self> {
        let difference = (self.0 | spare_bits.0) - other.0;
        (difference & spare_bits.0 == spare_bits.0).then_some(Self(difference & !spare_bits.0))
    }

    /// Its four words, as two pairs.
    #[inline(always)]
    pub fn pairs(self) -> [[i32; 2]; 2] {
        [0, 64].map(|shift| [(self.0 >> shift) as i32, (self.0 >> (shift + 32)) as i32])
    }

    #[inline(always)]
    pub fn of_words(words: [i32; 4]) -> Self {
        Self(words.into_iter().rev().fold(0, |higher, word| higher << 32 | u128::from(word as u32)))
    }
}

/// How an outline's totals lie in their words. None straddles two.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// How many pairs of words are in use. Each makes a fight's step slower.
    pub pairs: usize,
    in_a_word: usize,
    width: u8,
    /// Where each total starts.
    shifts: [u8; 4 * MOST_IN_A_WORD],
}

impl Layout {
    /// `None` if they are too many, and have to stay in the state.
    pub fn of(outline: &Outline) -> Option<Self> {
        let count = outline.member_count() + outline.counters.len();
        let pairs = (1..=2).find(|pairs| count <= 2 * pairs * MOST_IN_A_WORD)?;
        let in_a_word = count.div_ceil(2 * pairs).max(1);
        let width = 32 / in_a_word;
        let shifts = std::array::from_fn(|nth| (nth / in_a_word % 4 * 32 + nth % in_a_word * width) as u8);
        Some(Self { pairs, in_a_word, width: width as u8, shifts })
    }

    #[inline(always)]
    fn shifts(&self) -> impl Iterator<Item = u8> {
        self.shifts.iter().copied().take(2 * self.pairs * self.in_a_word)
    }

    /// The same in all the words that are in use.
    pub fn spare_bits(self) -> Totals {
        Totals(self.shifts().map(|shift| 1 << (shift + self.width - 1)).sum())
    }

    /// Empties `shed`. `None` if it does not fit.
    pub fn pack(self, shed: &mut Outcome) -> Option<Totals> {
        let mut fits = shed.fates.iter_mut().all(|fate| std::mem::take(&mut fate.marks) == Marks::NONE);
        let mut packed = 0;
        for (amount, shift) in shed.amounts().map(std::mem::take).zip(self.shifts()) {
            fits &= amount >> (self.width - 1) == 0;
            packed |= u128::from(amount) << shift;
        }
        fits.then_some(Totals(packed))
    }

    fn add(self, totals: Totals, outcome: &mut Outcome) {
        for (amount, shift) in outcome.amounts().zip(self.shifts()) {
            *amount += (totals.0 >> shift) as u64 & ((1 << self.width) - 1);
        }
    }
}

/// Aligned, so that it lies in one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Seen {
    outcome: usize,
    totals: Totals,
    times: u64,
}

/// A hash table that counts fights with the same fates, and tallies them in one go when their slot is needed.
pub(super) struct FateCounts<'a> {
    outline: &'a Outline,
    layout: Option<Layout>,
    /// Its length is a power of two.
    seen: Vec<Seen>,
    /// Fights whose slot is on its way from memory: that slot, their outcome and their totals.
    deferred: Vec<(usize, usize, Totals)>,
    /// How often a slot has changed hands since they last grew.
    flushes: usize,
    working: Outcome,
}

impl<'a> FateCounts<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        let seen = vec![Seen::default(); FIRST_SLOTS];
        Self {
            outline,
            layout: Layout::of(outline),
            seen,
            deferred: Vec::new(),
            flushes: 0,
            working: Outcome::blank(outline),
        }
    }

    /// `outcome` is an index in `outcomes`.
    #[inline(always)]
    pub fn count(&mut self, outcome: usize, totals: Totals, outcomes: &Outcomes, tally: &mut Tally) {
        let hash = (totals.0 as u64 ^ ((totals.0 >> 64) as u64).rotate_left(5)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - MOST_SLOTS.ilog2());
        let slot = (hash as usize + outcome) & (self.seen.len() - 1);
        if self.seen.len() <= MOST_SLOTS_IN_CACHE {
            self.count_in(slot, outcome, totals, outcomes, tally);
        } else {
            prefetch(&self.seen, slot as i32);
            self.deferred.push((slot, outcome, totals));
        }
    }

    /// Best called a while after [`Self::count`].
    #[inline(always)]
    pub fn count_deferred(&mut self, outcomes: &Outcomes, tally: &mut Tally) {
        while let Some((slot, outcome, totals)) = self.deferred.pop() {
            self.count_in(slot, outcome, totals, outcomes, tally);
        }
    }

    #[inline(always)]
    fn count_in(&mut self, slot: usize, outcome: usize, totals: Totals, outcomes: &Outcomes, tally: &mut Tally) {
        if (self.seen[slot].outcome != outcome) | (self.seen[slot].totals != totals) {
            self.flush(slot, outcomes, tally);
            self.flushes += 1;
            self.seen[slot].outcome = outcome;
            self.seen[slot].totals = totals;
        }
        self.seen[slot].times += 1;
    }

    pub fn grow_if_crowded(&mut self, outcomes: &Outcomes, tally: &mut Tally) {
        if self.flushes > FLUSHES_BEFORE_GROWING * self.seen.len() && self.seen.len() < MOST_SLOTS {
            self.flush_all(outcomes, tally);
            (self.seen, self.flushes) = (vec![Seen::default(); 2 * self.seen.len()], 0);
        }
    }

    pub fn flush_all(&mut self, outcomes: &Outcomes, tally: &mut Tally) {
        self.count_deferred(outcomes, tally);
        (0..self.seen.len()).for_each(|slot| self.flush(slot, outcomes, tally));
    }

    #[cold]
    fn flush(&mut self, slot: usize, outcomes: &Outcomes, tally: &mut Tally) {
        let Seen { outcome, totals, times } = std::mem::take(&mut self.seen[slot]);
        if times > 0 {
            tally.add_fates(self.outline, self.with_totals(&outcomes[outcome], totals), times);
        }
    }

    /// A copy of the outcome, with the totals added.
    #[inline(always)]
    pub fn with_totals(&mut self, outcome: &Outcome, totals: Totals) -> &mut Outcome {
        (self.working.ending, self.working.winner) = (outcome.ending, outcome.winner);
        self.working.fates.copy_from_slice(&outcome.fates);
        self.working.counters.copy_from_slice(&outcome.counters);
        self.working.own.copy_from_slice(&outcome.own);
        self.layout.inspect(|layout| layout.add(totals, &mut self.working));
        &mut self.working
    }
}
