//! One attack: the chance of each outcome, and the distribution of its damage.

use super::bins::Bins;
use super::{Words, estimate_columns, exact_page, joined, named, source_of};
use crate::chart_data::{Bar, Chart, Layer, Panel, Plot, Scale};
use crate::engine::attack::Manner;
use crate::estimate::Estimate;
use crate::language::say;
use crate::report::page::{Page, Placing, Table, bar, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::stats::{AttackMetric, Metric, damage_histogram};
use crate::study::Attack;
use crate::text::sentence;

const MOST_BINS: u64 = 40;

/// A metric as it is shown.
struct Figure {
    metric: Metric,
    words: String,
    estimate: Estimate,
    text: String,
}

impl Attack {
    /// Which attack it is, and on what.
    fn circumstances(&self, style: &Style) -> String {
        let (made, words) = (&self.odds.made, Words::new(&self.scenario, style));
        let Manner { action, weapon, stance, range } = &made.manner;
        let named = [("action", action), ("weapon", weapon), ("stance", stance), ("range", range)];
        let named = named.into_iter().filter_map(|(key, id)| {
            let family = if key == "action" { "do" } else { key };
            Some(format!("{}: {}.", sentence(&words.word("key", key)), words.word(family, id.as_ref()?)))
        });
        let time = made.seconds.map(|seconds| say!(style, "attack-time", seconds = seconds));
        let target = say!(style, "attack-target", hp = made.hit_points);
        named.chain(time).chain([target]).collect::<Vec<_>>().join(" ")
    }

    fn figures(&self, style: &Style) -> Vec<Figure> {
        let figure = |&of_attack: &AttackMetric| {
            let (metric, estimate) = (Metric::Attack(of_attack), of_attack.estimate(&self.odds)?);
            let text = style.numbers.for_metric(metric, [Estimate::around(estimate.value, 0.0)]).value(estimate);
            Some(Figure { metric, words: Words::new(&self.scenario, style).metric(metric), estimate, text })
        };
        self.shown.iter().filter_map(figure).collect()
    }

    /// With the chance of each bin.
    fn bins(&self) -> (Bins, Vec<f64>) {
        let damage = damage_histogram(&self.odds);
        let bins = Bins::of(&damage, MOST_BINS);
        (bins, bins.shares(&damage, damage.total()))
    }

    fn damage_table(&self, style: &Style) -> Table {
        let (bins, shares) = self.bins();
        let tallest = shares.iter().copied().fold(0.0, f64::max);
        let percent =
            |share| number(style.numbers.notation(true, 0.0).value(Estimate::around(share, self.odds.cut_off)));
        let row = |(index, &share): (u64, &f64)| {
            let (least, next) = (bins.start + index * bins.width, bins.start + (index + 1) * bins.width);
            let less: f64 = self.odds.damage.range(..least).map(|(_, share)| share).sum();
            let damage = style.numbers.span(least as i64, next as i64 - 1);
            vec![number(damage), percent(share), percent(1.0 - less), bar(share / tallest)]
        };
        let rows = (0..).zip(&shares).filter(|(_, share)| **share > 0.0).map(row);
        let header =
            [say!(style, "column-damage"), say!(style, "column-chance"), say!(style, "at-least"), String::new()];
        Table::new("", header, rows).placed(Placing::TextChart)
    }
}

impl View for Attack {
    fn page(&self, style: &Style) -> Page {
        let [by, on] = [0, 1].map(|index| Words::new(&self.scenario, style).word("name", &self.units[index]));
        let mut page = exact_page(say!(style, "attack-title", by = by, on = on), style);
        page.lead.push(self.circumstances(style));
        let rows = self.figures(style).into_iter().map(|figure| vec![text(figure.words), number(figure.text)]);
        page.table(Table::new("", [say!(style, "column-metric"), say!(style, "column-value")], rows));
        page.table(self.damage_table(style));
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let chances = self.figures(style).into_iter().filter(|figure| figure.metric.is_share());
        let bars = chances.map(|it| Bar { label: it.words, estimate: it.estimate, text: it.text, colour: Some(0) });
        let (bins, heights) = self.bins();
        let damage = Plot::Stacks {
            start: bins.start as i64,
            width: bins.width as i64,
            intervals: heights.iter().map(|&share| Estimate::around(share, 0.0)).collect(),
            layers: vec![Layer { name: String::new(), colour: Some(0), heights }],
        };
        let panels = vec![
            Panel::new(Scale::Share, say!(style, "chance"), Plot::Bars(bars.collect())),
            Panel::new(Scale::Share, bins.axis_words(say!(style, "damage"), style), damage)
                .against(say!(style, "chance")),
        ];
        vec![Chart::new("attack", self.circumstances(style), panels)]
    }
}

impl Report for Attack {
    fn source(&self) -> (Draft, u64) {
        source_of(&self.scenario)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let metrics = self.metrics();
        let names = named([("metric", Values::text(metrics.iter().map(|(name, _)| name.to_owned())))]);
        let (damage, shares) = self.damage_pmf().map(|(damage, share)| (damage as i64, share)).unzip();
        vec![
            Frame::new("attack", joined([names, estimate_columns(metrics.iter().map(|(_, estimate)| estimate))])),
            Frame::new("damage", named([("damage", Values::Whole(damage)), ("probability", Values::Number(shares))])),
        ]
    }
}
