//! Melee tactics: the variables that their conditions read, and the choice of one.

use super::actions::Action;
use super::fight::Fight;
use super::fighter::Fighter;
use super::state::{Choice, FighterId, State};
use super::targeting::Searches;
use super::weapon_turns::WeaponTurn;
use crate::chance::{Chance, TacticIndex};
use crate::rules::policy::Aim;
use crate::rules::quantity::Seconds;
use crate::script::{Condition, Kind};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Who {
    Me,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variable {
    Second,
    Allies,
    Foes,
    AlliesSurprised,
    Hp(Who),
    MaxHp(Who),
    Shield(Who),
    Helpless(Who),
}

pub(crate) const VARIABLES: &[(&str, Variable, Kind)] = &[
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
        match self {
            Self::Hp(who) | Self::MaxHp(who) | Self::Shield(who) | Self::Helpless(who) => who == Who::Target,
            Self::Second | Self::Allies | Self::Foes | Self::AlliesSurprised => false,
        }
    }
}

/// One entry of a policy, compiled for one fighter.
#[derive(Clone)]
pub(crate) struct Tactic {
    /// For the `fired` metrics. `None` for the attack that follows when no written tactic is taken.
    pub index: Option<TacticIndex>,
    pub when: Condition<Variable>,
    /// If `when` does not read the target, the target is picked only once `when` holds. The odds are the same.
    pub reads_target: bool,
    pub aim: Aim,
    /// Those whom it can ever be aimed at.
    pub foes: Arc<[FighterId]>,
    pub action: Action,
    /// If it attacks, the index of its swing in the fight's list.
    pub swing: Option<usize>,
    /// The id of the weapon that it uses, or that is in hand.
    pub weapon: String,
    /// If it uses one of several weapons that take turns, it is possible only in this turn.
    pub weapon_turn: Option<WeaponTurn>,
    /// An index among the fighter's stances; 0 for no stance.
    pub stance: u32,
    pub stance_name: String,
    pub next_action_after: Seconds,
}

impl Tactic {
    /// If so, it is skipped when none can be picked.
    #[inline(always)]
    pub fn needs_target(&self) -> bool {
        self.swing.is_some() || matches!(self.aim, Aim::Unit(_))
    }
}

impl Fight {
    #[inline(always)]
    pub(super) fn tactic(&self, choice: Choice) -> &Tactic {
        &self.fighter(choice.actor).tactics[choice.tactic as usize]
    }

    pub(super) fn is_melee_attack(&self, tactic: &Tactic) -> bool {
        tactic.swing.is_some_and(|swing| !self.swings[swing].is_missile)
    }

    /// The index of the first of the fighter's tactics that holds and is possible, and its target. A tactic with no
    /// target gives the fighter's own id.
    #[inline(always)]
    pub fn choose(
        &self,
        state: &State,
        me: FighterId,
        searches: &mut Searches,
        chance: &mut impl Chance,
    ) -> (usize, FighterId) {
        let Fighter { side, ref tactics, .. } = *self.fighter(me);
        for (index, tactic) in tactics.iter().enumerate() {
            if tactic.weapon_turn.is_some_and(|turn| turn.this != state[me].weapon_turn) {
                continue;
            }
            let mut target = me;
            if tactic.reads_target {
                let Some(picked) = self.pick_target(state.field(), me, side, tactic, searches, chance) else {
                    continue;
                };
                target = picked;
            }
            let is_possible = tactic.action != Action::Shout || state.field().surprised_on(side) > 0;
            if !is_possible || !tactic.when.holds(&|variable| self.read(state, me, target, variable), chance) {
                continue;
            }
            if !tactic.reads_target && tactic.needs_target() {
                let Some(picked) = self.pick_target(state.field(), me, side, tactic, searches, chance) else {
                    continue;
                };
                target = picked;
            }
            return (index, target);
        }
        unreachable!("a foe is left for the plain attack, or else in a formation a wait is")
    }

    #[inline]
    fn read(&self, state: &State, me: FighterId, target: FighterId, variable: Variable) -> f64 {
        let whose = |who| &state[if who == Who::Me { me } else { target }];
        let side = || self.fighter(me).side;
        match variable {
            Variable::Second => state.now.0.into(),
            Variable::Allies => (state.standing[side()] - 1).into(),
            Variable::Foes => (state.all_standing - state.standing[side()]).into(),
            Variable::AlliesSurprised => state.field().surprised_on(side()) as f64,
            Variable::Hp(who) => whose(who).hp.0 as f64,
            Variable::MaxHp(who) => whose(who).max_hp.0 as f64,
            Variable::Shield(who) => whose(who).has_shield.into(),
            Variable::Helpless(who) => self.is_helpless(whose(who), state.now).into(),
        }
    }
}
