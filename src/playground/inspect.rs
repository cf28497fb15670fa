//! What the page shows of a scenario before any fight: its problems, its form, and what can be asked of it.

use super::form;
use super::project::{Look, Project, file_name};
use crate::diagnostic::Diagnostic;
use crate::engine::Amount;
use crate::problem::{Error, Span};
use crate::report::view::Words;
use crate::stats::Metric;
use crate::study::measure;
use serde_json::{Value, json};

fn problem(diagnostic: &Diagnostic, span: Option<&Span>, severity: &str) -> Value {
    // An editor counts in UTF-16.
    let place = span.map(|span| {
        let [from, to] = [span.bytes.start, span.bytes.end].map(|at| span.source.text[..at].encode_utf16().count());
        json!({ "file": file_name(span.file_name().as_ref()), "line": span.line_number(), "from": from, "to": to })
    });
    json!({ "message": diagnostic.message, "hint": diagnostic.hint, "severity": severity, "place": place })
}

pub(super) fn errors(error: &Error) -> Vec<Value> {
    error.each().map(|(diagnostic, span)| problem(diagnostic, span, "error")).collect()
}

pub(super) fn inspect(project: &Project, look: &Look) -> Result<Value, Error> {
    let scenario = project.scenario()?;
    let style = look.style(scenario.as_draft().language(), Vec::new());
    let (outline, words) = (scenario.outline(), Words::new(&scenario, &style));
    let metric = |metric: Metric| json!({ "name": metric.name(outline), "words": words.metric(metric), "is_share": metric.is_share() });
    let metrics = measure::with_usual(outline, &measure::requested(&scenario)?).into_iter().map(metric);
    let warnings = scenario.problems().each_warning().map(|(diagnostic, span)| problem(diagnostic, span, "warning"));
    let mut axes = Vec::from_iter(scenario.as_draft().variants().map(|(axis, _)| axis));
    axes.dedup();
    Ok(json!({
        "name": scenario.name(),
        "rules": scenario.system().name(),
        "warnings": Vec::from_iter(warnings),
        "sections": form::sections(&scenario, &style),
        "metrics": Vec::from_iter(metrics),
        "axes": axes,
        "first_goal": super::odds::first_goal(scenario.plan().amount),
        "is_exact": scenario.plan().amount == Amount::Exact,
    }))
}
