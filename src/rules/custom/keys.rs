//! The keys of a custom scenario.

use crate::rules::scripts::keys::{self as shared, Declared, Further};
use crate::rules::{policy, roster};
use crate::scenario::{Key, Shape};

pub(super) fn all(declared: Declared) -> Vec<Key> {
    let unit = declared.unit_keys(unit());
    let mut keys = shared::tables(&unit, Further::default());
    keys.extend([
        Key::section("options", options(), "Settings of the whole fight."),
        Key::new("units", Shape::entries(unit), "Those who fight, such as [units.knight].")
            .at_most(shared::MAX_ENTRIES),
        shared::table(
            "gear",
            Shape::entries(declared.gear_keys("gear", Vec::new())),
            "What units carry, with its [gear_stats].",
        ),
        shared::table("phases", Shape::entries(phase()), "The parts of a round, in order, such as [phases.fire]."),
        policy::tactics_key(Shape::Id("actions"), vec![shared::target_key()]),
    ]);
    keys
}

fn options() -> Vec<Key> {
    vec![
        shared::default_action_key(),
        Key::new("max_rounds", Shape::Whole(1, 10_000), "After this round the fight times out.").default("100"),
    ]
}

pub(super) fn unit() -> Vec<Key> {
    vec![
        Key::new("side", Shape::Text, "The name of the unit's side, such as side = \"heroes\"."),
        roster::count_key(),
        Key::new("hp", Shape::Stat, "Hit points: a number, or dice that are rolled for each fight.").default("1"),
        Key::new("gear", Shape::list_of(Shape::Id("gear")), "Entries of [gear], which may repeat.").optional(),
        Key::new("arrives", Shape::Expression, "The unit waits outside the fight until this holds.").optional(),
        roster::tactics_id_key("A policy from [tactics]. Without one the unit takes the default action."),
    ]
}

fn phase() -> Vec<Key> {
    vec![
        shared::each_key("Whether the script runs for each unit, for each side or once for the fight."),
        Key::new("order", Shape::Expression, "random, listed, together, or an expression whose highest goes first.")
            .optional(),
        Key::new("when", Shape::Expression, "A condition for each to take its turn. The default is always.").optional(),
        Key::new("do", Shape::Text, "The script of a turn. The default is act().").optional(),
    ]
}
