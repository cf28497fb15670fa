//! Trained tactics, and what they gain.

use super::compare::{difference_bar, difference_columns};
use super::{Words, estimate_columns, joined, named, page_of, scale_of};
use crate::chart_data::{Bar, Chart, Panel, Plot, Scale};
use crate::estimate::Estimate;
use crate::key_path::KeyPath;
use crate::language::{Phrase, phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Page, Table, code, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::{Draft, Node};
use crate::stats::Difference;
use crate::study::{Improvement, Training};

impl Training {
    /// The result against each opponent that was named, and then over all of them.
    fn results(&self) -> Vec<(Option<&String>, &Improvement)> {
        let each = self.against.iter().map(|(policy, result)| (Some(policy), result));
        each.chain((self.against.len() != 1).then_some((None, &self.result))).collect()
    }

    fn opponent(&self, policy: Option<&String>, style: &Style) -> String {
        match policy {
            Some(policy) => Words::new(&self.scenario, style).name(policy),
            None if self.against.is_empty() => say!(style, "train-foes-as-written"),
            None => say!(style, "train-all-foes"),
        }
    }

    fn notation(&self, style: &Style) -> Notation {
        style.numbers.for_metric(self.objective.metric, [self.result.before, self.result.after])
    }

    fn change_notation(&self, style: &Style) -> Notation {
        let changes = self.worth.iter().chain([&self.result.gain]).map(|change| change.estimate);
        style.numbers.for_changes(self.objective.metric.is_share(), changes)
    }

    fn verdict(&self, style: &Style) -> String {
        match (self.is_worse(), self.result.gain.clear) {
            (true, _) => say!(style, "train-worse"),
            (false, true) => say!(style, "train-better"),
            (false, false) => say!(style, "train-no-better"),
        }
    }
}

impl View for Training {
    fn page(&self, style: &Style) -> Page {
        let (words, metric) = (Words::new(&self.scenario, style), self.objective.metric);
        let title = say!(style, "train-title", name = self.scenario.name(), unit = words.name(&self.unit));
        let played = |fights| phrase!("played-for-each-figure", fights = fights);
        let mut page = page_of(title, self.confirmation_seed, self.fights, played, style);
        let keys = Phrase::list(self.seat.keys.iter().map(KeyPath::to_string));
        page.lead.push(format!("{} {}", self.verdict(style), say!(style, "train-where", keys = keys)));
        let definition = KeyPath::of(["tactics", &self.policy]);
        page.code(format!("{} = {}", self.policy, self.scenario.as_draft().written(&definition).to_toml_lines()));

        let (notation, changes) = (self.notation(style), self.change_notation(style));
        let change = |it: &Difference| [changes.change(it.estimate.value), changes.change_interval(it.estimate)];
        let result = |(policy, it): (Option<&String>, &Improvement)| {
            let figures = [notation.value(it.before), notation.value(it.after)].into_iter().chain(change(&it.gain));
            [text(self.opponent(policy, style))].into_iter().chain(figures.map(number)).collect()
        };
        let gain = words.of_change(say!(style, "column-change"), metric);
        page.table(Table::new(
            words.metric(metric),
            [say!(style, "train-against"), say!(style, "before"), say!(style, "after"), gain, say!(style, "interval")],
            self.results().into_iter().map(result),
        ));
        let worth = |(tactic, worth): (&Node, &Difference)| {
            [code(tactic.shown())].into_iter().chain(change(worth).map(number)).collect()
        };
        let worths = Table::new(
            say!(style, "train-worths"),
            [say!(style, "column-tactic"), say!(style, "column-worth"), say!(style, "interval")],
            self.written().iter().zip(&self.worth).map(worth),
        );
        page.flat = Some(worths.clone());
        page.table(worths);
        page.note(say!(style, "train-tried", policies = self.policies_tried));
        if !self.actions_left_out.is_empty() {
            page.note(say!(style, "train-left-out", actions = Phrase::list(&self.actions_left_out)));
        }
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let (words, metric) = (Words::new(&self.scenario, style), self.objective.metric);
        let bars = |(policy, it): (Option<&String>, &Improvement)| {
            let results = [(say!(style, "before"), it.before, None), (say!(style, "after"), it.after, Some(0))];
            results.map(|(when, estimate, colour)| {
                let label = match self.against.is_empty() {
                    true => when,
                    false => say!(style, "train-when-against", when = when, foe = self.opponent(policy, style)),
                };
                Bar { label, estimate, text: self.notation(style).value(estimate), colour }
            })
        };
        let worth = |(index, (tactic, worth)): (usize, (&Node, &Difference))| {
            let label = format!("{}. {}", index + 1, words.word("do", &tactic.child("do").shown()));
            difference_bar(label, worth, metric, self.change_notation(style))
        };
        let results = Plot::Bars(self.results().into_iter().flat_map(bars).collect());
        let mut panels = vec![Panel::new(scale_of(metric), words.metric(metric), results)];
        if !self.worth.is_empty() {
            let worths = Plot::Bars(self.written().iter().zip(&self.worth).enumerate().map(worth).collect());
            let change = words.of_change(words.metric(metric), metric);
            panels.push(Panel::new(Scale::Plain, change, worths).titled(say!(style, "train-worths")));
        }
        vec![Chart::new("train", say!(style, "with-intervals", what = say!(style, "train-subtitle")), panels)]
    }
}

impl Report for Training {
    fn source(&self) -> (Draft, u64) {
        (self.scenario.as_draft().pinned_to(self.confirmation), self.confirmation_seed)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let figures = |it: &Improvement| [("before", it.before), ("after", it.after), ("gain", it.gain.estimate)];
        let rows: Vec<(&str, (&str, Estimate))> = (self.results().into_iter())
            .flat_map(|(policy, it)| figures(it).map(|figure| (policy.map_or("", String::as_str), figure)))
            .collect();
        let keys = named([
            ("against", Values::text(rows.iter().map(|row| row.0))),
            ("metric", Values::text(rows.iter().map(|_| &self.objective.name))),
            ("figure", Values::text(rows.iter().map(|row| row.1.0))),
        ]);
        let tactics = named([("tactic", Values::text(self.written().iter().map(Node::shown)))]);
        vec![
            Frame::new("train", joined([keys, estimate_columns(rows.iter().map(|row| row.1.1))])),
            Frame::new("tactics", joined([tactics, difference_columns(self.worth.iter())])),
        ]
    }
}
