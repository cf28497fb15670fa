//! The `[labels]` table: how ids, paths and metrics are shown.

use super::node::{Node, Value};
use super::path::leaves;
use crate::diagnostic::Diagnostic;
use crate::engine::Outline;
use crate::key_path::KeyPath;
use crate::language::Phrase;
use crate::problem::Problems;
use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels(HashMap<String, String>);

impl Labels {
    pub(super) fn read(table: &Node, problems: &mut Problems) -> Self {
        let mut found = Vec::new();
        table.entries().for_each(|(key, node)| leaves(KeyPath::of([key]), node, &mut found));
        let mut labels = HashMap::new();
        for (path, label) in found {
            if label.text().is_empty() {
                label.reject(Diagnostic::new("a label must be text in quotes"), problems);
            }
            let name = if path.0.len() == 1 { path.last().to_owned() } else { path.to_string() };
            // `shield=none`, as after --set, is another way to write `shield.none`.
            let as_path = path.0.join(".").split('=').map(str::trim).collect::<Vec<_>>().join(".");
            labels.entry(as_path).or_insert_with(|| label.text().to_owned());
            labels.insert(name, label.text().to_owned());
        }
        Self(labels)
    }

    /// A unit of an encounter that has no label is shown by those of its encounter and its own id.
    pub(super) fn add_for_encounters(&mut self, outline: &Outline) {
        for unit in &outline.units {
            if let [encounter, id] = &unit.key.0[..] {
                let label = self.0.get(&unit.key.to_string()).cloned();
                let label = label.unwrap_or_else(|| format!("{}: {}", self.of(encounter), self.of(id)));
                self.0.insert(unit.id.clone(), label);
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The label of `<path>.<id>`, with as much of the path's end as one has, down to the id alone.
    pub fn at(&self, path: &[&str], id: &str) -> Option<&str> {
        (0..=path.len()).find_map(|start| self.get(&[&path[start..], &[id]].concat().join(".")))
    }

    /// The label, or else the name itself.
    pub fn of(&self, name: &str) -> String {
        self.get(name).unwrap_or(name).to_owned()
    }
}

impl Node {
    /// As a reader sees it, when it is the value of this key.
    pub(crate) fn as_words(&self, key: &str) -> Phrase {
        match &self.value {
            Value::List(items) if !items.is_empty() => Phrase::list(items.iter().map(|item| item.as_words(key))),
            Value::List(_) => Phrase::word(key, "none"),
            Value::Number(number) => Phrase::Decimal(number.to_string()),
            _ => Phrase::word(key, &self.shown()),
        }
    }
}
