//! What a rule system gives the loader, and the keys that all scenarios share.

use super::Playbook;
use super::files;
use super::node::{BUILT_IN_SOURCE, Node};
use super::series::{self, SeriesCompiler};
use super::shape::{Key, Shape};
use crate::engine::Compiled;
use crate::language;
use crate::problem::{Error, Problems};

/// A game that scenarios can name in `rules`.
pub trait RuleSystem: Sync {
    /// The value of `rules`.
    fn name(&self) -> &'static str;

    /// Its top-level keys, besides those that every scenario has.
    fn keys(&self) -> Vec<Key>;

    /// Its keys for one scenario, which may declare some of its own. `written` is the scenario's files merged, with
    /// any changes so far and without the built-ins. It is not checked, so any value may be of any type.
    #[doc(hidden)]
    fn keys_for(&self, _written: &Node) -> Vec<Key> {
        self.keys()
    }

    /// Whether it is a panic to read a key that is not declared, or, in a debug build, a value as the wrong type.
    /// Otherwise either gives 0 or nothing, as rule systems outside this crate may expect.
    #[doc(hidden)]
    fn is_strict(&self) -> bool {
        cfg!(test)
    }

    /// TOML that lies under every scenario, such as built-in gear.
    fn built_in(&self) -> &'static str {
        ""
    }

    /// The name and the text of each file that its scenarios can include as `oddsmith:NAME`.
    #[doc(hidden)]
    fn shipped(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// A commented scenario for `oddsmith new`.
    fn starter(&self) -> &'static str {
        ""
    }

    /// Points where the source's rules are silent and no option changes our reading.
    fn assumptions(&self) -> &'static [&'static str] {
        &[]
    }

    /// What tactics can say, for the studies that write some.
    #[doc(hidden)]
    fn playbook(&self) -> Playbook {
        Playbook::default()
    }

    /// Builds the fight. This is called even when errors have been found, to find more, so any value may be a
    /// stand-in. Return `None` only after reporting an error, or if there is one already.
    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled>;

    /// How it builds a series of fights, if it can. Its scenarios then have the keys `series` and `encounters`.
    #[doc(hidden)]
    fn series(&self) -> Option<SeriesCompiler> {
        None
    }
}

/// A rule system with all that its scenarios may hold.
pub(crate) struct Grammar {
    pub system: &'static dyn RuleSystem,
    pub shape: Shape,
    pub built_in: Node,
    /// What a path finds where the scenario gives nothing: see [`series::beneath`].
    pub beneath: Node,
}

impl Grammar {
    pub fn of(system: &'static dyn RuleSystem) -> Result<Self, Error> {
        let built_in = files::parse(BUILT_IN_SOURCE, system.built_in().to_owned())?;
        Ok(Self { system, shape: shape_with(system, system.keys()), beneath: built_in.clone(), built_in })
    }

    /// With the keys that a scenario declares.
    pub(super) fn for_scenario(&self, written: &Node) -> Self {
        let Self { system, built_in, .. } = self;
        let (keys, beneath) = match system.series() {
            Some(_) => (system.keys_for(&series::flattened(written)), series::beneath(built_in, written)),
            None => (system.keys_for(written), built_in.clone()),
        };
        Self { system: *system, shape: shape_with(*system, keys), built_in: built_in.clone(), beneath }
    }
}

fn shape_with(system: &dyn RuleSystem, own_keys: Vec<Key>) -> Shape {
    let params =
        Key::new("params", Shape::Map(Box::new(Shape::ANY_NUMBER)), "Named numbers for tactics and scripts to use.");
    let rule_keys = Vec::from_iter([params.optional()].into_iter().chain(own_keys));
    let series_keys = system.series().map(|_| series::keys(rule_keys.clone()));
    Shape::Record(shared_keys().into_iter().chain(rule_keys).chain(series_keys.into_iter().flatten()).collect())
}

fn shared_keys() -> Vec<Key> {
    let map_of = |entry| Shape::Map(Box::new(entry));
    let run = vec![
        Key::new("fights", Shape::Any, "How many fights to play. The default is a million.").optional(),
        Key::new("seed", Shape::Any, "The same seed gives the same fights. The default is 1.").optional(),
        Key::new(
            "precision",
            Shape::Number(1e-6, 1.0),
            "In place of `fights`: stop when each win share is known within this.",
        )
        .optional(),
        Key::new("engine", Shape::Choice(&["auto", "reference"]), "`reference` rolls die by die.").default("auto"),
        Key::new("exact", Shape::Flag, "Compute the odds in place of sampling.").default("false"),
        Key::new("metrics", Shape::list_of(Shape::Text), "Metrics to report besides the usual ones.").optional(),
    ];
    let expectation = vec![
        Key::new("metric", Shape::Text, "The metric to check, such as win.heroes."),
        Key::new("min", Shape::ANY_NUMBER, "The least that it may be.").optional(),
        Key::new("max", Shape::ANY_NUMBER, "The most that it may be.").optional(),
        Key::new("variant", map_of(Shape::Text), "The variant steps under which this is expected.").optional(),
    ];
    vec![
        Key::new("format", Shape::Whole(1, 1), "The version of the file format.").optional(),
        Key::new("rules", Shape::Text, "The rule system."),
        Key::new("name", Shape::Text, "The title of reports. The default is the file's stem.").optional(),
        Key::new("description", Shape::Text, "The question that the scenario answers.").optional(),
        Key::new("lang", Shape::Choice(&language::CODES), "The language of tables and charts.").optional(),
        Key::section("run", run, "How the fights are played."),
        Key::new("expect", Shape::list_of(Shape::Record(expectation)), "Bands for `oddsmith check`.").optional(),
        Key::new("variants", map_of(map_of(map_of(Shape::Any))), "Axes whose steps each change several values.")
            .optional(),
        Key::new("labels", map_of(Shape::Any), "How tables and charts show ids, paths and metrics.").optional(),
    ]
}
