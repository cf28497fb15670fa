//! The exact distribution of one expression.

use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use serde::Serialize;

/// In a long list, this much of each tail is not shown.
const UNSHOWN_TAIL: f64 = 1e-4;

#[derive(Serialize)]
pub(crate) struct Rolled {
    pub(super) dice: String,
    pub(super) min: Option<i64>,
    pub(super) max: Option<i64>,
    pub(super) mean: f64,
    pub(super) sd: f64,
    pub(super) pmf: Vec<(i64, f64)>,
    /// The chance of each total or more.
    pub(super) at_least: Vec<(i64, f64)>,
    pub(super) at_most: Vec<(i64, f64)>,
}

pub(super) fn too_costly() -> Diagnostic {
    Diagnostic::new("listing these dice exactly is past the limit of 4 billion steps")
        .hint("a scenario can still roll them, die by die")
}

fn running_sums<'a>(pmf: impl Iterator<Item = &'a (i64, f64)>) -> Vec<(i64, f64)> {
    let add = |sum: &mut f64, &(total, share): &(i64, f64)| {
        *sum += share;
        Some((total, sum.min(1.0)))
    };
    pmf.scan(0.0, add).collect()
}

impl Rolled {
    pub(super) fn new(dice: &Dice) -> Result<Self, Diagnostic> {
        let (pmf, (min, max)) = (dice.costly_table().ok_or_else(too_costly)?.outcomes().to_vec(), dice.bounds());
        let mean = dice.mean().unwrap_or(0.0);
        let sd = pmf.iter().map(|&(total, share)| (total as f64 - mean).powi(2) * share).sum::<f64>().sqrt();
        let (at_most, mut at_least) = (running_sums(pmf.iter()), running_sums(pmf.iter().rev()));
        at_least.reverse();
        Ok(Self { dice: dice.to_string(), min, max, mean, sd, pmf, at_least, at_most })
    }

    /// The totals that are worth a row.
    pub(super) fn shown_totals(&self, most_rows: usize) -> impl Iterator<Item = i64> {
        let is_short = self.pmf.len() <= most_rows && self.min.and(self.max).is_some();
        let tails = self.at_least.iter().zip(&self.at_most);
        tails.filter(move |(above, below)| is_short || above.1.min(below.1) > UNSHOWN_TAIL).map(|(above, _)| above.0)
    }

    pub(super) fn chance_of_at_least(&self, total: i64) -> f64 {
        self.at_least.get(self.at_least.partition_point(|it| it.0 < total)).map_or(0.0, |it| it.1)
    }

    pub(super) fn chance_of_at_most(&self, total: i64) -> f64 {
        self.at_most[..self.at_most.partition_point(|it| it.0 <= total)].last().map_or(0.0, |it| it.1)
    }

    pub(super) fn chance_within(&self, first: i64, last: i64) -> f64 {
        let from_first = &self.pmf[self.pmf.partition_point(|it| it.0 < first)..];
        from_first.iter().take_while(|it| it.0 <= last).fold(0.0, |sum, it| sum + it.1)
    }
}
