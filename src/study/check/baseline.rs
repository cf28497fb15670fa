//! The file of stored figures: sorted TOML, one line for each figure and for each input.

use super::inputs::Inputs;
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Problems};
use crate::scenario::{Node, files, number_in};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use toml_edit::Key;

const HEAD: &str = "# The balance that `oddsmith check --baseline` holds each scenario to. `--update` rewrites it.\n\
                    # `error` is the standard error of `value`.\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Figure {
    pub value: f64,
    /// The standard error.
    pub error: f64,
}

impl Figure {
    /// With no more digits than the error supports, so that a diff is easy to read.
    pub fn rounded(value: f64, error: f64) -> Self {
        let scale = 10_f64.powf((1.0 - error.log10().floor()).clamp(0.0, 10.0));
        Self { value: (value * scale).round() / scale, error: (error * scale).ceil().max(1.0) / scale }
    }
}

const INPUTS: &str = "inputs";
const VARIANTS: &str = "variants";

/// One case's figures, by the metric's name.
pub(super) type Figures = BTreeMap<String, Figure>;

/// What is stored of one scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Record {
    /// By the name of the case, which is empty for the scenario as it stands.
    pub cases: BTreeMap<String, Figures>,
    /// Empty in a baseline that was written without them.
    pub inputs: Inputs,
}

/// By the scenario's path from the baseline's folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Baseline(pub BTreeMap<String, Record>);

/// How a case is called in a message.
pub(super) fn label(scenario: &str, case: &str) -> String {
    format!("{scenario} {case}").trim_end().to_owned()
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file = files::parse(&path.display().to_string(), files::read_text(path)?)?;
        let mut problems = Problems::default();
        files::check_format(&file)?;
        if file["format"].given().is_none() {
            file.reject(
                Diagnostic::new("this is not a baseline: it has no `format`")
                    .hint("`--update` writes one to a new file"),
                &mut problems,
            );
        }
        let mut baseline = Self::default();
        for (scenario, node) in file.entries().filter(|entry| entry.0 != "format") {
            let mut record = Record::default();
            let variants = entries(VARIANTS, node.child(VARIANTS), &mut problems);
            for (case, node) in [("", node)].into_iter().chain(variants) {
                let mut figures = entries(&label(scenario, case), node, &mut problems);
                figures.retain(|(key, _)| !case.is_empty() || ![INPUTS, VARIANTS].contains(key));
                let figures =
                    figures.into_iter().map(|(name, node)| (name.to_owned(), figure(name, node, &mut problems)));
                record.cases.insert(case.to_owned(), figures.collect());
            }
            let inputs = entries(INPUTS, node.child(INPUTS), &mut problems);
            record.inputs.extend(inputs.into_iter().map(|(path, value)| (path.to_owned(), value.shown())));
            baseline.0.insert(scenario.replace('\\', "/"), record);
        }
        problems.stop_on_errors().map(|()| baseline)
    }

    pub fn figures(&self, scenario: &str, case: &str) -> Option<&Figures> {
        self.0.get(scenario)?.cases.get(case)
    }

    pub fn text(&self) -> String {
        let mut text = format!("{HEAD}format = {}\n", crate::FORMAT);
        for (scenario, record) in &self.0 {
            let scenario = Key::new(scenario);
            for (case, figures) in &record.cases {
                let variant = if case.is_empty() { String::new() } else { format!(".{VARIANTS}.{}", Key::new(case)) };
                let _ = writeln!(text, "\n[{scenario}{variant}]");
                for (metric, Figure { value, error }) in figures {
                    let _ = writeln!(text, "{} = {{ value = {value}, error = {error} }}", Key::new(metric));
                }
            }
            if !record.inputs.is_empty() {
                let _ = writeln!(text, "\n[{scenario}.{INPUTS}]");
            }
            for (path, value) in &record.inputs {
                let _ = writeln!(text, "{} = {}", Key::new(path), toml_edit::Value::from(value));
            }
        }
        text
    }
}

/// Those of a table that may be missing.
fn entries<'a>(name: &str, table: &'a Node, problems: &mut Problems) -> Vec<(&'a str, &'a Node)> {
    if table.given().is_some() && table.table().is_none() {
        table.reject(Diagnostic::new(format!("this is not a baseline: `{name}` is not a table of figures")), problems);
    }
    table.entries().collect()
}

fn figure(metric: &str, node: &Node, problems: &mut Problems) -> Figure {
    for (key, stray) in node.entries().filter(|(key, _)| !["value", "error"].contains(key)) {
        problems.error_at(stray.key_span.as_ref(), Diagnostic::unknown("key", key, ["value", "error"]));
    }
    let [value, error] = ["value", "error"].map(|key| {
        let has_a_sign = key == "value" && metric.starts_with("own.");
        let unfit = || {
            Diagnostic::new(format!(
                "a figure needs `{key}`, a number{}",
                if has_a_sign { "" } else { " that is not negative" }
            ))
            .hint("such as { value = 0.55, error = 0.0005 }")
        };
        let number = number_in(&node[key].shown())
            .and_then(|number| number.filter(|it| it.is_finite() && (has_a_sign || *it >= 0.0)).ok_or_else(unfit));
        number.map_err(|diagnostic| node[key].given().unwrap_or(node).reject(diagnostic, problems)).unwrap_or(0.0)
    });
    Figure { value, error }
}
