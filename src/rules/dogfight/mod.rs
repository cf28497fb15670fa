//! `rules = "dogfight"`: ship against ship. The rules are in `docs/dogfight.md`.

mod analysis;
mod compile;
pub(crate) mod fight;
pub(crate) mod fire;
pub(crate) mod hits;
mod insight;
mod keys;
mod lone_attack;
pub(crate) mod manoeuvres;
pub(crate) mod marks;
mod policies;
pub(crate) mod scripts;
mod series;
pub(crate) mod setup;
pub(crate) mod ship_set;
pub(crate) mod state;
mod story;
pub(crate) mod tactics;
#[cfg(test)]
mod tests;
mod turn_order;
mod warnings;

use crate::engine::Compiled;
use crate::problem::Problems;
use crate::rules::scripts::keys::Declared;
use crate::scenario::{Key, Node, Playbook, RuleSystem, SeriesCompiler};
use fight::Fight;

pub(crate) struct Dogfight;

impl RuleSystem for Dogfight {
    fn name(&self) -> &'static str {
        "dogfight"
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

    fn assumptions(&self) -> &'static [&'static str] {
        &[
            "Armour and a working shield come off each hit, and the rest is divided by size.",
            "An opposed manoeuvre must roll higher; each drive or bridge hit is -2 on either side of it.",
            "A tail lasts to the end of the next round, and makes the range short both ways.",
            "A pilot fires each fixed weapon once a round, even on a count below 1.",
            "A missile under twice its target's speed is at -2; one slower than its target is at -4.",
            "A pilot is out after `wounds` bridge hits, and a turret's gunner is hurt with it on 1 in 2.",
            "A disabled ship is out of the fight. A reactor that blows after the fight does not change the winner.",
        ]
    }

    fn series(&self) -> Option<SeriesCompiler> {
        Some(series::compile)
    }

    fn playbook(&self) -> Playbook {
        Playbook {
            default_action: Some("hold"),
            targets: &["weakest", "strongest", "random", policies::ACTIVE],
            variables: &[
                "round",
                "allies",
                "foes",
                "me.hull",
                "me.shield",
                "me.weapons",
                "me.tailed",
                "me.tailing",
                "me.missiles_inbound",
                "target.hull",
                "target.shield",
                "target.weapons",
                "target.tailed",
            ],
            owners: &["me", "target"],
        }
    }

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        let setup = compile::setup(scenario, problems)?;
        // Sets of ships have a fixed size, for speed. Each size here is another compiled copy of the rules.
        Some(match setup.design_of.len() {
            ..=64 => Compiled::analysed(Fight::<1>::new(setup)),
            65..=256 => Compiled::analysed(Fight::<4>::new(setup)),
            _ => Compiled::analysed(Fight::<16>::new(setup)),
        })
    }
}
