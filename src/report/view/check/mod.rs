//! The gate's verdicts, failures first.

mod causes;
mod files;

use crate::chart_data::Chart;
use crate::report::page::{Cell, Page, Placing, Table, code, number, text};
use crate::report::{Style, View};
use crate::stats::Verdict;
use crate::study::check::{Check, Gate};
use crate::text::counted;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct GateView {
    #[serde(flatten)]
    pub gate: Gate,
    #[serde(skip)]
    pub is_strict: bool,
    /// The `--variant`, `--set` and `--engine` flags that all scenarios were given.
    #[serde(skip)]
    pub changes: Vec<String>,
}

impl GateView {
    pub fn has_failed(&self) -> bool {
        self.gate.count(Verdict::Fail) > 0 || self.is_strict && self.gate.count(Verdict::Unsure) > 0
    }

    fn title(&self) -> String {
        let [failed, unsure, passed] =
            [Verdict::Fail, Verdict::Unsure, Verdict::Pass].map(|verdict| self.gate.count(verdict));
        format!("Balance check: {failed} failed, {unsure} unsure, {passed} passed")
    }

    /// The command that gives the same figure as a check.
    fn reproduction(&self, check: &Check) -> String {
        let variants = check.variant.iter().flat_map(|(axis, step)| ["--variant".to_owned(), format!("{axis}={step}")]);
        let amount = if check.fights == 0 {
            vec!["--exact".to_owned()]
        } else {
            vec!["-n".to_owned(), check.fights.to_string(), "--seed".to_owned(), check.seed.to_string()]
        };
        let words = ["oddsmith", "run", &check.scenario]
            .map(str::to_owned)
            .into_iter()
            .chain(self.changes.clone())
            .chain(variants)
            .chain(amount);
        crate::text::shell_words(words.chain(["--metric".to_owned(), check.metric.clone()]))
    }
}

fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Fail => "fail",
        Verdict::Unsure => "unsure",
        Verdict::Pass => "pass",
    }
}

/// Where a check's band comes from.
pub(in crate::report) fn against(check: &Check) -> &'static str {
    if check.baseline.is_some() { "baseline" } else { "expected" }
}

/// The scenario of a check, with its variants.
fn case_of(check: &Check) -> String {
    let variant: String = check.variant.iter().map(|(axis, step)| format!(" {axis}={step}")).collect();
    check.scenario.clone() + &variant
}

/// What a check's change is counted from: the stored figure, or the nearest that its band allows.
fn origin(check: &Check) -> f64 {
    let value = check.estimate.value;
    check.baseline.unwrap_or_else(|| value.max(check.min.unwrap_or(value)).min(check.max.unwrap_or(value)))
}

/// A check in words.
pub(in crate::report) struct Row {
    verdict: Verdict,
    /// With its variants.
    pub scenario: String,
    pub metric: String,
    pub wanted: String,
    pub found: String,
    /// From the stored figure, or from the nearer end of a band that it is outside.
    change: String,
    pub command: String,
}

pub(in crate::report) fn row(check: &Check, view: &GateView, style: &Style) -> Row {
    let notation = style.numbers.notation(check.is_share, check.estimate.margin().max(1e-4));
    let bound =
        |bound: f64| if check.is_share { style.numbers.plain(bound * 100.0) + "%" } else { style.numbers.plain(bound) };
    let wanted = match (check.baseline, check.min, check.max) {
        (Some(stored), _, most) => format!(
            "{} ±{}",
            notation.number(stored),
            notation.change(most.unwrap_or(stored) - stored).trim_start_matches('+')
        ),
        (None, Some(least), Some(most)) => format!("{} to {}", bound(least), bound(most)),
        (None, Some(least), None) => format!("at least {}", bound(least)),
        (None, None, most) => format!("at most {}", bound(most.unwrap_or(f64::INFINITY))),
    };
    let value = check.estimate.value;
    let from = origin(check);
    let change = if from == value && check.baseline.is_none() { String::new() } else { notation.change(value - from) };
    Row {
        verdict: check.verdict,
        scenario: case_of(check),
        metric: check.metric.clone(),
        wanted,
        found: notation.value(check.estimate),
        change,
        command: view.reproduction(check),
    }
}

impl Row {
    const HEADER: [&str; 7] = ["verdict", "scenario", "metric", "before, or wanted", "after", "change", "to reproduce"];
    const VERDICT_COLUMN: usize = 0;
    const COMMAND_COLUMN: usize = 6;

    fn cells(self) -> Vec<Cell> {
        let verdict = text(verdict_word(self.verdict)).strong_if(self.verdict == Verdict::Fail);
        let figures = [self.wanted, self.found, self.change].map(number);
        [verdict, code(self.scenario), text(self.metric)]
            .into_iter()
            .chain(figures)
            .chain([code(self.command)])
            .collect()
    }
}

impl View for GateView {
    fn charts(&self, style: &Style) -> Vec<Chart> {
        vec![self.chart(style)]
    }

    fn page(&self, style: &Style) -> Page {
        let gate = &self.gate;
        let mut page = Page::new(self.title());
        page.credit =
            format!("oddsmith {} · false-alarm rate {} for the whole suite", crate::VERSION, gate.false_alarm);
        page.command = style.command.clone();
        let table = |title: String, wanted: &[Verdict]| {
            let checks =
                wanted.iter().flat_map(|verdict| gate.checks.iter().filter(move |check| check.verdict == *verdict));
            Table::new(title, Row::HEADER, checks.map(|check| row(check, self, style).cells()))
        };
        if !gate.unchecked.is_empty() {
            let unchecked = counted(gate.unchecked.len(), "variant");
            page.lead.push(format!("{unchecked} left unchecked: --variants all stores and checks each."));
        }
        page.list("What changed since the baseline", self.causes());
        page.table(table("Failed".to_owned(), &[Verdict::Fail]).without_column(Row::VERDICT_COLUMN));
        self.advice().for_each(|advice| page.note(advice));
        page.list("Changed, but used only by unchecked variants", self.unchecked_edits());
        page.table(
            table("Unsure: too near the edge to tell within --max-fights".to_owned(), &[Verdict::Unsure])
                .without_column(Row::VERDICT_COLUMN),
        );
        let updates = gate.update.is_some();
        page.list(
            if updates { "Added to the baseline" } else { "Added: not in the baseline, until --update" },
            gate.added.clone(),
        );
        page.list(
            if updates { "Removed from the baseline" } else { "Removed: still in the baseline, until --update" },
            gate.removed.clone(),
        );
        page.list("Rewritten in the baseline", gate.moved.clone());
        page.table(
            table(format!("Passed: {}", counted(gate.count(Verdict::Pass), "check")), &[Verdict::Pass])
                .without_column(Row::COMMAND_COLUMN)
                .without_column(Row::VERDICT_COLUMN)
                .placed(Placing::Folded),
        );
        page.list("Skipped: include fragments, with no `rules`", gate.skipped.clone());
        page.flat = Some(table(String::new(), &[Verdict::Fail, Verdict::Unsure, Verdict::Pass]));
        page
    }
}
