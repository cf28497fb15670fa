//! A melee in play. What takes no script is written once for a fight that is played alone and one in a kernel's lane.

use super::ScriptedFight;
use super::state::{Extra, Overall, Scene, State};
use super::story::Event;
use super::turns::Turn;
use super::variables::Known;
use super::vocabulary::OwnVerb;
use crate::chance::{Chance, Watcher};
use crate::engine::Marks;
use crate::rules::melee::marks::{DEAD, FLED};
use crate::rules::melee::state::{Combatant, FighterId};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::melee::targeting::Searches;
use crate::rules::quantity::Damage;
use crate::script::{Machine, Member, Memory, Request, Status, Storage};

pub(crate) struct Play<'a, C, W, S: Storage = Memory> {
    pub fight: &'a ScriptedFight,
    pub overall: &'a mut Overall,
    pub combatants: &'a mut [Combatant],
    pub extras: &'a mut [Extra],
    /// For each pair of fighters: whether one has made a melee attack on the other.
    pub meetings: &'a mut [bool],
    /// It has room for everyone. The first [`Overall::turn_count`] are this second's.
    pub turns: &'a mut [Turn],
    pub searches: &'a mut Searches,
    pub machine: &'a mut Machine<S>,
    pub chance: &'a mut C,
    pub watcher: &'a mut W,
}

impl ScriptedFight {
    pub(super) fn play<'a, C, W>(
        &'a self,
        state: &'a mut State,
        chance: &'a mut C,
        watcher: &'a mut W,
    ) -> Play<'a, C, W> {
        let State { overall, combatants, extras, meetings, machine, turns, searches } = state;
        Play { fight: self, overall, combatants, extras, meetings, turns, searches, machine, chance, watcher }
    }

    /// A new fight, in which everyone still waits.
    pub(super) fn play_afresh<'a, C: Chance, W: Watcher<Event>>(
        &'a self,
        state: &'a mut State,
        chance: &'a mut C,
        watcher: &'a mut W,
    ) -> Play<'a, C, W> {
        state.make_room_for(self.members.len());
        state.machine.reset(&self.scripts.program, watcher.detail());
        let mut play = self.play(state, chance, watcher);
        play.reset();
        play
    }
}

/// The fighter that a script's value names.
#[inline(always)]
pub(crate) fn fighter_of(value: f64) -> Option<FighterId> {
    Member::of_value(value).map(FighterId::from)
}

impl<C: Chance, W: Watcher<Event>, S: Storage> Play<'_, C, W, S> {
    /// Makes all but the machine ready for a new fight.
    #[inline(always)]
    pub fn reset(&mut self) {
        *self.overall = Overall::default();
        for id in self.fight.ids() {
            let waiting = self.fight.plain.combatant(id, Damage::NONE, Damage::NONE);
            self.combatants[id] = Combatant { marks: FLED, ..waiting };
            self.extras[id] = Extra { is_waiting: true, weapon: self.fight.unit(id).first_weapon, ..Extra::default() };
        }
        self.meetings.fill(false);
    }

    #[inline(always)]
    pub fn scene(&self) -> Scene<'_> {
        Scene { field: self.overall.field(self.combatants), extras: self.extras }
    }

    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        self.machine.is_decided()
    }

    /// Shows the scripts how a fighter stands. It must follow each change to their part in the fight.
    #[inline(always)]
    pub(super) fn show(&mut self, id: FighterId) {
        let Combatant { hp, max_hp, marks, .. } = self.combatants[id];
        let status = match marks {
            _ if self.extras[id].is_waiting => Status::Waiting,
            _ if marks.has(DEAD) || hp < self.fight.plain.fighter(id).constitution.lowest_living_hp() => Status::Dead,
            _ if marks.has(Marks::OUT) => Status::Out,
            _ if marks.has(FLED) => Status::Left,
            _ => Status::InFight,
        };
        self.machine.mirror(id.into(), hp.0, max_hp.0, status);
        self.reschedule();
    }

    #[inline(always)]
    pub(super) fn see(&mut self, event: PlainEvent) {
        self.watcher.see(Event::Plain(event));
    }

    /// Does what a script asks, and gives the answer. It is not for damage or free attacks, which set off scripts.
    #[inline(always)]
    pub fn serve_at_once(&mut self, request: Request) -> f64 {
        match request {
            Request::Read(reading) => return self.fight.read(self.scene(), reading),
            Request::Roll { dice } => return self.chance.roll(&self.fight.dice[dice]) as f64,
            Request::Enter(member) => self.enter(member.into()),
            Request::Heal { patient, amount } => self.heal(patient.into(), amount),
            Request::Kill(victim) => self.kill(victim.into()),
            Request::Leave(member) => self.leave(member.into()),
            Request::Verb { verb, arguments: [unit, seconds], .. } => match OwnVerb::at(verb) {
                OwnVerb::KnockDown => fighter_of(unit).map_or((), |id| self.knock_down(id, seconds as i64)),
                OwnVerb::Strike => unreachable!("a free attack has events"),
            },
            Request::Write { variable, subject, value } => match Known::at(variable) {
                Known::ReadyIn => self.set_ready_in(Member(subject).into(), value),
                Known::DownFor => self.set_down_for(Member(subject).into(), value),
                _ => unreachable!("no other variable is open"),
            },
            Request::Land { .. } => unreachable!("damage has events"),
            Request::Fired { .. } => unreachable!("a melee takes its own turns"),
        }
        0.0
    }
}
