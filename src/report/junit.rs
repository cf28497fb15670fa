//! The gate's checks as JUnit XML.

use super::Style;
use super::view::check::{GateView, row};
use crate::study::check::{Check, Verdict};
use crate::text::printable;
use minijinja::{Environment, Value, context};

pub(crate) fn junit(view: &GateView, style: &Style) -> String {
    let element = |check: &Check| match check.verdict {
        Verdict::Pass => "",
        Verdict::Unsure if !view.is_strict => "skipped",
        _ => "failure",
    };
    let case = |check: &Check| {
        let [_, scenario, metric, wanted, found, _, command] =
            row(check, view, style).map(|cell| printable(&cell.text));
        let name = format!("{metric} ({})", if check.baseline.is_some() { "baseline" } else { "expected" });
        context!(scenario, name, command, element => element(check), message => format!("{metric} is {found}; wanted {wanted}"))
    };
    let count = |wanted: &str| view.gate.checks.iter().filter(|check| element(check) == wanted).count();
    let cases: Vec<Value> = view.gate.checks.iter().map(case).collect();
    let values = context!(cases, failures => count("failure"), skipped => count("skipped"));
    Environment::new()
        .render_named_str("junit.xml", include_str!("junit.xml"), values)
        .expect("the template is fixed, and tested")
        + "\n"
}
