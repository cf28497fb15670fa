//! What is known about a fight, sampled or exact, and the metrics that follow from it.

use super::interval::{Confidence, percentile_within};
use super::metric::{Metric, Statistic};
use crate::engine::{Exactness, Histogram, Marks, Moments, Outline, Tally};
use crate::estimate::Estimate;

#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub tally: Tally,
    /// `None` if the tally is of sampled fights.
    pub exactness: Option<Exactness>,
}

impl From<Tally> for Evidence {
    fn from(tally: Tally) -> Self {
        Self { tally, exactness: None }
    }
}

/// The counts behind a metric.
enum Reading {
    Share(u64),
    GroupShare(Moments, usize),
    Mean {
        /// Of each fight's total over the `members`.
        moments: Moments,
        members: usize,
        /// The part of the total's mean that exact odds summed outside the tally.
        shed: f64,
        /// What no fight can exceed.
        most: f64,
    },
    Percentile(Histogram, u32),
    /// Of values that may be negative, and so are counted from an `origin`.
    Signed {
        origin: f64,
        values: Histogram,
        statistic: Statistic,
    },
}

impl Evidence {
    /// `None` for exact odds.
    pub fn fights(&self) -> Option<u64> {
        self.exactness.is_none().then_some(self.tally.fights)
    }

    pub fn has_lengths(&self) -> bool {
        self.exactness.as_ref().is_none_or(|exact| exact.mean_length.is_none())
    }

    pub fn has_damage(&self, outline: &Outline, unit: usize) -> bool {
        self.shed_damage(outline, unit) == 0.0
    }

    fn shed_damage(&self, outline: &Outline, unit: usize) -> f64 {
        let shed = self.exactness.as_ref().and_then(|exact| exact.shed_damage.as_ref());
        shed.and_then(|shed| outline.fates_by_unit(shed).nth(unit)).map_or(0.0, |(_, members)| members.iter().sum())
    }

    /// With a 95% interval; `None` if it was not computed.
    pub fn estimate(&self, metric: Metric, outline: &Outline) -> Option<Estimate> {
        self.estimate_with(Confidence::USUAL, metric, outline)
    }

    pub fn estimate_with(&self, confidence: Confidence, metric: Metric, outline: &Outline) -> Option<Estimate> {
        let reading = self.read(metric, outline)?;
        let fights = self.tally.fights;
        let value = reading.value(fights);
        Some(match (reading, self.exactness.as_ref().map(|exact| exact.cut_off)) {
            _ if fights == 0 => return None,
            (Reading::Share(_), None) => confidence.share(value, fights as f64),
            (Reading::GroupShare(moments, members), None) => confidence.group_share(moments, fights, members),
            (Reading::Mean { moments, members, most, .. }, None) => {
                Estimate::around(value, confidence.mean(moments, fights, members).margin()).clamped(0.0, most)
            }
            (Reading::Percentile(values, millionths), None) => {
                let most = if let Metric::Length(_) = metric { outline.time_limit.into() } else { f64::INFINITY };
                confidence.percentile(&values, millionths, fights).clamped(0.0, most)
            }
            (Reading::Share(_) | Reading::GroupShare(..), Some(cut_off)) => {
                Estimate::around(value, cut_off).clamped(0.0, 1.0)
            }
            (Reading::Mean { most, .. }, Some(cut_off)) => {
                // The fights that were cut off lie in a geometric tail, so their mean is within ten times ours.
                let reach = most.min(10.0 * (value + 1.0));
                Estimate::around(value, cut_off * reach).clamped(0.0, most)
            }
            (Reading::Percentile(values, millionths), Some(cut_off)) => percentile_within(&values, millionths, cut_off),
            (Reading::Signed { values, statistic: Statistic::Mean, .. }, None) => {
                Estimate::around(value, confidence.mean(Moments::of(&values), fights, 1).margin())
            }
            (Reading::Signed { origin, values, statistic: Statistic::Mean }, Some(cut_off)) => {
                // Values of both signs can cancel, so the mean is no guide to those that were cut off.
                let reach = (values.at_rank(u64::MAX) as f64).max(-origin);
                Estimate::around(value, cut_off * (reach + 1.0))
            }
            (Reading::Signed { origin, values, statistic: Statistic::Percentile(millionths) }, None) => {
                confidence.percentile(&values, millionths, fights).shifted(origin)
            }
            (Reading::Signed { origin, values, statistic: Statistic::Percentile(millionths) }, Some(cut_off)) => {
                percentile_within(&values, millionths, cut_off).shifted(origin)
            }
        })
    }

    /// For showing to people: an end of a percentile's interval that the sample cannot bound is made infinite, in
    /// place of the 0 or the time limit that stands there.
    pub fn with_open_ends(&self, metric: Metric, estimate: Estimate) -> Estimate {
        match (metric.statistic(), self.fights()) {
            (Some(Statistic::Percentile(millionths)), Some(fights)) if estimate.low < estimate.high => {
                Confidence::USUAL.open_where_unbounded(estimate, millionths, fights)
            }
            _ => estimate,
        }
    }

    /// The figure alone, which is far cheaper than its interval.
    pub fn value(&self, metric: Metric, outline: &Outline) -> Option<f64> {
        Some(self.read(metric, outline)?.value(self.tally.fights))
    }

    /// The interval of a count out of this evidence's fights, such as one bar of a histogram.
    pub fn share_of(&self, share: f64) -> Estimate {
        self.fights().map_or(Estimate::around(share, 0.0), |fights| Confidence::USUAL.share(share, fights as f64))
    }

    fn read(&self, metric: Metric, outline: &Outline) -> Option<Reading> {
        let tally = &self.tally;
        let exact = self.exactness.as_ref();
        let fights_where = |wanted: &dyn Fn(Option<usize>, usize) -> bool| -> u64 {
            let results = tally.results().filter(|&(winner, ending, _)| wanted(winner, ending));
            results.map(|(_, _, lengths)| lengths.total()).sum()
        };
        let count = |wanted: &dyn Fn(Option<usize>, usize) -> bool| Reading::Share(fights_where(wanted));
        let lengths = || self.has_lengths().then(|| tally.lengths(|_, _| true));
        let mean = |moments, members, shed| Reading::Mean { moments, members, shed, most: f64::INFINITY };
        Some(match metric {
            Metric::Win { side } => count(&|winner, _| winner == Some(side)),
            Metric::Draw => count(&|winner, _| winner.is_none()),
            Metric::Score { side } => {
                // A win is both of two halves, and a draw is one.
                let wins = u128::from(fights_where(&|winner, _| winner == Some(side)));
                let draws = u128::from(fights_where(&|winner, _| winner.is_none()));
                Reading::GroupShare(Moments { sum: 2 * wins + draws, squares: 4 * wins + draws }, 2)
            }
            Metric::Ending(wanted) => count(&|_, ending| ending == wanted),
            Metric::Length(Statistic::Mean) => Reading::Mean {
                moments: lengths().map_or_else(Moments::default, |lengths| Moments::of(&lengths)),
                members: 1,
                shed: exact.and_then(|exact| exact.mean_length).unwrap_or(0.0),
                most: outline.time_limit.into(),
            },
            Metric::Length(Statistic::Percentile(millionths)) => Reading::Percentile(lengths()?, millionths),
            Metric::LengthWithin(least, most) => Reading::Share(
                lengths()?.counts().filter(|entry| (least..=most).contains(&entry.0)).map(|entry| entry.1).sum(),
            ),
            Metric::Damage { unit, statistic: Statistic::Mean } => {
                let members = outline.units[unit].count;
                let counted = &tally.units[unit];
                let moments = if members == 1 { Moments::of(&counted.damage) } else { counted.group_damage };
                mean(moments, members, self.shed_damage(outline, unit))
            }
            Metric::Damage { unit, statistic: Statistic::Percentile(millionths) } => self
                .has_damage(outline, unit)
                .then(|| Reading::Percentile(tally.units[unit].damage.clone(), millionths))?,
            Metric::Harm { unit, statistic } => {
                let counted = tally.harm.get(unit).filter(|counted| counted.values.total() > 0)?;
                match statistic {
                    Statistic::Mean => mean(counted.totals, outline.units[unit].count, 0.0),
                    Statistic::Percentile(millionths) => Reading::Percentile(counted.values.clone(), millionths),
                }
            }
            Metric::Mark { mark, .. } if exact.is_some_and(|exact| exact.shed_marks.has(Marks(1 << mark))) => {
                return None;
            }
            Metric::Mark { mark, unit } => match (outline.units[unit].count, &tally.units[unit]) {
                (1, counted) => Reading::Share(counted.marks[mark]),
                (members, counted) => {
                    let moments =
                        Moments { sum: counted.marks[mark].into(), squares: counted.group_mark_squares[mark].into() };
                    Reading::GroupShare(moments, members)
                }
            },
            Metric::Wipe { side } => Reading::Share(tally.sides[side].wiped),
            Metric::AnyOut { side } => Reading::Share(tally.sides[side].any_out),
            Metric::AllDead { side } => Reading::Share(tally.deaths.get(side)?.all_dead),
            Metric::AnyDead { side } => Reading::Share(tally.deaths.get(side)?.any_dead),
            Metric::Reached { encounter } => Reading::Share(tally.encounters[encounter].reached),
            Metric::Won { encounter } => Reading::Share(tally.encounters[encounter].won),
            Metric::Counter(counter) => {
                mean(tally.counters[counter], 1, exact.map_or(0.0, |exact| exact.shed_counters[counter]))
            }
            Metric::OwnShare(own) => {
                Reading::Share(tally.own[own].counts().filter(|entry| entry.0 != 0).map(|entry| entry.1).sum())
            }
            Metric::OwnNumber { own, statistic } => {
                let (origin, values) = tally.own[own].above_origin();
                Reading::Signed { origin: origin as f64, values, statistic }
            }
            Metric::Attack(_) => return None,
            Metric::Fired { policy, tactic } => {
                Reading::Share(*tally.fired.get(outline.policies[policy].first + tactic)?)
            }
        })
    }
}

impl Reading {
    fn value(&self, fights: u64) -> f64 {
        let fights = fights as f64;
        match self {
            Self::Share(count) => *count as f64 / fights,
            Self::GroupShare(moments, members) => moments.sum as f64 / (fights * *members as f64),
            Self::Mean { moments, members, shed, .. } => (moments.sum as f64 / fights + shed) / *members as f64,
            Self::Percentile(values, millionths) => percentile_within(values, *millionths, 0.0).value,
            Self::Signed { origin, values, statistic: Statistic::Mean } => {
                origin + Moments::of(values).sum as f64 / fights
            }
            Self::Signed { origin, values, statistic: Statistic::Percentile(millionths) } => {
                origin + percentile_within(values, *millionths, 0.0).value
            }
        }
    }
}
