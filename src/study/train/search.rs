//! Breeds policies. All meet the same dice, and one that falls behind is dropped after a few fights.

use super::ground::{Ground, Showing, Trial};
use super::mutate::Mutator;
use super::policy::Policy;
use crate::engine::{Plan, Progress, Role};
use crate::scenario::Scenario;
use rand::RngExt;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// The fights after which a policy is judged.
const STAGES: [u64; 4] = [128, 512, 2048, 8192];
/// The most of a brood that go on from each stage.
const PLACES: [usize; STAGES.len()] = [BROOD, 8, 2, 2];
/// From this stage on, equal showings mean equal play.
const TELLS_APART: usize = 1;
/// The fights on which the last few are told apart, and the winner is made simpler.
const FINAL: u64 = 65_536;
/// Populations that breed apart at first, so that one early idea does not take over.
const ISLANDS: usize = 8;
const POPULATION: usize = 6;
const BROOD: usize = 48;
/// Each part of a policy must gain this many standard deviations of one fight: 0.05 points of an even win rate.
const PARSIMONY: f64 = 0.001;

#[derive(Clone)]
struct Member {
    policy: Policy,
    /// One for each stage.
    showings: Vec<Showing>,
}

/// The fittest first.
type Population = Vec<Member>;

pub(super) struct Search<'a> {
    pub ground: &'a Ground<'a>,
    pub mutator: Mutator<'a>,
    pub plan: Plan,
    pub progress: &'a Progress,
    pub tried: FxHashSet<Policy>,
}

/// The merit, less what the policy's size must earn.
fn fitness(policy: &Policy, showing: Showing, fights: u64) -> f64 {
    showing.merit - PARSIMONY * showing.error * (fights as f64).sqrt() * policy.size() as f64
}

impl Member {
    fn fitness(&self, stage: usize) -> f64 {
        fitness(&self.policy, self.showings[stage], STAGES[stage])
    }

    /// `other` has played no more stages than this one.
    fn plays_like(&self, other: &Self) -> bool {
        other.showings.len() > TELLS_APART && self.showings.starts_with(&other.showings)
    }

    /// Whether it may yet beat the last of a full population, and is no longer way to write one that is there.
    fn has_a_chance_in(&self, population: &Population) -> bool {
        let stage = self.showings.len() - 1;
        let is_known = |member: &Self| member.plays_like(self) && member.policy.size() <= self.policy.size();
        let keeps_up = |last: &Self| self.fitness(stage) >= last.fitness(stage) - 0.7 * self.showings[stage].error;
        !population.iter().any(is_known) && population.get(POPULATION - 1).is_none_or(keeps_up)
    }
}

impl Search<'_> {
    /// `None` if no policy at all can be played.
    pub fn best(&mut self, starts: &[Policy], tries: usize) -> Option<Policy> {
        self.progress.expect(tries as u64);
        let mut islands = vec![Population::new(); ISLANDS];
        // Half of them start from nothing, in case the written policy is a dead end.
        for (index, island) in islands.iter_mut().enumerate() {
            let own = if index % 2 == 0 { starts } else { &[] };
            self.admit([own, &[Policy::default()]].concat(), island);
        }
        let rounds = ISLANDS.ilog2() as usize + 1;
        for _ in 0..rounds {
            let broods = (tries / rounds / islands.len()).div_ceil(BROOD);
            for island in &mut islands {
                (0..broods).for_each(|_| self.breed(island));
            }
            islands = merged(islands);
        }
        let finalists = islands.into_iter().flatten().map(|member| member.policy);
        let winner = self.fittest(starts.iter().cloned().chain(finalists).collect())?;
        Some(self.simplified(winner))
    }

    fn breed(&mut self, population: &mut Population) {
        let nobody = Policy::default();
        let mut brood = Vec::new();
        // In a small game, few children are new.
        for _ in 0..BROOD * 8 {
            let [parent, other] = [(); 2].map(|()| {
                let rank = self.mutator.random.random::<f64>().powi(2) * population.len() as f64;
                population.get(rank as usize).map_or(&nobody, |member| &member.policy)
            });
            let child = self.mutator.child(parent, other);
            if brood.len() < BROOD && self.tried.insert(child.clone()) {
                brood.push(child);
            }
        }
        self.admit(brood, population);
        self.progress.advance(BROOD as u64);
    }

    fn admit(&self, policies: Vec<Policy>, population: &mut Population) {
        let playable: Vec<(Vec<Scenario>, Policy)> = policies
            .into_par_iter()
            .filter_map(|policy| Some((self.ground.scenarios(&policy).ok()?, policy)))
            .collect();
        let mut field: Vec<(Member, Trial)> = (playable.iter())
            .filter_map(|(scenarios, policy)| {
                let trial = self.ground.trial(scenarios, self.plan, Role::OneOfMany(self.progress))?;
                Some((Member { policy: policy.clone(), showings: Vec::new() }, trial))
            })
            .collect();
        for stage in 0..STAGES.len() {
            field = (field.into_par_iter().with_max_len(1))
                .filter_map(|(mut member, mut trial)| {
                    member.showings.push(trial.play_to(STAGES[stage])?);
                    member.has_a_chance_in(population).then_some((member, trial))
                })
                .collect();
            keep_fittest(&mut field, |entry| &entry.0, stage, PLACES[stage]);
        }
        population.extend(field.into_iter().map(|entry| entry.0));
        keep_fittest(population, |member| member, STAGES.len() - 1, POPULATION);
    }

    /// With its fitness. The earliest wins a tie.
    fn fittest(&self, policies: Vec<Policy>) -> Option<(Policy, f64)> {
        // The fights that bred them would favour the luckiest.
        let plan = Plan { seed: self.plan.seed.wrapping_add(1), ..self.plan };
        let judge = |policy: Policy| {
            let scenarios = self.ground.scenarios(&policy).ok()?;
            let showing = self.ground.trial(&scenarios, plan, Role::Part(self.progress))?.play_to(FINAL)?;
            let fitness = fitness(&policy, showing, FINAL);
            Some((policy, fitness))
        };
        let judged: Vec<(Policy, f64)> = policies.into_par_iter().filter_map(judge).collect();
        judged.into_iter().min_by(|a, b| b.1.total_cmp(&a.1))
    }

    fn simplified(&self, mut best: (Policy, f64)) -> Policy {
        while let Some(simpler) = self.fittest(best.0.simpler()).filter(|simpler| simpler.1 >= best.1) {
            best = simpler;
        }
        best.0
    }
}

/// Keeps the fittest at a stage, and one of any that play alike.
fn keep_fittest<T>(field: &mut Vec<T>, member: fn(&T) -> &Member, stage: usize, places: usize) {
    let order = |a: &Member, b: &Member| {
        b.fitness(stage).total_cmp(&a.fitness(stage)).then(a.policy.size().cmp(&b.policy.size()))
    };
    field.sort_by(|a, b| order(member(a), member(b)));
    for entry in std::mem::take(field) {
        if field.len() < places && field.iter().all(|kept| !member(kept).plays_like(member(&entry))) {
            field.push(entry);
        }
    }
}

/// Half as many islands: each of the better half, with the best of one of the others to borrow from.
fn merged(mut islands: Vec<Population>) -> Vec<Population> {
    let best = |island: &Population| island.first().map_or(f64::MIN, |member| member.fitness(STAGES.len() - 1));
    islands.sort_by(|a, b| best(b).total_cmp(&best(a)));
    let worse = islands.split_off(islands.len().div_ceil(2));
    for (island, other) in islands.iter_mut().zip(worse) {
        island.truncate(POPULATION - 1);
        island.extend(other.into_iter().next());
    }
    islands
}
