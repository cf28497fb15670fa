//! The bins of a histogram.

use crate::engine::Histogram;
use crate::language::say;
use crate::report::Style;

/// Bins of equal width over whole numbers.
#[derive(Clone, Copy)]
pub(super) struct Bins {
    pub start: u64,
    pub width: u64,
    pub count: usize,
}

impl Bins {
    pub fn of(values: &Histogram, most: u64) -> Self {
        Self::of_all([values], most)
    }

    /// At most `most` bins of a round width. They leave out the lowest 0.01% and the highest 0.2% of each histogram,
    /// so that a long thin tail does not squeeze the rest.
    pub fn of_all<'a>(histograms: impl IntoIterator<Item = &'a Histogram>, most: u64) -> Self {
        let ends = |it: &Histogram| (it.at_rank(it.total() / 10_000 + 1), it.at_rank(it.total() - it.total() / 500));
        let (low, high) =
            histograms.into_iter().map(ends).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 0));
        let count_with = |width: u64| high / width - low / width + 1;
        let mut round_widths = (0..19).flat_map(|power| [1, 2, 5].map(|step| step * 10_u64.pow(power)));
        let width = round_widths.find(|&width| count_with(width) <= most).unwrap_or(u64::MAX);
        Self { start: low / width * width, width, count: count_with(width) as usize }
    }

    /// Just past the last bin.
    pub fn end(self) -> u128 {
        u128::from(self.start) + u128::from(self.width) * self.count as u128
    }

    pub fn middle(self, bin: usize) -> f64 {
        self.start as f64 + self.width as f64 * (bin as f64 + 0.5) - 0.5
    }

    /// Each bin's part of `total`.
    pub fn shares(self, values: &Histogram, total: u64) -> Vec<f64> {
        let mut shares = vec![0.0; self.count];
        for (value, count) in values.counts().filter(|&(value, _)| value >= self.start) {
            if let Some(share) = shares.get_mut(((value - self.start) / self.width) as usize) {
                *share += count as f64 / total as f64;
            }
        }
        shares
    }

    pub fn axis_words(self, quantity: String, style: &Style) -> String {
        if self.width > 1 { say!(style, "in-steps-of", quantity = quantity, step = self.width) } else { quantity }
    }
}
