//! From text to a checked scenario: files, includes, changes, then the rule system's own compiler.

mod check;
mod draft;
mod encoding;
pub(crate) mod files;
mod fragment;
mod labels;
mod layers;
mod layout;
mod literal;
mod node;
mod numbers;
mod origin;
mod path;
mod plan;
mod playbook;
mod rewrite;
mod schema;
mod series;
mod shape;
mod shipped;
mod slips;
mod spelling;
mod spreadsheet;
mod system;
#[cfg(test)]
mod tests;
mod toml;
mod variants;
mod wildcard;

pub use draft::Draft;
pub use files::Files;
pub(crate) use files::{folder_of, relative_path};
pub(crate) use fragment::Found;
pub(crate) use labels::Labels;
pub use node::Node;
pub(crate) use node::Value;
pub(crate) use numbers::fight_count;
pub(crate) use numbers::number_in;
pub(crate) use path::leaves;
pub(crate) use playbook::Playbook;
pub(crate) use rewrite::Rewriter;
pub(crate) use schema::json_schema;
pub(crate) use series::{Encounters, SeriesCompiler};
pub(crate) use shape::MAX_NUMBER;
pub use shape::{Key, Shape};
pub(crate) use shipped::Shipped;
pub use system::RuleSystem;
pub(crate) use toml::typed_value;

use crate::engine::{Compiled, Outline, Plan};
use crate::key_path::KeyPath;
use crate::problem::{Error, Problems};
use check::Checker;
use std::sync::Arc;

/// The top-level table whose entries give units their keys, and which a spreadsheet's rows go into.
const KINDS: &str = "kinds";

/// A checked scenario, ready to be played. Cheap to clone.
#[derive(Clone)]
pub struct Scenario(Arc<Checked>);

struct Checked {
    draft: Draft,
    values: Node,
    compiled: Compiled,
    plan: Plan,
    labels: Labels,
    warnings: Problems,
}

/// An option with its value in force.
pub(crate) struct Setting<'a> {
    pub path: KeyPath,
    pub key: &'a Key,
    pub value: &'a Node,
}

impl Scenario {
    fn new(draft: Draft) -> Result<Self, Error> {
        let grammar = &draft.grammar;
        let mut problems = draft.warnings.clone();
        let whole = draft.with_built_ins();
        let compile_series = grammar.system.series();
        let encounters = compile_series.and_then(|_| Encounters::check(&whole, grammar, &mut problems));
        let everything = draft.with_every_name();
        let checker = Checker::new(&everything, grammar, &mut problems);
        let mut checker = if encounters.is_some() { checker.allowing_gaps() } else { checker };
        let mut values = checker.check(&whole, &grammar.shape, "the scenario");
        draft.check_variants(&mut problems);
        let plan = plan::read(&values["run"], &mut problems);
        let mut labels = Labels::read(&values["labels"], &mut problems);
        let compiled = match compile_series.zip(encounters) {
            _ if problems.is_full() => None,
            Some((compile, encounters)) => {
                let compiled = compile(&encounters, &mut problems);
                values.table_mut().insert("encounters".to_owned(), encounters.into_values());
                compiled
            }
            None => grammar.system.compile(&values, &mut problems),
        };
        problems.stop_on_errors()?;
        let compiled =
            compiled.ok_or_else(|| Error::input("the rule system refused the scenario and gave no reason"))?;
        labels.add_for_encounters(compiled.outline());
        Ok(Self(Arc::new(Checked { draft, values, compiled, plan, labels, warnings: problems })))
    }

    /// Its `name`.
    pub fn name(&self) -> &str {
        self.0.values["name"].text()
    }

    /// A copy whose values can be changed.
    pub fn draft(&self) -> Draft {
        self.0.draft.clone()
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings.warning_messages()
    }

    pub(crate) fn as_draft(&self) -> &Draft {
        &self.0.draft
    }

    pub(crate) fn problems(&self) -> &Problems {
        &self.0.warnings
    }

    pub(crate) fn system(&self) -> &'static dyn RuleSystem {
        self.0.draft.grammar.system
    }

    /// Every value, checked, with defaults and built-ins. The variants are not among them.
    pub(crate) fn values(&self) -> &Node {
        &self.0.values
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.0.draft.grammar.shape
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.0.compiled.outline()
    }

    pub(crate) fn plan(&self) -> Plan {
        self.0.plan
    }

    /// Whether the file or a flag says how many fights to play.
    pub(crate) fn names_an_amount(&self) -> bool {
        let run = &self.0.values["run"];
        run["fights"].given().or(run["precision"].given()).is_some() || run["exact"].flag()
    }

    /// The tactics, as they are written, of the policy that a unit names at `key`.
    pub(crate) fn policy_at(&self, key: &KeyPath) -> &[Node] {
        let id = key.find(self.values()).shown();
        let of_encounter = KeyPath::of(key.0.iter().take(2).map(String::as_str).chain(["tactics", &id]));
        let own = self.as_draft().written(&of_encounter).given().filter(|_| key.0[0] == "encounters");
        own.or(self.as_draft().written(&KeyPath::of(["tactics", &id])).given()).map_or(&[], Node::one_or_many)
    }

    /// Whether a script has an id in quotes, and so can tell that entry from a copy of it.
    pub(crate) fn scripts_name(&self, id: &str) -> bool {
        let quoted = ['\'', '"'].map(|quote| format!("{quote}{id}{quote}"));
        self.values().texts().into_iter().any(|text| quoted.iter().any(|quoted| text.contains(quoted)))
    }

    pub(crate) fn labels(&self) -> &Labels {
        &self.0.labels
    }

    pub(crate) fn options(&self) -> impl Iterator<Item = Setting<'_>> {
        let keys = self.shape().key("options").into_iter().flat_map(|options| options.shape.keys());
        keys.map(|key| Setting {
            path: KeyPath::of(["options", &key.name]),
            key,
            value: &self.0.values["options"][&*key.name],
        })
    }
}
