//! The state of many melees, a lane for each.

use super::damage::Wound;
use super::passes::Spares;
use crate::chance::{Stream, TacticIndex, Watcher};
use crate::engine::{Fate, FiredSet};
use crate::rules::melee::scripts::{Event, Exchange, Extra, Overall, Play, ScriptedFight, Turn};
use crate::rules::melee::state::Combatant;
use crate::rules::melee::targeting::Searches;
use crate::script::{Lane, LaneCells};

/// With more, too few fights stand at any one step to repay a pass.
pub(crate) const MAX_FIGHTERS: usize = 16;
/// More are no quicker, since a melee's state crowds the cache.
pub(super) const LANES: usize = 512;

pub(super) type LanePlay<'p, 'c> = Play<'p, Stream, FiredSet, LaneCells<'c>>;

impl Watcher<Event> for FiredSet {
    /// Only a replay's events own memory. Dropping the others would keep them from being optimised away.
    #[inline(always)]
    fn see(&mut self, event: Event) {
        std::mem::forget(event);
    }

    #[inline(always)]
    fn fired(&mut self, tactic: TacticIndex) {
        self.0 |= Self::of(Some(tactic)).0;
    }
}

/// A lane's fighters are neighbours, so a small fight uses only the start of each array.
pub(crate) struct Lanes<'a> {
    pub(super) fight: &'a ScriptedFight,
    pub(super) seats: Box<[Seat; LANES]>,
    pub(super) notes: Box<[Notes; LANES]>,
    combatants: Box<[Combatant; LANES * MAX_FIGHTERS]>,
    extras: Box<[Extra; LANES * MAX_FIGHTERS]>,
    turns: Box<[Turn; LANES * MAX_FIGHTERS]>,
    meetings: Box<[bool; LANES * MAX_FIGHTERS * MAX_FIGHTERS]>,
    /// Of those that are over.
    pub(super) fates: Vec<Fate>,
    searches: Searches,
    pub(super) spares: Spares,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    overall: Overall,
    pub fired: FiredSet,
}

/// What one pass leaves for a later one, where a fight that is played alone has local variables.
#[derive(Clone, Copy, Default)]
pub(super) struct Notes {
    pub exchange: Exchange,
    pub wound: Wound,
    /// The value of `turn` and `turn_end`.
    pub skip: [i64; 1],
    pub has_finished_action: bool,
    pub timed_out: bool,
}

fn boxed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

impl<'a> Lanes<'a> {
    pub fn new(fight: &'a ScriptedFight) -> Self {
        Self {
            fight,
            seats: boxed(),
            notes: boxed(),
            combatants: boxed(),
            extras: boxed(),
            turns: boxed(),
            meetings: boxed(),
            fates: vec![Fate::default(); LANES * fight.fighter_count()],
            searches: Searches::default(),
            spares: Spares::default(),
        }
    }

    /// Makes a step of one fight into one that the columns can take for a lane.
    #[inline(always)]
    pub(super) fn in_lanes<T>(
        &mut self,
        mut step: impl FnMut(&mut LanePlay, &mut Notes) -> T,
    ) -> impl FnMut(usize, &mut Lane, &mut Stream) -> T {
        let (fight, count) = (self.fight, self.fight.fighter_count());
        let (seats, notes, searches) = (&mut *self.seats, &mut *self.notes, &mut self.searches);
        let (combatants, extras) = (&mut *self.combatants, &mut *self.extras);
        let (turns, meetings) = (&mut *self.turns, &mut *self.meetings);
        #[inline(always)]
        move |lane, machine, chance| {
            // These change nothing, but they show the compiler that all is in bounds.
            let (lane, count) = (lane % LANES, count.min(MAX_FIGHTERS));
            let (first, Seat { overall, fired }) = (lane * count, &mut seats[lane]);
            let mut play = Play {
                fight,
                overall,
                combatants: &mut combatants[first..first + count],
                extras: &mut extras[first..first + count],
                meetings: &mut meetings[first * count..][..count * count],
                turns: &mut turns[first..first + count],
                searches,
                machine,
                chance,
                watcher: fired,
            };
            step(&mut play, &mut notes[lane])
        }
    }
}
