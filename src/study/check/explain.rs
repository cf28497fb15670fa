//! Why cases failed, as far as the baseline's inputs tell.

use super::baseline::Baseline;
use super::case::{Case, Overrides};
use super::inputs::{self, Edit, Inputs};
use super::suite::Entry;
use crate::stats::Verdict;
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct Explanation {
    /// The edits that bear on cases that failed or are unsure.
    pub causes: Vec<Cause>,
    /// Those that bear only on variants that are not held to the baseline.
    pub unchecked_edits: Vec<Cause>,
    /// The failed cases with the same inputs as the baseline has.
    #[serde(skip)]
    pub unchanged: Vec<String>,
    /// Those that the baseline has no inputs for.
    #[serde(skip)]
    pub without_inputs: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Cause {
    #[serde(flatten)]
    pub edit: Edit,
    /// The cases that it bears on.
    pub scenarios: Vec<String>,
}

impl Explanation {
    /// `verdicts` has the worst of each case.
    pub(super) fn of<'a>(
        verdicts: impl Iterator<Item = (&'a Entry, &'a Case, Verdict)>,
        entries: &[&Entry],
        baseline: &Baseline,
        overrides: Overrides,
    ) -> Self {
        let mut explanation = Self::default();
        let mut causes = Vec::new();
        for (entry, case, verdict) in verdicts.filter(|it| it.2 != Verdict::Pass) {
            let edits = stored_inputs(entry, baseline).map(|stored| inputs::edits(stored, entry.scenario(), case));
            match edits {
                Some(edits) if !edits.is_empty() => causes.extend(edits.into_iter().map(|edit| (edit, case.label()))),
                _ if verdict == Verdict::Unsure => {}
                Some(_) => explanation.unchanged.push(case.label()),
                None => explanation.without_inputs.push(case.label()),
            }
        }
        let unchecked = entries.iter().flat_map(|entry| unchecked_edits(entry, baseline, overrides));
        Self { causes: by_edit(causes), unchecked_edits: by_edit(unchecked), ..explanation }
    }
}

fn stored_inputs<'a>(entry: &Entry, baseline: &'a Baseline) -> Option<&'a Inputs> {
    baseline.0.get(&entry.key).map(|record| &record.inputs).filter(|inputs| !inputs.is_empty())
}

/// The edits that no figure of the baseline could show, each with a variant that it bears on.
fn unchecked_edits(entry: &Entry, baseline: &Baseline, overrides: Overrides) -> Vec<(Edit, String)> {
    let edited = stored_inputs(entry, baseline).filter(|stored| **stored != inputs::of(entry.scenario()));
    let Some(stored) = edited else { return Vec::new() };
    let edits = |case: &Case| inputs::edits(stored, entry.scenario(), case);
    let checked: Vec<Edit> = entry.stored().flat_map(edits).collect();
    let mut unchecked = Vec::new();
    for case in entry.unstored_variants().filter_map(|variant| entry.cases[0].under(variant, overrides).ok()) {
        unchecked.extend(edits(&case).into_iter().filter(|it| !checked.contains(it)).map(|it| (it, case.label())));
    }
    unchecked
}

fn by_edit(edits: impl IntoIterator<Item = (Edit, String)>) -> Vec<Cause> {
    let mut causes: IndexMap<Edit, Vec<String>> = IndexMap::new();
    edits.into_iter().for_each(|(edit, case)| causes.entry(edit).or_default().push(case));
    causes.into_iter().map(|(edit, scenarios)| Cause { edit, scenarios }).collect()
}
