//! A compiled melee, and its course from start to finish.

use super::attack::{Attack, Guard, Hit, Swing};
use super::clock::{wait_for_next_action, what_follows};
use super::fighter::Fighter;
use super::formation::Formation;
use super::marks::FLED;
use super::shout::Shout;
use super::state::{Combatant, FighterId, State};
use super::story::{self, Event};
use super::tactics::Tactic;
use crate::chance::{Chance, Folded, FoldedCases, Watcher};
use crate::dice::Roll;
use crate::engine::{Game, Next, Outcome, Outline};
use crate::rules::quantity::{Damage, Seconds};
use crate::rules::roster;
use crate::rules::scripts::HealingRest;
use std::ops::Range;
use strum::{EnumString, VariantNames};

/// What puts a fighter out, besides 0 hit points.
#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Until {
    Down,
    Trauma,
    FirstBlood,
}

pub(crate) struct Options {
    pub surprised_helpless: bool,
    pub trauma_helpless: bool,
    pub pain_at_threshold: bool,
    pub shout: Shout,
    pub until: Until,
    pub last_second: Seconds,
}

/// A unit is one entry of `[fighters]`, and stands for `count` members. A [`FighterId`] names a member.
pub(crate) struct Fight {
    pub outline: Outline,
    pub options: Options,
    pub formation: Option<Formation>,
    /// One fighter's choice can take something from another's in the same second: a place, or an opening.
    pub choices_compete: bool,
    /// One for each unit.
    pub fighters: Vec<Fighter>,
    /// One for each unit: the ids of its members.
    pub members: Vec<Range<usize>>,
    /// One for each member.
    pub unit_of: Vec<usize>,
    /// One for each member.
    pub names: Vec<String>,
    pub swings: Vec<Swing>,
    pub guards: Vec<Guard>,
    /// The odds of each hit, for each swing against each guard.
    pub attacks: FoldedCases<Hit>,
    /// In a series: what follows this encounter.
    pub rest: Option<HealingRest>,
}

impl Fight {
    #[inline(always)]
    pub fn fighter(&self, id: FighterId) -> &Fighter {
        &self.fighters[self.unit_of[id.index()]]
    }

    /// Those of all units, unit by unit.
    pub fn tactics(&self) -> impl Iterator<Item = &Tactic> {
        self.fighters.iter().flat_map(|fighter| &fighter.tactics)
    }

    #[inline(always)]
    pub(super) fn helpless_until(&self, combatant: &Combatant) -> Seconds {
        let from_surprise = combatant.alert_at.0 * i32::from(self.options.surprised_helpless);
        let from_trauma = combatant.recovers_at.0 * i32::from(self.options.trauma_helpless);
        Seconds(from_surprise.max(from_trauma)).max(combatant.gets_up_at)
    }

    #[inline(always)]
    pub(super) fn is_helpless(&self, combatant: &Combatant, now: Seconds) -> bool {
        now < self.helpless_until(combatant)
    }

    /// Rolls a fighter's hit points and initiative.
    #[inline(always)]
    pub(super) fn enter_afresh(
        &self,
        id: FighterId,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Combatant {
        let (hp, max_hp) = self.fighter(id).roll_hit_points(chance);
        self.enter(id, hp, max_hp, chance, watcher)
    }

    /// Rolls a fighter's initiative.
    #[inline(always)]
    pub(super) fn enter(
        &self,
        id: FighterId,
        hp: Damage,
        max_hp: Damage,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Combatant {
        let alert_at = self.fighter(id).initiative.roll(self.options.last_second, chance);
        watcher.see(Event::Enters { id, hp, at: Seconds(0), alert_at });
        Combatant { alert_at, ..self.combatant(id, hp, max_hp) }
    }

    #[inline(always)]
    pub(super) fn combatant(&self, id: FighterId, hp: Damage, max_hp: Damage) -> Combatant {
        let fighter = self.fighter(id);
        Combatant {
            hp,
            max_hp,
            old_wounds: max_hp - hp,
            bearable_damage: self.bearable_damage(fighter, max_hp),
            side: fighter.side as u16,
            has_shield: fighter.has_shield,
            ..Combatant::default()
        }
    }

    pub fn attack(&self, swing: usize, guard: usize) -> Attack<'_> {
        Attack { swing: &self.swings[swing], guard: &self.guards[guard] }
    }

    /// Where the table that is derived from [`Self::attack`] is kept.
    #[inline(always)]
    pub fn attack_table(&self, swing: usize, guard: usize) -> &Folded<Hit> {
        self.attacks.case(swing * self.guards.len() + guard)
    }
}

impl Game for Fight {
    type State = State;
    type Event = Event;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    #[inline]
    fn start(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        state.reset(self.unit_of.len(), self.outline.sides.len());
        for id in (0..self.unit_of.len() as u16).map(FighterId) {
            state.add(self.enter_afresh(id, chance, watcher));
        }
        wait_for_next_action(state)
    }

    /// A second opens with everyone who is due declaring. Then each attack is a step, and so is each trauma check.
    #[inline(always)]
    fn step(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        if let Some(id) = state.in_pain.take() {
            self.trauma_check(state, id, chance.following_d20(true), watcher);
        } else if let Some(choice) = state.pending_attacks.pop() {
            self.make_attack(state, choice, chance, watcher);
        } else {
            self.declare(state, chance, watcher);
        }
        what_follows(state)
    }

    #[inline]
    fn finish(
        &self,
        state: &State,
        timed_out: bool,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
        outcome: &mut Outcome,
    ) {
        for ((id, combatant), fate) in (0..).map(FighterId).zip(&state.combatants).zip(&mut outcome.fates) {
            fate.damage = combatant.damage().0 as u64;
            fate.set_harm((combatant.max_hp - combatant.hp).0);
            fate.marks = combatant.marks;
            if combatant.hp <= Damage::NONE && !combatant.is_past_dying {
                watcher.see(Event::Lies { id, hp: combatant.hp });
                let aid = self.first_aid(state.field(), combatant);
                fate.marks |= self.fighter(id).constitution.fate(combatant.hp, aid, chance, watcher);
            }
        }
        (outcome.ending, outcome.winner) = roster::last_side_standing(&self.outline, &outcome.fates, FLED, timed_out);
    }

    fn narrate(&self, event: &Event, rolls: &[Roll]) -> Option<String> {
        story::line(self, event, rolls)
    }
}
