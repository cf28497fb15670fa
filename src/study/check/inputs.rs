//! The values that a scenario's figures rest on, which a baseline stores so that a failure can name its cause.

use super::case::Case;
use crate::key_path::KeyPath;
use crate::scenario::{Node, Scenario, Value};
use crate::text::counted;
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// The top-level keys that no fight reads.
const NOT_PLAYED: [&str; 8] = ["format", "name", "description", "lang", "include", "labels", "run", "expect"];
/// The tables whose entries play no part until something names them.
const LIBRARIES: [&str; 7] = ["weapons", "shields", "armour", "gear", "kinds", "tactics", "abilities"];
const VARIANTS: &str = "variants";

/// Each value as text, by its path.
pub(super) type Inputs = BTreeMap<String, String>;

/// An input that is not as the baseline has it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Edit {
    pub path: String,
    /// `None` if it was not given.
    pub from: Option<String>,
    /// `None` if it is no longer given.
    pub to: Option<String>,
    /// The name of the file that gives it now.
    pub file: Option<String>,
}

/// Those of the scenario and of its variants.
pub(super) fn of(scenario: &Scenario) -> Inputs {
    let named = Named::by(scenario, true);
    let used = written(scenario).into_iter().filter(|(path, _)| named.has(path));
    used.map(|(path, value)| (path.to_string(), stored_text(value))).collect()
}

/// Those that bear on one `case` of the scenario. Values that were changed come before those added or taken out.
pub(super) fn edits(stored: &Inputs, scenario: &Scenario, case: &Case) -> Vec<Edit> {
    let named = Named::by(&case.scenario, false);
    let bears = |path: &KeyPath| match &path.0[..] {
        [table, axis, step, ..] if table == VARIANTS => case.variant.contains(&(axis.clone(), step.clone())),
        _ => named.has(path),
    };
    let mut gone = stored.clone();
    let mut edits = Vec::new();
    for (path, value) in written(scenario) {
        let (from, to) = (gone.remove(&path.to_string()), Some(stored_text(value)));
        if from != to && bears(&path) && !was_out_of_play(&path, stored) {
            let file = value.span.as_ref().and_then(|span| Path::new(span.file_name()).file_name());
            edits.push(Edit { path: path.to_string(), from, to, file: file.map(|name| name.display().to_string()) });
        }
    }
    edits.sort_by_key(|edit| edit.from.is_none());
    gone.retain(|path, _| KeyPath::parse(path).is_ok_and(|path| bears(&path)));
    edits.extend(gone.into_iter().map(|(path, from)| Edit { path, from: Some(from), to: None, file: None }));
    without_those_within_others(edits)
}

/// Whether `path` is in an entry of a library that was not stored because nothing named it then. Its values may well
/// be as they were: the edit is the one that names it.
fn was_out_of_play(path: &KeyPath, stored: &Inputs) -> bool {
    let [table, id, ..] = &path.0[..] else { return false };
    let entry = format!("{}.", KeyPath::of([table, id]));
    LIBRARIES.contains(&table.as_str())
        && !stored.iter().any(|(path, value)| path.starts_with(&entry) || names_in(value).any(|name| name == id))
}

/// A tactic that is put into a policy renumbers those after it, so a list of another length is one edit.
fn without_those_within_others(mut edits: Vec<Edit>) -> Vec<Edit> {
    let paths: HashSet<String> = edits.iter().map(|edit| edit.path.clone()).collect();
    edits.retain(|edit| !edit.path.match_indices('.').any(|(dot, _)| paths.contains(&edit.path[..dot])));
    edits
}

/// The items of a list of tables, such as a policy, which is stored as its length and their values.
fn tables_in(node: &Node) -> Option<&[Node]> {
    let Value::List(items) = &node.value else { return None };
    items.iter().any(|item| item.table().is_some()).then_some(&items[..])
}

fn stored_text(node: &Node) -> String {
    tables_in(node).map_or_else(|| node.shown(), |items| counted(items.len(), "item"))
}

/// Each single value of the scenario's files, and each list of tables.
fn written(scenario: &Scenario) -> Vec<(KeyPath, &Node)> {
    fn collect<'a>(path: KeyPath, node: &'a Node, found: &mut Vec<(KeyPath, &'a Node)>) {
        if let Some(entries) = node.table() {
            return entries.iter().for_each(|(key, child)| collect(path.then(key), child, found));
        }
        found.push((path.clone(), node));
        let items = tables_in(node).unwrap_or_default();
        items.iter().enumerate().for_each(|(index, item)| collect(path.then(index), item, found));
    }
    let mut found = Vec::new();
    let root = scenario.as_draft().written(&KeyPath(Vec::new()));
    for (key, node) in root.entries().filter(|(key, _)| !NOT_PLAYED.contains(key)) {
        collect(KeyPath::of([key]), node, &mut found);
    }
    found
}

/// The ids that a text may name: itself, and whatever it has in quotes.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\'', '"']).chain([text])
}

/// The texts of a scenario that are in play. An entry of a library is in play if one of them names it, even in a script.
struct Named<'a>(HashSet<&'a str>);

impl<'a> Named<'a> {
    fn by(scenario: &'a Scenario, with_variants: bool) -> Self {
        let values = scenario.values();
        let is_played = |key: &&str| *key != VARIANTS && !NOT_PLAYED.contains(key) && !LIBRARIES.contains(key);
        let mut named = Self(HashSet::new());
        values.entries().filter(|(key, _)| is_played(key)).for_each(|(_, node)| named.add(node));
        if with_variants {
            named.add(scenario.as_draft().written(&KeyPath::of([VARIANTS])));
        }
        let mut unnamed: Vec<(&str, &Node)> =
            LIBRARIES.iter().flat_map(|table| values.child(table).entries()).collect();
        loop {
            let found: Vec<_> = unnamed.extract_if(.., |(id, _)| named.0.contains(id)).collect();
            if found.is_empty() {
                return named;
            }
            found.into_iter().for_each(|(_, entry)| named.add(entry));
        }
    }

    fn add(&mut self, node: &'a Node) {
        self.0.extend(node.texts().into_iter().flat_map(names_in));
    }

    fn has(&self, path: &KeyPath) -> bool {
        match &path.0[..] {
            [table, id, ..] if LIBRARIES.contains(&table.as_str()) => self.0.contains(id.as_str()),
            _ => true,
        }
    }
}
