//! Every policy against every other, or every kind.

use super::{Words, estimate_columns, joined, named, page_of};
use crate::chart_data::{Chart, Heat, Panel, Plot, Scale, Square};
use crate::language::{phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Page, Table, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::study::Tournament;
use crate::study::tournament::{Entrants, Standing};
use crate::text::sentence;

impl Tournament {
    fn notation(&self, style: &Style) -> Notation {
        style.numbers.for_all(true, self.matches.iter().flat_map(|it| it.wins))
    }

    fn entrant(&self, style: &Style) -> String {
        if self.entrants == Entrants::Kinds { say!(style, "column-kind") } else { say!(style, "column-policy") }
    }

    fn labelled(&self, names: &[String], style: &Style) -> Vec<String> {
        names.iter().map(|name| Words::new(&self.scenario, style).name(name)).collect()
    }

    fn conclusions(&self, style: &Style) -> impl Iterator<Item = String> {
        let dominance = match (&self.dominant[..], self.entrants == Entrants::Kinds) {
            ([], true) => say!(style, "no-dominant-kind"),
            ([], false) => say!(style, "no-dominant-policy"),
            (names, _) => say!(style, "dominant", names = self.labelled(names, style).join(", ")),
        };
        let cycles = self.cycles.iter().map(|cycle| {
            let names = self.labelled(&[cycle, &cycle[..1]].concat(), style).into_iter();
            let chain = names.reduce(|winner, loser| say!(style, "beats", winner = winner, loser = loser));
            say!(style, "cycle", chain = chain.unwrap_or_default())
        });
        [dominance].into_iter().chain(cycles)
    }

    /// The wins of one seat, with its own policies as the rows.
    fn heat(&self, seat: usize, style: &Style) -> Heat {
        let rows = self.labelled(&self.policies[seat], style);
        let columns = self.labelled(&self.policies[1 - seat], style);
        let notation = self.notation(style);
        let wins = (0..rows.len() * columns.len())
            .map(|cell| self.match_of(seat, cell / columns.len(), cell % columns.len()).wins[seat]);
        let squares = wins.map(|wins| Square { tone: Some(2.0 * wins.value - 1.0), text: notation.value(wins) });
        Heat { cells: squares.map(Some).collect(), rows, columns }
    }
}

impl View for Tournament {
    fn page(&self, style: &Style) -> Page {
        let fights = self.matches.iter().map(|it| it.fights).min().unwrap_or(0);
        let played = |fights| phrase!("played-or-more-a-match", fights = fights);
        let title = say!(style, "tournament-title", name = self.scenario.name());
        let mut page = page_of(title, self.scenario.plan().seed, fights, played, style);
        let (notation, words) = (self.notation(style), Words::new(&self.scenario, style));
        let units = self.labelled(&self.units, style);
        page.lead.extend(self.conclusions(style));
        let standing = |it: &Standing| {
            let seat = it.seat.as_ref().map(|seat| format!(" ({})", words.name(seat)));
            let name = words.name(&it.tactics) + &seat.unwrap_or_default();
            vec![
                text(name),
                number(notation.value(it.wins)),
                number(notation.interval(it.wins)),
                text(self.labelled(&it.beats, style).join(", ")),
            ]
        };
        page.table(Table::new(
            say!(style, "standings"),
            [self.entrant(style), say!(style, "mean-wins"), say!(style, "interval"), say!(style, "clearly-beats")],
            self.standings.iter().map(standing),
        ));
        for seat in 0..2 {
            let Heat { rows, columns, cells } = self.heat(seat, style);
            let rows = rows.iter().zip(cells.chunks(columns.len())).map(|(name, cells)| {
                [text(name)].into_iter().chain(cells.iter().flatten().map(|cell| number(&cell.text))).collect()
            });
            let corner = format!("{} / {}", units[seat], units[1 - seat]);
            page.table(Table::new(
                say!(style, "wins-for", side = &units[seat]),
                [corner].into_iter().chain(columns.clone()),
                rows,
            ));
        }
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let units = self.labelled(&self.units, style);
        let axis =
            |seat: usize| say!(style, "entrant-of", entrant = sentence(&self.entrant(style)), unit = &units[seat]);
        let panel = |seat: usize| {
            let panel = Panel::new(Scale::Share, axis(1 - seat), Plot::Heat(self.heat(seat, style)));
            panel.against(axis(seat)).titled(say!(style, "wins-for", side = &units[seat]))
        };
        vec![Chart::new("tournament", say!(style, "heat-colours"), vec![panel(0), panel(1)])]
    }
}

impl Report for Tournament {
    fn source(&self) -> (Draft, u64) {
        (self.scenario.as_draft().pinned_to(self.plan), self.plan.seed)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let rows: Vec<_> = self
            .matches
            .iter()
            .flat_map(|it| {
                [("first", it.wins[0]), ("second", it.wins[1]), ("draw", it.draw)].map(|result| (it, result))
            })
            .collect();
        let [first, second] = [0, 1].map(|seat| Values::text(rows.iter().map(|row| &row.0.tactics[seat])));
        let keys =
            named([("first", first), ("second", second), ("result", Values::text(rows.iter().map(|row| row.1.0)))]);
        let fights = named([("fights", Values::Whole(rows.iter().map(|row| row.0.fights as i64).collect()))]);
        vec![Frame::new("tournament", joined([keys, estimate_columns(rows.iter().map(|row| row.1.1)), fights]))]
    }
}
