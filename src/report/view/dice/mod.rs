//! The exact distributions of some dice, and the chances of comparisons.

mod rolled;

use super::exact_page;
use crate::chart_data::{Bar, Chart, Line, Panel, Plot, Point, Scale};
use crate::diagnostic::Diagnostic;
use crate::dice::{Comparison, Dice};
use crate::estimate::Estimate;
use crate::language::say;
use crate::report::page::{Page, Table, bar, number, text};
use crate::report::{Style, View};
use rolled::{Rolled, too_costly};
use serde::{Serialize, Serializer};
use serde_json::json;
use std::collections::BTreeSet;

const MOST_ROWS: usize = 60;

pub(crate) struct DiceView {
    pub answers: Vec<Answer>,
    /// Never empty.
    pub readings: Vec<Reading>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Rolled(Rolled),
    Compared { dice: String, probability: f64 },
}

/// Which chance is given for a total.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Exactly,
    AtLeast,
    AtMost,
}

/// The first and the last total of a row.
type Bin = (i64, i64);

impl Answer {
    pub fn new(text: &str) -> Result<Self, Diagnostic> {
        let comparison = match Dice::parse(text) {
            Ok(dice) => return Ok(Self::Rolled(Rolled::new(&dice)?)),
            Err(cause) => Comparison::parse(text).ok_or(cause)??,
        };
        let Comparison { left, sign, right, .. } = &comparison;
        let probability = comparison.probability().ok_or_else(too_costly)?;
        Ok(Self::Compared { dice: format!("{left} {sign} {right}"), probability })
    }

    fn dice(&self) -> &str {
        let (Self::Rolled(Rolled { dice, .. }) | Self::Compared { dice, .. }) = self;
        dice
    }
}

impl Reading {
    fn words(self, style: &Style) -> String {
        match self {
            Self::Exactly => say!(style, "column-chance"),
            Self::AtLeast => say!(style, "at-least"),
            Self::AtMost => say!(style, "at-most"),
        }
    }

    fn caption(self, style: &Style) -> String {
        match self {
            Self::Exactly => say!(style, "dice-exactly"),
            Self::AtLeast => say!(style, "dice-at-least"),
            Self::AtMost => say!(style, "dice-at-most"),
        }
    }

    /// With the total that it is of.
    fn chance(self, rolled: &Rolled, (first, last): Bin) -> (f64, f64) {
        match self {
            Self::Exactly => ((first as f64).midpoint(last as f64), rolled.chance_within(first, last)),
            Self::AtLeast => (first as f64, rolled.chance_of_at_least(first)),
            Self::AtMost => (last as f64, rolled.chance_of_at_most(last)),
        }
    }
}

/// Sums of many chances miss 1 by a rounding error.
fn certain_if_nearly(share: f64) -> Estimate {
    Estimate::around(if share > 1.0 - 1e-12 { 1.0 } else { share }, 0.0)
}

fn percent(share: f64, style: &Style) -> String {
    style.numbers.notation(true, 4e-4).value(certain_if_nearly(share))
}

fn rounded(figure: f64, style: &Style) -> String {
    style.numbers.plain((figure * 1e4).round() / 1e4)
}

fn bounds(rolled: &Rolled, style: &Style) -> [String; 2] {
    [rolled.min, rolled.max].map(|bound| bound.map_or_else(|| say!(style, "number-no-limit"), |it| it.to_string()))
}

impl DiceView {
    fn rolls(&self) -> Vec<&Rolled> {
        self.answers.iter().filter_map(|it| if let Answer::Rolled(rolled) = it { Some(rolled) } else { None }).collect()
    }

    fn comparisons(&self) -> impl Iterator<Item = (&String, f64)> {
        self.answers.iter().filter_map(|answer| match answer {
            Answer::Compared { dice, probability } => Some((dice, *probability)),
            Answer::Rolled(_) => None,
        })
    }

    /// A row for each total if they are few, and else rows of equal width.
    fn bins(&self) -> Vec<Bin> {
        let totals: BTreeSet<i64> = self.rolls().into_iter().flat_map(|it| it.shown_totals(MOST_ROWS)).collect();
        match (totals.first(), totals.last()) {
            (Some(&least), Some(&most)) if totals.len() > MOST_ROWS => {
                let width = most.abs_diff(least) / MOST_ROWS as u64 + 1;
                let bin = |first: i64| (first, first.saturating_add_unsigned(width - 1).min(most));
                std::iter::successors(Some(bin(least)), |last| (last.1 < most).then(|| bin(last.1 + 1))).collect()
            }
            _ => totals.into_iter().map(|total| (total, total)).collect(),
        }
    }

    fn add_one(&self, rolled: &Rolled, page: &mut Page, style: &Style) {
        let ([least, most], [mean, sd]) =
            (bounds(rolled, style), [rolled.mean, rolled.sd].map(|it| rounded(it, style)));
        page.lead.push(say!(style, "dice-summary", least = least, most = most, mean = mean, sd = sd));
        let tails = if self.readings == [Reading::Exactly] { &[Reading::AtLeast] } else { &self.readings[..] };
        let (columns, bins) = ([&[Reading::Exactly], tails].concat(), self.bins());
        let drawn = |bin: Bin| self.readings[0].chance(rolled, bin).1;
        let tallest = bins.iter().copied().map(drawn).fold(0.0, f64::max);
        let row = |&bin: &Bin| {
            let chances = columns.iter().map(|reading| percent(reading.chance(rolled, bin).1, style));
            let figures = [style.numbers.span(bin.0, bin.1)].into_iter().chain(chances);
            figures.map(number).chain([bar(drawn(bin) / tallest)]).collect()
        };
        let header = [say!(style, "column-total")].into_iter().chain(columns.iter().map(|it| it.words(style)));
        page.table(Table::new("", header.chain([String::new()]), bins.iter().map(row)));
    }

    fn add_several(&self, rolls: &[&Rolled], page: &mut Page, style: &Style) {
        let summary = |rolled: &&Rolled| {
            let figures = [[rolled.mean, rolled.sd].map(|it| rounded(it, style)), bounds(rolled, style)].concat();
            [text(&rolled.dice)].into_iter().chain(figures.into_iter().map(number)).collect()
        };
        let header =
            [say!(style, "column-mean"), say!(style, "dice-sd"), say!(style, "dice-least"), say!(style, "dice-most")];
        page.table(Table::new("", [String::new()].into_iter().chain(header), rolls.iter().map(summary)));
        for reading in &self.readings {
            let row = |bin: Bin| {
                let chances = rolls.iter().map(|rolled| percent(reading.chance(rolled, bin).1, style));
                [style.numbers.span(bin.0, bin.1)].into_iter().chain(chances).map(number).collect()
            };
            let header = [say!(style, "column-total")].into_iter().chain(rolls.iter().map(|it| it.dice.clone()));
            page.table(Table::new(reading.caption(style), header, self.bins().into_iter().map(row)));
        }
    }

    /// At full precision, for programs. A comparison has no total.
    fn csv_table(&self, style: &Style) -> Table {
        let name = |reading: &Reading| ["probability", "at_least", "at_most"][*reading as usize];
        let row = |dice: &str, total: String, chance: &dyn Fn(Reading) -> f64| {
            let chances = self.readings.iter().map(|&reading| style.numbers.in_full(chance(reading)));
            Vec::from_iter([text(dice)].into_iter().chain([total].into_iter().chain(chances).map(number)))
        };
        let mut rows = Vec::from_iter(self.comparisons().map(|(dice, chance)| row(dice, String::new(), &|_| chance)));
        for rolled in self.rolls() {
            let totals = rolled.pmf.iter().map(|&(total, _)| total);
            rows.extend(totals.map(|at| row(&rolled.dice, at.to_string(), &|it| it.chance(rolled, (at, at)).1)));
        }
        let table = Table::new("", ["dice", "total"].into_iter().chain(self.readings.iter().map(name)), rows);
        if self.answers.len() > 1 { table } else { table.without_column(0) }
    }
}

impl View for DiceView {
    fn page(&self, style: &Style) -> Page {
        let mut page = exact_page(self.answers.iter().map(Answer::dice).collect::<Vec<_>>().join(", "), style);
        let rows = self.comparisons().map(|(dice, probability)| vec![text(dice), number(percent(probability, style))]);
        page.table(Table::new("", ["", &say!(style, "column-chance")], rows));
        match &self.rolls()[..] {
            [] => {}
            [rolled] => self.add_one(rolled, &mut page, style),
            several => self.add_several(several, &mut page, style),
        }
        page.flat = Some(self.csv_table(style));
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let (rolls, bins) = (self.rolls(), self.bins());
        let panel = |reading: &Reading| {
            let line = |(colour, rolled): (usize, &&Rolled)| {
                let chances = bins.iter().map(|&bin| reading.chance(rolled, bin)).filter(|it| it.1 > 0.0);
                let points = chances.map(|(total, share)| Point::new(total, Estimate::around(share, 0.0))).collect();
                Line { name: rolled.dice.clone(), colour: Some(colour), points }
            };
            let lines = Plot::Lines { lines: rolls.iter().enumerate().map(line).collect(), names: Vec::new() };
            Panel::new(Scale::Share, say!(style, "total"), lines).against(reading.caption(style))
        };
        let mut panels = Vec::from_iter(self.readings.iter().filter(|_| !rolls.is_empty()).map(panel));
        let bars = Vec::from_iter(self.comparisons().map(|(dice, probability)| Bar {
            label: dice.clone(),
            estimate: Estimate::around(probability, 0.0),
            text: percent(probability, style),
            colour: Some(0),
        }));
        panels.extend((!bars.is_empty()).then(|| Panel::new(Scale::Share, say!(style, "chance"), Plot::Bars(bars))));
        vec![Chart::new("dice", String::new(), panels)]
    }
}

impl Serialize for DiceView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.answers[..] {
            [answer] => answer.serialize(serializer),
            answers => json!({ "results": answers }).serialize(serializer),
        }
    }
}
