//! What changed since the baseline, and what to do about it, in words.

use super::{GateView, case_of};
use crate::stats::Verdict;
use crate::study::check::{Cause, Check, Edit};

const MOST_CAUSES: usize = 20;
/// A longer value, such as a script, is not quoted.
const LONGEST_QUOTED: usize = 60;

const UNCHANGED: &str = "no value has changed; look at the [[expect]], the order of entries and oddsmith's version";
const WITHOUT_INPUTS: &str = "the baseline has no inputs to compare with; the next --update stores them";
const IF_MEANT: &str = "If this was meant, run the same command with --update, and commit the baseline.";
const IF_BAND_WAS_MEANT: &str =
    "If a scenario was meant to leave its band, change the `min` or `max` of its [[expect]].";

impl GateView {
    /// What changed in the scenarios that did not pass, a line each.
    pub(super) fn causes(&self) -> Vec<String> {
        let mut lines = few_lines(self.gate.explanation.causes.iter().map(cause_words));
        let remarks = self.remarks().into_iter().filter(|(cases, _)| !cases.is_empty());
        lines.extend(remarks.map(|(cases, remark)| format!("{}: {remark}", few_of(cases))));
        lines
    }

    pub(super) fn unchecked_edits(&self) -> Vec<String> {
        few_lines(self.gate.explanation.unchecked_edits.iter().map(cause_words))
    }

    pub(super) fn advice(&self) -> impl Iterator<Item = &'static str> {
        let failed = || self.gate.checks.iter().filter(|check| check.verdict == Verdict::Fail);
        [IF_MEANT, IF_BAND_WAS_MEANT].into_iter().filter(move |it| failed().any(|check| advice_for(check) == *it))
    }

    /// The causes and the advice for one check that did not pass.
    pub(in crate::report) fn explanation_of(&self, check: &Check) -> Vec<String> {
        let case = case_of(check);
        let causes = self.gate.explanation.causes.iter().filter(|cause| cause.scenarios.contains(&case));
        let mut lines = few_lines(causes.map(|cause| edit_words(&cause.edit)));
        lines.extend(self.remarks().into_iter().filter(|it| it.0.contains(&case)).map(|it| it.1.to_owned()));
        lines.extend((check.verdict == Verdict::Fail).then(|| advice_for(check).to_owned()));
        lines
    }

    /// The failed cases that no edit explains, and why.
    fn remarks(&self) -> [(&[String], &'static str); 2] {
        [(&self.gate.explanation.unchanged, UNCHANGED), (&self.gate.explanation.without_inputs, WITHOUT_INPUTS)]
    }
}

fn advice_for(check: &Check) -> &'static str {
    if check.baseline.is_some() { IF_MEANT } else { IF_BAND_WAS_MEANT }
}

fn cause_words(cause: &Cause) -> String {
    format!("{}, for {}", edit_words(&cause.edit), few_of(&cause.scenarios))
}

fn edit_words(edit: &Edit) -> String {
    let is_long = |value: &String| value.chars().count() > LONGEST_QUOTED || value.contains('\n');
    let what = match (&edit.from, &edit.to) {
        (Some(from), Some(to)) if is_long(from) || is_long(to) => "was changed".to_owned(),
        (Some(from), Some(to)) => format!("went from {from} to {to}"),
        (None, Some(to)) if is_long(to) => "was added".to_owned(),
        (None, Some(to)) => format!("was added, as {to}"),
        (Some(from), None) if !is_long(from) => format!("was {from}, and is gone"),
        (_, None) => "is gone".to_owned(),
    };
    let file = edit.file.as_ref().map(|file| format!(" ({file})")).unwrap_or_default();
    format!("{} {what}{file}", edit.path)
}

fn few_lines(mut all: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = all.by_ref().take(MOST_CAUSES).collect();
    let others = all.count();
    lines.extend((others > 0).then(|| format!("and {others} more, which --json lists")));
    lines
}

fn few_of(names: &[String]) -> String {
    match names {
        [first, second, others @ ..] if others.len() > 1 => format!("{first}, {second} and {} more", others.len()),
        _ => names.join(", "),
    }
}
