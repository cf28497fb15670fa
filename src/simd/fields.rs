//! A batch of fights in memory, as a struct of arrays. It suits kernels with little state for each fight, which can
//! close the gaps that finished fights leave after every step.

use super::{LaneRng, Lanes, WIDEST};
use crate::chance::Seed;
use std::ops::Range;

/// Few enough that they and the tables stay in the first-level cache.
pub(crate) const FIGHTS_AT_ONCE: usize = 256;
/// Longer than a batch, so that a whole vector can be loaded or stored at its last fight.
const ROW_LENGTH: usize = FIGHTS_AT_ONCE + WIDEST;

/// Evaluates the body for each listed index, and gives the array of results. Unlike a loop, it is always unrolled.
macro_rules! for_each {
    ($index:ident in [$($value:literal)*] $body:expr) => { [$({ let $index = $value; $body }),*] };
}
pub(crate) use for_each;

/// A row for each field, and in it an entry for each fight. A generator's state takes the first four fields.
#[repr(align(64))]
pub(crate) struct Fields<const N: usize>(pub [[i32; ROW_LENGTH]; N]);

impl<const N: usize> Default for Fields<N> {
    fn default() -> Self {
        Self([[0; ROW_LENGTH]; N])
    }
}

impl<const N: usize> Fields<N> {
    #[inline(always)]
    pub fn load<L: Lanes>(&self, field: usize, at: usize) -> L {
        L::load(&self.0[field][at.min(FIGHTS_AT_ONCE)..])
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, field: usize, at: usize, value: L) {
        value.store(&mut self.0[field][at.min(FIGHTS_AT_ONCE)..]);
    }

    #[inline(always)]
    pub fn words<L: Lanes>(&self, at: usize) -> LaneRng<L> {
        LaneRng(for_each!(field in [0 1 2 3] self.load(field, at)))
    }

    /// Takes one fight out, and fills its place with the `last`.
    pub fn swap_remove(&mut self, at: usize, last: usize) -> [i32; N] {
        self.0.each_mut().map(|row| {
            row.swap(at, last);
            row[last]
        })
    }

    pub fn put(&mut self, at: usize, fight: [i32; N]) {
        self.0.iter_mut().zip(fight).for_each(|(row, value)| row[at] = value);
    }

    /// Seeds the generators at these indices for the fights from `first_fight` on.
    #[inline(always)]
    pub fn seed(&mut self, seed: Seed, first_fight: u64, indices: Range<usize>) {
        // Zipped slices and a seed in a register let the compiler use the vector instructions here too.
        let [a, b, c, d, ..] = self.0.as_mut_slice() else { return };
        let [a, b, c, d] = [a, b, c, d].map(|field| &mut field[indices.clone()]);
        for (offset, (((a, b), c), d)) in a.iter_mut().zip(b).zip(c).zip(d).enumerate() {
            let state = seed.state(first_fight.wrapping_add(offset as u64));
            [*a, *b, *c, *d] = for_each!(word in [0 1 2 3] state[word] as i32);
        }
    }
}
