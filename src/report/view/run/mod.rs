//! The summary of a run.

mod answer;
mod charts;
mod frames;
mod per_fight;
mod tables;

use super::{Words, page_of, source_of, validate};
use crate::chart_data::{Chart, Speaker};
use crate::estimate::Estimate;
use crate::language::{phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Page, Placing};
use crate::report::parquet::Frame;
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::stats::Metric;
use crate::study::Run;
use crate::text::sentence;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct RunView {
    #[serde(flatten)]
    pub run: Run,
    #[serde(skip)]
    pub per_fight: bool,
}

/// A run, with how it is to be shown.
#[derive(Clone, Copy)]
struct Summary<'a> {
    run: &'a Run,
    style: &'a Style,
    words: Words<'a>,
}

/// One way to end, with one winner.
struct Ending {
    words: String,
    winner: Option<usize>,
    share: Estimate,
}

impl<'a> Summary<'a> {
    fn new(run: &'a Run, style: &'a Style) -> Self {
        Self { run, style, words: Words::new(&run.scenario, style) }
    }

    /// The notation of this run's shares.
    fn shares(self) -> Notation {
        self.style.numbers.notation(true, self.run.evidence.share_of(0.5).margin())
    }

    fn notation(self, metric: Metric, estimate: Estimate) -> Notation {
        if metric.is_share() {
            self.shares().sharpened_for(estimate)
        } else {
            self.style.numbers.for_metric(metric, [estimate])
        }
    }

    /// An ending that never came has no winner, and is listed once.
    fn endings(self) -> Vec<Ending> {
        let Self { run, words, .. } = self;
        let tally = &run.evidence.tally;
        let mut all = Vec::new();
        for ending in 0..run.scenario.outline().endings.len() {
            let (name, before) = (sentence(&words.ending(ending)), all.len());
            for (winner, _, lengths) in tally.results().filter(|it| it.1 == ending && it.2.total() > 0) {
                let words = match winner {
                    Some(side) => say!(words, "ending-won", ending = &name, side = words.side(side)),
                    None => say!(words, "ending-drawn", ending = &name),
                };
                let share = run.evidence.share_of(lengths.total() as f64 / tally.fights as f64);
                all.push(Ending { words, winner, share });
            }
            if all.len() == before {
                all.push(Ending { words: name, winner: None, share: run.evidence.share_of(0.0) });
            }
        }
        all
    }
}

#[cfg(any(test, feature = "playground"))]
impl RunView {
    pub fn headline_metrics(&self, style: &Style) -> Vec<Metric> {
        Summary::new(&self.run, style).headline_metrics()
    }
}

impl View for RunView {
    fn page(&self, style: &Style) -> Page {
        let Self { run, .. } = self;
        let (scenario, summary) = (&run.scenario, Summary::new(run, style));
        let played = |fights| phrase!("played", fights = fights);
        let mut page =
            page_of(scenario.name().to_owned(), scenario.plan().seed, run.fights().unwrap_or(0), played, style);
        page.lead.extend(scenario.values()["description"].given().map(|it| it.text().to_owned()));
        if run.fights().is_some() {
            let margin = style.numbers.margin(true, run.evidence.share_of(0.5).margin());
            page.credit += &format!(" · {}", say!(style, "shares-within", margin = margin));
        }
        (page.answer, page.headlines) = (summary.answer(), summary.headlines());
        summary.tables().into_iter().for_each(|table| page.table(table));
        if let left_out @ [_, ..] = &run.left_out()[..] {
            page.note(say!(style, "run-left-out", metrics = left_out.join(", ")));
        }
        validate::tables(scenario, style).into_iter().for_each(|table| page.table(table.placed(Placing::Appendix)));
        page.flat = Some(summary.csv_table());
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        Summary::new(&self.run, style).charts()
    }
}

impl Report for RunView {
    fn source(&self) -> (Draft, u64) {
        source_of(&self.run.scenario)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        frames::all(&self.run, self.per_fight)
    }
}
