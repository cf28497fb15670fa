//! The metrics of one attack.

use super::interval::percentile_within;
use super::metric::Statistic;
use crate::diagnostic::Diagnostic;
use crate::engine::Histogram;
use crate::engine::attack::{AttackOdds, Upshot};
use crate::estimate::Estimate;
use crate::text::keyword;

/// Chances are counted in parts of this, where whole numbers are needed.
const CERTAINTY: f64 = (1_u64 << 52) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttackMetric {
    Chance(Upshot),
    Damage(Statistic),
    DamagePerSecond,
}

impl AttackMetric {
    /// All that are reported unasked.
    pub fn usual(odds: &AttackOdds) -> Vec<Self> {
        let chances = odds.upshots.iter().map(|&(upshot, _)| Self::Chance(upshot));
        let rate = odds.made.seconds.map(|_| Self::DamagePerSecond);
        chances.chain(Statistic::USUAL.map(Self::Damage)).chain(rate).collect()
    }

    /// What a table shows unasked: how the attack lands, or else whether it hurts, and its damage.
    pub fn headlines(odds: &AttackOdds) -> Vec<Self> {
        let mut upshots: Vec<Upshot> = odds.upshots.iter().map(|it| it.0).filter(|it| it.is_landing()).collect();
        if upshots.is_empty() {
            upshots.push(Upshot::Hurt);
        }
        let damage = odds.made.seconds.map_or(Self::Damage(Statistic::Mean), |_| Self::DamagePerSecond);
        upshots.into_iter().map(Self::Chance).chain([damage]).collect()
    }

    pub fn parse(name: &str, odds: &AttackOdds) -> Result<Self, Diagnostic> {
        let usual = Self::usual(odds);
        let found = match name.split_once('.') {
            Some((first, rest)) if keyword(first) == "damage" => Statistic::parse(&[rest]).map(Self::Damage),
            _ => usual.iter().copied().find(|metric| metric.name() == keyword(name)),
        };
        found.ok_or_else(|| Diagnostic::unknown("metric of an attack", name, usual.iter().map(|metric| metric.name())))
    }

    pub fn name(self) -> String {
        match self {
            Self::Chance(upshot) => <&str>::from(upshot).to_owned(),
            Self::Damage(statistic) => format!("damage.{}", statistic.name()),
            Self::DamagePerSecond => "damage_per_second".to_owned(),
        }
    }

    /// `None` for a share.
    pub fn statistic(self) -> Option<Statistic> {
        match self {
            Self::Chance(_) => None,
            Self::Damage(statistic) => Some(statistic),
            Self::DamagePerSecond => Some(Statistic::Mean),
        }
    }

    /// The interval bounds what was cut off. `None` if these rules have no such metric.
    pub fn estimate(self, odds: &AttackOdds) -> Option<Estimate> {
        Some(match self {
            Self::Chance(wanted) => {
                let &(_, share) = odds.upshots.iter().find(|(upshot, _)| *upshot == wanted)?;
                Estimate::around(share, odds.cut_off).clamped(0.0, 1.0)
            }
            Self::Damage(Statistic::Mean) => {
                let mean: f64 = odds.damage.iter().map(|(&damage, share)| damage as f64 * share).sum();
                // What was cut off lies just past the highest damage that was followed, in a geometric tail.
                let highest = odds.damage.keys().next_back().map_or(0.0, |&damage| damage as f64);
                Estimate::around(mean, odds.cut_off * 2.0 * (highest + 1.0)).clamped(0.0, f64::INFINITY)
            }
            Self::Damage(Statistic::Percentile(millionths)) => {
                percentile_within(&damage_histogram(odds), millionths, odds.cut_off)
            }
            Self::DamagePerSecond => {
                Self::Damage(Statistic::Mean).estimate(odds)?.scaled(1.0 / f64::from(odds.made.seconds?))
            }
        })
    }
}

pub(crate) fn damage_histogram(odds: &AttackOdds) -> Histogram {
    let counts = odds.damage.iter().map(|(&damage, share)| (damage, (share * CERTAINTY).round() as u64));
    counts.collect::<Vec<_>>().into()
}
