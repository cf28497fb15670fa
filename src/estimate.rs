//! A figure with its interval.

use serde::Serialize;

/// A figure with its 95% interval. For exact odds, the interval bounds what was cut off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The best single figure.
    pub value: f64,
    /// The interval's lower end. It can be infinite only for a percentile of one of the scenario's own metrics.
    pub low: f64,
    /// The interval's upper end. It is infinite where neither the sample nor the rules bound the figure.
    pub high: f64,
}

impl Estimate {
    /// For estimates that may share a seed, so that their errors are added in full.
    pub(crate) fn mean_of(estimates: impl IntoIterator<Item = Self>) -> Self {
        let add = |(sum, count): (Self, f64), it: Self| {
            (Self { value: sum.value + it.value, low: sum.low + it.low, high: sum.high + it.high }, count + 1.0)
        };
        let (sum, count) = estimates.into_iter().fold((Self::around(0.0, 0.0), 0.0), add);
        sum.scaled(1.0 / count)
    }

    pub(crate) fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// The distance to the farther end.
    pub(crate) fn margin(&self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    pub(crate) fn clamped(self, least: f64, most: f64) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(|x| x.clamp(least, most));
        Self { value, low, high }
    }

    pub(crate) fn shifted(self, by: f64) -> Self {
        Self { value: self.value + by, low: self.low + by, high: self.high + by }
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        let [one, other] = [self.low, self.high].map(|end| end * factor);
        // Adding 0 turns -0 into 0, which would else be printed with its sign.
        Self { value: self.value * factor + 0.0, low: one.min(other) + 0.0, high: one.max(other) + 0.0 }
    }
}
