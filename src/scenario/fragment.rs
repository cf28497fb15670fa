//! Tells a scenario from a fragment: a file with no `rules`, which is there to be included.

use super::draft::{Draft, rules_of};
use super::files::Disk;
use super::layers::Layers;
use super::node::{Node, Value};
use super::system::RuleSystem;
use crate::diagnostic::Diagnostic;
use crate::problem::Error;
use crate::text::{keyword, nearest, shorten};
use std::path::{Path, PathBuf};

/// What a file in a folder of scenarios turns out to be.
pub(crate) enum Found {
    Scenario {
        draft: Draft,
        /// Its own and the TOML files that it includes, by their canonical paths.
        files: Vec<PathBuf>,
    },
    Fragment {
        has_expectations: bool,
    },
}

impl Found {
    /// A file whose `rules` is misspelt or misplaced is an error, and no fragment.
    pub fn load(systems: &[&'static dyn RuleSystem], path: &Path) -> Result<Self, Error> {
        let layers = Layers::read(&Disk, systems, path)?;
        if rules_of(&layers).is_some() {
            let spans = layers.trees().filter_map(|tree| tree.span.as_ref());
            let files = spans.filter_map(|span| Path::new(&span.source.name).canonicalize().ok()).collect();
            return Ok(Self::Scenario { draft: Draft::of_layers(systems, layers, path)?, files });
        }
        let entries = || layers.trees().flat_map(Node::entries);
        if let Some((key, node)) = entries().find(|(key, node)| is_meant_as_rules(key, node, systems)) {
            let diagnostic = Diagnostic::new(format!("unknown key `{}`, and `rules` is missing", shorten(key)));
            return Err(Error::at(node.key_span.as_ref(), diagnostic.hint("did you mean `rules`?")));
        }
        let mut in_tables = entries().flat_map(|(_, table)| table.entries());
        if let Some((_, node)) = in_tables.find(|(key, node)| keyword(key) == "rules" && names_a_system(node, systems))
        {
            let diagnostic = Diagnostic::new("`rules` is inside a table").hint("move it above the first [header]");
            return Err(Error::at(node.key_span.as_ref(), diagnostic));
        }
        Ok(Self::Fragment { has_expectations: entries().any(|(key, _)| keyword(key) == "expect") })
    }
}

fn is_meant_as_rules(key: &str, node: &Node, systems: &[&'static dyn RuleSystem]) -> bool {
    let key = keyword(key);
    let is_misspelt = matches!(node.value, Value::Text(_)) && nearest(&key, &["rules"]).is_some();
    is_misspelt || names_a_system(node, systems) && !["name", "description"].contains(&key.as_str())
}

fn names_a_system(node: &Node, systems: &[&'static dyn RuleSystem]) -> bool {
    matches!(&node.value, Value::Text(text) if systems.iter().any(|system| system.name() == keyword(text)))
}
