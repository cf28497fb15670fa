//! `rules = "custom"`: a game that the scenario itself describes. The rules are in `docs/custom.md`.

mod analysis;
mod compile;
mod fight;
pub(crate) mod hit_points;
mod keys;
mod lone_attack;
mod series;
mod story;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use fight::{Fight, Stage};

use crate::engine::Compiled;
use crate::problem::Problems;
use crate::rules::scripts::keys::Declared;
use crate::scenario::{Key, Node, Playbook, RuleSystem, SeriesCompiler};

pub(crate) struct Custom;

impl RuleSystem for Custom {
    fn name(&self) -> &'static str {
        "custom"
    }

    fn keys(&self) -> Vec<Key> {
        keys::all(Declared::Any)
    }

    fn keys_for(&self, written: &Node) -> Vec<Key> {
        keys::all(Declared::In(written))
    }

    fn starter(&self) -> &'static str {
        include_str!("starter.toml")
    }

    fn series(&self) -> Option<SeriesCompiler> {
        Some(series::compile)
    }

    fn playbook(&self) -> Playbook {
        Playbook {
            default_action: None,
            targets: &["weakest", "strongest", "random"],
            variables: &["round", "allies", "foes", "count(fallen)", "me.hp", "target.hp", "target.out"],
            owners: &["me", "target"],
        }
    }

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        compile::fight(scenario, problems).map(Compiled::analysed)
    }
}
