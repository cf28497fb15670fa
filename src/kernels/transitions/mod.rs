//! A kernel for any finite game whose draws come from tables. It remembers where each draw leads from each state, so
//! that the rules run once for a transition and a fight becomes a walk through an array. The draws are those of the
//! general path, and any fight that leaves the remembered graph is handed to that path.
//!
//! It restates no rule, so a new rule needs no change here.

mod cell;
mod graph;
mod horizon;
mod merging;
mod probe;
mod survey;
#[cfg(test)]
mod tests;
mod totals;
mod walker;

use super::columns;
use crate::chance::Seed;
use crate::engine::{Declined, Finite, Kernel, KernelKind, Watch, Worker};
use crate::rules::{bridge, custom};
use crate::simd::InstructionSet;
use horizon::Horizon;
use merging::FirstPart;
use std::sync::Arc;
use survey::require_few_states;
use walker::Walker;

const NAME: &str = "remembered transitions";
/// Over one step from each state. With more, the graph would outgrow its memory and the columns would be quicker.
const MOST_DRAWS: f64 = 60_000.0;

pub(super) const KIND: KernelKind = KernelKind {
    name: NAME,
    takes: "a round's rolls fit one table, so the rules run once for each state",
    least_fights: 0,
    uses_vectors: true,
    build: |game| {
        let fight = game.downcast::<bridge::Fight>().ok().filter(|fight| fight.scripts.is_none());
        let fight = fight.ok_or(Declined::OtherGame)?;
        require_one_draw(&fight)?;
        let (horizon, first_part) = (horizon::of_bridge(&fight), merging::of_bridge(&fight));
        Ok(Box::new(Transitions { horizon, first_part, ..Transitions::of(fight) }))
    },
};

/// Scripts make a transition dearer to find, so it takes more fights to repay that.
pub(super) const OF_SCRIPTS: KernelKind = KernelKind {
    name: NAME,
    takes: "the states are few, so the scripts run once for each",
    least_fights: 100_000,
    uses_vectors: true,
    build: |game| match game.downcast::<custom::Fight>() {
        Ok(fight) => {
            require_few_states(&*fight, |state| state.machine.work(), MOST_DRAWS)?;
            Ok(Box::new(Transitions { successor: columns::build(fight.clone()).ok(), ..Transitions::of(fight) }))
        }
        Err(game) => {
            let fight = game.downcast::<bridge::Fight>().ok().filter(|fight| fight.scripts.is_some());
            let fight = fight.ok_or(Declined::OtherGame)?;
            require_one_draw(&fight)?;
            // It has no other fast path, so even a graph of only the likeliest states is a gain.
            require_few_states(&*fight, |state| state.scripted().machine.work(), f64::INFINITY)?;
            Ok(Box::new(Transitions::of(fight)))
        }
    },
};

fn require_one_draw(fight: &bridge::Fight) -> Result<(), Declined> {
    if fight.rolls.is_one_draw() { Ok(()) } else { Err("the crew's rolls are too varied for one table".into()) }
}

struct Transitions<G: Finite> {
    game: Arc<G>,
    horizon: Option<Horizon<G>>,
    first_part: Option<FirstPart<G>>,
    /// Takes over if too many fights leave the graph.
    successor: Option<Box<dyn Kernel>>,
}

impl<G: Finite> Transitions<G> {
    fn of(game: Arc<G>) -> Self {
        Self { game, horizon: None, first_part: None, successor: None }
    }
}

impl<G: Finite> Kernel for Transitions<G> {
    fn worker(&self, seed: Seed, instructions: InstructionSet, watch: Watch) -> Box<dyn Worker + '_> {
        Box::new(Walker::new(self, seed, instructions, watch))
    }
}
