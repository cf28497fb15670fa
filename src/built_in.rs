//! The rule systems and kernels that come with oddsmith. They are listed here alone, and handed down.

use crate::engine::Compiled;
use crate::kernels;
use crate::problem::{Error, Problems};
use crate::rules::{bridge::Bridge, custom::Custom, dogfight::Dogfight, melee::Melee};
use crate::scenario::{Draft, Key, Node, Playbook, RuleSystem, Scenario, SeriesCompiler};
use std::path::Path;

/// The rule systems that the `oddsmith` command knows.
pub const BUILT_IN: &[&dyn RuleSystem] =
    &[&WithKernels(&Melee), &WithKernels(&Bridge), &WithKernels(&Dogfight), &WithKernels(&Custom)];

/// A rule system whose fights are offered to the kernels.
struct WithKernels(&'static dyn RuleSystem);

#[deny(clippy::missing_trait_methods)]
impl RuleSystem for WithKernels {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn keys(&self) -> Vec<Key> {
        self.0.keys()
    }

    fn keys_for(&self, written: &Node) -> Vec<Key> {
        self.0.keys_for(written)
    }

    fn is_strict(&self) -> bool {
        true
    }

    fn built_in(&self) -> &'static str {
        self.0.built_in()
    }

    fn shipped(&self) -> &'static [(&'static str, &'static str)] {
        self.0.shipped()
    }

    fn starter(&self) -> &'static str {
        self.0.starter()
    }

    fn assumptions(&self) -> &'static [&'static str] {
        self.0.assumptions()
    }

    fn playbook(&self) -> Playbook {
        self.0.playbook()
    }

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        Some(self.0.compile(scenario, problems)?.offered_to(kernels::ALL))
    }

    fn series(&self) -> Option<SeriesCompiler> {
        self.0.series()
    }
}

impl Draft {
    /// Reads a file, with its includes, under the built-in rule systems.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_under(BUILT_IN, path)
    }

    /// Reads TOML text under the built-in rule systems. Includes are relative to the working directory.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_under(BUILT_IN, text)
    }
}

impl Scenario {
    /// Reads and checks a file. To change values first, go through [`Draft`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Draft::load(path)?.check()
    }

    /// Reads and checks TOML text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Draft::parse(text)?.check()
    }
}
