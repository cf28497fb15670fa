//! `--write`: puts the values that a search found into the scenario's own text.

use crate::diagnostic::Diagnostic;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Node, Rewriter, RuleSystem, Scenario, leaves};
use crate::study::axis::{Axis, take_steps};
use indexmap::IndexSet;
use std::path::Path;

/// The top-level keys that may differ between two scenarios that play alike.
const NOT_PLAYED: [&str; 3] = ["name", "run", "variants"];

/// A variant axis, and one of its steps.
pub(crate) type Step<'a> = (&'a str, &'a str);

/// What a search found.
pub(crate) struct Answer<'a> {
    /// The step of `--each` that it is for.
    pub step: Option<Step<'a>>,
    pub scenario: &'a Scenario,
    /// The paths that the search gave a value. They may have wildcards.
    pub changed: Vec<KeyPath>,
    /// The values of `--across` under which it was judged, each with the scenario that they gave.
    pub across: Vec<(Vec<(&'a Axis, &'a Node)>, Scenario)>,
}

pub(crate) struct Saver<'a> {
    pub systems: &'a [&'static dyn RuleSystem],
    pub source: &'a Path,
    pub destination: &'a Path,
    /// The paths that `--set` changed before the search.
    pub set: &'a [KeyPath],
    /// The steps of `--variant`, in order.
    pub taken: &'a [Step<'a>],
}

impl Saver<'_> {
    /// An answer goes into the last step that it was found under, since anywhere else a step could override it. The
    /// text is loaded again, and refused unless it plays as was found.
    pub fn bytes_with(&self, answers: &[Answer]) -> Result<Vec<u8>, Error> {
        let original = Draft::load_under(self.systems, self.source)?;
        let mut rewriter = Rewriter::new(self.source, self.destination)?;
        for answer in answers {
            let found = answer.scenario.as_draft();
            for path in self.changed_paths(answer) {
                match answer.step.or(self.taken.last().copied()) {
                    Some(step) => rewriter.put_in_variant(step, &path, found.written(&path)),
                    None => copy_differences(&original, found, path, &mut rewriter),
                }
            }
        }
        let bytes = rewriter.into_bytes();
        for answer in answers {
            if answer.across.is_empty() {
                self.verify(&bytes, answer.step, &[], answer.scenario)?;
            }
            answer.across.iter().try_for_each(|(values, found)| self.verify(&bytes, answer.step, values, found))?;
        }
        Ok(bytes)
    }

    fn changed_paths(&self, answer: &Answer) -> IndexSet<KeyPath> {
        let found = answer.scenario.as_draft();
        // A path is gone if the answer replaced the list that it led into.
        let paths = self.set.iter().chain(&answer.changed).flat_map(|path| found.expand(path).unwrap_or_default());
        paths.filter(|path| found.written(path).given().is_some()).collect()
    }

    fn verify(
        &self,
        bytes: &[u8],
        step: Option<Step>,
        across: &[(&Axis, &Node)],
        found: &Scenario,
    ) -> Result<(), Error> {
        let file = self.destination.display();
        let load = || {
            let mut draft = Draft::of_bytes(self.systems, self.destination, bytes)?;
            self.taken.iter().chain(&step).try_for_each(|(axis, step)| draft.variant(axis, step))?;
            take_steps(&mut draft, across.iter().copied())?;
            draft.check()
        };
        let saved = load().map_err(|error| error.during(&format!("{file} is not written, as it would not load")))?;
        match first_difference(saved.values(), found.values()) {
            None => Ok(()),
            Some(key) => Err(Diagnostic::new(format!("{file} is not written, as its `{key}` would not be as found"))
                .hint("put the values in by hand")
                .into()),
        }
    }
}

/// The top-level key under which two scenarios play differently, if any.
fn first_difference<'a>(saved: &'a Node, found: &'a Node) -> Option<&'a str> {
    let differs = |&key: &&str| match (saved.child(key), found.child(key)) {
        // Each is a whole scenario.
        (saved, found) if key == "encounters" => {
            !saved.keys().eq(found.keys())
                || found.entries().any(|(id, found)| first_difference(saved.child(id), found).is_some())
        }
        (saved, found) => saved.shown() != found.shown(),
    };
    found.keys().chain(saved.keys()).filter(|key| !NOT_PLAYED.contains(key)).find(differs)
}

/// Writes the single values at and under `path` that have changed, so that the text of the others stays.
fn copy_differences(original: &Draft, found: &Draft, path: KeyPath, rewriter: &mut Rewriter) {
    let mut values = Vec::new();
    leaves(path.clone(), found.written(&path), &mut values);
    for (path, value) in values {
        if original.written(&path).given().is_none_or(|old| old.shown() != value.shown()) {
            rewriter.copy(found, &path);
        }
    }
}
