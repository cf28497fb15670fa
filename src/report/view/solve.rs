//! Best play against the written tactics.

use super::{Words, exact_page, named, source_of};
use crate::chart_data::{Chart, Speaker};
use crate::engine::Mistake;
use crate::estimate::Estimate;
use crate::language::{Phrase, say};
use crate::report::page::{Page, Table, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::study::Solved;

const MOST_MISTAKES: usize = 8;
/// A mistake that costs less than this is shown only if it is the worst.
const LEAST_LOSS: f64 = 1e-4;

impl Solved {
    /// Each result, with best play and as written.
    fn results(&self) -> [(&'static str, f64, f64); 3] {
        [
            ("wins", self.best, self.written),
            ("draws", self.draws.best, self.draws.written),
            ("losses", self.losses.best, self.losses.written),
        ]
    }
}

impl View for Solved {
    fn page(&self, style: &Style) -> Page {
        let words = Words::new(&self.scenario, style);
        let title = say!(style, "solve-title", name = self.scenario.name(), side = words.name(&self.side));
        let mut page = exact_page(title, style);
        let [best, written] = [self.best, self.written].map(|wins| style.numbers.whole_percent(wins));
        page.answer = say!(style, "solve-answer", best = best, written = written);
        let notation = style.numbers.notation(true, 1e-4);
        let share = |share: f64| number(notation.value(Estimate::around(if share < 1e-9 { 0.0 } else { share }, 0.0)));
        let rows = self.results().map(|(name, best, written)| {
            vec![text(words.word("result", name)), share(best), share(written), number(notation.change(best - written))]
        });
        let header =
            [String::new(), say!(style, "best-play"), say!(style, "as-written"), say!(style, "solve-difference")];
        page.table(Table::new("", header, rows));
        let is_costly = |it: &&Mistake| it.loss >= LEAST_LOSS.min(self.mistakes[0].loss);
        for (rank, it) in (1..).zip(self.mistakes.iter().take_while(is_costly).take(MOST_MISTAKES)) {
            let often = match it.times_a_fight {
                times @ 0.1.. => say!(style, "solve-often", times = style.numbers.fixed(times, 1)),
                times => say!(style, "solve-seldom", fights = (1.0 / times).round() as u64),
            };
            let heading =
                format!("{rank}. {}", say!(style, "solve-mistake", loss = share(it.loss).text, often = often));
            page.list(
                heading,
                vec![
                    say!(words, "solve-worst-case", situation = it.situation.clone()),
                    say!(words, "solve-written", spend = it.written.clone()),
                    say!(words, "solve-better", spend = it.better.clone()),
                ],
            );
        }
        page.note(if self.mistakes.is_empty() { say!(style, "solve-no-mistakes") } else { say!(style, "solve-note") });
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        vec![(self.chart)(&Words::new(&self.scenario, style))]
    }
}

impl Report for Solved {
    fn source(&self) -> (Draft, u64) {
        source_of(&self.scenario)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let results = self.results();
        let words = |of: fn(&Mistake) -> &Phrase| Values::text(self.mistakes.iter().map(|it| of(it).to_string()));
        let figures = |of: fn(&Mistake) -> f64| Values::Number(self.mistakes.iter().map(of).collect());
        let [best, written] =
            [results.map(|it| it.1), results.map(|it| it.2)].map(|shares| Values::Number(shares.to_vec()));
        let mistakes = named([
            ("situation", words(|it| &it.situation)),
            ("written", words(|it| &it.written)),
            ("better", words(|it| &it.better)),
            ("times_a_fight", figures(|it| it.times_a_fight)),
            ("loss", figures(|it| it.loss)),
        ]);
        vec![
            Frame::new(
                "solve",
                named([("result", Values::text(results.map(|it| it.0))), ("best", best), ("written", written)]),
            ),
            Frame::new("mistakes", mistakes),
        ]
    }
}
