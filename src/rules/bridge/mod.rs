//! `rules = "bridge"`: a crew against an enemy starship. The rules are in `docs/bridge.md`.

mod best;
mod compile;
mod fight;
mod harm;
mod insight;
mod keys;
mod rolls;
mod spending;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod variables;

use crate::engine::{Compiled, MAX_STATES, Marks, Memoised};
use crate::problem::Problems;
use crate::scenario::{Key, Node, RuleSystem};
use crate::text::Flaw;
use std::sync::Arc;

const EVACUATED: Marks = Marks(1 << 1);
/// Out, and evacuated.
const MARK_BITS: u32 = 2;
const CREW: usize = 0;
const ENEMY: usize = 1;
/// The crew's `tactics` for best play, unless the scenario has a policy of this name.
const BEST: &str = "best";

/// Roughly, counting each of a round's rolls. It lets the largest fights be refused at once.
const STATES_A_HIT_POINT_AND_MEMBER: usize = 2000;

pub(super) struct Bridge;

impl RuleSystem for Bridge {
    fn name(&self) -> &'static str {
        "bridge"
    }

    fn keys(&self) -> Vec<Key> {
        keys::all()
    }

    fn built_in(&self) -> &'static str {
        include_str!("manoeuvres.toml")
    }

    fn starter(&self) -> &'static str {
        include_str!("starter.toml")
    }

    fn assumptions(&self) -> &'static [&'static str] {
        &[
            "Each member rolls their highest skill, and anyone's points can pay for anything.",
            "Damage that is not negated lands even if the enemy is beaten in that round.",
            "A special manoeuvre costs half the enemy's starting hit points, rounded up.",
            "What board, negotiate, pursue, trap and superweapon do; [manoeuvres] changes it.",
        ]
    }

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        let mut fight = compile::fight(scenario, problems)?;
        let tactics = &scenario["crew"]["tactics"];
        if tactics.text() == BEST && scenario["tactics"][BEST].given().is_none() {
            let solution = best::Solution::find(&fight, scenario["options"]["all_manoeuvres"].flag());
            fight.best_play = Some(solution.map_err(|flaw: Flaw| tactics.reject(flaw, problems)).ok()?);
        }
        let fight = Arc::new(fight);
        let mut compiled = Compiled::shared(fight.clone()).with_exact_odds(fight.clone());
        if fight.enemy.hp.0 as usize * fight.officers.len() > MAX_STATES / STATES_A_HIT_POINT_AND_MEMBER {
            compiled =
                compiled.without_exact_odds("these hit points and members are past the limit of 20 million states");
        }
        compiled.stat_blocks = compile::stat_blocks(scenario, &fight);
        compiled.path = if fight.rolls.folds_rounds() {
            compiled.kernel = Some(Box::new(Memoised(fight.clone())));
            "remembered transitions: a round's rolls fit one table, so the rules run once for each state".to_owned()
        } else {
            "general, with one table draw for each roll: the crew's rolls are too varied for one table".to_owned()
        };
        let watched = fight.clone();
        compiled.insight = Some(Box::new(move |seed, fights, _| insight::chart(&watched, seed, fights)));
        compiled.solver = Some(Box::new(move |all_manoeuvres| best::against_written(&fight, all_manoeuvres)));
        Some(compiled)
    }
}
