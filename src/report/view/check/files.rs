//! The gate's Parquet files and chart.

use super::{GateView, case_of, origin};
use crate::chart_data::{Bar, Chart, Panel, Plot, Scale};
use crate::language::Language;
use crate::report::parquet::{Frame, Values};
use crate::report::view::{estimate_columns, joined, named, source_of};
use crate::report::{Report, Style};
use crate::scenario::Draft;
use crate::stats::Verdict;
use crate::study::check::{Check, Edit};
use std::borrow::Cow;

const MOST_BARS: usize = 12;
/// The palette's orange.
const FAILED: usize = 1;

impl Report for GateView {
    fn source(&self) -> (Draft, u64) {
        source_of(&self.gate.first_scenario)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        vec![self.checks_frame(), self.causes_frame()]
    }

    /// The gate is for a maintainer, whatever language a scenario is published in.
    fn language(&self) -> Language {
        Language::default()
    }
}

impl GateView {
    pub(super) fn chart(&self, style: &Style) -> Chart {
        let panels = [(true, "Change in a share (percentage points)"), (false, "Change in a mean or a percentile")];
        let panels = panels.into_iter().filter_map(|(is_share, x_label)| {
            let bars = self.bars(is_share, style);
            (!bars.is_empty()).then(|| Panel::new(Scale::Plain, x_label, Plot::Bars(bars)))
        });
        let subtitle = "The largest changes from the baseline, or beyond a band. Grey has not failed";
        Chart::new("check", subtitle.to_owned(), panels.collect())
    }

    fn checks_frame(&self) -> Frame<'_> {
        let checks = || self.gate.checks.iter();
        let variant = |check: &Check| case_of(check)[check.scenario.len()..].trim_start().to_owned();
        let keys = named([
            ("scenario", Values::text(checks().map(|check| &check.scenario))),
            ("variant", Values::text(checks().map(variant))),
            ("metric", Values::text(checks().map(|check| &check.metric))),
            ("verdict", Values::text(checks().map(|check| super::verdict_word(check.verdict)))),
            ("against", Values::text(checks().map(super::against))),
        ]);
        let band = named([
            ("min", Values::Number(checks().map(|check| check.min.unwrap_or(f64::NEG_INFINITY)).collect())),
            ("max", Values::Number(checks().map(|check| check.max.unwrap_or(f64::INFINITY)).collect())),
            ("change", Values::Number(checks().map(change).collect())),
            ("fights", Values::Whole(checks().map(|check| check.fights as i64).collect())),
        ]);
        Frame::new("check", joined([keys, estimate_columns(checks().map(|check| check.estimate)), band]))
    }

    fn causes_frame(&self) -> Frame<'_> {
        let causes = self.gate.explanation.causes.iter();
        let rows: Vec<_> = causes.flat_map(|it| it.scenarios.iter().map(move |case| (case, &it.edit))).collect();
        let column = |part: fn(&Edit) -> Option<&str>| {
            Values::Text(rows.iter().map(|&(_, edit)| part(edit).map(Cow::from)).collect())
        };
        let columns = named([
            ("scenario", Values::text(rows.iter().map(|row| row.0))),
            ("path", column(|edit| Some(edit.path.as_str()))),
            ("from", column(|edit| edit.from.as_deref())),
            ("to", column(|edit| edit.to.as_deref())),
            ("file", column(|edit| edit.file.as_deref())),
        ]);
        Frame::new("causes", columns)
    }

    /// Failures first, and then by size.
    fn bars(&self, is_share: bool, style: &Style) -> Vec<Bar> {
        let has_failed = |check: &Check| check.verdict == Verdict::Fail;
        let mut checks: Vec<&Check> = self.gate.checks.iter().filter(|check| check.is_share == is_share).collect();
        checks.sort_by(|a, b| has_failed(b).cmp(&has_failed(a)).then(change(b).abs().total_cmp(&change(a).abs())));
        checks.truncate(MOST_BARS);
        let notation = style.numbers.for_changes(is_share, checks.iter().map(|check| check.estimate));
        let bar = |check: &Check| {
            // Folders would crowd out the part that tells the bars apart.
            let case = case_of(check);
            let name = &case[check.scenario.rfind(['/', '\\']).map_or(0, |slash| slash + 1)..];
            let band = if check.baseline.is_some() { "" } else { " (band)" };
            Bar {
                label: format!("{name}: {}{band}", check.metric),
                estimate: check.estimate.shifted(-origin(check)).scaled(if is_share { 100.0 } else { 1.0 }),
                text: notation.change(change(check)),
                colour: has_failed(check).then_some(FAILED),
            }
        };
        checks.into_iter().map(bar).collect()
    }
}

fn change(check: &Check) -> f64 {
    check.estimate.value - origin(check)
}
