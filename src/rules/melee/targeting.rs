//! The choice of a target: the foes who suit a tactic's aim best, and a lot among them.

use super::fight::Fight;
use super::state::{Field, FighterId};
use super::tactics::Tactic;
use crate::chance::Chance;
use crate::rules::policy::Aim;
use std::hint::select_unpredictable;
use std::ops::Range;

/// The word for [`Aim::Threatening`].
pub(super) const DANGEROUS: &str = "dangerous";
/// With no more foes than this, searching them again is quicker than looking up an earlier search.
const FEW_FOES: usize = 8;

/// The searches for a target that were made in this second. All choose from one state, so one search serves a side.
#[derive(Clone, Default)]
pub(crate) struct Searches {
    made: Vec<Search>,
    /// What each of them found, end to end.
    found: Vec<FighterId>,
    /// In a formation: the foes for the search in hand.
    within_reach: Vec<FighterId>,
}

#[derive(Clone)]
struct Search {
    side: usize,
    aim: Aim,
    /// Its part of [`Searches::found`].
    found: Range<usize>,
}

impl Searches {
    pub fn forget(&mut self) {
        self.made.clear();
    }
}

impl Fight {
    /// `None` if all whom the tactic can be aimed at are gone, or out of its reach.
    #[inline(always)]
    pub fn pick_target(
        &self,
        field: Field,
        me: FighterId,
        side: usize,
        tactic: &Tactic,
        searches: &mut Searches,
        chance: &mut impl Chance,
    ) -> Option<FighterId> {
        if let ([only], None) = (&*tactic.foes, &self.formation) {
            return field.combatants[*only].is_in_fight().then_some(*only);
        }
        let mut few = [FighterId(0); FEW_FOES + 1];
        let tied = if self.formation.is_some() {
            self.search_in_formation(field, me, tactic, searches)
        } else if tactic.foes.len() <= FEW_FOES {
            let count = self.search(field, tactic.aim, &tactic.foes, &mut few);
            &few[..count]
        } else {
            self.search_once(field, side, tactic, searches)
        };
        tied.get(chance.lot(tied.len())).copied()
    }

    /// Here each fighter has foes of their own to choose from, so no search serves another.
    #[inline(never)]
    fn search_in_formation<'a>(
        &self,
        field: Field,
        me: FighterId,
        tactic: &Tactic,
        searches: &'a mut Searches,
    ) -> &'a [FighterId] {
        let Searches { found, within_reach, .. } = searches;
        within_reach.clear();
        within_reach.extend_from_slice(&tactic.foes);
        if let (Some(formation), Some(swing)) = (&self.formation, tactic.swing) {
            formation.keep_within_reach(self, field, me, &self.swings[swing], within_reach);
        }
        found.resize(within_reach.len() + 1, FighterId(0));
        let count = self.search(field, tactic.aim, within_reach, found);
        &found[..count]
    }

    #[inline(never)]
    fn search_once<'a>(
        &self,
        field: Field,
        side: usize,
        tactic: &Tactic,
        searches: &'a mut Searches,
    ) -> &'a [FighterId] {
        let Searches { made, found, .. } = searches;
        if let Some(earlier) = made.iter().find(|search| search.side == side && search.aim == tactic.aim) {
            return &found[earlier.found.clone()];
        }
        let start = made.last().map_or(0, |search| search.found.end);
        found.resize(found.len().max(start + tactic.foes.len() + 1), FighterId(0));
        let end = start + self.search(field, tactic.aim, &tactic.foes, &mut found[start..]);
        made.push(Search { side, aim: tactic.aim, found: start..end });
        &found[start..end]
    }

    /// Puts those who tie for the aim into `found`, which has room for one more than the foes, and counts them.
    #[inline(always)]
    fn search(&self, field: Field, aim: Aim, foes: &[FighterId], found: &mut [FighterId]) -> usize {
        // Each foe gets a score, and the least wins. Being passed over outweighs any hit points.
        const PASSED_OVER: i64 = 1 << 60;
        const GONE: i64 = i64::MAX;
        let score_a_hit_point = match aim {
            Aim::Weakest | Aim::Threatening | Aim::Unit(_) => 1,
            Aim::Strongest => -1,
            Aim::Random => 0,
        };
        let mut best = GONE - 1;
        let mut count = 0;
        // Scores cannot be predicted, so there are no branches: every foe is written down, and only some are counted.
        for &id in foes {
            let foe = &field.combatants[id];
            let is_passed_over = aim == Aim::Threatening && self.is_helpless(foe, field.now);
            let score = score_a_hit_point * foe.hp.0 + PASSED_OVER * i64::from(is_passed_over);
            let score = select_unpredictable(foe.is_in_fight(), score, GONE);
            count = select_unpredictable(score < best, 0, count);
            best = best.min(score);
            found[count] = id;
            count += usize::from(score == best);
        }
        count
    }
}
