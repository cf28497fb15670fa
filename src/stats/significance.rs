//! Differences between two scenarios, and which of many differences are more than noise.

use super::interval::Confidence;
use crate::estimate::Estimate;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// One figure less another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The difference with its own 95% interval.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Whether it stands out from 0 after Holm's correction for all the differences reported with it.
    pub clear: bool,
    /// How often noise alone would give one as large.
    #[serde(skip)]
    pub(crate) p_value: f64,
}

impl Difference {
    /// From two intervals alone, taken at their least favourable ends: for exact odds and percentiles.
    pub(crate) fn between(before: Estimate, after: Estimate) -> Self {
        let estimate =
            Estimate { value: after.value - before.value, low: after.low - before.high, high: after.high - before.low };
        Self { clear: false, ..Self::of(estimate) }
    }

    /// One that stands alone, and is clear if its interval leaves out 0.
    pub(crate) fn of(estimate: Estimate) -> Self {
        let clear = estimate.low > 0.0 || estimate.high < 0.0;
        Self { estimate, clear, p_value: if clear { 0.0 } else { 1.0 } }
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { estimate: self.estimate.scaled(factor), ..self }
    }
}

/// Student's test on the differences between two scenarios in equal batches of the same fight numbers. The interval
/// narrows by as much as the two sides' fights stay alike. `floor` is a standard error that is added for events too
/// rare to have shown in any batch.
pub(crate) fn paired_difference(value: f64, batches: &[f64], floor: f64) -> Difference {
    let count = batches.len() as f64;
    let mean = batches.iter().sum::<f64>() / count;
    let variance = batches.iter().map(|batch| (batch - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let Ok(student) = StudentsT::new(0.0, 1.0, count - 1.0) else {
        return Difference { estimate: Estimate::around(value, f64::INFINITY), clear: false, p_value: 1.0 };
    };
    let error = (variance / count + floor * floor).sqrt();
    let p_value = if value == 0.0 { 1.0 } else { 2.0 * student.sf(value.abs() / error) };
    Difference { estimate: Estimate::around(value, Confidence::USUAL.t(count - 1.0) * error), clear: false, p_value }
}

/// Holm's method: there is at most a 5% chance that any difference is marked by noise alone.
pub(crate) fn mark_clear<'a>(differences: impl IntoIterator<Item = &'a mut Difference>) {
    let mut differences: Vec<&mut Difference> = differences.into_iter().collect();
    differences.sort_by(|a, b| a.p_value.total_cmp(&b.p_value));
    let count = differences.len();
    for (rank, difference) in differences.into_iter().enumerate() {
        if difference.p_value > 0.05 / (count - rank) as f64 {
            return;
        }
        difference.clear = true;
    }
}
