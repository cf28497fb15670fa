//! `rules = "bridge"`: a crew against an enemy starship. The rules are in `docs/bridge.md`.

mod analysis;
mod best_play;
mod circumstances;
mod compile;
mod exact;
mod fight;
mod harm;
mod insight;
mod keys;
mod rolls;
mod scripts;
mod series;
mod spending;
mod state;
mod story;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod texts;
mod variables;
mod warnings;

pub(crate) use fight::Fight;

use crate::engine::{Compiled, Marks};
use crate::problem::Problems;
use crate::rules::scripts::keys::Declared;
use crate::scenario::{Key, Node, Playbook, RuleSystem, SeriesCompiler};

const EVACUATED: Marks = Marks(1 << 1);
/// For `out` and `evacuated`.
const MARK_BITS: usize = 2;
/// The indices of the sides.
const CREW: usize = 0;
const ENEMY: usize = 1;
/// The crew's `tactics` for best play, unless the scenario has a policy of this name.
const BEST: &str = "best";

pub(crate) struct Bridge;

impl RuleSystem for Bridge {
    fn name(&self) -> &'static str {
        "bridge"
    }

    fn keys(&self) -> Vec<Key> {
        keys::all(Declared::Any)
    }

    fn keys_for(&self, written: &Node) -> Vec<Key> {
        keys::all(Declared::In(written))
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

    fn series(&self) -> Option<SeriesCompiler> {
        Some(series::compile)
    }

    fn playbook(&self) -> Playbook {
        Playbook {
            default_action: None,
            targets: &[],
            variables: &[
                "round",
                "points",
                "incoming",
                "pool",
                "enemy.hp",
                "enemy.caught",
                "enemy.fleeing",
                "crew.active",
                "crew.health",
                "crew.harm",
            ],
            owners: &["crew", "enemy"],
        }
    }

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        compile::fight(scenario, problems).map(Compiled::analysed)
    }
}
