//! Prices as the parameters of a curve through the results: a line-up scores `1 / (1 + (theirs / ours)^steepness)`,
//! where `ours` and `theirs` are the points of the two line-ups.

use crate::study::catalogue::{Build, Catalogue, LineUp};

/// What the kinds cost on average.
pub(super) const MEAN_PRICE: f64 = 100.0;
/// Whatever gear it swaps, a build costs this share of its kind at least.
const LEAST_SHARE: f64 = 0.1;
const FIRST_STEEPNESS: f64 = 3.0;
const MOST_STEPS: usize = 60;
const SETTLED: f64 = 1e-7;

/// Two line-ups, and the first one's wins plus half the draws.
pub(super) struct Played {
    pub line_ups: [LineUp; 2],
    pub score: f64,
}

#[derive(Clone)]
pub(super) struct Prices<'a> {
    pub catalogue: &'a Catalogue,
    /// The log of each kind's price, then each piece of gear's price in mean prices, then the log of the steepness.
    parameters: Vec<f64>,
}

impl<'a> Prices<'a> {
    pub fn all_equal(catalogue: &'a Catalogue) -> Self {
        let mut parameters = vec![0.0; catalogue.kinds.len() + catalogue.gear.len()];
        parameters.push(FIRST_STEEPNESS.ln());
        Self { catalogue, parameters }
    }

    pub fn of_kind(&self, kind: usize) -> f64 {
        MEAN_PRICE * self.parameters[self.catalogue.kinds[kind].twin].exp()
    }

    pub fn of_gear(&self, gear: usize) -> f64 {
        MEAN_PRICE * self.parameters[self.catalogue.kinds.len() + gear]
    }

    pub fn steepness(&self) -> f64 {
        self.parameters[self.parameters.len() - 1].exp()
    }

    pub fn of_build(&self, build: Build) -> f64 {
        let of_gear = |gear: Option<usize>| gear.map_or(0.0, |gear| self.of_gear(gear));
        let plain = self.of_kind(build.kind);
        (plain + of_gear(build.gear) - of_gear(self.catalogue.given_up(build))).max(LEAST_SHARE * plain)
    }

    pub fn of_line_up(&self, line_up: &LineUp) -> f64 {
        line_up.iter().map(|(&build, &count)| self.of_build(build) * count as f64).sum()
    }

    /// The log of the odds for the first line-up.
    fn edge(&self, [ours, theirs]: &[LineUp; 2]) -> f64 {
        self.steepness() * (self.of_line_up(ours) / self.of_line_up(theirs)).ln()
    }

    /// How `edge` changes with each parameter.
    fn slopes(&self, line_ups: &[LineUp; 2]) -> Vec<f64> {
        let kinds = self.catalogue.kinds.len();
        let mut slopes = vec![0.0; self.parameters.len()];
        for (line_up, sign) in line_ups.iter().zip([1.0, -1.0]) {
            let per_point = sign * self.steepness() / self.of_line_up(line_up);
            for (&build, &count) in line_up {
                let per_point = per_point * count as f64;
                slopes[self.catalogue.kinds[build.kind].twin] += per_point * self.of_kind(build.kind);
                build.gear.inspect(|gear| slopes[kinds + gear] += per_point * MEAN_PRICE);
                self.catalogue.given_up(build).inspect(|gear| slopes[kinds + gear] -= per_point * MEAN_PRICE);
            }
        }
        slopes[self.parameters.len() - 1] = self.edge(line_ups);
        slopes
    }

    /// The likeliest prices, by Gauss and Newton's method. A move from these costs `caution` times half its square,
    /// which keeps them finite where one side wins every fight.
    pub fn fitted(&self, matches: &[&Played], caution: f64) -> Self {
        let mut fitted = self.clone();
        for _ in 0..MOST_STEPS {
            let step = fitted.newton_step(self, matches, caution);
            let loss = fitted.loss(self, matches, caution);
            let mut ever_shorter = (0..12).map(|halvings| fitted.moved(&step, 0.5_f64.powi(halvings)));
            let Some(better) = ever_shorter.find(|moved| moved.loss(self, matches, caution) < loss - SETTLED) else {
                break;
            };
            fitted = better;
        }
        fitted.normalised()
    }

    fn loss(&self, start: &Self, matches: &[&Played], caution: f64) -> f64 {
        let surprise = |played: &&Played| {
            let edge = self.edge(&played.line_ups);
            edge.max(0.0) + (-edge.abs()).exp().ln_1p() - played.score * edge
        };
        let moves = self.parameters.iter().zip(&start.parameters).map(|(now, then)| (now - then).powi(2));
        matches.iter().map(surprise).sum::<f64>() + caution * moves.sum::<f64>() / 2.0
    }

    fn newton_step(&self, start: &Self, matches: &[&Played], caution: f64) -> Vec<f64> {
        let size = self.parameters.len();
        let mut rows = vec![vec![0.0; size + 1]; size];
        for (index, row) in rows.iter_mut().enumerate() {
            (row[index], row[size]) = (caution, caution * (start.parameters[index] - self.parameters[index]));
        }
        for played in matches {
            let expected = 1.0 / (1.0 + (-self.edge(&played.line_ups)).exp());
            let slopes = self.slopes(&played.line_ups);
            for (row, slope) in rows.iter_mut().zip(&slopes).filter(|(_, slope)| **slope != 0.0) {
                let weight = slope * expected * (1.0 - expected);
                row.iter_mut().zip(&slopes).for_each(|(cell, other)| *cell += weight * other);
                row[size] += slope * (played.score - expected);
            }
        }
        solved(rows)
    }

    fn moved(&self, step: &[f64], share: f64) -> Self {
        let parameters = self.parameters.iter().zip(step).map(|(now, step)| now + share * step).collect();
        Self { parameters, ..*self }
    }

    /// Results fix only ratios, and for gear that every kind must give up, only differences.
    fn normalised(mut self) -> Self {
        let Catalogue { kinds, gear, .. } = self.catalogue;
        let scale = (0..kinds.len()).map(|kind| self.of_kind(kind)).sum::<f64>() / kinds.len() as f64 / MEAN_PRICE;
        let least_in_slot = |piece: usize| {
            let is_a_swap = |kind| self.catalogue.given_up(Build { kind, gear: Some(piece) }).is_some();
            let rivals = (0..gear.len()).filter(|&other| gear[other].slot == gear[piece].slot);
            let least = rivals.map(|other| self.of_gear(other)).fold(f64::MAX, f64::min);
            if (0..kinds.len()).all(is_a_swap) { least } else { 0.0 }
        };
        let of_gear: Vec<f64> = (0..gear.len()).map(|piece| self.of_gear(piece) - least_in_slot(piece)).collect();
        let (logs, rest) = self.parameters.split_at_mut(kinds.len());
        logs.iter_mut().for_each(|log| *log -= scale.ln());
        rest.iter_mut().zip(of_gear).for_each(|(parameter, price)| *parameter = price / MEAN_PRICE / scale);
        self
    }
}

/// Gauss and Jordan's elimination. Each row ends in its right-hand side. A positive definite matrix needs no pivots.
fn solved(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for pivot in 0..rows.len() {
        let unit: Vec<f64> = rows[pivot].iter().map(|cell| cell / rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = row[pivot];
            row.iter_mut().zip(&unit).for_each(|(cell, unit)| *cell -= factor * unit);
        }
        rows[pivot] = unit;
    }
    rows.iter().map(|row| row[row.len() - 1]).collect()
}
