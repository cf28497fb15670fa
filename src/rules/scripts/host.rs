//! How a rule system runs scripts in the middle of its own rules.

use crate::script::{EventId, Job, Machine, Member, Pause, Request, Told, Who};

/// A fight in play: its state, its source of chance and its watcher.
///
/// Once the machine has halted, no script runs, and the rule system must end the fight without changing any fate.
pub(crate) trait Host {
    fn machine(&mut self) -> &mut Machine;

    /// [`Machine::resume`], with the fight's source of chance.
    fn resume(&mut self) -> Pause;

    /// Gives the machine the time, and how each member stands: see [`Machine::mirror`].
    fn refresh(&mut self);

    fn tell(&mut self, told: Box<Told>);

    /// Does what a script asks, and gives the answer, or 0 if there is none. It may run further jobs.
    fn serve(&mut self, request: Request) -> f64;

    /// Runs the job that has been started, until it is done or parked.
    #[inline(always)]
    fn go_on(&mut self) {
        // Most jobs ask for nothing, and are spared the call.
        match self.resume() {
            Pause::Done | Pause::Parked => {}
            pause => self.go_on_from(pause),
        }
    }

    #[inline(never)]
    fn go_on_from(&mut self, mut pause: Pause) {
        loop {
            match pause {
                Pause::Done | Pause::Parked => return,
                Pause::Told(told) => self.tell(told),
                Pause::Request(request) => {
                    let answer = self.serve(request);
                    self.machine().answer(answer);
                    if !matches!(request, Request::Read(_) | Request::Roll { .. }) {
                        self.refresh();
                    }
                }
            }
            pause = self.resume();
        }
    }

    /// Gives the job's result, or `None` if it had nothing to do or the fight has halted.
    #[inline(always)]
    fn run<const N: usize>(&mut self, job: Job, arguments: [f64; N]) -> Option<f64> {
        if !self.start(job, arguments) {
            return None;
        }
        self.go_on();
        let machine = self.machine();
        machine.halt().is_none().then(|| machine.argument(0))
    }

    /// Returns whether there is anything to do.
    #[inline(always)]
    fn start<const N: usize>(&mut self, job: Job, arguments: [f64; N]) -> bool {
        if !self.machine().has(job) {
            return false;
        }
        self.refresh();
        self.machine().start(job, &arguments)
    }

    #[inline(always)]
    fn has_halted(&mut self) -> bool {
        self.machine().halt().is_some()
    }

    /// `values` are the event's, in order. The open ones are left as the triggers leave them.
    #[inline(never)]
    fn fire(&mut self, event: EventId, who: Who, target: Option<Member>, values: &mut [i64]) {
        if self.start(Job::Hear(event, who), [who.value(), Member::value(target)]) {
            self.machine().give_values(event, values);
            self.go_on();
            if !self.has_halted() {
                self.machine().take_values(event, values);
            }
        }
    }

    /// For one who is in the fight. Gives what is left of an attack's damage after `deal` and `take`.
    fn before_landing(&mut self, attacker: Option<Member>, victim: Member, damage: i64) -> i64 {
        match self.run(Job::BeforeLanding, [Member::value(attacker), Member::value(Some(victim)), damage as f64]) {
            Some(left) => left as i64,
            None if self.has_halted() => 0,
            None => damage,
        }
    }

    /// For damage above 0 that has landed on one who was in the fight, or with 0 for one whom the rules put out.
    fn after_landing(&mut self, attacker: Option<Member>, victim: Member, damage: i64) {
        self.run(Job::AfterLanding, [Member::value(attacker), Member::value(Some(victim)), damage as f64]);
    }

    /// For [`Job::Expression`], [`Job::Choose`], [`Job::Act`] and [`Job::Finish`]. It is 0 once the fight has halted.
    fn run_for(&mut self, job: Job, who: Who, target: Option<Member>) -> f64 {
        self.run(job, [who.value(), Member::value(target)]).unwrap_or(0.0)
    }
}
