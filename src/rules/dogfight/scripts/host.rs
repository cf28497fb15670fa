//! A dogfight as the scripts see it.

use super::vocabulary::{Source, VARIABLES};
use super::{Hook, Plan, ShipScripts};
use crate::chance::{Chance, Watcher};
use crate::engine::{Marks, Outcome};
use crate::rules::dogfight::fight::Fight;
use crate::rules::dogfight::hits::DISABLED_AT;
use crate::rules::dogfight::marks::ESCAPED;
use crate::rules::dogfight::ship_set::{ShipId, ShipSet};
use crate::rules::dogfight::state::State;
use crate::rules::dogfight::story::Event;
use crate::rules::scripts::Host;
use crate::script::{Machine, Member, Pause, Reading, Request, Status, Told, Who};

/// A fight with scripts, in play.
pub(crate) struct Play<'a, const WORDS: usize, C, W> {
    pub(super) fight: &'a Fight<WORDS>,
    pub(super) scripts: &'a ShipScripts,
    pub(super) state: &'a mut State<WORDS>,
    pub(super) chance: &'a mut C,
    pub(super) watcher: &'a mut W,
}

impl<const WORDS: usize> Fight<WORDS> {
    /// `None` for a fight with no scripts.
    #[inline(always)]
    pub(crate) fn scripted<'a, C: Chance, W: Watcher<Event>>(
        &'a self,
        state: &'a mut State<WORDS>,
        chance: &'a mut C,
        watcher: &'a mut W,
    ) -> Option<Play<'a, WORDS, C, W>> {
        let scripts = self.setup.scripts.as_deref()?;
        std::hint::cold_path();
        Some(Play { fight: self, scripts, state, chance, watcher })
    }
}

impl<const WORDS: usize, C: Chance, W: Watcher<Event>> Play<'_, WORDS, C, W> {
    /// `values` are the event's, in order.
    #[inline(always)]
    pub(super) fn hear(&mut self, hook: Hook, ship: ShipId, target: Option<ShipId>, values: &mut [i64]) {
        if self.scripts.hears(ship, hook) {
            self.fire(hook as usize, Who::Member(ship.into()), target.map(Member::from), values);
        }
    }

    /// Shows the scripts how a ship stands. It must follow each change to its hull or its part in the fight.
    #[inline(never)]
    pub fn show(&mut self, ship: ShipId) {
        let (hp, status) = (self.hp(ship), status(self.state, ship));
        self.state.scripted.machine.mirror(ship.into(), hp, DISABLED_AT.0, status);
    }

    /// As [`Self::show`], for a ship that has been hit.
    #[inline(always)]
    pub(super) fn show_hit(&mut self, ship: ShipId) {
        if self.state.in_fight.has(ship) {
            let hp = self.hp(ship);
            self.state.scripted.machine.mirror_hp(ship.into(), hp);
        } else {
            self.show(ship);
        }
    }

    #[inline(always)]
    fn hp(&self, ship: ShipId) -> i64 {
        (DISABLED_AT - self.state[ship].hull).0
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = ShipId> + use<WORDS, C, W> {
        (0..self.state.ships.len() as u16).map(ShipId)
    }
}

impl<const WORDS: usize, C: Chance, W: Watcher<Event>> Host for Play<'_, WORDS, C, W> {
    fn machine(&mut self) -> &mut Machine {
        &mut self.state.scripted.machine
    }

    #[inline(always)]
    fn resume(&mut self) -> Pause {
        let pause = self.state.scripted.machine.resume(self.chance);
        if self.state.scripted.machine.halt().is_some() {
            // With nobody in the fight, the rest of the round does nothing. Fates are read from the marks.
            self.state.in_fight = ShipSet::default();
        }
        pause
    }

    /// Each change is shown as it is made, so that a trigger costs no more in a battle than in a duel.
    fn refresh(&mut self) {}

    fn tell(&mut self, told: Box<Told>) {
        self.watcher.see(Event::Script(told));
    }

    #[inline(never)]
    fn serve(&mut self, request: Request) -> f64 {
        match request {
            Request::Read(reading) => return read(self.fight, self.scripts, self.state, reading),
            Request::Enter(ship) => self.enter(ship.into()),
            Request::Land { victim, damage, damage_type } => self.hurt(victim.into(), damage, damage_type),
            Request::Heal { patient, amount } => self.heal(patient.into(), amount),
            Request::Kill(ship) => self.kill(ship.into()),
            Request::Leave(ship) => self.leave(ship.into()),
            Request::Fired { .. } | Request::Roll { .. } | Request::Write { .. } | Request::Verb { .. } => {
                unreachable!("a dogfight takes its own turns, and has no dice, open variables or verbs of its own")
            }
        }
        0.0
    }
}

fn status<const WORDS: usize>(state: &State<WORDS>, ship: ShipId) -> Status {
    match state[ship].marks {
        _ if state.scripted.waiting.has(ship) => Status::Waiting,
        _ if state.scripted.destroyed.has(ship) => Status::Dead,
        marks if marks.has(Marks::OUT) => Status::Out,
        marks if marks.has(ESCAPED) => Status::Left,
        _ => Status::InFight,
    }
}

fn read<const WORDS: usize>(
    fight: &Fight<WORDS>,
    scripts: &ShipScripts,
    state: &State<WORDS>,
    reading: Reading,
) -> f64 {
    let ship = ShipId::from(Member(reading.subject));
    match VARIABLES[reading.variable].1 {
        Source::Tactic(variable) => fight.read(state, ship, ship, variable),
        Source::Declared => match state.scripted.plans[ship.index()] {
            Plan::Action { action, .. } => scripts.action_names[action],
            Plan::Manoeuvre | Plan::Skip => scripts.manoeuvre_names[state[ship].declared as usize],
        },
        Source::Tailing => match reading.target.map(ShipId::from).filter(|&target| target != ship) {
            Some(target) => state.tails(ship, target).into(),
            None => state[ship].tail.is_some().into(),
        },
        Source::Tail => Member::value(state[ship].tail.map(Member::from)),
        Source::Drifted => state.drifted_last_round.has(ship).into(),
        Source::Missile => scripts.is_missile[reading.subject].into(),
    }
}

impl ShipScripts {
    /// Completes an outcome that has the ships' fates, with its ending and the scripts' counts and metrics.
    #[inline(never)]
    pub(crate) fn conclude<const WORDS: usize>(
        &self,
        fight: &Fight<WORDS>,
        state: &State<WORDS>,
        timed_out: bool,
        chance: &mut impl Chance,
        outcome: &mut Outcome,
    ) {
        for &ship in &self.late {
            outcome.fates[ship.index()].is_absent = state.scripted.waiting.has(ship);
        }
        fight.judge(timed_out, outcome);
        let read = |reading| read(fight, self, state, reading);
        self.shared.conclude(&state.scripted.machine, outcome, chance, |_| {}, read, &[]);
    }
}
