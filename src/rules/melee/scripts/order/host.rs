//! How the rules run scripts, and answer them.

use crate::chance::{Chance, Watcher};
use crate::rules::melee::scripts::story::Event;
use crate::rules::melee::scripts::{Hook, OwnVerb, Play};
use crate::rules::melee::state::FighterId;
use crate::rules::scripts::Host;
use crate::script::{Job, Machine, Member, Pause, Request, Told, Who};

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    /// `values` are the event's, in order.
    #[inline(always)]
    pub(super) fn hear(&mut self, hook: Hook, id: FighterId, target: Option<FighterId>, values: &mut [i64]) {
        if self.fight.unit(id).hears.has(hook) {
            self.fire(hook as usize, Who::Member(id.into()), target.map(Member::from), values);
        }
    }

    /// For a job that is given `me` and the target.
    pub(super) fn run_as(&mut self, job: Job, me: FighterId, target: Option<FighterId>) -> f64 {
        self.run_for(job, Who::Member(me.into()), target.map(Member::from))
    }

    #[inline(always)]
    pub(super) fn unless_halted(&mut self) -> Option<()> {
        (!self.has_halted()).then_some(())
    }
}

impl<C: Chance, W: Watcher<Event>> Host for Play<'_, C, W> {
    fn machine(&mut self) -> &mut Machine {
        self.machine
    }

    fn resume(&mut self) -> Pause {
        self.machine.resume(self.chance)
    }

    /// Each change is shown as it is made, so that a trigger costs no more in a battle than in a duel.
    fn refresh(&mut self) {}

    fn tell(&mut self, told: Box<Told>) {
        self.watcher.see(Event::Script(told));
    }

    #[inline(never)]
    fn serve(&mut self, request: Request) -> f64 {
        match request {
            Request::Land { victim, damage, damage_type } => self.hurt(victim.into(), damage, damage_type).into(),
            Request::Verb { verb, me, arguments } if OwnVerb::at(verb) == OwnVerb::Strike => {
                self.strike(me, arguments);
                0.0
            }
            _ => self.serve_at_once(request),
        }
    }
}
