//! `rules = "dogfight"`: ship against ship. The rules are in `docs/dogfight.md`.

mod compile;
mod design;
mod fight;
mod fire;
mod fleet;
mod hits;
mod insight;
mod kernel;
mod keys;
mod lots;
mod manoeuvres;
mod orders;
mod state;
mod story;
#[cfg(test)]
mod tests;

use crate::engine::{Abreast, Compiled, Marks};
use crate::problem::Problems;
use crate::scenario::{Key, Node, RuleSystem};

use fight::Fight;
use std::sync::Arc;

/// After `out`, in the order of their bits. The systems follow in the order of [`hits::System`].
const MARK_NAMES: [&str; 11] = [
    "escaped",
    "exploded",
    "pilot_hurt",
    "gunner_hurt",
    "hit_reactor",
    "hit_bridge",
    "hit_weapon",
    "hit_drive",
    "hit_shield",
    "hit_star_drive",
    "hit_misc",
];
const ESCAPED: Marks = Marks(1 << 1);
const EXPLODED: Marks = Marks(1 << 2);
const PILOT_HURT: Marks = Marks(1 << 3);
const GUNNER_HURT: Marks = Marks(1 << 4);
const FIRST_SYSTEM: Marks = Marks(1 << 5);

pub(super) struct Dogfight;

impl RuleSystem for Dogfight {
    fn name(&self) -> &'static str {
        "dogfight"
    }

    fn keys(&self) -> Vec<Key> {
        keys::all()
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

    fn compile(&self, scenario: &Node, problems: &mut Problems) -> Option<Compiled> {
        let setup = compile::setup(scenario, problems)?;
        Some(match setup.design_of.len() {
            ..=64 => {
                let fight = Arc::new(Fight::<1>::new(setup));
                compiled(&fight).with_vector_kernel("dogfight kernel", move || kernel::Tables::new(&fight).map(Abreast))
            }
            65..=256 => compiled(&Arc::new(Fight::<4>::new(setup))),
            _ => compiled(&Arc::new(Fight::<16>::new(setup))),
        })
    }
}

/// `WORDS` is the size of a set of ships.
fn compiled<const WORDS: usize>(fight: &Arc<Fight<WORDS>>) -> Compiled {
    let (setup, watched) = (&fight.setup, fight.clone());
    let draws =
        if setup.shots.holds_tables() { "one table draw for each shot" } else { "too many kinds of shot for tables" };
    let mut compiled =
        Compiled::shared(fight.clone()).without_exact_odds("a dogfight is past the limit of 20 million states");
    (compiled.stat_blocks, compiled.stalemate) = (setup.stat_blocks(), setup.stalemate());
    compiled.path = format!("general, with bit masks for up to {} ships and {draws}", 64 * WORDS);
    compiled.insight = Some(Box::new(move |seed, fights, labels| insight::chart(&watched, seed, fights, labels)));
    compiled
}
