//! What is asked of a scenario: the bands of its `[[expect]]`, and the figures of a baseline.

use super::baseline::{Figure, Figures, label};
use super::tolerance::{Tolerance, tolerance_for};
use crate::diagnostic::Diagnostic;
use crate::estimate::Estimate;
use crate::problem::{Error, Problems};
use crate::scenario::{Draft, Node, Scenario};
use crate::stats::{Band, Confidence, Metric, Statistic, Verdict};
use indexmap::IndexMap;
use indexmap::map::Entry;
use std::path::{Path, PathBuf};

/// Exact odds are true to this, so a figure this near a band's end is on it.
const EXACT_SLACK: f64 = 1e-9;

/// Applies the flags that win over a variant, such as `--set`.
pub(crate) type Overrides<'a> = &'a dyn Fn(&mut Draft) -> Result<(), Error>;

/// A band that a metric must lie in.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub metric: Metric,
    pub band: Band,
    /// The baseline's figure, if the band is around one.
    pub stored: Option<Figure>,
}

impl Demand {
    pub fn near(metric: Metric, stored: Figure, tolerance: f64) -> Self {
        Self { metric, band: Band::around(stored.value, tolerance), stored: Some(stored) }
    }

    /// A stored figure has an error too, which is added to that of the `estimate`.
    pub fn verdict(self, estimate: Estimate, confidence: Confidence) -> Verdict {
        let stored_margin = self.stored.map_or(0.0, |stored| confidence.z() * stored.error);
        let low = estimate.value - (estimate.value - estimate.low).hypot(stored_margin);
        let high = estimate.value + (estimate.high - estimate.value).hypot(stored_margin);
        self.band.widened(EXACT_SLACK).verdict(Estimate { low, high, ..estimate })
    }
}

/// A scenario under some variants, with all that is asked of it.
pub(crate) struct Case {
    pub(super) file: PathBuf,
    /// Each axis with the step that is taken.
    pub(super) variant: Vec<(String, String)>,
    pub(super) scenario: Scenario,
    pub(super) demands: Vec<Demand>,
    /// Whether it has figures of its own in a baseline.
    pub(super) is_stored: bool,
}

impl Case {
    fn new(file: &Path, variant: Vec<(String, String)>, scenario: Scenario) -> Self {
        Self { file: file.to_owned(), is_stored: variant.is_empty(), variant, scenario, demands: Vec::new() }
    }

    /// This case, under some variants.
    pub(super) fn under(&self, variant: Vec<(String, String)>, overrides: Overrides) -> Result<Self, Error> {
        let mut draft = self.scenario.draft();
        variant.iter().try_for_each(|(axis, step)| draft.variant(axis, step))?;
        overrides(&mut draft)?;
        Ok(Self::new(&self.file, variant, draft.check()?))
    }

    pub(super) fn name(&self) -> String {
        name_of(&self.variant)
    }

    /// Its file and its variants, as a check's row has them.
    pub(super) fn label(&self) -> String {
        label(&self.file.display().to_string(), &self.name())
    }

    /// Adds a demand for each of the baseline's `figures` for this scenario.
    pub(super) fn hold_to(&mut self, figures: &Figures, tolerances: &[Tolerance]) {
        for (name, metric) in stored_metrics(&self.scenario) {
            if let Some(&stored) = figures.get(&name) {
                self.demands.push(Demand::near(metric, stored, tolerance_for(tolerances, metric, &name, stored.value)));
            }
        }
    }
}

/// Such as `foe=boss`; empty with no variants.
pub(super) fn name_of(variant: &[(String, String)]) -> String {
    variant.iter().map(|(axis, step)| format!("{axis}={step}")).collect::<Vec<_>>().join(" ")
}

/// What a baseline stores of a scenario, by name.
pub(super) fn stored_metrics(scenario: &Scenario) -> IndexMap<String, Metric> {
    let outline = scenario.outline();
    let metrics = Metric::results(outline)
        .chain((0..outline.encounters.len()).map(|encounter| Metric::Won { encounter }))
        .chain([Metric::Length(Statistic::Mean)])
        .chain(Metric::own_shares_and_means(outline));
    metrics.map(|metric| (metric.name(outline), metric)).collect()
}

/// The scenario as it stands first, and then one case for each choice of variants that its `[[expect]]` makes.
pub(crate) fn cases(file: &Path, scenario: &Scenario, overrides: Overrides) -> Result<Vec<Case>, Error> {
    let plain = || Case::new(file, Vec::new(), scenario.clone());
    let mut cases = IndexMap::from([(Vec::new(), plain())]);
    let mut problems = Problems::default();
    for expectation in scenario.values()["expect"].items() {
        let choice = &expectation["variant"];
        let variant: Vec<(String, String)> =
            choice.entries().map(|(axis, step)| (axis.to_owned(), step.text().to_owned())).collect();
        let case = match cases.entry(variant.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(plain().under(variant, overrides).map_err(|error| error.at_span(choice.span.as_ref()))?)
            }
        };
        match demand(expectation, &case.scenario) {
            Ok(demand) => case.demands.push(demand),
            Err(diagnostic) => expectation["metric"].reject(diagnostic, &mut problems),
        }
    }
    problems.stop_on_errors().map(|()| cases.into_values().collect())
}

/// The first error among the expectations that take no variant.
pub(crate) fn first_bad_expectation(scenario: &Scenario) -> Option<Diagnostic> {
    let expectations = scenario.values()["expect"].items().iter();
    expectations.filter(|it| it["variant"].given().is_none()).find_map(|it| demand(it, scenario).err())
}

fn demand(expectation: &Node, scenario: &Scenario) -> Result<Demand, Diagnostic> {
    let metric = Metric::parse(expectation["metric"].text(), scenario.outline())?;
    let band = Band {
        least: expectation["min"].given().map_or(f64::NEG_INFINITY, Node::number),
        most: expectation["max"].given().map_or(f64::INFINITY, Node::number),
    };
    if band.least.is_infinite() && band.most.is_infinite() {
        Err(Diagnostic::new("an expectation needs `min`, `max` or both"))
    } else if band.least > band.most {
        Err(Diagnostic::new("`min` is above `max`"))
    } else if metric.is_share() && band.has_an_end_above(1.0) {
        Err(Diagnostic::new("a share is from 0 to 1").hint("write 0.55 or \"55%\""))
    } else {
        Ok(Demand { metric, band, stored: None })
    }
}
