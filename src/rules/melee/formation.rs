//! Who can get at whom: the back rank, and the limit on attackers.

use super::attack::Swing;
use super::fight::Fight;
use super::state::{Choice, Combatant, Field, FighterId};
use crate::engine::Outline;
use crate::rules::policy::chosen;
use crate::scenario::Node;
use strum::{EnumString, VariantNames};

/// In feet: a weapon this long can be used from the back rank.
pub(super) const REACH_PAST_FRONT_RANK: f64 = 7.0;

#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Rank {
    Front,
    Back,
}

/// A fight has one only if it can ever keep an attacker from a foe.
pub(crate) struct Formation {
    /// One for each unit: the members who stand in front of it.
    screens: Vec<Vec<FighterId>>,
    max_attackers: Option<usize>,
}

impl Formation {
    pub(super) fn of(options: &Node, units: &[&Node], outline: &Outline) -> Option<Self> {
        let unit_of = outline.unit_of_each_member();
        let side_of = |unit: usize| outline.units[unit].side;
        let is_back = |unit: usize| chosen(&units[unit]["rank"]) == Some(Rank::Back);
        let screen = |behind: usize| {
            let is_in_front = |unit| is_back(behind) && !is_back(unit) && side_of(unit) == side_of(behind);
            (0..).map(FighterId).zip(&unit_of).filter(|(_, unit)| is_in_front(**unit)).map(|(id, _)| id).collect()
        };
        let screens: Vec<Vec<_>> = (0..units.len()).map(screen).collect();

        let foes_of = |side| unit_of.iter().filter(|&&unit| side_of(unit) != side).count();
        let can_be_reached = |&most: &usize| (0..outline.sides.len()).any(|side| foes_of(side) > most);
        let max_attackers = options["max_attackers"].given().map(|most| most.whole() as usize).filter(can_be_reached);
        (max_attackers.is_some() || screens.iter().any(|screen| !screen.is_empty()))
            .then_some(Self { screens, max_attackers })
    }

    /// Leaves those of `foes` whom `me` can attack with this swing.
    pub(super) fn keep_within_reach(
        &self,
        fight: &Fight,
        field: Field,
        me: FighterId,
        swing: &Swing,
        foes: &mut Vec<FighterId>,
    ) {
        if swing.is_missile {
            return;
        }
        if !swing.is_long && self.is_screened(fight, field, me) {
            foes.clear();
        }
        foes.retain(|&foe| !self.is_screened(fight, field, foe) && self.has_room(field, me, foe));
    }

    fn is_screened(&self, fight: &Fight, field: Field, id: FighterId) -> bool {
        let mut screen = self.screens[fight.unit_of[id.index()]].iter().map(|&ally| &field.combatants[ally]);
        screen.any(|ally| ally.is_in_fight() && !fight.is_helpless(ally, field.now))
    }

    fn has_room(&self, field: Field, me: FighterId, foe: FighterId) -> bool {
        let attackers = field.combatants.iter().filter(|other| other.engages == Some(foe) && other.is_in_fight());
        field.combatants[me].engages == Some(foe) || self.max_attackers.is_none_or(|most| attackers.count() < most)
    }
}

/// A melee attack takes a place at its target, and any other action gives it up.
#[inline(always)]
pub(super) fn take_place(combatants: &mut [Combatant], choice: Choice, is_melee_attack: bool) {
    combatants[choice.actor].engages = is_melee_attack.then_some(choice.target);
}
