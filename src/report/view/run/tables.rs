//! The tables of a run.

use super::Summary;
use crate::engine::Unit;
use crate::estimate::Estimate;
use crate::language::say;
use crate::report::numbers::Notation;
use crate::report::page::{Cell, Placing, Table, bar, number, text};
use crate::report::view::bins::Bins;
use crate::stats::{Metric, Statistic};
use crate::study::measure::each_requested;

/// The most bars in the text chart of lengths.
const TEXT_CHART_BARS: u64 = 10;
/// With more units than this, each gets a row in place of a column.
const MOST_UNIT_COLUMNS: usize = 6;

fn figure_row(name: String, estimate: Estimate, notation: Notation) -> Vec<Cell> {
    vec![text(name), number(notation.seen(estimate)), number(notation.interval(estimate))]
}

impl Summary<'_> {
    pub(super) fn tables(self) -> Vec<Table> {
        let Self { run, style, words } = self;
        let in_words = |metric: Metric| (words.metric(metric), metric);
        let endings = self.endings().into_iter();
        let endings = endings.map(|it| figure_row(it.words, it.share, self.shares().sharpened_for(it.share)));
        let lengths =
            [say!(style, "mean"), say!(style, "length-p5"), say!(style, "length-p50"), say!(style, "length-p95")];
        let lengths = lengths.into_iter().zip(Statistic::USUAL.map(Metric::Length));
        let own = run.reported.iter().copied().filter(|metric| metric.is_own());
        let mut tables = vec![
            self.metrics(say!(style, "result"), Metric::results(run.scenario.outline()).map(in_words)),
            self.encounters(),
            self.figures(say!(style, "endings"), endings),
            self.metrics(say!(style, "length-in", units = words.time_units()), lengths),
        ];
        tables.extend(run.evidence.has_lengths().then(|| self.length_text_chart()));
        tables.push(self.units());
        tables.push(self.metrics(say!(style, "own-metrics"), own.map(in_words)));
        tables.push(self.metrics(say!(style, "further-figures"), self.further_metrics().into_iter().map(in_words)));
        tables
    }

    fn figures(self, title: String, rows: impl Iterator<Item = Vec<Cell>>) -> Table {
        let table = Table::new(title, ["", "", &say!(self.style, "interval")], rows);
        if self.run.fights().is_some() { table } else { table.without_column(2) }
    }

    fn metrics(self, title: String, rows: impl Iterator<Item = (String, Metric)>) -> Table {
        let row = |(name, metric): (String, Metric)| {
            let estimate = self.run.estimate(metric)?;
            Some(figure_row(name, self.run.evidence.with_open_ends(metric, estimate), self.notation(metric, estimate)))
        };
        self.figures(title, rows.filter_map(row))
    }

    fn length_text_chart(self) -> Table {
        let lengths = self.run.evidence.tally.lengths(|_, _| true);
        let bins = Bins::of(&lengths, TEXT_CHART_BARS);
        let shares = bins.shares(&lengths, lengths.total());
        let tallest = shares.iter().copied().fold(0.0, f64::max);
        let notation = self.style.numbers.notation(true, self.run.evidence.share_of(0.5).margin().max(0.001));
        let row = |(bin, &share): (usize, &f64)| {
            let from = bins.start + bin as u64 * bins.width;
            let range = if bins.width == 1 { from.to_string() } else { format!("{from}-{}", from + bins.width - 1) };
            vec![number(range), number(notation.seen(Estimate::around(share, 0.0))), bar(share / tallest)]
        };
        let header = [self.words.time_units(), say!(self.style, "column-fights"), String::new()];
        Table::new("", header, shares.iter().enumerate().map(row)).placed(Placing::TextChart)
    }

    /// Empty unless it is of a series.
    fn encounters(self) -> Table {
        let style = self.style;
        let shown = |is_share: bool, estimate: Option<Estimate>| {
            number(estimate.map_or_else(String::new, |it| {
                let notation = style.numbers.notation(is_share, it.margin().max(0.0005));
                let margin = self.run.fights().map(|_| format!(" ({})", notation.interval(it)));
                notation.seen(it) + &margin.unwrap_or_default()
            }))
        };
        let of_all = |share: Option<Estimate>| number(share.map_or_else(String::new, |it| self.shares().seen(it)));
        let rows = self.run.encounters().into_iter().map(|passage| {
            vec![
                text(self.words.name(passage.id)),
                of_all(passage.reached),
                of_all(passage.won),
                shown(true, passage.won_if_reached),
                shown(false, passage.members_out),
                shown(false, passage.harm),
            ]
        });
        let header = [
            String::new(),
            say!(style, "encounter-reached"),
            say!(style, "encounter-won"),
            say!(style, "encounter-won-if-reached"),
            say!(style, "encounter-members-out"),
            say!(style, "encounter-harm"),
        ];
        Table::new(say!(style, "encounters"), header, rows)
    }

    /// One metric for each unit. `None` for a share that is 0 for all of them, such as a mark that nobody got.
    fn unit_row(self, title: String, metric_of: impl Fn(usize) -> Metric) -> Option<Vec<Cell>> {
        let units = 0..self.run.scenario.outline().units.len();
        let estimates: Vec<Option<Estimate>> = units.map(|unit| self.run.estimate(metric_of(unit))).collect();
        let known = || estimates.iter().flatten().copied();
        let is_share = metric_of(0).is_share();
        let notation = if is_share { self.shares() } else { self.style.numbers.for_metric(metric_of(0), known()) };
        let cells = estimates.iter().map(|estimate| number(estimate.map_or_else(String::new, |it| notation.seen(it))));
        known().any(|it| it.value > 0.0 || !is_share).then(|| [text(title)].into_iter().chain(cells).collect())
    }

    /// Damage and marks for each unit.
    fn units(self) -> Table {
        let Self { run, style, words } = self;
        let outline = run.scenario.outline();
        let statistics = [
            (say!(style, "unit-mean-damage"), Statistic::Mean),
            (say!(style, "unit-median-damage"), Statistic::MEDIAN),
            (say!(style, "unit-p95-damage"), Statistic::USUAL[3]),
        ];
        let mut rows = Vec::new();
        for (title, statistic) in statistics {
            rows.extend(self.unit_row(title, |unit| Metric::Damage { unit, statistic }));
        }
        if outline.reports_harm() {
            let harm = |unit| Metric::Harm { unit, statistic: Statistic::Mean };
            rows.extend(self.unit_row(say!(style, "unit-mean-harm"), harm));
        }
        for (mark, id) in outline.marks.iter().enumerate() {
            rows.extend(self.unit_row(words.word("mark", id), |unit| Metric::Mark { mark, unit }));
        }
        let names = outline.units.iter().map(|unit: &Unit| words.member(unit));
        let table = Table::new(say!(style, "units"), [String::new()].into_iter().chain(names), rows);
        if outline.units.len() <= MOST_UNIT_COLUMNS { table } else { table.turned() }
    }

    pub(super) fn members_of(self, side: usize) -> usize {
        self.run.scenario.outline().units.iter().filter(|unit| unit.side == side).map(|unit| unit.count).sum()
    }

    /// The metrics that were asked for, and those of the usual ones that say something new about this fight.
    fn further_metrics(self) -> Vec<Metric> {
        let requested: Vec<Metric> = each_requested(&self.run.scenario).flatten().collect();
        let is_further = |metric: &Metric| match *metric {
            _ if metric.is_own() => false,
            _ if requested.contains(metric) => true,
            Metric::Wipe { side } | Metric::AnyOut { side } | Metric::AllDead { side } | Metric::AnyDead { side } => {
                self.members_of(side) > 1
            }
            Metric::Counter(_) => self.run.estimate(*metric).is_some_and(|it| it.value > 0.0),
            _ => false,
        };
        self.run.reported.iter().copied().filter(is_further).collect()
    }

    /// Every metric at full precision, unless `--decimals` says otherwise. It is for programs, so it keeps its names.
    pub(super) fn csv_table(self) -> Table {
        let numbers = self.style.numbers;
        let figure =
            |value: f64| number(numbers.decimals.map_or(numbers.in_full(value), |it| numbers.fixed(value, it)));
        let row = |(name, it): (&str, Estimate)| vec![text(name), figure(it.value), figure(it.low), figure(it.high)];
        Table::new("", ["metric", "value", "low", "high"], self.run.metrics().iter().map(row))
    }
}
