//! The course of a user's game: the stages of a round.

use super::worker::Course;
use crate::chance::Nobody;
use crate::engine::{FiredSet, Outcome, Watch};
use crate::rules::custom::{Fight, Stage, hit_points};
use crate::script::{Columns, Job, Lane, Operands, Question, Request, Selection};

pub(super) struct Rounds<'a> {
    fight: &'a Fight,
    opening: &'a [Stage],
    round: &'a [Stage],
    watches_tactics: bool,
    // One for each lane.
    fired: Vec<FiredSet>,
    timed_out: Vec<bool>,
}

impl<'a> Rounds<'a> {
    pub fn new(fight: &'a Fight, watch: Watch) -> Self {
        // With no `..`, a new part of a fight stops the build here until it is dealt with.
        let Fight { outline: _, scripts: _, stat_blocks: _, names: _, course, first_of_round } = fight;
        let (opening, round) = course.split_at(*first_of_round);
        let (fired, timed_out) = (vec![FiredSet::default(); Columns::LANES], vec![false; Columns::LANES]);
        Self { fight, opening, round, watches_tactics: watch.tactics, fired, timed_out }
    }

    fn run(&mut self, columns: &mut Columns<'a>, job: Job, fights: &mut Selection) {
        columns.run(job, fights, &mut |columns, question, operands, fights| match question {
            Question::Fired if !self.watches_tactics => {}
            // By far the commonest gets a loop of its own.
            Question::Land => self.serve(columns, || Question::Land, operands, fights),
            _ => self.serve(columns, || question, operands, fights),
        });
    }

    #[inline(always)]
    fn serve(
        &mut self,
        columns: &mut Columns,
        question: impl Fn() -> Question,
        operands: Operands,
        fights: &Selection,
    ) {
        columns.each(
            fights,
            #[inline(always)]
            move |lane, machine, _| match machine.request(question(), operands) {
                Request::Fired { policy, tactic } => {
                    self.fired[lane].0 |= FiredSet::of(Some(self.fight.scripts.tactic(policy, tactic))).0;
                }
                request => hit_points::serve(machine, request, &mut Nobody),
            },
        );
    }

    fn go_through(
        &mut self,
        stages: &[Stage],
        columns: &mut Columns<'a>,
        fights: &mut Selection,
        over: &mut Selection,
    ) {
        for &stage in stages {
            match stage {
                Stage::Run(job) => self.run(columns, job, fights),
                Stage::LastCall => {
                    let mut decided = Selection::default();
                    fights.split_off(&mut decided, |lane| columns.lane(lane).is_decided());
                    self.run(columns, Job::Arrivals, &mut decided);
                    fights.append(&mut decided);
                }
                Stage::CheckEnding => fights.split_off(over, |lane| columns.lane(lane).is_decided()),
                Stage::NextRound => fights.split_off(over, |lane| {
                    let mut machine = columns.lane(lane);
                    machine.set_clock(machine.clock() + 1);
                    machine.clock() > self.fight.outline.time_limit
                }),
            }
        }
    }
}

impl<'a> Course<'a> for Rounds<'a> {
    fn lane_count(&self) -> usize {
        Columns::LANES
    }

    fn begin(&mut self, columns: &mut Columns<'a>, fights: &mut Selection, over: &mut Selection) {
        fights.lanes().for_each(|lane| self.fired[lane] = FiredSet::default());
        self.go_through(self.opening, columns, fights, over);
    }

    fn go_on(&mut self, columns: &mut Columns<'a>, fights: &mut Selection, over: &mut Selection) {
        self.go_through(self.round, columns, fights, over);
    }

    fn conclude(&mut self, columns: &mut Columns<'a>, fights: &mut Selection) {
        let limit = self.fight.outline.time_limit;
        for lane in fights.lanes() {
            let mut machine = columns.lane(lane);
            self.timed_out[lane] = machine.clock() > limit;
            machine.set_clock(machine.clock().min(limit));
        }
        self.run(columns, Job::Metrics, fights);
    }

    #[inline(always)]
    fn fill_in(&self, lane: usize, machine: &Lane, outcome: &mut Outcome) -> FiredSet {
        self.fight.fill_in_fates(machine, self.timed_out[lane], outcome);
        self.fired[lane]
    }
}
