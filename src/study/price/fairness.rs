//! How even equal points are, on line-ups and fights that the fit did not see.

use super::Pricer;
use super::draw::filled;
use super::model::Prices;
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::stats::Confidence;
use crate::study::catalogue::{Build, Catalogue, LineUp};
use indexmap::{IndexMap, IndexSet};
use rand::seq::SliceRandom;
use serde::Serialize;

const MATCHES: usize = 200;
/// A match is close if neither side scores more than this above a half.
pub(crate) const CLOSE: f64 = 0.1;
const MOST_CONTENDERS: usize = 120;
/// Each contender meets a few opponents, and the best then meet many more.
const FIRST_OPPONENTS: usize = 10;
const FINALISTS: usize = 6;
const FINAL_OPPONENTS: usize = 40;

#[derive(Serialize)]
pub(crate) struct Fairness {
    pub matches: usize,
    /// The mean score of a match's favourite.
    pub favourite: Estimate,
    /// The share of matches that are close.
    pub close: Estimate,
    pub worst: Lopsided,
    /// The favourite's score in each match.
    #[serde(skip)]
    pub scores: Vec<f64>,
}

#[derive(Serialize)]
pub(crate) struct Lopsided {
    /// The favourite first.
    pub line_ups: [Listed; 2],
    pub score: f64,
}

/// A line-up that beats others of its points.
#[derive(Serialize)]
pub(crate) struct Bargain {
    #[serde(flatten)]
    pub line_up: Listed,
    pub score: Estimate,
}

#[derive(Serialize)]
pub(crate) struct Listed {
    /// Counts, by the id of a kind, or by `kind+gear`.
    pub units: IndexMap<String, usize>,
    pub points: f64,
}

impl Listed {
    fn new(line_up: &LineUp, prices: &Prices) -> Self {
        let Catalogue { kinds, gear, .. } = prices.catalogue;
        let name = |build: &Build| match build.gear {
            Some(piece) => format!("{}+{}", kinds[build.kind].id, gear[piece].id),
            None => kinds[build.kind].id.clone(),
        };
        let units = line_up.iter().map(|(build, &count)| (name(build), count)).collect();
        Self { units, points: prices.of_line_up(line_up) }
    }
}

fn mean(values: &[f64], confidence: Confidence) -> Estimate {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
    let margin = if values.len() < 2 { 1.0 } else { confidence.t(count - 1.0) * (variance / count).sqrt() };
    Estimate::around(mean, margin).clamped(0.0, 1.0)
}

impl Pricer<'_> {
    /// `None` if no two line-ups cost the same, as with only one kind.
    pub(super) fn fairness(&mut self, prices: &Prices) -> Result<Option<Fairness>, Error> {
        let mut matches = Vec::new();
        for _ in 0..MATCHES {
            let first = self.drawer.any_line_up(prices);
            matches.extend(self.drawer.opponent(prices, &first).map(|second| [first, second]));
        }
        let played = self.play_each(matches, self.fights)?;
        let favourite = |score: f64| score.max(1.0 - score);
        let scores: Vec<f64> = played.iter().map(|played| favourite(played.score)).collect();
        let Some(worst) = played.iter().max_by(|a, b| favourite(a.score).total_cmp(&favourite(b.score))) else {
            return Ok(None);
        };
        let mut line_ups = worst.line_ups.each_ref().map(|line_up| Listed::new(line_up, prices));
        line_ups.rotate_left(usize::from(worst.score < 0.5));
        let close = scores.iter().filter(|&&score| score <= 0.5 + CLOSE).count() as f64;
        Ok(Some(Fairness {
            matches: scores.len(),
            favourite: mean(&scores, Confidence::USUAL),
            close: Confidence::USUAL.share(close / scores.len() as f64, scores.len() as f64),
            worst: Lopsided { line_ups, score: favourite(worst.score) },
            scores,
        }))
    }

    /// The best first. Their scores are from other opponents than those by which they were picked.
    pub(super) fn bargains(&mut self, prices: &Prices) -> Result<Vec<Bargain>, Error> {
        let contenders = self.contenders(prices);
        let mut ranked = self.against_equals(contenders, (FIRST_OPPONENTS, self.fights.div_ceil(8)), prices)?;
        ranked.truncate(FINALISTS);
        let finalists = ranked.into_iter().map(|(line_up, _)| line_up).collect();
        let strict = Confidence::with_miss_rate(0.05 / FINALISTS as f64);
        let mut ranked = self.against_equals(finalists, (FINAL_OPPONENTS, self.fights.div_ceil(4)), prices)?;
        ranked.retain(|(_, scores)| mean(scores, strict).low > 0.5);
        let bargain = |(line_up, scores): (LineUp, Vec<f64>)| Bargain {
            line_up: Listed::new(&line_up, prices),
            score: mean(&scores, Confidence::USUAL),
        };
        Ok(ranked.into_iter().map(bargain).collect())
    }

    /// Line-ups of one build, and then of two in equal parts.
    fn contenders(&mut self, prices: &Prices) -> Vec<LineUp> {
        let builds = self.drawer.builds.concat();
        let mut alone: Vec<[Build; 2]> = builds.iter().map(|&build| [build; 2]).collect();
        let with_later = |(index, &one): (usize, &Build)| builds[index + 1..].iter().map(move |&other| [one, other]);
        let mut mixed: Vec<[Build; 2]> = builds.iter().enumerate().flat_map(with_later).collect();
        [&mut alone, &mut mixed].into_iter().for_each(|pairs| pairs.shuffle(&mut self.drawer.random));
        let points = self.drawer.usual_points(prices);
        let line_up = |pair: [Build; 2]| filled(pair.map(|build| (build, 1.0)).into(), prices, points);
        Vec::from_iter(alone.into_iter().chain(mixed).take(MOST_CONTENDERS).map(line_up).collect::<IndexSet<_>>())
    }

    /// Each line-up with its scores against others of equal points, the best first.
    fn against_equals(
        &mut self,
        line_ups: Vec<LineUp>,
        (opponents, fights): (usize, u64),
        prices: &Prices,
    ) -> Result<Vec<(LineUp, Vec<f64>)>, Error> {
        let mut matches = Vec::new();
        for line_up in line_ups.iter().flat_map(|line_up| std::iter::repeat_n(line_up, opponents)) {
            matches.extend(self.drawer.opponent(prices, line_up).map(|opponent| [line_up.clone(), opponent]));
        }
        let mut scores: IndexMap<LineUp, Vec<f64>> = IndexMap::new();
        for played in self.play_each(matches, fights)? {
            let [line_up, _] = played.line_ups;
            scores.entry(line_up).or_default().push(played.score);
        }
        let value = |scores: &[f64]| mean(scores, Confidence::USUAL).value;
        scores.sort_by(|_, a, _, b| value(b).total_cmp(&value(a)));
        Ok(Vec::from_iter(scores))
    }
}
