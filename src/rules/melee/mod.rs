//! `rules = "melee"`: duels and melees, second by second. The rules are in `docs/melee.md`.

mod abilities;
mod aftermath;
mod attack;
mod compile;
mod duel;
mod exact;
mod fight;
mod fighter;
mod keys;
mod orders;
mod skirmish;
mod stat_block;
mod state;
mod story;
#[cfg(test)]
mod tests;

use crate::engine::{Abreast, Compiled, Marks};
use crate::problem::Problems;
use crate::scenario::{Key, Node, RuleSystem};
use std::sync::Arc;

/// After `out`, in the order of their bits.
const MARK_NAMES: [&str; 5] = ["fled", "dead", "unconscious", "trauma", "shield_broken"];
const FLED: Marks = Marks(1 << 1);
const DEAD: Marks = Marks(1 << 2);
const UNCONSCIOUS: Marks = Marks(1 << 3);
const TRAUMA: Marks = Marks(1 << 4);
const SHIELD_BROKEN: Marks = Marks(1 << 5);

pub(super) struct Melee;

impl RuleSystem for Melee {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn keys(&self) -> Vec<Key> {
        keys::all()
    }

    fn built_in(&self) -> &'static str {
        include_str!("gear.toml")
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
            "Everyone is within reach. There are no critical hits, fumbles, knock-back or magic.",
        ]
    }

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        let fight = Arc::new(compile::fight(scenario, problems)?);
        let mut compiled = Compiled::shared(fight.clone());
        compiled.stat_blocks = stat_block::all(&fight);
        compiled.stalemate = stat_block::stalemate(&fight);
        match duel::Duel::new(&fight) {
            Ok(kernel) => (compiled.path, compiled.kernel) = (kernel.description(), Some(Box::new(kernel) as _)),
            Err(reason) => {
                compiled.path = "general, with one table draw for each attack".to_owned();
                compiled.passed_over = (fight.unit_of.len() == 2).then(|| format!("not the duel kernel, as {reason}"));
                let fight = fight.clone();
                compiled =
                    compiled.with_vector_kernel("skirmish kernel", move || skirmish::Tables::new(&fight).map(Abreast));
            }
        }
        Some(match exact::why_too_large(&fight) {
            Some(reason) => compiled.without_exact_odds(reason),
            None => compiled.with_exact_odds(fight),
        })
    }
}
