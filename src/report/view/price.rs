//! Point costs, and how fair they are.

use super::{estimate_columns, joined, named, page_of};
use crate::chart_data::{Bar, Chart, Panel, Plot, Scale};
use crate::engine::{Amount, Plan};
use crate::estimate::Estimate;
use crate::language::{phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Page, Table, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::stats::Confidence;
use crate::study::Pricing;
use crate::study::price::Priced;
use crate::study::price::fairness::{Bargain, CLOSE, Fairness, Listed};

/// The width of a bar of the favourites' scores.
const BAND: f64 = 0.1;

impl Pricing {
    fn notation(&self, style: &Style) -> Notation {
        style.numbers.for_all(false, self.prices.values().copied())
    }

    fn line_up(&self, listed: &Listed, style: &Style) -> String {
        let build = |id: &str| {
            let parts = id.split('+').map(|id| self.id_words(id, style));
            parts.reduce(|kind, gear| say!(style, "price-build", kind = kind, gear = gear)).unwrap_or_default()
        };
        listed.units.iter().map(|(id, count)| format!("{count} {}", build(id))).collect::<Vec<_>>().join(", ")
    }

    /// Gear is under its slot's name only where its id alone is a kind's.
    fn id_words(&self, id: &str, style: &Style) -> String {
        let is_gear = self.priced_as.get(id).is_none_or(|&priced| priced != Priced::Kind);
        let built_in =
            ["weapon", "shield", "armour"].into_iter().find_map(|slot| style.numbers.language.word(slot, id));
        let label = self.scenario.labels().get(id).map(str::to_owned);
        label.or(built_in.filter(|_| is_gear)).unwrap_or_else(|| id.to_owned())
    }

    fn add_fairness(&self, fairness: &Fairness, page: &mut Page, style: &Style) {
        let percent = |share: f64| style.numbers.whole_percent(share);
        let notation = style.numbers.for_all(true, [fairness.favourite, fairness.close]);
        let rows = [
            (say!(style, "price-close", low = percent(0.5 - CLOSE), high = percent(0.5 + CLOSE)), fairness.close),
            (say!(style, "price-favourite"), fairness.favourite),
        ];
        page.table(Table::new(
            say!(style, "price-fairness", matches = fairness.matches),
            ["", &say!(style, "column-share"), &say!(style, "interval")],
            rows.map(|(name, it)| vec![text(name), number(notation.value(it)), number(notation.interval(it))]),
        ));
        let [favourite, other] = fairness.worst.line_ups.each_ref().map(|listed| self.line_up(listed, style));
        page.note(say!(
            style,
            "price-least-fair",
            favourite = favourite,
            score = percent(fairness.worst.score),
            other = other
        ));
    }
}

impl View for Pricing {
    fn page(&self, style: &Style) -> Page {
        let title = say!(style, "price-title", name = self.scenario.name());
        let played = |fights| phrase!("played-in-each-match", fights = fights);
        let mut page = page_of(title, self.scenario.plan().seed, self.fights, played, style);
        page.lead.push(say!(style, "price-lead", points = self.points.round() as u64));
        let notation = self.notation(style);
        let row = |((id, &price), priced): ((&String, &Estimate), &Priced)| {
            let remark = match priced {
                Priced::Kind => String::new(),
                Priced::AddedGear => say!(style, "price-added"),
                Priced::SwappedGear => say!(style, "price-swapped"),
            };
            let figures = [notation.value(price), notation.interval(price)].map(number);
            [text(self.id_words(id, style))].into_iter().chain(figures).chain([text(remark)]).collect()
        };
        let rows = self.prices.iter().zip(self.priced_as.values()).map(row);
        page.table(Table::new("", ["", &say!(style, "column-points"), &say!(style, "interval"), ""], rows));
        if !self.settled {
            page.note(say!(style, "price-unsettled"));
        }
        let Some(fairness) = &self.fairness else {
            page.note(say!(style, "price-no-matches"));
            return page;
        };
        self.add_fairness(fairness, &mut page, style);

        let notation = style.numbers.for_all(true, self.bargains.iter().map(|it| it.score));
        let bargain = |it: &Bargain| {
            let figures =
                [style.numbers.fixed(it.line_up.points, 0), notation.value(it.score), notation.interval(it.score)];
            [text(self.line_up(&it.line_up, style))].into_iter().chain(figures.map(number)).collect()
        };
        page.table(Table::new(
            say!(style, "price-bargains"),
            [
                say!(style, "price-line-up"),
                say!(style, "column-points"),
                say!(style, "price-score"),
                say!(style, "interval"),
            ],
            self.bargains.iter().map(bargain),
        ));
        if self.bargains.is_empty() {
            page.note(say!(style, "price-no-bargains"));
        }
        page.note(say!(style, "price-note"));
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let bar = |((id, &estimate), &priced): ((&String, &Estimate), &Priced)| Bar {
            label: self.id_words(id, style),
            estimate,
            text: self.notation(style).value(estimate),
            colour: Some(usize::from(priced != Priced::Kind)),
        };
        let prices = Plot::Bars(self.prices.iter().zip(self.priced_as.values()).map(bar).collect());
        let mut panels = vec![Panel::new(Scale::Plain, say!(style, "points"), prices)];
        panels.extend(self.fairness.as_ref().map(|fairness| favourites(fairness, style)));
        vec![Chart::new("price", say!(style, "price-subtitle"), panels)]
    }
}

impl Report for Pricing {
    fn source(&self) -> (Draft, u64) {
        let plan = Plan { amount: Amount::Fights(self.fights / 2), ..self.scenario.plan() };
        (self.scenario.as_draft().pinned_to(plan), plan.seed)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let keys = named([
            ("id", Values::text(self.prices.keys())),
            ("priced_as", Values::text(self.priced_as.values().map(Priced::to_string))),
        ]);
        let line_ups = named([
            ("line_up", Values::text(self.bargains.iter().map(|it| self.line_up(&it.line_up, &Style::default())))),
            ("points", Values::Number(self.bargains.iter().map(|it| it.line_up.points).collect())),
        ]);
        vec![
            Frame::new("price", joined([keys, estimate_columns(self.prices.values().copied())])),
            Frame::new("bargains", joined([line_ups, estimate_columns(self.bargains.iter().map(|it| it.score))])),
        ]
    }
}

fn favourites(fairness: &Fairness, style: &Style) -> Panel {
    let bands = (0.5 / BAND).round() as usize;
    let band_of = |score: f64| (((score - 0.5) / BAND) as usize).min(bands - 1);
    let matches = fairness.matches as f64;
    let bar = |band: usize| {
        let count = fairness.scores.iter().filter(|&&score| band_of(score) == band).count();
        let estimate = Confidence::USUAL.share(count as f64 / matches, matches);
        let [low, high] = [band, band + 1].map(|end| style.numbers.whole_percent(0.5 + BAND * end as f64));
        let text = style.numbers.for_all(true, [estimate]).value(estimate);
        Bar { label: say!(style, "number-range", low = low, high = high), estimate, text, colour: Some(2) }
    };
    Panel::new(Scale::Share, say!(style, "share-of-matches"), Plot::Bars((0..bands).map(bar).collect()))
        .titled(say!(style, "price-favourites"))
}
