//! A melee with scripts. It is a game of its own around the plain fight, whose loop and kernels know nothing of it.
//!
//! `vocabulary` names what scripts see, and `compile` reads them. `order` says when each script runs. The steps between
//! two scripts are in `turns`, `exchange`, `wounds` and `timing`, and `play` and `variables` answer the scripts.

mod compile;
mod exchange;
mod figures;
mod lone_attack;
mod order;
mod play;
mod series;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod timing;
mod turns;
mod variables;
mod vocabulary;
mod wounds;

pub(super) use compile::{are_needed, fight};
pub(crate) use exchange::Exchange;
pub(crate) use figures::{AttackFigures, TacticFigures, TacticScript};
pub(crate) use play::{Play, fighter_of};
pub(crate) use state::{Extra, Overall};
pub(crate) use story::Event;
pub(crate) use turns::{Deed, Turn};
pub(crate) use vocabulary::{Hook, Hooks, OwnVerb};

use super::fight::Fight;
use super::marks::{DEAD, FLED};
use super::stat_block;
use super::state::{Choice, FighterId};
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
use std::sync::Arc;

const NO_EXACT_ODDS: &str = "a melee with scripts has too many states";

pub(crate) struct ScriptedFight {
    pub plain: Fight,
    pub scripts: Scripts,
    /// For each member, those of their unit.
    members: Vec<Arc<UnitFigures>>,
    /// The events that anyone has triggers on.
    pub hears: Hooks,
    /// One for each entry of `[weapons]`.
    weapons: Vec<WeaponFigures>,
    dice: DiceList,
    pub has_finishing_actions: bool,
    pub anyone_flees: bool,
    /// The name `none`, as a script holds it.
    pub no_damage_type: i64,
    pub tick: Option<Job>,
    /// The `every` of each trigger on `tick`.
    beats: Vec<Seconds>,
}

impl ScriptedFight {
    #[inline(always)]
    pub fn unit(&self, id: FighterId) -> &UnitFigures {
        &self.members[id.index()]
    }

    #[inline(always)]
    pub fn tactic(&self, choice: Choice) -> &TacticFigures {
        &self.unit(choice.actor).tactics[choice.tactic as usize]
    }

    #[inline(always)]
    pub fn ids(&self) -> impl Iterator<Item = FighterId> + use<> {
        (0..self.members.len() as u16).map(FighterId)
    }

    #[inline(always)]
    pub fn fighter_count(&self) -> usize {
        self.members.len()
    }

    /// Whether anything can change between the start of a second's turns and the last choice.
    #[inline(always)]
    pub fn has_triggers_on_choosing(&self) -> bool {
        self.hears.has_any(const { Hooks::of(&[Hook::Turn, Hook::Aim]) })
    }

    /// With no stance and no jab.
    fn free_attack(&self, attacker: FighterId, weapon: u32) -> AttackFigures {
        let &UnitFigures { attack: attack_bonus, damage_bonus, wins_ties, .. } = self.unit(attacker);
        let WeaponFigures { dice, is_missile, .. } = self.weapons[weapon as usize];
        AttackFigures { weapon, attack_bonus, damage_bonus, dice, is_missile, is_jab: false, wins_ties }
    }

    /// For an outcome whose fates are filled in. A script's own ending comes later.
    #[inline]
    pub fn judge(&self, timed_out: bool, outcome: &mut Outcome) {
        (outcome.ending, outcome.winner) = roster::last_side_standing(self.outline(), &outcome.fates, FLED, timed_out);
    }

    /// For an outcome whose fates are filled in.
    fn fill_in_ending(&self, state: &State, timed_out: bool, chance: &mut impl Chance, outcome: &mut Outcome) {
        self.judge(timed_out, outcome);
        let dead: Vec<_> = self.ids().filter(|id| outcome.fates[id.index()].marks.has(DEAD)).collect();
        let show_the_dead =
            |machine: &mut Machine| dead.iter().for_each(|&id| machine.set_status(id.into(), Status::Dead));
        let read = |reading| self.read(state.scene(), reading);
        self.scripts.conclude(&state.machine, outcome, chance, show_the_dead, read, &self.dice.all);
    }
}

impl Game for ScriptedFight {
    type State = State;
    type Event = Event;

    fn outline(&self) -> &Outline {
        &self.plain.outline
    }

    fn start(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        self.play_afresh(state, chance, watcher).begin()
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
            (outcome.fates[id.index()], _) = self.fate(state.scene(), id, chance, watcher);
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
        "general, with one table draw for each attack that no script hears".to_owned()
    }
}

impl From<FighterId> for Member {
    #[inline(always)]
    fn from(id: FighterId) -> Self {
        Self(id.index())
    }
}

impl From<Member> for FighterId {
    #[inline(always)]
    fn from(member: Member) -> Self {
        Self(member.0 as u16)
    }
}
