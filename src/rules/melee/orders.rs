//! Melee tactics: the variables, the choice of a target, and the choice of a rule.

use super::fight::Fight;
use super::state::{FighterId, State};
use crate::chance::{Chance, RuleNumber};
use crate::rules::policy::Aim;
use crate::rules::quantity::Seconds;
use crate::tactics::{Condition, Kind};
use std::ops::Range;

pub(super) const ACTIONS: &[&str] = &["attack", "jab", "shout", "wait", "parry", "flee"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Attack,
    Jab,
    Shout,
    Wait,
    Parry,
    Flee,
}

impl Action {
    pub const ALL: [Self; 6] = [Self::Attack, Self::Jab, Self::Shout, Self::Wait, Self::Parry, Self::Flee];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Who {
    Me,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Variable {
    Second,
    Allies,
    Foes,
    AlliesSurprised,
    Hp(Who),
    MaxHp(Who),
    Shield(Who),
    Helpless(Who),
}

pub(super) const VARIABLES: &[(&str, Variable, Kind)] = &[
    ("second", Variable::Second, Kind::Number),
    ("allies", Variable::Allies, Kind::Number),
    ("foes", Variable::Foes, Kind::Number),
    ("allies_surprised", Variable::AlliesSurprised, Kind::Number),
    ("me.hp", Variable::Hp(Who::Me), Kind::Number),
    ("me.max_hp", Variable::MaxHp(Who::Me), Kind::Number),
    ("me.shield", Variable::Shield(Who::Me), Kind::Truth),
    ("me.helpless", Variable::Helpless(Who::Me), Kind::Truth),
    ("target.hp", Variable::Hp(Who::Target), Kind::Number),
    ("target.max_hp", Variable::MaxHp(Who::Target), Kind::Number),
    ("target.shield", Variable::Shield(Who::Target), Kind::Truth),
    ("target.helpless", Variable::Helpless(Who::Target), Kind::Truth),
];

impl Variable {
    pub fn is_of_target(self) -> bool {
        matches!(
            self,
            Self::Hp(Who::Target) | Self::MaxHp(Who::Target) | Self::Shield(Who::Target) | Self::Helpless(Who::Target)
        )
    }
}

/// A tactics rule, compiled for one fighter.
pub(super) struct Order {
    /// `None` for the attack that follows when no rule is taken.
    pub number: Option<RuleNumber>,
    pub when: Condition<Variable>,
    /// If `when` does not read the target, it is picked only once the rule holds. The odds are the same.
    pub reads_target: bool,
    pub aim: Aim,
    pub action: Action,
    /// The place of its swing, if it attacks.
    pub swing: Option<usize>,
    /// The place among the fighter's stances.
    pub stance: u32,
    pub stance_name: String,
    pub next_action_after: Seconds,
}

/// The foes who tie for each aim in this second. All choose from the same state, so one search serves a whole side.
#[derive(Clone, Default)]
pub(super) struct Candidates {
    searches: Vec<(usize, Aim, Range<usize>)>,
    found: Vec<FighterId>,
    used: usize,
}

impl Candidates {
    pub fn forget(&mut self) {
        self.searches.clear();
        self.used = 0;
    }
}

impl Fight {
    /// The place of the first of the fighter's orders that holds and is possible, and its target.
    #[inline]
    pub fn choose(
        &self,
        state: &State,
        me: FighterId,
        candidates: &mut Candidates,
        chance: &mut impl Chance,
    ) -> (usize, FighterId) {
        let fighter = self.fighter(me);
        for (place, order) in fighter.orders.iter().enumerate() {
            let picks_first = order.reads_target;
            let Some(mut target) =
                (if picks_first { self.pick(state, fighter.side, order.aim, candidates, chance) } else { Some(me) })
            else {
                continue;
            };
            let is_possible = order.action != Action::Shout || self.allies_surprised(state, fighter.side) > 0;
            if !is_possible || !order.when.holds(&|variable| self.read(state, me, target, variable), chance) {
                continue;
            }
            if !picks_first && (order.swing.is_some() || matches!(order.aim, Aim::Unit(_))) {
                let Some(picked) = self.pick(state, fighter.side, order.aim, candidates, chance) else { continue };
                target = picked;
            }
            return (place, target);
        }
        unreachable!("the last order always holds, and a foe is left while the fight goes on")
    }

    #[inline]
    fn read(&self, state: &State, me: FighterId, target: FighterId, variable: Variable) -> f64 {
        let whose = |who| &state[if who == Who::Me { me } else { target }];
        let side = || self.fighter(me).side;
        match variable {
            Variable::Second => state.now.0.into(),
            Variable::Allies => (state.standing[side()] - 1).into(),
            Variable::Foes => (state.all_standing - state.standing[side()]).into(),
            Variable::AlliesSurprised => self.allies_surprised(state, side()) as f64,
            Variable::Hp(who) => whose(who).hp.0 as f64,
            Variable::MaxHp(who) => whose(who).max_hp.0 as f64,
            Variable::Shield(who) => whose(who).has_shield.into(),
            Variable::Helpless(who) => self.is_helpless(whose(who), state.now).into(),
        }
    }

    fn allies_surprised(&self, state: &State, side: usize) -> usize {
        if state.now >= state.all_alert_at {
            return 0;
        }
        state
            .combatants
            .iter()
            .filter(|ally| usize::from(ally.side) == side && ally.is_in_fight() && ally.alert_at > state.now)
            .count()
    }

    #[inline]
    fn pick(
        &self,
        state: &State,
        side: usize,
        aim: Aim,
        candidates: &mut Candidates,
        chance: &mut impl Chance,
    ) -> Option<FighterId> {
        let known = candidates.searches.iter().find(|search| (search.0, search.1) == (side, aim));
        let tied = known.map(|search| search.2.clone()).unwrap_or_else(|| self.search(state, side, aim, candidates));
        let tied = &candidates.found[tied];
        tied.get(chance.lot(tied.len())).copied()
    }

    fn search(&self, state: &State, side: usize, aim: Aim, candidates: &mut Candidates) -> Range<usize> {
        const PASSED_OVER: i64 = 1 << 60;
        let (members, sign, helpless_penalty) = match aim {
            Aim::Weakest => (0..state.combatants.len(), 1, 0),
            Aim::Strongest => (0..state.combatants.len(), -1, 0),
            Aim::Random => (0..state.combatants.len(), 0, 0),
            Aim::Threatening => (0..state.combatants.len(), 1, PASSED_OVER),
            Aim::Unit(unit) => (unit.map_or(0..0, |unit| self.members[unit].clone()), 1, 0),
        };
        let start = candidates.used;
        if candidates.found.len() <= start + members.len() {
            candidates.found.resize(start + members.len() + 1, FighterId(0));
        }
        // The least score wins. There are no branches here, since they could not be predicted.
        let (mut best, mut end) = (i64::MAX - 1, start);
        for (id, other) in members.clone().zip(&state.combatants[members]) {
            let score = sign * other.hp.0 + helpless_penalty * i64::from(self.is_helpless(other, state.now));
            let is_foe = (usize::from(other.side) != side) & other.is_in_fight();
            let score = std::hint::select_unpredictable(is_foe, score, i64::MAX);
            end = std::hint::select_unpredictable(score < best, start, end);
            best = best.min(score);
            candidates.found[end] = FighterId(id as u16);
            end += usize::from(score == best);
        }
        candidates.used = end;
        candidates.searches.push((side, aim, start..end));
        start..end
    }
}
