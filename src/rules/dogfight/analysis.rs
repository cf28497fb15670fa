//! What can be told of a dogfight besides playing it: stat blocks, a chart, and why it never ends.

use super::fight::Fight;
use super::hits::DISABLED_AT;
use super::setup::{Design, Mount, Options, Setup};
use super::{insight, lone_attack};
use crate::chance::Seed;
use crate::chart_data::{Chart, Speaker, StatBlock};
use crate::diagnostic::Diagnostic;
use crate::engine::attack::{AttackOdds, Order, Refusal};
use crate::engine::{Analysis, Effort, Odds, no_exact_odds};
use crate::language::{Phrase, phrase};
use crate::rules::quantity::Damage;

impl<const WORDS: usize> Analysis for Fight<WORDS> {
    fn exact_odds(&self, _: Effort) -> Result<Odds, Diagnostic> {
        Err(no_exact_odds("a dogfight is past the limit of 20 million states"))
    }

    fn insight(&self, seed: Seed, fights: u64, speaker: &dyn Speaker) -> Option<Chart> {
        Some(insight::chart(self, seed, fights, speaker))
    }

    fn has_attacks(&self) -> bool {
        true
    }

    fn attack(&self, order: &Order) -> Result<AttackOdds, Refusal> {
        lone_attack::odds(self, order)
    }

    fn stat_blocks(&self) -> Vec<StatBlock> {
        let units = self.setup.outline.units.iter().zip(&self.setup.designs);
        units.map(|(unit, design)| StatBlock::new(&unit.id, figures(&self.setup, design))).collect()
    }

    fn stalemate(&self) -> Option<String> {
        let designs = &self.setup.designs;
        let can_hurt_a_foe =
            |design: &Design| designs.iter().any(|foe| foe.side != design.side && can_hurt(&self.setup, design, foe));
        let reason = "the ships' weapons cannot hurt each other: armour, shields and size take all of their damage";
        (self.setup.scripts.is_none() && !designs.iter().any(can_hurt_a_foe)).then(|| reason.to_owned())
    }

    fn has_scripts(&self) -> bool {
        self.setup.scripts.is_some()
    }

    fn general_path(&self) -> String {
        let has_tables = self.setup.shots.holds_tables();
        let draws = if has_tables { "one table draw for each shot" } else { "too many kinds of shot for tables" };
        let unless = if has_tables && self.setup.scripts.is_some() { " that no script hears" } else { "" };
        format!("general, with bit masks for up to {} ships and {draws}{unless}", 64 * WORDS)
    }
}

fn figures(setup: &Setup, design: &Design) -> Vec<(&'static str, Phrase)> {
    let Options { check, initiative, .. } = &setup.options;
    let (fixed, turrets) = design.mounts.split_at(design.fixed_count());
    vec![
        ("tactics", Phrase::word("tactics", &design.policy_name)),
        ("size", Phrase::of(design.size)),
        ("speed", Phrase::of(design.speed)),
        ("armour + shield", format!("{} + {}", design.armour, design.absorb.unwrap_or(0)).into()),
        ("hull to lose", Phrase::of(DISABLED_AT.reduced_by(design.hull))),
        ("fly", Phrase::of(check.plus(design.fly))),
        ("watch", Phrase::of(check.plus(design.watch))),
        ("initiative", Phrase::of(initiative.plus(design.initiative))),
        ("fixed", describe(setup, fixed)),
        ("turrets", describe(setup, turrets)),
    ]
}

fn describe(setup: &Setup, mounts: &[Mount]) -> Phrase {
    let describe_one = |mount: &Mount| {
        let weapon = &setup.weapons[mount.weapon];
        let name = Phrase::word("weapon", &weapon.name);
        let name = mount.ammo.map_or(name.clone(), |ammo| phrase!("stat-ammo", weapon = name, ammo = ammo.to_string()));
        phrase!(
            "stat-mount",
            weapon = name,
            damage = weapon.damage.to_string(),
            gunnery = format!("{:+}", weapon.gunnery)
        )
    };
    match mounts {
        [] => Phrase::word("value", "none"),
        _ => Phrase::List("; ", mounts.iter().map(describe_one).collect()),
    }
}

/// Whether one of its weapons can do hull damage to the foe while the foe's shield is up.
fn can_hurt(setup: &Setup, design: &Design, foe: &Design) -> bool {
    design.mounts.iter().map(|mount| &setup.weapons[mount.weapon]).any(|weapon| {
        let (_, most) = weapon.damage.bounds();
        most.is_none_or(|most| setup.protection(foe, true, weapon.scale).hull_damage(most) > Damage::NONE)
    })
}
