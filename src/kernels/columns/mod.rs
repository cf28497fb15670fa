//! A kernel for users' games, and for melees with scripts. It plays hundreds of fights side by side on the scripts' own
//! code.
//!
//! It restates only the order in which scripts run. The operations, and the rules between them, are the general path's.

mod custom;
mod melee;
#[cfg(test)]
mod tests;
mod worker;

use crate::chance::Seed;
use crate::engine::{Declined, Kernel, KernelKind, Watch, Worker};
use crate::rules::custom::Fight;
use crate::rules::melee::scripts::ScriptedFight;
use crate::script::{Columns, Program};
use crate::simd::InstructionSet;
use std::sync::Arc;
use worker::SideBySide;

pub(super) const KIND: KernelKind = KernelKind {
    name: "columns",
    takes: "each operation of the scripts runs for hundreds of fights at once",
    least_fights: 500,
    uses_vectors: false,
    build: |game| build(game.downcast().map_err(|_| Declined::OtherGame)?),
};

/// Melees vary more in length, so lanes idle for longer while the last ones end.
pub(super) const OF_MELEE: KernelKind = KernelKind {
    least_fights: 2000,
    build: |game| {
        let fight = game.downcast::<ScriptedFight>().map_err(|_| Declined::OtherGame)?;
        if fight.fighter_count() > melee::MAX_FIGHTERS {
            return Err("there are too many fighters".into());
        }
        require_room(&fight.scripts.program)?;
        Ok(Box::new(InColumns(fight)))
    },
    ..KIND
};

pub(super) fn build(fight: Arc<Fight>) -> Result<Box<dyn Kernel>, Declined> {
    require_room(&fight.scripts.program)?;
    Ok(Box::new(InColumns(fight)))
}

fn require_room(program: &Program) -> Result<(), Declined> {
    if Columns::can_hold(program) { Ok(()) } else { Err("the scripts and units take too much memory".into()) }
}

struct InColumns<G>(Arc<G>);

impl Kernel for InColumns<Fight> {
    fn worker(&self, seed: Seed, _: InstructionSet, watch: Watch) -> Box<dyn Worker + '_> {
        Box::new(SideBySide::new(&*self.0, &self.0.scripts, custom::Rounds::new(&self.0, watch), seed, watch))
    }
}

impl Kernel for InColumns<ScriptedFight> {
    fn worker(&self, seed: Seed, _: InstructionSet, watch: Watch) -> Box<dyn Worker + '_> {
        Box::new(SideBySide::new(&*self.0, &self.0.scripts, melee::Lanes::new(&self.0), seed, watch))
    }
}
