//! Many results of a draw come to the same thing: a crew that cancels damage point for point cares only for the
//! difference between the rolls. Such results share one cell, so there are fewer cells to find and to keep in the cache.
//!
//! Which results are alike is found by playing the rules on each, once for all the states with the same premises.

use super::probe::{Firings, Probe, Samplers, Wanted};
use crate::engine::{Game, KeyMap, StateKey};
use crate::rules::bridge;

/// Merging takes more samplers, which slows each draw, and time for each new premise. A smaller graph is better without.
const LEAST_BYTES: usize = 12 << 20;

/// The first part of a step, which starts with a draw and reads only some of the state.
pub(super) struct FirstPart<G: Game> {
    /// A graph is begun again with merged results once it is this large.
    pub least_bytes: usize,
    /// Writes all that it reads. False if the state's next step has no such part.
    write_premises: fn(&G, &G::State, &mut StateKey) -> bool,
    /// Plays it, and writes all that it changes. False if it has read more than its premises.
    write_verdict: fn(&G, &mut G::State, &mut Probe, &mut Firings, &mut StateKey) -> bool,
}

/// For a fight with no scripts.
pub(super) fn of_bridge(fight: &bridge::Fight) -> Option<FirstPart<bridge::Fight>> {
    fight.best_play.is_none().then_some(FirstPart {
        least_bytes: LEAST_BYTES,
        write_premises: |fight, state, key| fight.write_premises_of_spending(state, key),
        write_verdict: |fight, state, probe, firings, key| fight.write_verdict_of_spending(state, probe, firings, key),
    })
}

pub(super) struct Merger<'a, G: Game> {
    game: &'a G,
    part: &'a FirstPart<G>,
    watches_tactics: bool,
    /// The merged sampler, by the plain one and the premises.
    known: KeyMap<u32>,
    // The rest is working space.
    working: G::State,
    key: StateKey,
}

impl<'a, G: Game> Merger<'a, G> {
    pub fn new(game: &'a G, part: &'a FirstPart<G>, watches_tactics: bool) -> Self {
        let (known, working, key) = Default::default();
        Self { game, part, watches_tactics, known, working, key }
    }

    /// What to use in place of `sampler`, for the first draw of the state's next step.
    pub fn sampler_for(&mut self, state: &G::State, sampler: u32, samplers: &mut Samplers) -> u32 {
        let mut has_part = false;
        self.key.rewrite(|key| {
            key.push(sampler);
            has_part = (self.part.write_premises)(self.game, state, key);
        });
        if !has_part {
            return sampler;
        }
        self.known.get(&self.key).unwrap_or_else(|| {
            let branch_of = self.merged_branches(state, sampler, samplers);
            let merged = samplers.merged(sampler, branch_of);
            self.known.insert(&self.key, merged);
            merged
        })
    }

    /// For each of the sampler's branches, a number that it shares with those of the same verdict. They are numbered
    /// as they are met, from 0.
    fn merged_branches(&mut self, state: &G::State, sampler: u32, samplers: &mut Samplers) -> Vec<u16> {
        let (mut numbers, mut verdict) = (KeyMap::default(), StateKey::default());
        let outcome_indices = samplers.outcome_indices[sampler as usize].clone();
        let number_of = |drawn: u32| {
            self.working.clone_from(state);
            let (draws, mut firings) = ([drawn], Firings::after(0));
            let mut probe = Probe::new(&draws, samplers);
            verdict.rewrite(|key| {
                let keeps_to_premises =
                    (self.part.write_verdict)(self.game, &mut self.working, &mut probe, &mut firings, key);
                key.push(if self.watches_tactics { firings.new.0 } else { 0 });
                // A result that goes beyond the premises, or on to another draw, is like no other.
                key.push(if keeps_to_premises && probe.wanted == Wanted::Nothing { 0 } else { drawn + 1 });
            });
            numbers.get(&verdict).unwrap_or_else(|| {
                let number = numbers.len() as u16;
                numbers.insert(&verdict, number);
                number
            })
        };
        outcome_indices.into_iter().map(number_of).collect()
    }

    pub fn premise_count(&self) -> usize {
        self.known.len()
    }
}
