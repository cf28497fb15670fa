//! A melee with scripts. It is a game of its own around the plain fight, whose loop and kernels know nothing of it.
//!
//! `vocabulary` names what scripts see, and `compile` reads them. `second` is the order of things within a second, and
//! calls on `choosing`, `attack`, `wounds` and `timing`. `host` and `variables` answer the scripts.

mod attack;
mod choosing;
mod compile;
mod figures;
mod host;
mod lone_attack;
mod second;
mod series;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod timing;
mod variables;
mod vocabulary;
mod wounds;

pub(super) use compile::{are_needed, fight};

use super::fight::Fight;
use super::marks::{DEAD, FLED};
use super::stat_block;
use super::state::FighterId;
use crate::chance::{Chance, Watcher};
use crate::chart_data::StatBlock;
use crate::diagnostic::Diagnostic;
use crate::dice::Roll;
use crate::engine::attack::{AttackOdds, Order, Refusal};
use crate::engine::{Analysis, Effort, Game, Next, Odds, Outcome, Outline, no_exact_odds};
use crate::rules::quantity::Seconds;
use crate::rules::roster;
use crate::rules::scripts::Scripts;
use crate::script::{Job, Machine, Member, Status};
use figures::{DiceList, UnitFigures, WeaponFigures};
use state::State;
use story::Event;

const NO_EXACT_ODDS: &str = "a melee with scripts has too many states";

pub(super) struct ScriptedFight {
    plain: Fight,
    scripts: Scripts,
    units: Vec<UnitFigures>,
    /// One for each entry of `[weapons]`.
    weapons: Vec<WeaponFigures>,
    dice: DiceList,
    /// For each action, the index of the expression for its `seconds`.
    action_seconds: Vec<Option<usize>>,
    /// The name `none`, as a script holds it.
    no_damage_type: f64,
    tick: Option<Job>,
    /// The `every` of each trigger on `tick`.
    beats: Vec<Seconds>,
}

impl ScriptedFight {
    fn unit(&self, id: FighterId) -> &UnitFigures {
        &self.units[self.plain.unit_of[id.index()]]
    }

    fn ids(&self) -> impl Iterator<Item = FighterId> + use<> {
        (0..self.plain.unit_of.len() as u16).map(FighterId)
    }

    /// For an outcome whose fates are filled in.
    fn fill_in_ending(&self, state: &State, timed_out: bool, chance: &mut impl Chance, outcome: &mut Outcome) {
        (outcome.ending, outcome.winner) = roster::last_side_standing(self.outline(), &outcome.fates, FLED, timed_out);
        let dead: Vec<_> = self.ids().filter(|id| outcome.fates[id.index()].marks.has(DEAD)).collect();
        let show_the_end = |machine: &mut Machine| {
            machine.set_clock(state.plain.now.0 as u32);
            dead.iter().for_each(|&id| machine.set_status(id.into(), Status::Dead));
        };
        self.scripts.conclude(&state.machine, outcome, chance, show_the_end, |reading| self.read(state, reading));
    }
}

impl Game for ScriptedFight {
    type State = State;
    type Event = Event;

    fn outline(&self) -> &Outline {
        &self.plain.outline
    }

    fn start(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        self.reset(state, watcher.detail());
        self.play(state, chance, watcher).begin()
    }

    /// A step is a second.
    fn step(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        self.play(state, chance, watcher).second()
    }

    fn finish(
        &self,
        state: &State,
        timed_out: bool,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
        outcome: &mut Outcome,
    ) {
        for id in self.ids() {
            (outcome.fates[id.index()], _) = self.fate(state, id, chance, watcher);
        }
        self.fill_in_ending(state, timed_out, chance, outcome);
    }

    fn narrate(&self, event: &Event, rolls: &[Roll]) -> Option<String> {
        story::line(self, event, rolls)
    }
}

impl Analysis for ScriptedFight {
    fn exact_odds(&self, _: Effort) -> Result<Odds, Diagnostic> {
        Err(no_exact_odds(NO_EXACT_ODDS))
    }

    fn has_attacks(&self) -> bool {
        true
    }

    fn attack(&self, order: &Order) -> Result<AttackOdds, Refusal> {
        lone_attack::odds(self, order)
    }

    fn stat_blocks(&self) -> Vec<StatBlock> {
        stat_block::all(&self.plain)
    }

    fn has_scripts(&self) -> bool {
        true
    }

    fn general_path(&self) -> String {
        "general, with one table draw for each attack that no script hears; no kernel, as the scenario has scripts"
            .to_owned()
    }
}

impl From<FighterId> for Member {
    fn from(id: FighterId) -> Self {
        Self(id.index())
    }
}

impl From<Member> for FighterId {
    fn from(member: Member) -> Self {
        Self(member.0 as u16)
    }
}
