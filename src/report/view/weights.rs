//! What a point of each stat is worth.

use super::compare::{difference_bar, difference_columns};
use super::{Words, as_typed, joined, named, page_of, source_of};
use crate::chart_data::{Chart, Panel, Plot, Scale};
use crate::language::{phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Page, Table, code, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::study::{Weight, Weights};

const MOST_BARS: usize = 24;

impl Weights {
    fn notation(&self, style: &Style) -> Notation {
        style.numbers.for_changes(self.kind.is_share(), self.weights.values().map(|weight| weight.change.estimate))
    }

    fn holders(&self, weight: &Weight, style: &Style) -> Option<String> {
        let words = Words::new(&self.scenario, style);
        let units = words.all_of(weight.units.iter().map(|unit| words.name(unit)));
        (!weight.units.is_empty()).then(|| say!(style, "weights-for", units = units))
    }

    fn remarks(&self, weight: &Weight, style: &Style) -> String {
        let unclear = (!weight.change.clear && weight.further.is_none()).then(|| say!(style, "no-clear-effect"));
        let in_steps = weight.in_steps.then(|| match &weight.further {
            Some(further) => {
                let change = self.notation(style).change(further.change.value);
                say!(style, "weights-next-step", change = change, value = value_words(&further.at, style))
            }
            None => say!(style, "weights-acts-in-steps"),
        });
        [self.holders(weight, style), unclear, in_steps].into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    fn subject(&self, style: &Style) -> String {
        let words = Words::new(&self.scenario, style);
        words.of_change(words.metric(self.kind), self.kind)
    }
}

fn value_words(value: &serde_json::Value, style: &Style) -> String {
    value.as_f64().map_or_else(|| as_typed(value), |number| style.numbers.plain(number))
}

impl View for Weights {
    fn page(&self, style: &Style) -> Page {
        let title = say!(style, "weights-title", name = self.scenario.name());
        let played = |fights| phrase!("played-for-each-value", fights = fights);
        let mut page = page_of(title, self.scenario.plan().seed, self.fights, played, style);
        page.lead.push(say!(style, "change-in", metric = self.subject(style)));
        let notation = self.notation(style);
        let row = |(path, weight): (&String, &Weight)| {
            let figures = [
                style.numbers.plain(weight.step),
                notation.change(weight.change.estimate.value),
                notation.change_interval(weight.change.estimate),
            ];
            let rest = [
                say!(style, "both", first = value_words(&weight.from, style), second = value_words(&weight.to, style)),
                self.remarks(weight, style),
            ];
            [self.scenario.labels().get(path).map_or_else(|| code(path), text)]
                .into_iter()
                .chain(figures.map(number))
                .chain(rest.map(text))
                .collect()
        };
        page.table(Table::new(
            "",
            [
                say!(style, "column-stat"),
                say!(style, "column-step"),
                say!(style, "column-worth"),
                say!(style, "interval"),
                say!(style, "weights-played-at"),
                String::new(),
            ],
            self.weights.iter().map(row),
        ));
        if self.weights.values().any(|weight| weight.in_steps) {
            page.note(say!(style, "weights-note"));
        }
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let bar = |(path, weight): (&String, &Weight)| {
            let step = (weight.step != 1.0).then(|| format!("(+{})", style.numbers.plain(weight.step)));
            let in_steps = weight.in_steps.then(|| format!("({})", say!(style, "weights-acts-in-steps")));
            let words =
                [Some(Words::new(&self.scenario, style).path(path)), self.holders(weight, style), step, in_steps];
            let label = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
            difference_bar(label, &weight.change, self.kind, self.notation(style))
        };
        let panel = Panel::new(
            Scale::Plain,
            self.subject(style),
            Plot::Bars(self.weights.iter().take(MOST_BARS).map(bar).collect()),
        );
        let subtitle = match self.weights.len() {
            ..=MOST_BARS => say!(style, "grey-is-unclear"),
            all => say!(style, "weights-subtitle", shown = MOST_BARS, all = all),
        };
        vec![Chart::new("weights", subtitle, vec![panel])]
    }
}

impl Report for Weights {
    fn source(&self) -> (Draft, u64) {
        source_of(&self.scenario)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let keys = named([
            ("path", Values::text(self.weights.keys())),
            ("metric", Values::text(self.weights.keys().map(|_| &self.metric))),
            ("step", Values::Number(self.weights.values().map(|weight| weight.step).collect())),
        ]);
        let units: Vec<String> = self.weights.values().map(|weight| weight.units.join(",")).collect();
        let remarks = named([
            ("in_steps", Values::Flag(self.weights.values().map(|weight| weight.in_steps).collect())),
            ("for", Values::text(units)),
        ]);
        vec![Frame::new(
            "weights",
            joined([keys, difference_columns(self.weights.values().map(|weight| &weight.change)), remarks]),
        )]
    }
}
