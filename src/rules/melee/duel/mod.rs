//! The tuned path for one against one. It runs tables that are derived from the rules, and restates only the clock.
//! It draws the same words in the same order as the general path, so it plays the very same fights.

mod decisions;
mod kernel;
mod plain;
mod status;
mod tables;
#[cfg(test)]
mod tests;
mod worker;

use super::fight::Fight;
use crate::chance::Seed;
use crate::engine::{Kernel, Worker};
use crate::lanes::InstructionSet;
use std::sync::Arc;
use tables::Tables;

pub(super) struct Duel {
    fight: Arc<Fight>,
    tables: Tables,
}

impl Duel {
    /// Or why the fight does not fit.
    pub fn new(fight: &Arc<Fight>) -> Result<Self, &'static str> {
        Ok(Self { tables: Tables::new(fight)?, fight: fight.clone() })
    }

    pub fn description(&self) -> String {
        format!(
            "duel kernel, {}: one against one, with attacks and tactics that fit its tables",
            InstructionSet::chosen().description()
        )
    }
}

impl Kernel for Duel {
    fn worker(&self, seed: Seed, instructions: InstructionSet) -> Box<dyn Worker + '_> {
        Box::new(worker::DuelWorker::new(self, seed, instructions))
    }
}
