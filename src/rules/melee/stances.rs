//! How long a parry and the aggressive stance last.

use super::fight::Fight;
use super::state::{Combatant, FighterId};
use strum::{EnumString, VariantNames};

pub(super) const AGGRESSIVE: &str = "aggressive";

#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Parry {
    OneSecond,
    /// As long as an attack takes.
    Full,
}

/// Until when a stance counts for defence.
#[derive(Clone, Copy, PartialEq, Eq, Hash, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Lasts {
    NextAction,
    /// Or the next action, if that comes first.
    OneDefence,
}

impl Fight {
    /// For one who meets a melee attack with this guard: ends their stance, if it lasts one defence and has counted.
    #[inline(always)]
    pub(super) fn use_up_stance(&self, combatants: &mut [Combatant], id: FighterId, guard: usize) {
        let stance = &mut combatants[id].stance;
        if self.fighter(id).brief_stance == Some(*stance) && self.guards[guard].helpless.is_none() {
            *stance = 0;
        }
    }
}
