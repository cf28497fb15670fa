//! Counts of whole numbers.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Values under this are counted in an array, and the rare larger ones in a tree.
const DENSE: u64 = 4096;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, u64)>", into = "Vec<(u64, u64)>")]
pub(crate) struct Histogram {
    small: Vec<u64>,
    large: BTreeMap<u64, u64>,
}

/// A browser's `usize` has 32 bits, and a large value must not wrap round to a small one.
#[inline(always)]
fn index(value: u64) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, value: u64, times: u64) {
        match self.small.get_mut(index(value)) {
            Some(count) => *count += times,
            None => self.add_new(value, times),
        }
    }

    #[cold]
    fn add_new(&mut self, value: u64, times: u64) {
        if value < DENSE {
            self.small.resize(value as usize, 0);
            self.small.push(times);
        } else {
            *self.large.entry(value).or_default() += times;
        }
    }

    /// Undoes an [`Self::add`].
    pub fn take_back(&mut self, value: u64, times: u64) {
        let count = self.small.get_mut(index(value)).or_else(|| self.large.get_mut(&value));
        *count.expect("the value was added") -= times;
    }

    pub fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(value, count)| self.add(value, count));
    }

    /// Each value seen, rising, with its count.
    pub fn counts(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> {
        let small = self.small.iter().enumerate().map(|(value, &count)| (value as u64, count));
        small.chain(self.large.iter().map(|(&value, &count)| (value, count))).filter(|entry| entry.1 > 0)
    }

    pub fn total(&self) -> u64 {
        self.counts().map(|entry| entry.1).sum()
    }

    /// The value at this rank, from 1, when all are sorted; the last one for a rank past the end.
    pub fn at_rank(&self, rank: u64) -> u64 {
        let mut so_far = 0;
        let reaches = |entry: &(u64, u64)| {
            so_far += entry.1;
            so_far >= rank
        };
        self.counts().find(reaches).or_else(|| self.counts().next_back()).map_or(0, |entry| entry.0)
    }
}

/// Counts of whole numbers of either sign. They are kept in the order 0, -1, 1, -2, so that small ones are quick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SignedHistogram(Histogram);

impl SignedHistogram {
    #[inline]
    pub fn add(&mut self, value: i64, times: u64) {
        self.0.add(((value << 1) ^ (value >> 63)) as u64, times);
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    /// Each value seen, with its count, in order of distance from 0.
    pub fn counts(&self) -> impl DoubleEndedIterator<Item = (i64, u64)> {
        self.0.counts().map(|(code, count)| ((code >> 1) as i64 ^ -((code & 1) as i64), count))
    }

    /// How far from 0 the farthest value is.
    pub fn reach(&self) -> u64 {
        self.counts().next_back().map_or(0, |entry| entry.0.unsigned_abs())
    }

    /// An origin, which is 0 or the least value if that is lower, and the values as counted from it.
    pub fn above_origin(&self) -> (i64, Histogram) {
        let origin = self.counts().map(|entry| entry.0).fold(0, i64::min);
        let mut above = Histogram::default();
        self.counts().for_each(|(value, count)| above.add(value.abs_diff(origin), count));
        (origin, above)
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.counts().eq(other.counts())
    }
}

impl From<Vec<(u64, u64)>> for Histogram {
    fn from(counts: Vec<(u64, u64)>) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().for_each(|(value, count)| histogram.add(value, count));
        histogram
    }
}

impl From<Histogram> for Vec<(u64, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.counts().collect()
    }
}
