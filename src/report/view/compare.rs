//! B less A.

use super::{Words, estimate_columns, joined, named, page_of, source_of};
use crate::chart_data::{Bar, Chart, Colour, Panel, Plot, Scale};
use crate::key_path::KeyPath;
use crate::language::{phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Page, Placing, Table, number, text};
use crate::report::parquet::{Columns, Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::{Draft, Node, leaves};
use crate::stats::{Difference, Metric, Statistic};
use crate::study::Comparison;
use crate::study::measure::each_requested;
use crate::text::shorten;

/// Grey unless it is clear; then blue for up, and orange for down.
fn colour_of(difference: &Difference) -> Colour {
    difference.clear.then_some(usize::from(difference.estimate.value < 0.0))
}

/// A bar for a difference, in percentage points if it is of shares.
pub(super) fn difference_bar(label: String, difference: &Difference, metric: Metric, notation: Notation) -> Bar {
    let estimate = difference.estimate.scaled(if metric.is_share() { 100.0 } else { 1.0 });
    Bar { label, estimate, text: notation.change(difference.estimate.value), colour: colour_of(difference) }
}

pub(super) fn difference_columns<'a, 'd>(differences: impl Iterator<Item = &'d Difference> + Clone) -> Columns<'a> {
    joined([
        estimate_columns(differences.clone().map(|it| it.estimate)),
        named([("clear", Values::Flag(differences.map(|it| it.clear).collect()))]),
    ])
}

impl Comparison {
    /// The metrics worth a row: draws, and all that are not 0 in both scenarios.
    fn rows(&self) -> impl Iterator<Item = (&String, &Difference, Metric)> {
        let all =
            self.differences.iter().zip(&self.metrics).map(|((name, difference), &metric)| (name, difference, metric));
        all.filter(|&(name, _, metric)| {
            self.a[name].value != 0.0 || self.b[name].value != 0.0 || metric == Metric::Draw
        })
    }

    /// Whether a metric is printed and charted. The others are only in `report.html`, CSV and JSON.
    fn is_main(&self, metric: Metric) -> bool {
        let is_usual = matches!(
            metric,
            Metric::Win { .. }
                | Metric::Draw
                | Metric::Ending(_)
                | Metric::Mark { mark: 0, .. }
                | Metric::Length(Statistic::Mean)
                | Metric::Damage { statistic: Statistic::Mean, .. }
        );
        is_usual
            || metric.is_own() && !metric.is_percentile()
            || each_requested(&self.scenarios[0]).flatten().any(|asked| asked == metric)
    }

    /// The values in which B differs from A, unless there are too many for a sentence.
    fn changes(&self, style: &Style) -> Option<String> {
        let mut written = Vec::new();
        leaves(KeyPath::default(), self.scenarios[1].as_draft().written(&KeyPath::default()), &mut written);
        let is_new =
            |(path, value): &&(KeyPath, Node)| self.scenarios[0].as_draft().written(path).shown() != value.shown();
        let changes: Vec<String> = written
            .iter()
            .filter(is_new)
            .map(|(path, value)| format!("{path} = {}", shorten(&value.shown())))
            .collect();
        (1..=8).contains(&changes.len()).then(|| say!(style, "compare-changes", changes = changes.join(", ")))
    }

    fn title(&self, style: &Style) -> String {
        let [a, b] = self.scenarios.each_ref().map(|scenario| scenario.name());
        if a == b { format!("{a}: {}", say!(style, "b-less-a")) } else { say!(style, "compare-title", a = a, b = b) }
    }
}

impl View for Comparison {
    fn page(&self, style: &Style) -> Page {
        let words = Words::new(&self.scenarios[0], style);
        let played = |fights| phrase!("played-of-each", fights = fights);
        let mut page = page_of(self.title(style), self.scenarios[0].plan().seed, self.fights, played, style);
        let shares = style.numbers.for_all(true, self.rows().filter(|row| row.2.is_share()).map(|row| row.1.estimate));
        let row = |(name, difference, metric): (&String, &Difference, Metric)| {
            let notation =
                if metric.is_share() { shares } else { style.numbers.for_metric(metric, [difference.estimate]) };
            vec![
                text(words.metric(metric)),
                number(notation.seen(self.a[name])),
                number(notation.seen(self.b[name])),
                number(notation.change(difference.estimate.value)).strong_if(difference.clear),
                number(notation.change_interval(difference.estimate)),
                text(if difference.clear { say!(style, "clear") } else { String::new() }),
            ]
        };
        let table = |title: &str, rows: Vec<_>| {
            Table::new(
                title,
                ["", "A", "B", &say!(style, "b-less-a"), &say!(style, "interval"), ""],
                rows.into_iter().map(row),
            )
        };
        let (main, further) = self.rows().partition(|row| self.is_main(row.2));
        page.lead.extend(self.changes(style));
        page.table(table("", main));
        page.table(table(&say!(style, "further-differences"), further).placed(Placing::Appendix));
        page.flat = Some(table("", self.rows().collect()));
        let clear = self.differences.values().filter(|it| it.clear).count();
        let all = self.differences.len();
        page.note(say!(style, "compare-note", clear = clear, all = all));
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let panel = |is_share: bool, x_label: String| {
            let rows = || self.rows().filter(|row| row.2.is_share() == is_share && self.is_main(row.2));
            let notation = style.numbers.for_all(is_share, rows().map(|row| row.1.estimate));
            let bar = |(_, difference, metric)| {
                difference_bar(Words::new(&self.scenarios[0], style).metric(metric), difference, metric, notation)
            };
            Panel::new(Scale::Plain, x_label, Plot::Bars(rows().map(bar).collect()))
        };
        let quantity = say!(style, "b-less-a");
        let panels = vec![panel(true, say!(style, "in-percentage-points", words = &quantity)), panel(false, quantity)];
        vec![Chart::new("compare", say!(style, "compare-subtitle"), panels)]
    }
}

impl Report for Comparison {
    fn source(&self) -> (Draft, u64) {
        source_of(&self.scenarios[0])
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let [a, b] = [&self.a, &self.b].map(|figures| Values::Number(figures.values().map(|it| it.value).collect()));
        let keys = named([("metric", Values::text(self.differences.keys())), ("a", a), ("b", b)]);
        vec![Frame::new("compare", joined([keys, difference_columns(self.differences.values())]))]
    }
}
