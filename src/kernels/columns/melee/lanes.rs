//! The state of many melees, and the passes that take a selection of them through a step of the rules.

use super::damage::Wound;
use crate::chance::Stream;
use crate::engine::{Fate, FiredSet};
use crate::rules::melee::scripts::{Exchange, Extra, Overall, Play, ScriptedFight, Turn};
use crate::rules::melee::state::Combatant;
use crate::rules::melee::targeting::Searches;
use crate::script::{Columns, Lane, LaneCells, Selection};

/// With more, too few fights stand at any one step to repay a pass.
pub(crate) const MAX_FIGHTERS: usize = 16;
/// More are no quicker, since a melee's state crowds the cache.
pub(super) const LANES: usize = 512;

pub(super) type LanePlay<'p, 'c> = Play<'p, Stream, FiredSet, LaneCells<'c>>;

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
    /// Empty ones, which move as pointers.
    #[allow(clippy::vec_box)]
    spare: Vec<Box<Selection>>,
    spare_groups: Vec<Groups>,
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
            spare: Vec::new(),
            spare_groups: Vec::new(),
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

/// All the fights in play.
pub(super) struct Melees<'m, 'a> {
    pub fight: &'a ScriptedFight,
    pub columns: &'m mut Columns<'a>,
    pub lanes: &'m mut Lanes<'a>,
}

impl<'m, 'a> Melees<'m, 'a> {
    pub fn new(columns: &'m mut Columns<'a>, lanes: &'m mut Lanes<'a>) -> Self {
        Self { fight: lanes.fight, columns, lanes }
    }

    #[inline(always)]
    pub fn each(&mut self, fights: &Selection, step: impl FnMut(&mut LanePlay, &mut Notes)) {
        if !fights.is_empty() {
            self.columns.each(fights, self.lanes.in_lanes(step));
        }
    }

    /// Moves those for which the test holds to `others`.
    #[inline(always)]
    pub fn split_off(
        &mut self,
        fights: &mut Selection,
        others: &mut Selection,
        test: impl FnMut(&mut LanePlay, &mut Notes) -> bool,
    ) {
        self.columns.split_off(fights, others, self.lanes.in_lanes(test));
    }

    /// Lends `work` an empty selection. Any fights that it leaves there go back to `fights`.
    #[inline(always)]
    pub fn with_spare(&mut self, fights: &mut Selection, work: impl FnOnce(&mut Self, &mut Selection, &mut Selection)) {
        let mut spare = self.lanes.spare.pop().unwrap_or_default();
        work(self, fights, &mut spare);
        fights.append(&mut spare);
        self.lanes.spare.push(spare);
    }

    /// An `if`: takes those for which the test holds through `then`.
    #[inline(always)]
    pub fn when(
        &mut self,
        fights: &mut Selection,
        test: impl FnMut(&mut LanePlay, &mut Notes) -> bool,
        then: impl FnOnce(&mut Self, &mut Selection),
    ) {
        self.with_spare(fights, |melees, fights, passing| {
            melees.split_off(fights, passing, test);
            if !passing.is_empty() {
                then(melees, passing);
            }
        });
    }

    /// A `match`: takes the fights that have each key through `then` together, and leaves out those with none.
    #[inline(always)]
    pub fn by(
        &mut self,
        fights: &mut Selection,
        key: impl FnMut(&mut LanePlay, &mut Notes) -> Option<usize>,
        mut then: impl FnMut(&mut Self, usize, &mut Selection),
    ) {
        let mut groups = self.lanes.spare_groups.pop().unwrap_or_default();
        let (sorted, mut key) = (&mut groups, self.lanes.in_lanes(key));
        self.columns.each(
            fights,
            #[inline(always)]
            move |lane, machine, chance| {
                let index = key(lane, machine, chance).map_or(0, |key| key + 1);
                sorted.push(index, lane);
            },
        );
        fights.clear();
        for (index, group) in groups.0.iter_mut().enumerate().filter(|(_, group)| !group.is_empty()) {
            index.checked_sub(1).inspect(|&key| then(self, key, group));
            fights.append(group);
        }
        self.lanes.spare_groups.push(groups);
    }
}

/// As many selections as turn out to be needed.
#[derive(Default)]
struct Groups(Vec<Selection>);

impl Groups {
    #[inline(always)]
    fn push(&mut self, index: usize, lane: usize) {
        match self.0.get_mut(index) {
            Some(group) => group.push(lane),
            None => self.push_to_new(index, lane),
        }
    }

    #[cold]
    fn push_to_new(&mut self, index: usize, lane: usize) {
        self.0.resize(index + 1, Selection::default());
        self.0[index].push(lane);
    }
}
