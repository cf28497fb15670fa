//! A melee with scripts as one encounter of a series. The party also takes along what `carry` names.

use super::state::State;
use super::story::Event;
use super::{NO_EXACT_ODDS, ScriptedFight};
use crate::chance::{Chance, Watcher};
use crate::diagnostic::Diagnostic;
use crate::engine::{Encounter, Fault, Marks, Next, Odds, Outcome, Stage, no_exact_odds};
use crate::rules::melee::marks::{DEAD, FLED};
use crate::rules::melee::series::{Wounds, ids};
use crate::script::Kept;
use std::sync::Arc;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Party {
    /// `None` for one who has never arrived.
    members: Vec<Option<Wounds>>,
    kept: Kept,
}

impl Encounter for ScriptedFight {
    type Party = Party;

    fn resume(
        &self,
        state: &mut State,
        members: &[usize],
        party: &Party,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Next {
        let mut play = self.play_afresh(state, chance, watcher);
        play.machine.take_up(members, &party.kept);
        for (id, wounds) in ids(members).zip(&party.members).filter_map(|(id, wounds)| Some((id, (*wounds)?))) {
            play.combatants[id] = self.plain.with_wounds(id, wounds);
            play.combatants[id].marks |= FLED;
            play.extras[id].is_returning = true;
            play.show(id);
        }
        play.begin()
    }

    /// A rest heals from where the dying stopped bleeding.
    fn conclude(
        &self,
        state: &mut State,
        _: &[usize],
        timed_out: bool,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
        outcome: &mut Outcome,
    ) {
        for id in self.ids() {
            let (fate, hp) = self.fate(state.scene(), id, chance, watcher);
            outcome.fates[id.index()] = fate;
            state.combatants[id.index()].marks |= fate.marks;
            state.combatants[id.index()].hp = hp;
        }
        self.fill_in_ending(state, timed_out, chance, outcome);
    }

    fn rest(
        &self,
        state: &mut State,
        members: &[usize],
        party: &mut Party,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Result<(), Box<Fault>> {
        let mut play = self.play(state, chance, watcher);
        for id in ids(members) {
            play.extras[id].is_waiting &= !play.extras[id].is_returning;
            let marks = play.combatants[id].marks;
            if marks.has(FLED) && !marks.has(Marks::OUT) && !play.extras[id].is_waiting {
                play.put_in_fight(id);
            }
        }
        self.ids().for_each(|id| play.show(id));
        self.scripts.rest(&mut play)?;

        play.machine.keep(members, &mut party.kept);
        party.members.clear();
        for id in ids(members) {
            // The rest itself may have felled them.
            let fighter = &mut play.combatants[id];
            let is_dead = fighter.hp < self.plain.fighter(id).constitution.lowest_living_hp();
            fighter.marks |= DEAD.when(is_dead);
            party.members.push((!play.extras[id].is_waiting).then(|| Wounds::of(&play.combatants[id])));
        }
        Ok(())
    }

    fn stage_odds(self: Arc<Self>, _: Arc<Stage<Party>>) -> Result<Odds, Diagnostic> {
        Err(no_exact_odds(NO_EXACT_ODDS))
    }
}
