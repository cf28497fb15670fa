//! A melee as one encounter of a series. The party carries along its hit points, its fallen and its broken shields.

use super::clock::what_follows;
use super::exact::{self, Duel, DuelState};
use super::fight::Fight;
use super::marks::{DEAD, SHIELD_BROKEN};
use super::state::{Combatant, FighterId, State};
use super::story::Event;
use super::{MeleeAnalysis, compile, scripts};
use crate::chance::{Chance, Watcher};
use crate::diagnostic::Diagnostic;
use crate::engine::{Compiled, Encounter, Fault, FiniteEncounter, Game, Marks, Next, Odds, Outcome, Stage, StateKey};
use crate::problem::Problems;
use crate::rules::quantity::{Damage, Seconds};
use crate::rules::scripts::{Healing, Vitals};
use crate::scenario::Encounters;
use std::sync::Arc;

const CARRIED_MARKS: Marks = Marks(Marks::OUT.0 | DEAD.0 | SHIELD_BROKEN.0);

pub(super) fn compile(encounters: &Encounters, problems: &mut Problems) -> Option<Compiled> {
    const STARTING_KEYS: &[&str] = &["hp", "harm"];
    if encounters.scenarios().any(scripts::are_needed) {
        let fights = encounters.each(scripts::fight, problems)?;
        return encounters.join(fights, |fight| fight, STARTING_KEYS, problems);
    }
    let fights = encounters.each(compile::fight, problems)?;
    encounters.join(fights, |fight| Arc::new(MeleeAnalysis(fight)), STARTING_KEYS, problems)
}

/// What one fighter takes along.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Wounds {
    hp: i64,
    max_hp: i64,
    marks: Marks,
}

impl Wounds {
    pub(super) fn of(&Combatant { hp, max_hp, marks, .. }: &Combatant) -> Self {
        Self { hp: hp.0, max_hp: max_hp.0, marks: Marks(marks.0 & CARRIED_MARKS.0) }
    }
}

impl Encounter for Fight {
    type Party = Vec<Wounds>;

    fn resume(
        &self,
        state: &mut State,
        members: &[usize],
        party: &Vec<Wounds>,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Next {
        state.reset(self.unit_of.len(), self.outline.sides.len());
        let mut party = ids(members).zip(party).peekable();
        for id in (0..self.unit_of.len() as u16).map(FighterId) {
            let combatant = match party.next_if(|&(member, _)| member == id) {
                Some((_, &wounds)) => self.come_back(id, wounds, chance, watcher),
                None => self.enter_afresh(id, chance, watcher),
            };
            state.add(Combatant { marks: combatant.marks.without(Marks::OUT), ..combatant });
        }
        // Only now does each side have all its members, so that taking one out tells whether it is the last.
        for id in ids(members) {
            if state[id].is_past_dying {
                state.remove(id, Marks::OUT);
            }
        }
        what_follows(state)
    }

    /// The party's fallen are followed one check at a time, since a rest heals from where they stopped bleeding.
    fn conclude(
        &self,
        state: &mut State,
        members: &[usize],
        timed_out: bool,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
        outcome: &mut Outcome,
    ) {
        ids(members).for_each(|id| state[id].is_past_dying = true);
        self.finish(state, timed_out, chance, watcher, outcome);
        for id in ids(members) {
            let fallen = state[id];
            // One who was carried in was taken out in second 0, before anyone acts.
            if fallen.hp <= Damage::NONE && fallen.felled_at > Seconds(0) {
                watcher.see(Event::Lies { id, hp: fallen.hp });
                let aid = self.first_aid(state.field(), &fallen);
                let (marks, hp) = self.fighter(id).constitution.fate_and_hit_points(fallen.hp, aid, chance, watcher);
                outcome.fates[id.index()].marks |= marks;
                state[id].marks |= marks;
                state[id].hp = hp;
            }
        }
    }

    fn rest(
        &self,
        state: &mut State,
        members: &[usize],
        party: &mut Vec<Wounds>,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Result<(), Box<Fault>> {
        if let Some(rest) = &self.rest {
            let length = state.now.0 as u32;
            rest.take(self, state, length, chance, watcher)?;
        }
        party.clear();
        party.extend(ids(members).map(|id| Wounds::of(&state[id])));
        Ok(())
    }

    fn stage_odds(self: Arc<Self>, stage: Arc<Stage<Self::Party>>) -> Result<Odds, Diagnostic> {
        let duel = exact::duel(&self, ids(stage.party_members()).next())?;
        stage.odds(Arc::new(duel), u64::MAX)
    }
}

impl Healing for Fight {
    fn vitals(&self, state: &State, member: usize) -> Vitals {
        let Combatant { hp: Damage(hp), max_hp: Damage(max_hp), marks, .. } = state.combatants[member];
        Vitals { hp, max_hp, harm: max_hp - hp, is_out: marks.has(Marks::OUT), is_dead: marks.has(DEAD) }
    }

    fn heal(&self, state: &mut State, member: usize, amount: i64) {
        let fighter = &mut state.combatants[member];
        fighter.hp = (fighter.hp + Damage(amount)).min(fighter.max_hp);
        fighter.marks = fighter.marks.without(Marks::OUT.when(fighter.hp > Damage::NONE));
    }
}

impl Fight {
    /// A member of the party at the start of a later encounter.
    fn come_back(
        &self,
        id: FighterId,
        wounds: Wounds,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Combatant {
        let wounded = self.with_wounds(id, wounds);
        if wounded.is_past_dying {
            return wounded;
        }
        Combatant { alert_at: self.enter(id, wounded.hp, wounded.max_hp, chance, watcher).alert_at, ..wounded }
    }

    /// The same, before any initiative.
    pub(super) fn with_wounds(&self, id: FighterId, Wounds { hp, max_hp, marks }: Wounds) -> Combatant {
        let combatant = self.combatant(id, Damage(hp), Damage(max_hp));
        let has_shield = combatant.has_shield && !marks.has(SHIELD_BROKEN);
        Combatant { marks, has_shield, is_past_dying: marks.has(Marks::OUT), ..combatant }
    }
}

pub(super) fn ids(members: &[usize]) -> impl Iterator<Item = FighterId> {
    members.iter().map(|&member| FighterId(member as u16))
}

impl Encounter for Duel {
    type Party = Vec<Wounds>;

    fn resume(
        &self,
        duel: &mut DuelState,
        members: &[usize],
        party: &Vec<Wounds>,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Next {
        *duel = DuelState::default();
        self.fight.resume(&mut duel.state, members, party, chance, watcher)
    }

    fn conclude(
        &self,
        duel: &mut DuelState,
        members: &[usize],
        timed_out: bool,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
        outcome: &mut Outcome,
    ) {
        self.fight.conclude(&mut duel.state, members, timed_out, chance, watcher, outcome);
    }

    fn rest(
        &self,
        duel: &mut DuelState,
        members: &[usize],
        party: &mut Vec<Wounds>,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Result<(), Box<Fault>> {
        self.fight.rest(&mut duel.state, members, party, chance, watcher)
    }
}

impl FiniteEncounter for Duel {
    #[inline]
    fn identify_party(&self, duel: &DuelState, members: &[usize], key: &mut StateKey) {
        for id in ids(members) {
            key.push(duel.state[id].damage().0);
            key.push(duel.state[id].is_past_dying);
        }
    }
}
