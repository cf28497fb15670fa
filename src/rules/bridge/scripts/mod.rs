//! What a scenario's scripts add to a bridge fight. The plain rules call in here only if there are any.

mod compile;
mod round;
mod spending;
#[cfg(test)]
mod tests;
mod verbs;
mod vocabulary;

pub(super) use compile::{own_action, reader};

use super::circumstances::Modifiers;
use super::fight::Fight;
use super::spending::Remaining;
use super::state::State;
use super::story::Event;
use crate::chance::{Chance, Detail, Watcher};
use crate::engine::{Marks, Outcome};
use crate::rules::quantity::Damage;
use crate::rules::scripts::Host;
use crate::script::{Job, Machine, Member, Pause, Program, Request, Status, Told, Who};

const THE_CREW: Who = Who::Side(super::CREW);

/// A tactic whose `do` is one of the scenario's `[actions]`.
#[derive(Clone)]
pub(crate) struct OwnAction {
    /// It has the tactic's `when` and `target`.
    pub choose: Job,
    pub act: Job,
    pub cost: i64,
    /// The first of these for whom it is possible takes it.
    pub takers: Vec<Who>,
}

/// The part of a fight's state that only scripts need.
#[derive(Default)]
pub(crate) struct Scripted {
    pub machine: Machine,
    /// From the expressions of this round's circumstances. They are 0 between steps.
    pub modifiers: Modifiers,
    /// With healing not taken off.
    pub enemy_damage: u64,
}

/// Exact odds copy a state for every path, so a copy reuses its allocations.
impl Clone for Scripted {
    fn clone(&self) -> Self {
        Self { machine: self.machine.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.machine.clone_from(&other.machine);
        self.modifiers = other.modifiers;
        self.enemy_damage = other.enemy_damage;
    }
}

impl Scripted {
    pub fn reset(&mut self, program: &Program, detail: Detail) {
        self.machine.reset(program, detail);
        self.enemy_damage = 0;
    }
}

/// A fight with scripts, in play.
pub(crate) struct Play<'a, C, W> {
    fight: &'a Fight,
    state: &'a mut State,
    left: &'a mut Remaining,
    chance: &'a mut C,
    watcher: &'a mut W,
}

impl Fight {
    /// Lets scripts run. They may take `incoming` and `points` below 0 meanwhile, but cannot leave them there.
    #[inline(never)]
    pub fn with_scripts<C: Chance, W: Watcher<Event>, T>(
        &self,
        state: &mut State,
        left: &mut Remaining,
        chance: &mut C,
        watcher: &mut W,
        work: impl FnOnce(&mut Play<C, W>) -> T,
    ) -> T {
        let result = work(&mut Play { fight: self, state, left, chance, watcher });
        left.stop_at_zero();
        result
    }

    /// As scripts and outcomes number it: after the crew.
    pub fn enemy_ship(&self) -> Member {
        Member(self.crew_stats.len())
    }

    fn status(&self, state: &State, unit: Member) -> Status {
        match state.crew.get(unit.0) {
            Some(member) if member.is_active() => Status::InFight,
            Some(member) if member.is_dead => Status::Dead,
            Some(member) if member.marks.has(Marks::OUT) => Status::Out,
            Some(_) => Status::Left,
            None if state.battle.is_enemy_dead => Status::Dead,
            None if state.battle.has_enemy_left => Status::Left,
            None if state.battle.enemy_hp == Damage::NONE => Status::Out,
            None => Status::InFight,
        }
    }

    /// Gives the state's own machine the time, and how each unit stands.
    fn refresh(&self, state: &mut State, round: u32) {
        self.note_least_health(state);
        let Some(mut scripted) = state.scripted.take() else { return };
        let machine = &mut scripted.machine;
        machine.set_clock(round);
        for (index, (member, stats)) in state.crew.iter().zip(&self.crew_stats).enumerate() {
            let status = self.status(state, Member(index));
            machine.mirror(Member(index), self.hit_points(member, stats), stats.defeat_at.into(), status);
        }
        let enemy = self.enemy_ship();
        machine.mirror(enemy, state.battle.enemy_hp.0, self.enemy.hp.0, self.status(state, enemy));
        state.scripted = Some(scripted);
    }

    /// Adds the scripts' ending, counts and metrics to the outcome.
    #[inline(never)]
    pub fn conclude_scripts(&self, state: &State, timed_out: bool, chance: &mut impl Chance, outcome: &mut Outcome) {
        let (Some(scripts), Some(scripted)) = (&self.scripts, &state.scripted) else { return };
        let end = if timed_out { self.outline.time_limit } else { state.battle.round - 1 };
        let read = |reading| self.read(state, &Remaining::NONE, reading);
        scripts.conclude(&scripted.machine, outcome, chance, |machine| machine.set_clock(end), read, &[]);
    }
}

impl<C: Chance, W: Watcher<Event>> Host for Play<'_, C, W> {
    fn machine(&mut self) -> &mut Machine {
        &mut self.state.scripted().machine
    }

    fn resume(&mut self) -> Pause {
        self.state.scripted().machine.resume(self.chance)
    }

    fn refresh(&mut self) {
        self.fight.refresh(self.state, self.state.battle.round);
    }

    fn tell(&mut self, told: Box<Told>) {
        self.watcher.see(Event::Script(told));
    }

    fn serve(&mut self, request: Request) -> f64 {
        let (fight, state, watcher) = (self.fight, &mut *self.state, &mut *self.watcher);
        match request {
            Request::Read(reading) => return fight.read(state, self.left, reading),
            Request::Write { variable, value, .. } => vocabulary::write(self.left, variable, value),
            Request::Land { victim, damage, .. } => fight.hurt(state, victim, Damage(damage), watcher),
            Request::Heal { patient, amount } => fight.heal(state, patient, amount, watcher),
            Request::Kill(victim) => fight.kill(state, victim, watcher),
            Request::Leave(unit) => fight.send_away(state, unit, watcher),
            // All are aboard from the start.
            Request::Enter(_) => {}
            Request::Fired { .. } | Request::Roll { .. } | Request::Verb { .. } => {
                unreachable!("the bridge follows tactics itself, and gives scripts no dice or verbs")
            }
        }
        0.0
    }
}
