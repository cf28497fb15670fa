//! The `[variants]` table: axes of named steps, each of which changes several values.

use super::check::Checker;
use super::draft::Draft;
use super::node::Node;
use super::shape::{Presence, Shape};
use crate::diagnostic::Diagnostic;
use crate::key_path::KeyPath;
use crate::problem::{Error, Problems};
use crate::text::{composed, keyword};
use indexmap::IndexSet;
use std::sync::{Arc, OnceLock};

/// Remembers that every step has been found sound. Copies of a draft share it, so a sweep checks the steps once and
/// not for each cell. It holds the steps' paths into lists, which a later change may shorten.
#[derive(Clone, Default)]
pub(super) struct VariantsChecked(Arc<OnceLock<IndexSet<KeyPath>>>);

impl Draft {
    /// Takes one step of a variant axis, as `--variant AXIS=NAME` does.
    pub fn variant(&mut self, axis: &str, step: &str) -> Result<(), Error> {
        let steps = self.axis(axis)?;
        let unknown = || Diagnostic::unknown(&format!("variant of {axis}:"), step, steps.keys());
        let step = steps[composed(step).as_str()].given().ok_or_else(unknown)?.clone();
        self.take_step(&step)
    }

    /// The resolved paths that one step of a variant axis sets.
    pub(crate) fn paths_of_step(&self, axis: &str, step: &str) -> Result<Vec<KeyPath>, Error> {
        let mut taken = self.clone();
        taken.variant(axis, step)?;
        let changes = self.changes_of(&self.axis(axis)?[composed(step).as_str()])?;
        let paths: Vec<_> = changes.iter().map(|(path, _)| taken.expand(path)).collect::<Result<_, _>>()?;
        Ok(paths.concat())
    }

    fn take_step(&mut self, step: &Node) -> Result<(), Error> {
        self.changes_of(step)?.into_iter().try_for_each(|(path, value)| self.put(&path, value))
    }

    pub(crate) fn drop_variants(&mut self) {
        self.root.table_mut().shift_remove("variants");
        self.variants_checked = VariantsChecked::default();
    }

    pub(crate) fn axis(&self, name: &str) -> Result<&Node, Diagnostic> {
        let axes = &self.root["variants"];
        axes[composed(name).as_str()].given().ok_or_else(|| Diagnostic::unknown("variant axis", name, axes.keys()))
    }

    /// The name of each variant axis with each of its steps.
    pub(crate) fn variants(&self) -> impl Iterator<Item = (&str, &str)> {
        self.root["variants"].entries().flat_map(|(axis, steps)| steps.keys().map(move |step| (axis, step)))
    }

    /// Checks the paths and the single values of every step, whether it is taken or not.
    pub(super) fn check_variants(&self, problems: &mut Problems) {
        let (Some(axes), Some(key)) = (self.root["variants"].given(), self.grammar.shape.key("variants")) else {
            return;
        };
        let checked = &self.variants_checked.0;
        if checked.get().is_some_and(|list_paths| list_paths.iter().all(|path| self.resolve(path).is_ok())) {
            return;
        }
        let whole = self.with_every_name();
        Checker::new(&whole, &self.grammar, problems).check(axes, &key.shape, &key.name);
        let mut list_paths = IndexSet::new();
        for (_, step) in axes.entries().flat_map(|(_, steps)| steps.entries()) {
            if problems.is_full() {
                return;
            }
            match self.check_step(&whole, step) {
                Ok(paths) => list_paths.extend(paths.into_iter().filter(KeyPath::has_index)),
                Err(error) => self.check_step_once_taken(step, error).unwrap_or_else(|error| problems.absorb(error)),
            }
        }
        if !problems.has_errors() {
            let _ = checked.set(list_paths);
        }
    }

    /// Returns the paths that the step sets.
    fn check_step(&self, whole: &Node, step: &Node) -> Result<Vec<KeyPath>, Error> {
        let mut problems = Problems::default();
        let mut checker = Checker::new(whole, &self.grammar, &mut problems);
        let mut paths = Vec::new();
        for (path, value) in self.changes_of(step)? {
            for change in self.changes(&path, &value)? {
                if change.value.table().is_none() {
                    checker.check(&change.value, change.shape, change.path.last());
                }
                paths.push(change.path);
            }
        }
        problems.stop_on_errors().map(|()| paths)
    }

    /// A step may use a key or an id that it brings in itself.
    fn check_step_once_taken(&self, step: &Node, error_before: Error) -> Result<(), Error> {
        let mut taken = self.clone();
        taken.take_step(step).map_err(|_| error_before)?;
        taken.check_step(&taken.with_every_name(), step).map(drop)
    }

    /// A step's paths with their values. Unquoted dotted keys arrive as nested tables.
    fn changes_of(&self, step: &Node) -> Result<Vec<(KeyPath, Node)>, Error> {
        let mut changes = Vec::new();
        for (key, value) in step.entries() {
            let path = KeyPath::parse(key).map_err(|diagnostic| Error::at(value.key_span.as_ref(), diagnostic))?;
            if path.0.len() == 1 {
                self.take_apart(path, value, &mut changes)
            } else {
                changes.push((path, value.clone()))
            }
        }
        Ok(changes)
    }

    fn take_apart(&self, path: KeyPath, value: &Node, changes: &mut Vec<(KeyPath, Node)>) {
        if value.table().is_none() || self.is_replaced_whole(&path, value) {
            changes.push((path, value.clone()));
        } else {
            value.entries().for_each(|(key, child)| self.take_apart(path.then(key), child, changes));
        }
    }

    /// A complete trigger replaces the ability, while a few of its keys only change those.
    fn is_replaced_whole(&self, path: &KeyPath, table: &Node) -> bool {
        let resolved = path.resolve(&self.root, &self.grammar.built_in, &self.grammar.shape, true);
        let Ok((_, Shape::OneOrMany(record))) = resolved else { return false };
        let mut required = record.keys().iter().filter(|key| matches!(key.presence, Presence::Required));
        required.all(|key| table.keys().any(|written| keyword(written) == key.name))
    }
}
