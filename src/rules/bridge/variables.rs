//! What tactics and circumstances can read.

use super::fight::Fight;
use super::spending::Remaining;
use super::state::State;
use super::story::Event;
use crate::chance::{Chance, Watcher};
use crate::script::{Condition, Formula, Kind, Who};
use std::sync::LazyLock;

/// One that reads the members must also be in [`Fight::write_premises_of_spending`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variable {
    Round,
    EnemyHp,
    EnemyMaxHp,
    Caught,
    Pool,
    Cost,
    Points,
    Incoming,
    Fleeing,
    Active,
    Health,
    Harm,
}

/// An expression of the scenario's.
#[derive(Clone)]
pub(crate) enum Written<T> {
    Plain(T),
    /// One that needs scripts, by its index among their expressions.
    Scripted(usize),
}

impl<T> Written<T> {
    pub fn plain(&self) -> Option<&T> {
        if let Self::Plain(plain) = self { Some(plain) } else { None }
    }
}

pub(crate) type When = Written<Condition<Variable>>;
pub(crate) type Amount = Written<Formula<Variable>>;

pub(super) const FOR_THE_CREW: &[(&str, Variable, Kind)] = &[
    ("round", Variable::Round, Kind::Number),
    ("enemy.hp", Variable::EnemyHp, Kind::Number),
    ("enemy.max_hp", Variable::EnemyMaxHp, Kind::Number),
    ("enemy.caught", Variable::Caught, Kind::Truth),
    ("pool", Variable::Pool, Kind::Number),
    ("cost", Variable::Cost, Kind::Number),
    ("crew.active", Variable::Active, Kind::Number),
    ("crew.health", Variable::Health, Kind::Number),
    ("crew.harm", Variable::Harm, Kind::Number),
    ("points", Variable::Points, Kind::Number),
    ("incoming", Variable::Incoming, Kind::Number),
    ("enemy.fleeing", Variable::Fleeing, Kind::Truth),
];

/// For the enemy's tactics, for circumstances and for a manoeuvre's damage.
pub(super) static EVERYWHERE: LazyLock<Vec<(&str, Variable, Kind)>> = LazyLock::new(|| {
    FOR_THE_CREW.iter().copied().filter(|(_, variable, _)| variable.is_known_as_a_round_opens()).collect()
});

impl Variable {
    pub fn is_known_as_a_round_opens(self) -> bool {
        use Variable::*;
        match self {
            Round | EnemyHp | EnemyMaxHp | Caught | Pool | Cost | Active | Health | Harm => true,
            Points | Incoming | Fleeing => false,
        }
    }
}

impl Fight {
    #[inline(always)]
    pub fn reader<'a>(&'a self, state: &'a State, left: &'a Remaining) -> impl Fn(Variable) -> f64 + 'a {
        move |variable| match variable {
            Variable::Round => state.battle.round.into(),
            Variable::EnemyHp => state.battle.enemy_hp.0 as f64,
            Variable::EnemyMaxHp => self.enemy.hp.0 as f64,
            Variable::Caught => state.battle.is_caught.into(),
            Variable::Pool => state.battle.pool as f64,
            Variable::Cost => self.manoeuvre_cost() as f64,
            Variable::Points => left.points as f64,
            Variable::Incoming => left.incoming as f64,
            Variable::Fleeing => state.battle.is_fleeing.into(),
            Variable::Active => state.active().count() as f64,
            Variable::Health => state.battle.least_health.0 as f64,
            Variable::Harm => self.most_harm(state) as f64,
        }
    }

    /// `who` is whose condition it is.
    #[inline(always)]
    pub fn holds(
        &self,
        when: &When,
        who: Who,
        state: &mut State,
        left: &mut Remaining,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> bool {
        match *when {
            Written::Plain(ref condition) => condition.holds(&self.reader(state, left), chance),
            Written::Scripted(index) => {
                self.with_scripts(state, left, chance, watcher, |play| play.work_out(index, who)) != 0
            }
        }
    }

    /// Rounded down, and at least 0.
    #[inline(always)]
    pub fn count(
        &self,
        amount: &Amount,
        who: Who,
        state: &mut State,
        left: &mut Remaining,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> i64 {
        match *amount {
            Written::Plain(ref formula) => formula.count(&self.reader(state, left)),
            Written::Scripted(index) => {
                self.with_scripts(state, left, chance, watcher, |play| play.work_out(index, who)).max(0)
            }
        }
    }

    pub fn most_harm(&self, state: &State) -> u64 {
        state.active().map(|(_, member)| self.options.harm.level(member.harm)).max().unwrap_or(0)
    }

    /// To be called when a round opens, and when members leave.
    pub fn note_least_health(&self, state: &mut State) {
        state.battle.least_health = self.healths(state).min().unwrap_or_default();
    }
}
