//! What the crew's points can buy.

use super::circumstances::Modifier;
use super::fight::Fight;
use super::rolls::Ability;
use super::scripts::OwnAction;
use super::state::{Ends, Phase, State};
use super::story::Event;
use super::variables::{Amount, Variable, When};
use super::{CREW, EVACUATED};
use crate::chance::{Chance, TacticIndex, Watcher};
use crate::engine::StateKey;
use crate::rules::quantity::Damage;
use crate::script::{Member, Who};
use std::cmp::Reverse;
use strum::{EnumDiscriminants, VariantNames};

/// The damage that is still coming in this round, and the points that the crew has yet to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Remaining {
    pub incoming: i64,
    pub points: i64,
}

impl Remaining {
    pub const NONE: Self = Self { incoming: 0, points: 0 };

    pub fn stop_at_zero(&mut self) {
        *self = Self { incoming: self.incoming.max(0), points: self.points.max(0) };
    }
}

/// What the crew can spend points on. A [`Purpose`] is an action without its details.
#[derive(Clone, Copy, Debug, PartialEq, EnumDiscriminants, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[strum_discriminants(name(Purpose))]
pub(crate) enum Action {
    Negate,
    Attack,
    Evacuate {
        who: usize,
    },
    Chase,
    /// With its index in [`Fight::manoeuvres`].
    Manoeuvre(usize),
}

impl Action {
    /// The name of each purpose.
    pub const PURPOSES: &[&str] = Self::VARIANTS;

    /// An index in [`Self::PURPOSES`].
    pub fn purpose(self) -> usize {
        Purpose::from(self) as usize
    }
}

#[derive(Clone)]
pub(crate) struct CrewTactic {
    pub index: Option<TacticIndex>,
    pub when: When,
    /// The most points that it may spend.
    pub cap: Option<Amount>,
    pub deed: Deed,
}

#[derive(Clone)]
pub(crate) enum Deed {
    BuiltIn(Action),
    Own(OwnAction),
}

pub(crate) struct Manoeuvre {
    pub name: String,
    pub ends: Ends,
    pub catches: bool,
    pub enemy_attack: i64,
    pub damage: Amount,
    /// Each member's skill at it.
    pub skills: Vec<i64>,
    /// Whether the scenario's own tables mention it.
    pub is_named: bool,
}

impl Fight {
    pub fn manoeuvre_cost(&self) -> i64 {
        (self.enemy.hp.0 + 1) / 2
    }

    pub fn can_spend(&self, state: &State) -> bool {
        let battle = &state.battle;
        let has_a_foe = battle.enemy_hp > Damage::NONE && battle.ends == Ends::None && !battle.has_enemy_left;
        has_a_foe && state.active().next().is_some() && !state.has_halted()
    }

    pub fn spend_as_written(
        &self,
        state: &mut State,
        left: &mut Remaining,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        for tactic in &self.crew_tactics {
            if !self.can_spend(state) {
                return;
            }
            let crew = Who::Side(CREW);
            if !self.holds(&tactic.when, crew, state, left, chance, watcher) {
                continue;
            }
            let cap = tactic.cap.as_ref().map_or(i64::MAX, |cap| self.count(cap, crew, state, left, chance, watcher));
            let has_effect = match &tactic.deed {
                Deed::BuiltIn(action) => self.spend(state, left, *action, cap, chance, watcher),
                Deed::Own(action) => {
                    self.with_scripts(state, left, chance, watcher, |play| play.try_action(action, cap))
                }
            };
            if has_effect {
                tactic.index.inspect(|&index| watcher.fired(index));
            }
        }
    }

    /// Writes all that [`Self::spend_as_written`] reads of a fight with no scripts, until it makes a draw or a member
    /// leaves. False if the next step has no spending.
    pub fn write_premises_of_spending(&self, state: &State, key: &mut StateKey) -> bool {
        let reads_harm = self.crew_tactics.iter().any(|tactic| {
            tactic.when.plain().is_none_or(|when| when.reads(|variable| variable == Variable::Harm))
                || tactic.cap.iter().any(|cap| cap.plain().is_none_or(|cap| cap.settles_at(Variable::Harm) > 0.0))
        });
        state.battle.write_key(self.round_settles_at, key);
        key.push(state.active().count() as i64);
        key.push(state.battle.least_health.0);
        key.push(if reads_harm { self.most_harm(state) as i64 } else { 0 });
        state.battle.phase == Phase::Exchange
    }

    /// Rolls and spends, and writes all that comes of it unless it makes a further draw. False if a member leaves.
    pub fn write_verdict_of_spending(
        &self,
        state: &mut State,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
        key: &mut StateKey,
    ) -> bool {
        let aboard = state.active().count();
        key.push(self.roll_and_spend(state, chance, watcher).0);
        state.battle.write_key(self.round_settles_at, key);
        state.active().count() == aboard
    }

    /// Spends at most `cap` points on an action, and says whether anything came of it.
    #[inline(always)]
    pub fn spend(
        &self,
        state: &mut State,
        left: &mut Remaining,
        action: Action,
        cap: i64,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> bool {
        let available = left.points.min(cap);
        let battle = state.battle;
        let all_or_nothing = |cost: i64| if cost <= available { cost } else { 0 };
        let spent = match action {
            Action::Negate => available.min(left.incoming),
            Action::Attack if available > 0 => {
                self.attack(state, left, available, chance, watcher);
                return true;
            }
            Action::Attack => 0,
            Action::Evacuate { who } => all_or_nothing(self.evacuation_cost(state, who)),
            Action::Chase if battle.is_fleeing && !battle.is_caught => all_or_nothing((1 - battle.pool).max(0)),
            Action::Chase => 0,
            Action::Manoeuvre(_) => available.min(self.manoeuvre_cost() - battle.pool),
        };
        left.points -= spent;
        match action {
            Action::Negate => left.incoming -= spent,
            Action::Chase | Action::Manoeuvre(_) => state.battle.pool += spent,
            Action::Attack | Action::Evacuate { .. } => {}
        }
        if spent > 0 {
            watcher.see(Event::spends(action, spent, left, state));
        }
        match action {
            Action::Evacuate { who } if spent > 0 => self.evacuate(state, who, watcher),
            Action::Manoeuvre(kind) if state.battle.pool >= self.manoeuvre_cost() => {
                self.try_manoeuvre(state, left, kind, chance, watcher)
            }
            _ => return spent > 0,
        }
        true
    }

    /// All that is `available` goes in, since a trigger may lessen it. What was not needed to destroy the enemy is kept.
    #[inline(always)]
    fn attack(
        &self,
        state: &mut State,
        left: &mut Remaining,
        available: i64,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        let shield = state.battle.shield_left;
        let mut damage = Damage((available - shield).max(0));
        if self.scripts.is_some() {
            damage = self.with_scripts(state, left, chance, watcher, |play| play.before_enemy_is_hit(None, damage));
        }
        let lost = state.damage_enemy(damage);
        let spent = (available - (damage - lost).0).max(1);
        left.points -= spent;
        state.battle.shield_left = (shield - spent).max(0);
        watcher.see(Event::spends(Action::Attack, spent, left, state));
        if self.scripts.is_some() {
            self.with_scripts(state, left, chance, watcher, |play| play.after_enemy_is_hit(None, lost));
        }
    }

    fn evacuation_cost(&self, state: &State, who: usize) -> i64 {
        let active = state.active().count();
        (if self.options.evacuation_counts_all_aboard { active } else { who.min(active) }) as i64 + 1
    }

    #[inline(never)]
    fn evacuate(&self, state: &mut State, who: usize, watcher: &mut impl Watcher<Event>) {
        for _ in 0..who {
            let Some((member, _)) = state.active().min_by_key(|&(index, _)| self.health(state, index)) else { return };
            state.remove(member, EVACUATED);
            self.note_least_health(state);
            watcher.see(Event::Leaves { member });
        }
    }

    #[inline(never)]
    fn try_manoeuvre(
        &self,
        state: &mut State,
        left: &mut Remaining,
        kind: usize,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        let manoeuvre = &self.manoeuvres[kind];
        let Some((member, _)) = state.active().min_by_key(|&(index, _)| Reverse(manoeuvre.skills[index])) else {
            return;
        };
        let ours = self.ability(state, member, manoeuvre.skills[member] + self.modifier(state, Modifier::Manoeuvre));
        let sides: [Ability; 2] = [ours, self.captain(state)];
        let leader = Member(member);
        let succeeds = if self.scripts.is_some() {
            self.with_scripts(state, left, chance, watcher, |play| play.oppose(leader, sides))
        } else {
            self.rolls.beats(state.cache.get(), sides, chance, watcher)
        };
        let mut lost = Damage::NONE;
        if succeeds {
            let mut damage = Damage(self.count(&manoeuvre.damage, Who::Member(leader), state, left, chance, watcher));
            if self.scripts.is_some() {
                damage = self
                    .with_scripts(state, left, chance, watcher, |play| play.before_enemy_is_hit(Some(leader), damage));
            }
            lost = state.damage_enemy(damage);
            let battle = &mut state.battle;
            battle.attack_change = (battle.attack_change + manoeuvre.enemy_attack).max(self.harmless_attack_change);
            battle.is_caught |= manoeuvre.catches;
            battle.ends = manoeuvre.ends;
        }
        state.battle.pool = 0;
        state.battle.manoeuvre_tries += 1;
        watcher.see(Event::Tries { kind, member, succeeds, enemy_hp: state.battle.enemy_hp });
        if self.scripts.is_some() {
            self.with_scripts(state, left, chance, watcher, |play| play.after_enemy_is_hit(Some(leader), lost));
        }
    }
}
