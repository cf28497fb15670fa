//! A scenario's files, merged and open to changes, before they are checked.

use super::files::{Disk, Files, STANDARD_INPUT};
use super::layers::{Layer, Layers};
use super::node::{Node, Value};
use super::origin::Origin;
use super::shape::Shape;
use super::spelling::respell;
use super::system::{Grammar, RuleSystem};
use super::variants::VariantsChecked;
use super::{Scenario, series, toml};
use crate::diagnostic::Diagnostic;
use crate::engine::{Amount, Engine, Plan};
use crate::key_path::KeyPath;
use crate::language::Language;
use crate::problem::{Error, Problems, Span};
use crate::text::{composed, keyword};
use std::path::Path;
use std::sync::Arc;

/// A scenario that has been read but not yet checked, so its values can still be changed.
#[derive(Clone)]
pub struct Draft {
    pub(super) root: Node,
    pub(super) origin: Arc<Origin>,
    pub(super) grammar: Arc<Grammar>,
    /// Those about its files as a whole.
    pub(super) warnings: Problems,
    pub(super) variants_checked: VariantsChecked,
}

/// A new value for a path, both in their one spelling.
pub(super) struct Change<'a> {
    pub path: KeyPath,
    pub shape: &'a Shape,
    pub value: Node,
}

impl Draft {
    /// Reads a file whose `rules` is one of `systems`.
    pub fn load_under(systems: &[&'static dyn RuleSystem], path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Disk, systems, path)
    }

    /// As [`Self::load_under`], where the file and its includes come from `files` and not from the disk.
    pub fn load_from(
        files: &dyn Files,
        systems: &[&'static dyn RuleSystem],
        path: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        Self::of_layers(systems, Layers::read(files, systems, path.as_ref())?, path.as_ref())
    }

    /// Reads TOML text whose `rules` is one of `systems`.
    pub fn parse_under(systems: &[&'static dyn RuleSystem], text: &str) -> Result<Self, Error> {
        Self::of_bytes(systems, Path::new("scenario"), text.as_bytes())
    }

    /// What loading `path` would give if it held `bytes`.
    pub(crate) fn of_bytes(systems: &[&'static dyn RuleSystem], path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        Self::of_layers(systems, Layers::of_bytes(&Disk, systems, path, bytes)?, path)
    }

    /// Its includes are relative to the working folder.
    pub(crate) fn of_standard_input(systems: &[&'static dyn RuleSystem], bytes: &[u8]) -> Result<Self, Error> {
        let layers = Layers::of_bytes(&Disk, systems, Path::new("<stdin>"), bytes)?;
        let draft = Self::of_layers(systems, layers, Path::new("scenario"))?;
        Ok(Self { origin: Arc::new(Origin { file: STANDARD_INPUT.into(), loaded: draft.root.clone() }), ..draft })
    }

    pub(super) fn of_layers(
        systems: &[&'static dyn RuleSystem],
        mut layers: Layers,
        path: &Path,
    ) -> Result<Self, Error> {
        let system = system_of(systems, &layers)?;
        layers.refuse_files_of_other_rules(system.name())?;
        // The first merge only finds the keys that the scenario declares, which spellings and spreadsheets need.
        let fixed = Grammar::of(system)?;
        let mut toml = Node::default();
        layers.trees().for_each(|tree| lay_over(&mut toml, tree.clone(), &fixed, &mut Problems::default()));
        let grammar = fixed.for_scenario(&toml);
        let mut problems = Problems::default();
        let mut root = Node::table_of([]);
        for file in layers.files {
            let tree = match file {
                Layer::Toml(tree) => tree,
                Layer::Spreadsheet(spreadsheet) => spreadsheet.tree(&grammar, &root, &toml, &mut problems),
            };
            lay_over(&mut root, tree, &grammar, &mut problems);
        }
        problems.stop_on_errors()?;
        layers.warnings.absorb_warnings(problems);
        let stem = composed(&path.file_stem().unwrap_or_default().to_string_lossy());
        root.table_mut().entry("name".to_owned()).or_insert(Value::Text(stem).into());
        let grammar = Arc::new(grammar);
        let origin = Arc::new(Origin { file: path.to_owned(), loaded: root.clone() });
        Ok(Self { root, origin, grammar, warnings: layers.warnings, variants_checked: VariantsChecked::default() })
    }

    /// Changes one value, as `--set PATH=VALUE` does.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        let span = Span::all_of("--set", &format!("{path}={value}"));
        let path = KeyPath::parse(path).map_err(|diagnostic| Error::at(Some(&span), diagnostic))?;
        self.put(&path, toml::typed_value(value, Some(&span)))
    }

    /// Checks everything, and reports all the errors that it can together.
    pub fn check(self) -> Result<Scenario, Error> {
        Scenario::new(self)
    }

    /// The whole scenario as one TOML document.
    pub fn to_toml(&self) -> String {
        toml::document(&self.root)
    }

    /// A copy whose `[run]` states `plan` in full, and in the same words whether a file, a flag or a default gave it.
    pub(crate) fn pinned_to(&self, plan: Plan) -> Self {
        let mut draft = self.clone();
        let metrics = draft.root.table_mut().shift_remove("run").unwrap_or_default()["metrics"].clone();
        let amount = match plan.amount {
            Amount::Fights(fights) => ("fights", Value::Whole(fights as i64)),
            Amount::Precision(precision) => ("precision", Value::Number(precision)),
            Amount::Exact => ("exact", Value::Flag(true)),
        };
        let seed = i64::try_from(plan.seed).map_or_else(|_| Value::Text(plan.seed.to_string()), Value::Whole);
        let engine = if plan.engine == Engine::Reference { Value::Text("reference".to_owned()) } else { Value::Absent };
        let entries = [amount, ("seed", seed), ("engine", engine), ("metrics", metrics.value)];
        let entries = entries
            .into_iter()
            .map(|(key, value)| (key.to_owned(), Node::from(value)))
            .filter(|entry| entry.1.given().is_some());
        draft.root.table_mut().insert("run".to_owned(), Value::Table(Arc::new(entries.collect())).into());
        draft
    }

    /// Takes entries out of a top-level table.
    pub(crate) fn retain_ids(&mut self, table: &str, keep: impl Fn(&str) -> bool) {
        if let Some(entries) = self.root.table_mut().get_mut(table) {
            entries.table_mut().retain(|id, _| keep(id));
        }
    }

    /// What the rule system and the files give together, apart from the variants.
    pub(super) fn with_built_ins(&self) -> Node {
        let mut whole = self.grammar.built_in.clone();
        whole.merge(self.root.clone());
        whole.table_mut().shift_remove("variants");
        whole
    }

    /// As [`Self::with_built_ins`], with the ids that only some encounters of a series have.
    pub(super) fn with_every_name(&self) -> Node {
        let whole = self.with_built_ins();
        if self.grammar.system.series().is_some() { series::flattened(&whole) } else { whole }
    }

    /// The ids in a top-level table, built-in ones first.
    pub(crate) fn ids(&self, table: &str) -> Vec<&str> {
        let built_in = &self.grammar.built_in[table];
        built_in.keys().chain(self.root[table].keys().filter(|id| built_in[*id].given().is_none())).collect()
    }

    /// What the files and `--set` give at a resolved path, with no defaults.
    pub(crate) fn written(&self, path: &KeyPath) -> &Node {
        path.find(&self.root)
    }

    pub(crate) fn language(&self) -> Language {
        Language::built_in(self.root["lang"].text()).unwrap_or_default()
    }

    /// `wanted`, with a number after it if `table` has such an entry already.
    pub(crate) fn unused_id(&self, table: &str, wanted: &str) -> String {
        let taken = self.ids(table);
        let mut ids = std::iter::once(wanted.to_owned()).chain((2..).map(|number: u32| format!("{wanted}_{number}")));
        ids.find(|id| !taken.contains(&id.as_str())).unwrap_or_default()
    }

    pub(crate) fn put(&mut self, path: &KeyPath, value: Node) -> Result<(), Error> {
        let changes = Vec::from_iter(self.changes(path, &value)?.into_iter().map(|change| (change.path, change.value)));
        let table = changes[0].0.0.first().cloned();
        for (path, value) in changes {
            let sets_amount = path.0 == ["run", "fights"] || path.0 == ["run", "precision"];
            if sets_amount && let Some(run) = self.root.table_mut().get_mut("run") {
                run.table_mut().retain(|key, _| !["fights", "precision", "exact"].contains(&key.as_str()));
            }
            path.find_mut(&mut self.root, &self.grammar.beneath).merge(value);
        }
        match table.as_deref() {
            Some("run") => {}
            Some("variants") => self.variants_checked = VariantsChecked::default(),
            _ => self.grammar = Arc::new(self.grammar.for_scenario(&self.root)),
        }
        Ok(())
    }

    /// One for each path that `path` stands for. It refuses a path that the scenario cannot have, while the value is
    /// checked later, with the rest.
    pub(super) fn changes(&self, path: &KeyPath, value: &Node) -> Result<Vec<Change<'_>>, Error> {
        let defines = matches!(value.value, Value::Table(_) | Value::List(_));
        let at_path = |diagnostic| Error::at(value.key_span.as_ref().or(value.span.as_ref()), diagnostic);
        let mut changes = Vec::new();
        for (path, shape) in self.matches(path, 0, defines).map_err(at_path)? {
            if path.0 == ["rules"] {
                return Err(at_path(Diagnostic::new("`rules` cannot be changed: each rule system has its own keys")));
            }
            let mut value = value.clone();
            let mut problems = Problems::default();
            respell(&mut value, shape, path.find(&self.grammar.beneath), &mut problems);
            problems.stop_on_errors()?;
            self.refuse_if_overridden(&path, &value).map_err(at_path)?;
            changes.push(Change { path, shape, value });
        }
        Ok(changes)
    }
}

fn lay_over(root: &mut Node, mut tree: Node, grammar: &Grammar, problems: &mut Problems) {
    respell(&mut tree, &grammar.shape, &grammar.beneath, problems);
    root.merge(tree);
}

pub(super) fn rules_of(layers: &Layers) -> Option<&Node> {
    layers.trees().rev().flat_map(Node::entries).find(|(key, _)| keyword(key) == "rules").map(|entry| entry.1)
}

fn system_of(systems: &[&'static dyn RuleSystem], layers: &Layers) -> Result<&'static dyn RuleSystem, Error> {
    let names: Vec<&str> = systems.iter().map(|system| system.name()).collect();
    let Some(rules) = rules_of(layers) else {
        let diagnostic = Diagnostic::new("`rules` is missing")
            .hint(format!("start the file with rules = \"…\": one of {}", names.join(", ")));
        return Err(Error::at(layers.trees().next_back().and_then(|tree| tree.span.as_ref()), diagnostic));
    };
    let found = systems.iter().find(|system| system.name() == keyword(rules.text()));
    found.copied().ok_or_else(|| Error::at(rules.span.as_ref(), Diagnostic::unknown("rules", &rules.shown(), names)))
}
