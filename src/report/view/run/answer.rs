//! What a run's report opens with: who wins, how long it takes, and who falls or dies.

use super::Summary;
use crate::estimate::Estimate;
use crate::language::say;
use crate::report::page::Headline;
use crate::stats::{Metric, Statistic};

/// The first side is taken for the reader's own.
const OURS: usize = 0;
const MOST_RESULTS: usize = 3;
/// Rarer draws are left to the tables.
const NOTABLE: f64 = 0.02;

impl Summary<'_> {
    fn rounded(self, metric: Metric, estimate: Estimate) -> String {
        self.style.numbers.for_headline(metric, estimate).value(estimate)
    }

    fn figure(self, metric: Metric) -> Option<String> {
        self.run.estimate(metric).map(|estimate| self.rounded(metric, estimate))
    }

    /// The likeliest first.
    fn ranked(self, metrics: impl Iterator<Item = Metric>) -> Vec<(Metric, Estimate)> {
        let mut ranked = Vec::from_iter(metrics.filter_map(|metric| Some((metric, self.run.estimate(metric)?))));
        ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        ranked
    }

    pub(super) fn answer(self) -> String {
        [self.who_wins(), self.how_long(), self.who_falls()].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn who_wins(self) -> Option<String> {
        let Self { run, style, words } = self;
        let ranked = self.ranked(Metric::results(run.scenario.outline()));
        let mut winners = ranked.iter().filter_map(|&(metric, wins)| match metric {
            Metric::Win { side } => Some((words.side(side), self.rounded(metric, wins), wins)),
            _ => None,
        });
        let ((side, wins, most), (other, other_wins, next)) = (winners.next()?, winners.next()?);
        Some(if ranked[0].0 == Metric::Draw {
            say!(style, "answer-drawn", draws = self.figure(Metric::Draw)?)
        } else if most.low <= next.high {
            say!(style, "answer-even", side = side, wins = wins, other = other, other_wins = other_wins)
        } else {
            say!(style, "answer-favourite", side = side, wins = wins, other = other, other_wins = other_wins)
        })
    }

    /// The median, unless exact odds have only the mean.
    fn length(self) -> Metric {
        Metric::Length(if self.run.evidence.has_lengths() { Statistic::MEDIAN } else { Statistic::Mean })
    }

    fn how_long(self) -> Option<String> {
        let (length, units) = (self.figure(self.length())?, self.words.time_units());
        Some(match self.length().is_mean() {
            true => say!(self.style, "answer-mean-length", length = length, units = units),
            false => say!(self.style, "answer-median-length", length = length, units = units),
        })
    }

    fn our_units(self) -> impl Iterator<Item = usize> {
        let units = self.run.scenario.outline().units.iter().enumerate();
        units.filter(|(_, unit)| unit.side == OURS).map(|(index, _)| index)
    }

    fn who_falls(self) -> Option<String> {
        let Self { run, style, words } = self;
        let ranked = self.ranked(self.our_units().map(|unit| Metric::Mark { mark: 0, unit }));
        let &(metric @ Metric::Mark { unit, .. }, out) = ranked.first().filter(|it| it.1.value > 0.0)? else {
            return None;
        };
        let (unit, share) = (words.member(&run.scenario.outline().units[unit]), self.rounded(metric, out));
        Some(match ranked.get(1) {
            Some((_, next)) if next.high < out.low => say!(style, "answer-most-often-out", unit = unit, share = share),
            _ => say!(style, "answer-out", unit = unit, share = share),
        })
    }

    /// Who of ours falls, and who dies.
    fn losses(self) -> Vec<Metric> {
        let outline = self.run.scenario.outline();
        let dead = outline.marks.iter().enumerate().position(|(bit, _)| outline.dead.0 >> bit & 1 == 1);
        match self.our_units().next().filter(|_| self.members_of(OURS) == 1) {
            Some(unit) => [0].into_iter().chain(dead).map(|mark| Metric::Mark { mark, unit }).collect(),
            None if dead.is_some() => vec![Metric::AnyOut { side: OURS }, Metric::AnyDead { side: OURS }],
            None => vec![Metric::AnyOut { side: OURS }, Metric::Wipe { side: OURS }],
        }
    }

    pub(super) fn headline_metrics(self) -> Vec<Metric> {
        let is_above = |metric: Metric, least: f64| self.run.estimate(metric).is_some_and(|it| it.value > least);
        let results = Metric::results(self.run.scenario.outline());
        let results = results.filter(|&metric| metric != Metric::Draw || is_above(metric, NOTABLE));
        let losses = self.losses().into_iter().filter(|&metric| is_above(metric, 0.0));
        results.take(MOST_RESULTS).chain([self.length()]).chain(losses).collect()
    }

    pub(super) fn headlines(self) -> Vec<Headline> {
        let headline = |metric| Some(Headline { name: self.words.metric(metric), figure: self.figure(metric)? });
        self.headline_metrics().into_iter().filter_map(headline).collect()
    }
}
