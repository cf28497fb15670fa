//! From tallies to metrics with intervals, and tests of significance. Knows no game by name.

mod attack;
mod band;
mod evidence;
mod interval;
mod metric;
mod significance;
#[cfg(test)]
mod tests;
mod unseen;

pub(crate) use attack::{AttackMetric, damage_histogram};
pub(crate) use band::{Band, Verdict};
pub(crate) use evidence::Evidence;
pub(crate) use interval::Confidence;
pub(crate) use metric::{Metric, Statistic};
pub use significance::Difference;
pub(crate) use significance::{mark_clear, paired_difference};
pub(crate) use unseen::hidden_mean_length;
