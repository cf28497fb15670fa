//! The steps of an attack, between any two of which triggers may change its values.

use super::ScriptedFight;
use super::figures::{AttackFigures, BlowDice, USUAL_SIDES};
use super::play::{Play, fighter_of};
use super::story::{Event, Plain};
use super::vocabulary::{Hooks, Value};
use crate::chance::{Chance, Watcher};
use crate::rules::melee::attack::{Hit, Landing, Shield};
use crate::rules::melee::state::{Choice, FighterId};
use crate::rules::quantity::Damage;
use crate::script::{Member, Storage};
use strum::EnumCount;

/// An attack under way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exchange {
    pub attacker: FighterId,
    pub target: FighterId,
    /// An index among the fight's guards.
    guard: u32,
    attack_bonus: i64,
    dice: BlowDice,
    is_missile: bool,
    wins_ties: bool,
    pub values: [i64; Value::COUNT],
}

impl Exchange {
    #[inline(always)]
    fn get(&self, value: Value) -> i64 {
        self.values[value as usize]
    }

    #[inline(always)]
    fn set(&mut self, value: Value, to: impl Into<i64>) {
        self.values[value as usize] = to.into();
    }

    #[inline(always)]
    pub fn is_called_off(&self) -> bool {
        self.get(Value::Skip) != 0
    }

    #[inline(always)]
    pub fn lands_as(&self, landing: Landing) -> bool {
        self.get(Value::Landing) == landing as i64
    }

    #[inline(always)]
    pub fn note_damage(&mut self, hit: Hit) {
        self.set(Value::Damage, hit.damage.0);
    }

    #[inline(always)]
    pub fn landing(&self) -> Landing {
        Landing::from_repr(self.get(Value::Landing) as usize).unwrap_or(Landing::Miss)
    }

    pub(super) fn verdict(&self) -> Event {
        Event::Judged { attack: self.get(Value::Attack), defence: self.get(Value::Defence), landing: self.landing() }
    }
}

impl ScriptedFight {
    #[inline(always)]
    pub fn attack_of(&self, choice: Choice) -> &AttackFigures {
        self.tactic(choice).attack.as_ref().expect("the choice is an attack")
    }

    /// Whether either fighter has a trigger that the attack's table would pass over.
    #[inline(always)]
    pub fn is_heard(&self, Choice { actor, target, .. }: Choice) -> bool {
        self.unit(actor).hears.has_any(Hooks::ATTACKING) || self.unit(target).hears.has_any(Hooks::DEFENDING)
    }
}

impl<C: Chance, W: Watcher<Event>, S: Storage> Play<'_, C, W, S> {
    /// The choice's tactic is not read.
    #[inline(always)]
    pub fn exchange(&self, Choice { actor, target, guard, .. }: Choice, attack: &AttackFigures) -> Exchange {
        let &AttackFigures { weapon, attack_bonus, damage_bonus, dice, is_missile, is_jab, wins_ties } = attack;
        let mut exchange =
            Exchange { attacker: actor, target, guard, attack_bonus, dice, is_missile, wins_ties, values: [0; _] };
        exchange.set(Value::Weapon, self.fight.scripts.program.gear_value(weapon as usize, actor.into()));
        exchange.set(Value::Jab, is_jab);
        exchange.set(Value::FirstMeeting, !is_missile & !self.meetings[self.pair(actor, target)]);
        exchange.set(Value::AttackSides, USUAL_SIDES);
        exchange.set(Value::DefenceSides, USUAL_SIDES);
        exchange.set(Value::DamageBonus, damage_bonus);
        exchange.set(Value::Armour, self.fight.unit(target).armour.dr);
        exchange
    }

    /// What `strike` starts, if it can. Its arguments are the target, and any weapon other than the one in hand.
    #[inline(always)]
    pub fn free_attack(&mut self, me: Option<Member>, [target, weapon]: [f64; 2]) -> Option<Exchange> {
        let (attacker, target) = (FighterId::from(me?), fighter_of(target)?);
        let is_able = !self.overall.bars_free_attacks && self.scene().can_act(attacker);
        if attacker == target || !is_able || !self.combatants[target].is_in_fight() {
            return None;
        }
        let weapon = (weapon as u32).checked_sub(1).unwrap_or(self.extras[attacker].weapon);
        self.watcher.see(Event::Strikes { attacker, target, weapon: weapon as usize });
        let (guard, attack) = (self.guard_of(target), self.fight.free_attack(attacker, weapon));
        let mut exchange = self.exchange(Choice { actor: attacker, tactic: 0, target, guard: guard as u32 }, &attack);
        exchange.set(Value::Free, true);
        if !attack.is_missile {
            self.fight.plain.use_up_stance(self.combatants, target, guard);
        }
        Some(exchange)
    }

    /// All of an attack up to its damage, in one draw.
    #[inline(always)]
    pub fn unheard_hit(&mut self, choice: Choice) -> Hit {
        let (plain, guard) = (&self.fight.plain, choice.guard as usize);
        let swing = self.fight.tactic(choice).plain.swing.expect("the choice is an attack");
        self.meetings[self.pair(choice.actor, choice.target)] |= !plain.swings[swing].is_missile;
        self.chance.resolve(plain.attack_table(swing, guard), || plain.attack(swing, guard), &mut Plain(self.watcher))
    }

    #[inline(always)]
    pub fn meet(&mut self, exchange: &Exchange) {
        self.meetings[self.pair(exchange.attacker, exchange.target)] |= !exchange.is_missile;
    }

    #[inline(always)]
    fn pair(&self, one: FighterId, other: FighterId) -> usize {
        one.index().min(other.index()) * self.extras.len() + one.index().max(other.index())
    }

    #[inline(always)]
    pub fn roll_contest(&mut self, exchange: &mut Exchange) {
        let guard = &self.fight.plain.guards[exchange.guard as usize];
        let (attack_roll, attack_die) = self.fight.dice.roll_chain(exchange.get(Value::AttackSides), self.chance);
        let (defence_roll, defence_die) = match guard.helpless {
            Some(_) => (self.chance.roll(&self.fight.dice.helpless), 0),
            None => self.fight.dice.roll_chain(exchange.get(Value::DefenceSides), self.chance),
        };
        let bonuses = [exchange.attack_bonus, guard.bonus_against(exchange.is_missile)];
        self.watcher.see(Event::Rolled { bonuses });
        exchange.set(Value::Attack, attack_roll + bonuses[0]);
        exchange.set(Value::Defence, defence_roll + bonuses[1]);
        exchange.set(Value::AttackDie, attack_die);
        exchange.set(Value::DefenceDie, defence_die);
        exchange.set(Value::AttackRoll, attack_roll);
        exchange.set(Value::DefenceRoll, defence_roll);
    }

    #[inline(always)]
    pub fn compare_totals(&self, exchange: &mut Exchange) {
        let margin = exchange.get(Value::Attack) - exchange.get(Value::Defence);
        let landing = self.fight.plain.guards[exchange.guard as usize].landing(margin, exchange.wins_ties);
        exchange.set(Value::Landing, landing as u8);
    }

    #[inline(always)]
    pub fn roll_blow(&mut self, exchange: &mut Exchange) {
        let (guard, is_on_shield) =
            (&self.fight.plain.guards[exchange.guard as usize], exchange.lands_as(Landing::ShieldHit));
        let dice = if is_on_shield { exchange.dice.on_shield } else { exchange.dice.full };
        let bonus = if is_on_shield && exchange.is_missile { 0 } else { exchange.get(Value::DamageBonus) };
        let blow = (self.chance.roll(&self.fight.dice[dice as usize]) + bonus).max(1);
        self.watcher.see(Event::RolledBlow { blow, bonus });
        let natural_dr = guard.dr.0 - self.fight.unit(exchange.target).armour.dr;
        let shield_dr = guard.shield.filter(|_| is_on_shield).map_or(0, |shield| shield.dr.0);
        exchange.set(Value::Blow, blow);
        exchange.set(Value::Reduction, natural_dr + exchange.get(Value::Armour) + shield_dr);
        exchange.set(Value::Dice, dice);
    }

    #[inline(always)]
    pub fn reduce_blow(&mut self, exchange: &Exchange) -> Hit {
        let [blow, reduction] = [Value::Blow, Value::Reduction].map(|value| Damage(exchange.get(value)));
        let damage = blow.reduced_by(reduction);
        self.watcher.see(Event::Reduced { blow, reduction, damage });
        let shield = exchange
            .lands_as(Landing::ShieldHit)
            .then(|| self.fight.plain.guards[exchange.guard as usize].shield.as_ref());
        let breaks = |shield: &Shield| shield.breaks(blow, self.chance, &mut Plain(self.watcher));
        Hit { damage, breaks_shield: shield.flatten().is_some_and(breaks) }
    }

    /// Once an attack is over.
    #[inline(always)]
    pub fn note_target(&mut self, attacker: FighterId, target: FighterId) {
        self.extras[attacker].last_target = Some(target);
    }
}
