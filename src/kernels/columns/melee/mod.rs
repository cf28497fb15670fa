//! The course of a melee with scripts. `lanes` holds the fights, and `passes` takes them through the rules' own steps.
//! Each other file restates its namesake in `rules/melee/scripts/order`.

mod attack;
mod choosing;
mod damage;
mod host;
mod lanes;
mod passes;
mod second;
#[cfg(test)]
mod tests;

pub(super) use lanes::{Lanes, MAX_FIGHTERS};

use super::worker::Course;
use crate::engine::{FiredSet, Outcome};
use crate::script::{Columns, Job, Lane, Selection};
use passes::Melees;

impl<'a> Course<'a> for Lanes<'a> {
    fn lane_count(&self) -> usize {
        lanes::LANES
    }

    fn begin(&mut self, columns: &mut Columns<'a>, fights: &mut Selection, _: &mut Selection) {
        Melees::new(columns, self).begin(fights);
    }

    fn go_on(&mut self, columns: &mut Columns<'a>, fights: &mut Selection, over: &mut Selection) {
        Melees::new(columns, self).second(fights, over);
    }

    fn conclude(&mut self, columns: &mut Columns<'a>, fights: &mut Selection) {
        let mut fates = std::mem::take(&mut self.fates);
        for lane in fights.lanes() {
            let (mut machine, chance) = columns.lane_and_stream(lane);
            let fates = &mut fates[lane * self.fight.fighter_count()..];
            self.in_lanes(|play, _| {
                for (id, fate) in play.fight.ids().zip(&mut *fates) {
                    *fate = play.meet_fate(id);
                }
            })(lane, &mut machine, chance);
        }
        self.fates = fates;
        Melees::new(columns, self).run(Job::Metrics, fights);
    }

    #[inline(always)]
    fn fill_in(&self, lane: usize, _: &Lane, outcome: &mut Outcome) -> FiredSet {
        let count = outcome.fates.len();
        outcome.fates.copy_from_slice(&self.fates[lane * count..][..count]);
        self.fight.judge(self.notes[lane].timed_out, outcome);
        self.seats[lane].fired
    }
}
