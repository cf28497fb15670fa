//! Takes the fights through each round or second together. New fights take the lanes of those that are over.

use crate::chance::{Seed, Stream};
use crate::engine::{FaultyFight, FiredSet, Game, General, Outcome, Tally, Watch, Witness, Worker};
use crate::rules::scripts::Scripts;
use crate::script::{Columns, Lane, Selection, Stop};
use std::ops::Range;

/// How a rule system takes fights from start to finish. Those that end by its own rules move to `over`, and those that
/// a script stops drop out of the selection.
pub(super) trait Course<'a>: Send {
    fn lane_count(&self) -> usize;

    fn begin(&mut self, columns: &mut Columns<'a>, fights: &mut Selection, over: &mut Selection);

    fn go_on(&mut self, columns: &mut Columns<'a>, fights: &mut Selection, over: &mut Selection);

    /// Makes the draws that follow the end of a fight, and works out the user's metrics.
    fn conclude(&mut self, columns: &mut Columns<'a>, fights: &mut Selection);

    /// Fills in all but what the scripts add, and gives the tactics that fired.
    fn fill_in(&self, lane: usize, machine: &Lane, outcome: &mut Outcome) -> FiredSet;
}

pub(super) struct SideBySide<'a, G: Game, C> {
    scripts: &'a Scripts,
    course: C,
    seed: Seed,
    columns: Columns<'a>,
    /// The number of the fight in each lane.
    numbers: Vec<u64>,
    /// Holds the tally, and plays the fights that the columns drop.
    general: General<'a, G>,
    dropped: Vec<u64>,
    outcome: Outcome,
}

impl<'a, G: Game, C: Course<'a>> SideBySide<'a, G, C> {
    pub fn new(game: &'a G, scripts: &'a Scripts, course: C, seed: Seed, watch: Watch) -> Self {
        Self {
            scripts,
            course,
            seed,
            columns: Columns::new(&scripts.program),
            numbers: vec![0; Columns::LANES],
            general: General::new(game, seed, watch),
            dropped: Vec::new(),
            outcome: Outcome::blank(game.outline()),
        }
    }

    /// Gives free lanes to the first of the `fights`.
    fn start(&mut self, free: &mut Selection, fights: &mut Range<u64>, started: &mut Selection) {
        while !fights.is_empty()
            && let Some(lane) = free.pop()
        {
            self.numbers[lane] = fights.start;
            fights.start += 1;
            started.push(lane);
        }
        self.columns.reset(started, |lane| Stream::new(self.seed, self.numbers[lane]));
    }

    /// Tallies those that are over.
    fn finish(&mut self, over: &mut Selection, witness: &mut Witness) {
        let mut sound = Selection::default();
        self.columns.take_stopped(over);
        over.split_off(&mut sound, |lane| !matches!(self.columns.stop(lane), Some(Stop::Dropped)));
        self.course.conclude(&mut self.columns, &mut sound);
        self.columns.take_stopped(over);
        over.append(&mut sound);
        for lane in over.lanes() {
            let halt = match self.columns.stop(lane) {
                None => None,
                Some(Stop::Halted(halt)) => Some(halt.clone()),
                Some(Stop::Dropped) => {
                    self.dropped.push(self.numbers[lane]);
                    continue;
                }
            };
            let (machine, outcome) = (self.columns.lane(lane), &mut self.outcome);
            let fired = self.course.fill_in(lane, &machine, outcome);
            self.scripts.fill_in(&machine, halt.as_ref(), outcome);
            machine.read_metrics(&mut outcome.own);
            outcome.length = machine.clock();
            self.general.ledger.enter(self.numbers[lane], outcome, witness);
            self.general.ledger.count_fired(fired);
        }
    }
}

impl<'a, G: Game, C: Course<'a>> Worker for SideBySide<'a, G, C> {
    fn play(&mut self, mut fights: Range<u64>, mut witness: Witness) {
        let mut free = Selection::first(self.course.lane_count());
        let [mut started, mut live, mut over] = <[Selection; 3]>::default();
        while !fights.is_empty() || !live.is_empty() {
            self.start(&mut free, &mut fights, &mut started);
            self.course.begin(&mut self.columns, &mut started, &mut over);
            live.append(&mut started);
            // Starting and finishing a few fights costs almost as much as doing so for many.
            let enough = live.len() - live.len() / 8;
            while !live.is_empty() && live.len() >= enough {
                self.course.go_on(&mut self.columns, &mut live, &mut over);
            }
            self.finish(&mut over, &mut witness);
            free.append(&mut over);
        }
        self.general.play_each(&mut self.dropped, witness);
    }

    fn take_fault(&mut self) -> Option<FaultyFight> {
        self.general.take_fault()
    }

    fn least_chunk(&self) -> u64 {
        Columns::LANES as u64
    }

    fn is_chunk_efficient(&self, fights: u64) -> bool {
        fights >= 16 * Columns::LANES as u64
    }

    fn take_tally(&mut self) -> Tally {
        self.general.take_tally()
    }
}
