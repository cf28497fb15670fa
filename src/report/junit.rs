//! The gate's checks as JUnit XML.

use super::Style;
use super::view::check::{GateView, against, row};
use crate::stats::Verdict;
use crate::study::check::Check;
use crate::text::printable;
use minijinja::{Environment, Value, context};
use std::collections::HashMap;

pub(crate) fn junit(view: &GateView, style: &Style) -> String {
    let element = |check: &Check| match check.verdict {
        Verdict::Pass => "",
        Verdict::Unsure if !view.is_strict => "skipped",
        _ => "failure",
    };
    // GitLab keeps only one of the cases that share a class and a name, so repeats are numbered.
    let mut repeats = HashMap::new();
    let case = |check: &Check| {
        let row = row(check, view, style);
        let [scenario, metric, wanted, found, command] =
            [row.scenario, row.metric, row.wanted, row.found, row.command].map(|text| printable(&text));
        let source = against(check);
        let name = match repeats.entry((scenario.clone(), metric.clone(), source)).and_modify(|n| *n += 1).or_insert(1)
        {
            1 => format!("{metric} ({source})"),
            number => format!("{metric} ({source}, {number})"),
        };
        let explanation = if check.verdict == Verdict::Pass { Vec::new() } else { view.explanation_of(check) };
        let details = explanation.iter().map(|line| printable(line)).chain([command]).collect::<Vec<_>>().join("\n");
        context!(scenario, name, details, element => element(check), message => format!("{metric} is {found}; wanted {wanted}"))
    };
    let count = |wanted: &str| view.gate.checks.iter().filter(|check| element(check) == wanted).count();
    let cases: Vec<Value> = view.gate.checks.iter().map(case).collect();
    let values = context!(cases, failures => count("failure"), skipped => count("skipped"));
    Environment::new()
        .render_named_str("junit.xml", include_str!("junit.xml"), values)
        .expect("the template is fixed, and tested")
        + "\n"
}
