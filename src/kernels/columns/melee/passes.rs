//! The passes that take a selection of the melees through a step of the rules. They stand for its loops and branches.

use super::lanes::{LanePlay, Lanes, Notes};
use crate::rules::melee::scripts::ScriptedFight;
use crate::script::{Columns, Selection};

/// Empty selections, kept for the next pass.
#[derive(Default)]
pub(super) struct Spares {
    /// They move as pointers.
    #[allow(clippy::vec_box)]
    selections: Vec<Box<Selection>>,
    groups: Vec<Groups>,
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
        let mut spare = self.lanes.spares.selections.pop().unwrap_or_default();
        work(self, fights, &mut spare);
        fights.append(&mut spare);
        self.lanes.spares.selections.push(spare);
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
        let mut groups = self.lanes.spares.groups.pop().unwrap_or_default();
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
        self.lanes.spares.groups.push(groups);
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
