//! `rules = "melee"`: duels and melees, second by second. The rules are in `docs/melee.md`.
//!
//! `keys` says what a file may hold, and `compile` turns that into a `Fight`. In `fight`, each fighter rolls
//! `initiative`. Then the `clock` finds who is due, their `tactics` and `targeting` pick one of the `actions`, and an
//! `attack` may cause `trauma`. Last, the felled go through `dying`. `story` puts all this into words for a replay.
//! A scenario with scripts is played by `scripts`, from the same parts.

mod ability_scores;
pub(crate) mod actions;
pub(crate) mod attack;
mod class_and_race;
mod clock;
pub(crate) mod compile;
mod dying;
mod exact;
pub(crate) mod fight;
pub(crate) mod fighter;
pub(crate) mod formation;
mod gear;
pub(crate) mod initiative;
mod keys;
mod lone_attack;
pub(crate) mod marks;
pub(crate) mod scripts;
mod series;
pub(crate) mod shout;
mod stances;
mod stat_block;
pub(crate) mod state;
mod story;
pub(crate) mod tactics;
pub(crate) mod targeting;
#[cfg(test)]
mod tests;
pub(crate) mod trauma;
mod warnings;
pub(crate) mod weapon_turns;

use crate::chart_data::StatBlock;
use crate::diagnostic::Diagnostic;
use crate::engine::attack::{AttackOdds, Order, Refusal};
use crate::engine::{Analysis, Compiled, Effort, Odds};
use crate::problem::Problems;
use crate::rules::scripts::keys::Declared;
use crate::scenario::{Key, Node, Playbook, RuleSystem, SeriesCompiler};
use fight::Fight;
use std::sync::Arc;

pub(crate) struct Melee;

impl RuleSystem for Melee {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn keys(&self) -> Vec<Key> {
        keys::all(Declared::Any)
    }

    fn keys_for(&self, written: &Node) -> Vec<Key> {
        keys::all(Declared::In(written))
    }

    fn built_in(&self) -> &'static str {
        include_str!("gear.toml")
    }

    fn shipped(&self) -> &'static [(&'static str, &'static str)] {
        &[("hackmaster", include_str!("hackmaster.toml"))]
    }

    fn starter(&self) -> &'static str {
        include_str!("starter.toml")
    }

    fn assumptions(&self) -> &'static [&'static str] {
        &[
            "All that happens in one second is simultaneous.",
            "A tied attack on a fighter with a shield is a shield hit.",
            "A stance holds for defence until the end of the second of the next action.",
            "A jab rolls the weapon's dice without penetration, and halves them.",
            "A shout gives surprised allies their first action within 2 seconds.",
            "A fighting class rolls a better initiative die at levels 6, 12 and 19.",
            "A tied dying check costs a hit point, and first aid comes only after the fight.",
            "A longsword has speed 10, and plate armour dr 7.",
            "Everyone is within reach. Only scripts add critical hits, fumbles, knock-back or magic.",
        ]
    }

    fn series(&self) -> Option<SeriesCompiler> {
        Some(series::compile)
    }

    fn playbook(&self) -> Playbook {
        Playbook {
            default_action: Some("attack"),
            targets: &["weakest", "strongest", "random", targeting::DANGEROUS],
            variables: &[
                "second",
                "allies",
                "foes",
                "allies_surprised",
                "me.hp",
                "me.shield",
                "target.hp",
                "target.shield",
                "target.helpless",
            ],
            owners: &["me", "target"],
        }
    }

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        if scripts::are_needed(scenario) {
            return scripts::fight(scenario, problems).map(Compiled::analysed);
        }
        let fight = Arc::new(compile::fight(scenario, problems)?);
        Some(Compiled::with_analysis(fight.clone(), Arc::new(MeleeAnalysis(fight))))
    }
}

struct MeleeAnalysis(Arc<Fight>);

impl Analysis for MeleeAnalysis {
    fn exact_odds(&self, effort: Effort) -> Result<Odds, Diagnostic> {
        exact::odds(&self.0, effort)
    }

    fn has_attacks(&self) -> bool {
        true
    }

    fn attack(&self, order: &Order) -> Result<AttackOdds, Refusal> {
        lone_attack::odds(&self.0, order)
    }

    fn stat_blocks(&self) -> Vec<StatBlock> {
        stat_block::all(&self.0)
    }

    fn stalemate(&self) -> Option<String> {
        stat_block::stalemate(&self.0)
    }

    fn general_path(&self) -> String {
        "general, with one table draw for each attack".to_owned()
    }
}
