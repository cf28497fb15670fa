//! A user's own game: the course of a fight, from the units' entrance to its ending.

use super::hit_points::{self, FLED};
use super::story::{self, Event};
use crate::chance::{Chance, Watcher};
use crate::chart_data::StatBlock;
use crate::dice::Roll;
use crate::engine::{Game, Next, Outcome, Outline};
use crate::rules::roster;
use crate::rules::scripts::{Host, Scripts};
use crate::script::{Job, Machine, Member, Pause, Program, Request, Storage, Told};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Run(Job),
    /// With fewer than two sides left, those who wait get a chance to arrive.
    LastCall,
    CheckEnding,
    NextRound,
}

pub(crate) struct Fight {
    pub outline: Outline,
    pub scripts: Scripts,
    pub stat_blocks: Vec<StatBlock>,
    pub names: Vec<String>,
    /// The opening, and then one round.
    pub course: Vec<Stage>,
    pub first_of_round: usize,
}

#[derive(Default)]
pub(crate) struct State {
    pub machine: Machine,
    /// An index into the course.
    pub(super) next_stage: usize,
}

/// Exact odds copy a state for every path, so a copy reuses its allocations.
impl Clone for State {
    fn clone(&self) -> Self {
        Self { machine: self.machine.clone(), next_stage: self.next_stage }
    }

    fn clone_from(&mut self, other: &Self) {
        self.machine.clone_from(&other.machine);
        self.next_stage = other.next_stage;
    }
}

/// Each job, with a check of the ending after it.
fn checked(program: &Program, jobs: impl IntoIterator<Item = Job>) -> Vec<Stage> {
    let last_call = program.has(Job::Arrivals).then_some(Stage::LastCall);
    jobs.into_iter().flat_map(|job| [Some(Stage::Run(job)), last_call, Some(Stage::CheckEnding)]).flatten().collect()
}

impl Fight {
    pub fn new(outline: Outline, scripts: Scripts, stat_blocks: Vec<StatBlock>) -> Self {
        let program = &scripts.program;
        let mut course = checked(program, [Job::Begin]);
        course.push(Stage::NextRound);
        let first_of_round = course.len();
        match (program.has(Job::Arrivals), scripts.round_start) {
            (true, Some(round_start)) => {
                course.push(Stage::Run(Job::Arrivals));
                course.extend(checked(program, [round_start]));
            }
            (true, None) => course.extend(checked(program, [Job::Arrivals])),
            (false, round_start) => course.extend(checked(program, round_start)),
        }
        course.extend(checked(program, (0..program.declarations().phases.len()).map(Job::Phase)));
        course.extend(checked(program, scripts.round_end));
        course.push(Stage::NextRound);
        Self { names: outline.member_names(), outline, scripts, stat_blocks, course, first_of_round }
    }

    /// And the ending that follows from them.
    #[inline]
    pub fn fill_in_fates(&self, machine: &Machine<impl Storage>, timed_out: bool, outcome: &mut Outcome) {
        for (index, fate) in outcome.fates.iter_mut().enumerate() {
            *fate = hit_points::fate(machine, Member(index));
        }
        (outcome.ending, outcome.winner) = roster::last_side_standing(&self.outline, &outcome.fates, FLED, timed_out);
    }
}

pub(super) struct Play<'a, C, W> {
    pub fight: &'a Fight,
    pub machine: &'a mut Machine,
    pub chance: &'a mut C,
    pub watcher: &'a mut W,
}

impl<C: Chance, W: Watcher<Event>> Host for Play<'_, C, W> {
    fn machine(&mut self) -> &mut Machine {
        self.machine
    }

    fn resume(&mut self) -> Pause {
        self.machine.resume(self.chance)
    }

    /// The machine holds all of the state.
    fn refresh(&mut self) {}

    fn tell(&mut self, told: Box<Told>) {
        self.watcher.see(Event::Script(told));
    }

    #[inline]
    fn serve(&mut self, request: Request) -> f64 {
        if let Request::Fired { policy, tactic } = request {
            self.watcher.fired(self.fight.scripts.tactic(policy, tactic));
        }
        hit_points::serve(self.machine, request, self.watcher);
        0.0
    }
}

impl Game for Fight {
    type State = State;
    type Event = Event;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn start(&self, state: &mut State, _: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        state.machine.reset(&self.scripts.program, watcher.detail());
        state.next_stage = 0;
        Next::Step
    }

    /// A step is a round, unless the machine parks.
    fn step(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        let State { machine, next_stage } = state;
        let mut is_busy = machine.is_parked();
        loop {
            if is_busy {
                Play { fight: self, machine, chance, watcher }.go_on();
                if machine.is_parked() {
                    return Next::Step;
                } else if machine.halt().is_some() {
                    return Next::Finish;
                }
            }
            let is_decided = machine.is_decided();
            *next_stage += 1;
            is_busy = match self.course[*next_stage - 1] {
                Stage::Run(job) => machine.start(job, &[]),
                Stage::LastCall => is_decided && machine.start(Job::Arrivals, &[]),
                Stage::CheckEnding if is_decided => return Next::Finish,
                Stage::CheckEnding => false,
                Stage::NextRound => {
                    *next_stage = self.first_of_round;
                    machine.set_clock(machine.clock() + 1);
                    return Next::Wait(1);
                }
            };
        }
    }

    fn finish(
        &self,
        state: &State,
        timed_out: bool,
        chance: &mut impl Chance,
        _: &mut impl Watcher<Event>,
        outcome: &mut Outcome,
    ) {
        self.fill_in_fates(&state.machine, timed_out, outcome);
        let end = if timed_out { self.outline.time_limit } else { state.machine.clock() };
        self.scripts.conclude(&state.machine, outcome, chance, |machine| machine.set_clock(end), |_| 0.0, &[]);
    }

    fn narrate(&self, event: &Event, rolls: &[Roll]) -> Option<String> {
        story::line(self, event, rolls)
    }
}
