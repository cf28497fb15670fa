//! Exact odds of a user's own game, and a quick refusal where they are out of reach.

use super::fight::{Fight, State};
use super::lone_attack;
use super::story::Event;
use crate::chance::{Chance, Nobody, Seed, Stream, Watcher};
use crate::chart_data::StatBlock;
use crate::diagnostic::Diagnostic;
use crate::engine::attack::{AttackOdds, Order, Refusal};
use crate::engine::{Analysis, Effort, Finite, Game, Next, Odds, Outcome, StateKey, exact_odds, no_exact_odds};
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::Hasher;

/// Costs are in parts of an expression, of which a machine does some hundreds of millions in a second.
const COST_OF_A_PATH: u64 = 200;
const SEARCH_BUDGET: u64 = 6_000_000_000;
const SURVEY_BUDGET: u64 = 100_000_000;
/// If more of a survey's last steps than this still lead to new states, there are far too many to list.
const MAX_SHARE_OF_NEW_STATES: f64 = 0.6;
/// A survey that finds fewer than this has only run out of time.
const FEW_STATES: usize = 1000;
const ORDER_MATTERS: &str = "leave out --exact to sample. Or let a unit's members count as alike, which takes far fewer \
    states: they do not with `for x in foes`, `foes[1]`, order = \"listed\" or a counter that holds a unit";

impl Finite for Fight {
    fn identify(&self, state: &State, key: &mut StateKey) {
        key.push(state.next_stage as i64);
        state.machine.identify(|value| key.push(value));
    }

    fn step_with_draws(
        &self,
        state: &mut State,
        count: u32,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Next {
        state.machine.allow_draws(count);
        self.step(state, chance, watcher)
    }

    fn step_finely(&self, state: &mut State, chance: &mut impl Chance) -> Next {
        let next = self.step_with_draws(state, 1, chance, &mut Nobody);
        if next != Next::Step {
            state.machine.sort_like_members();
        }
        next
    }

    fn shed(&self, state: &mut State, shed: &mut Outcome) {
        self.scripts.shed_used(&mut state.machine, shed);
        state.machine.shed_damage(shed.fates.iter_mut().map(|fate| &mut fate.damage));
    }

    fn state_bytes(&self, state: &State) -> usize {
        state.machine.bytes()
    }

    fn is_mid_step(&self, state: &State) -> bool {
        state.machine.is_parked()
    }
}

/// What playing some fights shows of the search that exact odds would need.
struct Survey {
    cost_of_a_path: u64,
    has_too_many_states: bool,
}

impl Survey {
    fn of(fight: &Fight) -> Self {
        let (mut state, mut shed) = (State::default(), Outcome::blank(&fight.outline));
        let (mut seen, mut was_new, mut cost) = (FxHashSet::default(), Vec::new(), 0);
        for number in 0.. {
            let mut chance = Stream::new(Seed::new(0), number);
            let (mut next, seen_before) = (fight.start(&mut state, &mut chance, &mut Nobody), seen.len());
            while next != Next::Finish && state.machine.clock() <= fight.outline.time_limit && cost < SURVEY_BUDGET {
                let work_before = state.machine.work();
                next = fight.step_finely(&mut state, &mut chance);
                fight.shed(&mut state, &mut shed);
                was_new.push(seen.insert(fingerprint(&state)));
                cost += COST_OF_A_PATH + state.machine.work() - work_before + state.machine.bytes() as u64 / 4;
            }
            // A whole fight with nothing new in it is a sure enough sign of a small game.
            if cost >= SURVEY_BUDGET || seen.len() == seen_before {
                break;
            }
        }
        let last = &was_new[was_new.len() * 3 / 4..];
        let share_new = last.iter().filter(|&&was_new| was_new).count() as f64 / last.len() as f64;
        Self {
            cost_of_a_path: cost / was_new.len() as u64,
            has_too_many_states: cost >= SURVEY_BUDGET
                && seen.len() > FEW_STATES
                && share_new > MAX_SHARE_OF_NEW_STATES,
        }
    }
}

fn fingerprint(state: &State) -> u64 {
    let mut hasher = FxHasher::with_seed(state.next_stage);
    state.machine.identify(|value| hasher.write_i64(value));
    hasher.finish()
}

impl Fight {
    /// Unless a survey shows it to be hopeless, runs `search` with the most paths that it has time for.
    pub(super) fn surveyed(&self, search: impl FnOnce(u64) -> Result<Odds, Diagnostic>) -> Result<Odds, Diagnostic> {
        let survey = Survey::of(self);
        let odds = match survey.has_too_many_states {
            true => Err(no_exact_odds("this game has too many states to list")),
            false => search(SEARCH_BUDGET / survey.cost_of_a_path),
        };
        let has_like_members = self.outline.units.iter().any(|unit| unit.count > 1);
        let order_matters = has_like_members && self.scripts.program.tells_members_apart();
        odds.map_err(|refusal| if order_matters { refusal.hint(ORDER_MATTERS) } else { refusal })
    }
}

impl Analysis for Fight {
    fn exact_odds(&self, effort: Effort) -> Result<Odds, Diagnostic> {
        self.surveyed(|most_paths| exact_odds(self, effort.at_most(most_paths)))
    }

    fn has_attacks(&self) -> bool {
        true
    }

    fn attack(&self, order: &Order) -> Result<AttackOdds, Refusal> {
        lone_attack::odds(self, order)
    }

    fn stat_blocks(&self) -> Vec<StatBlock> {
        self.stat_blocks.clone()
    }

    fn has_scripts(&self) -> bool {
        true
    }

    fn general_path(&self) -> String {
        "general: the scripts, compiled for these units and run one fight at a time".to_owned()
    }
}
