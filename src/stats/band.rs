//! Whether a figure lies where it is wanted, for the gate and for tuning.

use crate::estimate::Estimate;
use serde::Serialize;

/// The values that a figure may have, with both ends in. An end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub least: f64,
    pub most: f64,
}

/// Ordered from worst to best, so the verdict on several figures is their minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    /// The whole interval is outside the band.
    Fail,
    Unsure,
    /// The whole interval is inside the band.
    Pass,
}

impl Band {
    pub fn around(centre: f64, tolerance: f64) -> Self {
        Self { least: centre - tolerance, most: centre + tolerance }
    }

    pub fn widened(self, slack: f64) -> Self {
        Self { least: self.least - slack, most: self.most + slack }
    }

    pub fn has_an_end_above(self, limit: f64) -> bool {
        [self.least, self.most].iter().any(|end| end.is_finite() && *end > limit)
    }

    pub fn verdict(self, estimate: Estimate) -> Verdict {
        if estimate.high < self.least || estimate.low > self.most {
            Verdict::Fail
        } else if self.least <= estimate.low && estimate.high <= self.most {
            Verdict::Pass
        } else {
            Verdict::Unsure
        }
    }
}
