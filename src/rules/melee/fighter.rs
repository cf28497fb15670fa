//! A fighter's figures, which no fight changes.

use super::dying::Constitution;
use super::initiative::Initiative;
use super::tactics::Tactic;
use super::trauma::PainThreshold;
use crate::chance::Chance;
use crate::dice::Dice;
use crate::language::Phrase;
use crate::rules::quantity::Damage;
use std::ops::Range;

pub(crate) enum HitPoints {
    Fixed(Damage),
    Rolled(Dice),
}

impl HitPoints {
    #[inline]
    pub(super) fn roll(&self, chance: &mut impl Chance) -> Damage {
        match self {
            Self::Fixed(hit_points) => *hit_points,
            Self::Rolled(dice) => Damage(chance.roll(dice)),
        }
    }
}

pub(crate) struct Fighter {
    pub side: usize,
    pub hit_points: HitPoints,
    /// Damage that is carried into the fight.
    pub harm: Damage,
    pub pain_threshold: PainThreshold,
    /// The highest d20 that passes a trauma check.
    pub trauma_save: u32,
    pub constitution: Constitution,
    pub initiative: Initiative,
    /// The chance for each try at first aid.
    pub healer: f64,
    pub has_shield: bool,
    /// The written tactics that are ever possible, then the plain attack, and in a formation last a wait.
    pub tactics: Vec<Tactic>,
    /// The indices of its guards in the fight's list. The helpless one is first, and two follow for each stance: with
    /// the shield, and without.
    pub guards: Range<usize>,
    /// How many differ in defence, counting no stance as one.
    pub stances: usize,
    /// The stance that lasts only one defence.
    pub brief_stance: Option<u32>,
    /// For `validate`: the keys that name gear or tactics, with their values.
    pub gear: Vec<(&'static str, Phrase)>,
}

impl Fighter {
    /// Those that it starts with, and its most. Harm leaves at least 1.
    #[inline(always)]
    pub(super) fn roll_hit_points(&self, chance: &mut impl Chance) -> (Damage, Damage) {
        let max_hp = self.hit_points.roll(chance);
        ((max_hp - self.harm).max(Damage(1)), max_hp)
    }

    /// The attack that it makes when no written tactic is taken, for each of its weapons in turn.
    pub(super) fn plain_attacks(&self) -> impl Iterator<Item = &Tactic> {
        self.tactics.iter().filter(|tactic| tactic.index.is_none() && tactic.swing.is_some())
    }

    /// The index of the guard with which it defends.
    #[inline]
    pub(super) fn guard(&self, is_helpless: bool, stance: u32, has_shield: bool) -> usize {
        let when_ready = 1 + 2 * stance as usize + usize::from(!has_shield);
        self.guards.start + usize::from(!is_helpless) * when_ready
    }
}
