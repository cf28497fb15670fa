//! One attack, with the events in it. One that no trigger hears is drawn from the plain fight's table.

use super::ScriptedFight;
use super::figures::BlowDice;
use super::host::Play;
use super::state::State;
use super::story::{Event, Plain};
use super::vocabulary::{Hook, Hooks, Value};
use crate::chance::{Chance, Watcher};
use crate::dice::Dice;
use crate::rules::melee::actions::Action;
use crate::rules::melee::attack::{Guard, Hit, Landing};
use crate::rules::melee::state::{Choice, FighterId};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::quantity::Damage;
use crate::rules::scripts::Host;
use std::sync::OnceLock;
use strum::EnumCount;

const USUAL_SIDES: i64 = 20;
const MOST_SIDES: i64 = 100;

/// What comes next in an attack. Exact odds merge like states between two of these.
#[derive(Clone, Copy, Hash)]
pub(super) enum Stage {
    Opening,
    Contest,
    Blow(Landing),
    Dealing(Hit),
    Landing(Hit),
    Closing,
}

/// An attack under way.
#[derive(Clone, Copy)]
pub(super) struct Exchange<'a> {
    attacker: FighterId,
    target: FighterId,
    guard: &'a Guard,
    attack_bonus: i64,
    dice: BlowDice,
    is_missile: bool,
    pub values: [f64; Value::COUNT],
}

impl Exchange<'_> {
    fn get(&self, value: Value) -> i64 {
        self.values[value as usize] as i64
    }

    fn set(&mut self, value: Value, to: impl Into<i64>) {
        self.values[value as usize] = to.into() as f64;
    }
}

/// The total of a penetrating die, and its first face.
fn roll_chain(sides: i64, chance: &mut impl Chance) -> (i64, i64) {
    static DICE: [OnceLock<Dice>; MOST_SIDES as usize + 1] = [const { OnceLock::new() }; _];
    let sides = sides.clamp(2, MOST_SIDES);
    let total = chance.roll(DICE[sides as usize].get_or_init(|| Dice::known(&format!("d{sides}p"))));
    // Only the highest face goes on, and what follows it is never below 0.
    (total, total.min(sides))
}

impl ScriptedFight {
    #[inline(always)]
    fn swing(&self, choice: Choice) -> usize {
        self.plain.tactic(choice).swing.expect("the choice is an attack")
    }

    #[inline(always)]
    pub(super) fn exchange_for(&self, state: &State, choice: Choice) -> Exchange<'_> {
        let swing = self.swing(choice);
        let mut exchange =
            self.exchange(state, choice.actor, choice.target, self.tactic(choice).weapon, choice.guard as usize);
        exchange.attack_bonus = self.plain.swings[swing].attack;
        exchange.dice = self.dice.of_swings[swing];
        exchange.set(Value::DamageBonus, self.plain.swings[swing].damage_bonus);
        exchange.set(Value::Jab, self.plain.tactic(choice).action == Action::Jab);
        exchange
    }

    /// With no stance and no jab.
    #[inline(always)]
    fn exchange(
        &self,
        state: &State,
        attacker: FighterId,
        target: FighterId,
        weapon: usize,
        guard: usize,
    ) -> Exchange<'_> {
        let (unit, figures) = (self.unit(attacker), &self.weapons[weapon]);
        let mut exchange = Exchange {
            attacker,
            target,
            guard: &self.plain.guards[guard],
            attack_bonus: unit.attack,
            dice: figures.dice,
            is_missile: figures.is_missile,
            values: [0.0; _],
        };
        exchange.set(Value::Weapon, self.scripts.program.gear_value(weapon, attacker.into()) as i64);
        exchange.set(Value::FirstMeeting, !figures.is_missile && !state.have_met(attacker, target));
        exchange.set(Value::AttackSides, USUAL_SIDES);
        exchange.set(Value::DefenceSides, USUAL_SIDES);
        exchange.set(Value::DamageBonus, unit.damage_bonus);
        exchange.set(Value::Armour, self.unit(target).armour.dr);
        exchange
    }
}

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    /// For an attack that has just been chosen. Returns whether a trigger on `aim` has the fighter wait instead.
    pub fn holds_back(&mut self, choice: Choice) -> bool {
        let (tactic, Choice { actor, target, .. }) = (self.fight.plain.tactic(choice), choice);
        if tactic.swing.is_none() || !self.fight.unit(actor).hears.has(Hook::Aim) {
            return false;
        }
        let mut exchange =
            self.fight.exchange(self.state, actor, target, self.fight.tactic(choice).weapon, choice.guard as usize);
        exchange.set(Value::Jab, tactic.action == Action::Jab);
        self.hear_of(Hook::Aim, actor, target, &mut exchange);
        self.forget_searches();
        exchange.get(Value::Skip) != 0
    }

    /// For a choice that is an attack.
    pub fn make_attack(&mut self, choice: Choice) {
        let Choice { actor, target, .. } = choice;
        if self.has_halted() {
            return;
        }
        self.see(PlainEvent::Acts(choice));
        if self.is_heard(choice) {
            let exchange = self.fight.exchange_for(self.state, choice);
            return self.attack(exchange);
        }
        let hit = self.unheard_hit(choice);
        if let Some(hit) = self.deal(actor, target, hit) {
            self.deliver(actor, target, hit);
        }
        self.state[actor].last_target = Some(target);
    }

    /// Whether either fighter has a trigger that the attack's table would pass over.
    #[inline(always)]
    pub fn is_heard(&self, Choice { actor, target, .. }: Choice) -> bool {
        self.fight.unit(actor).hears.has_any(Hooks::ATTACKING)
            || self.fight.unit(target).hears.has_any(Hooks::DEFENDING)
    }

    #[inline(always)]
    pub fn unheard_hit(&mut self, choice: Choice) -> Hit {
        let (plain, swing, guard) = (&self.fight.plain, self.fight.swing(choice), choice.guard as usize);
        if !plain.swings[swing].is_missile {
            self.state.meet(choice.actor, choice.target);
        }
        self.chance.resolve(plain.attack_table(swing, guard), || plain.attack(swing, guard), &mut Plain(self.watcher))
    }

    /// A free attack. `weapon` is an index into `[weapons]`, in place of the one in hand.
    pub fn strike(&mut self, attacker: FighterId, target: FighterId, weapon: Option<usize>) {
        let is_able = self.state.allows_free_attacks && self.state.can_act(attacker);
        if attacker == target || !is_able || !self.state.plain[target].is_in_fight() {
            return;
        }
        let weapon = weapon.unwrap_or(self.state[attacker].weapon);
        self.watcher.see(Event::Strikes { attacker, target, weapon });
        let mut exchange = self.fight.exchange(self.state, attacker, target, weapon, self.guard_of(target));
        exchange.set(Value::Free, true);
        if !exchange.is_missile {
            self.fight.plain.use_up_stance_of(&mut self.state.plain, target, exchange.guard);
        }
        self.attack(exchange);
    }

    /// Once it is under way it goes on, whatever its triggers do to either fighter, unless they end the fight.
    fn attack(&mut self, mut exchange: Exchange) {
        let mut next = Some(Stage::Opening);
        while let Some(stage) = next {
            next = self.advance(&mut exchange, stage);
        }
    }

    /// Plays one stage, and gives the next unless the attack is over.
    #[inline(always)]
    pub fn advance(&mut self, exchange: &mut Exchange, stage: Stage) -> Option<Stage> {
        let (attacker, target) = (exchange.attacker, exchange.target);
        match stage {
            Stage::Opening => {
                if !exchange.is_missile {
                    self.state.meet(attacker, target);
                }
                self.both_hear([Hook::BeforeAttack, Hook::BeforeDefence], exchange);
                if exchange.get(Value::Skip) != 0 {
                    self.watcher.see(Event::CalledOff { attacker });
                    return None;
                }
                Some(Stage::Contest)
            }
            Stage::Contest => match self.contest(exchange)? {
                Landing::Miss => Some(Stage::Closing),
                landing => Some(Stage::Blow(landing)),
            },
            Stage::Blow(landing) => self.blow(exchange, landing).map(Stage::Dealing),
            Stage::Dealing(hit) => Some(self.deal(attacker, target, hit).map_or(Stage::Closing, Stage::Landing)),
            Stage::Landing(hit) => {
                self.deliver(attacker, target, hit);
                exchange.set(Value::Damage, hit.damage.0);
                Some(Stage::Closing)
            }
            Stage::Closing => {
                self.both_hear([Hook::AfterAttack, Hook::AfterDefence], exchange);
                self.state[attacker].last_target = Some(target);
                None
            }
        }
    }

    /// `None` if the fight has halted.
    fn contest(&mut self, exchange: &mut Exchange) -> Option<Landing> {
        self.unless_halted()?;
        let (attack_roll, attack_die) = roll_chain(exchange.get(Value::AttackSides), self.chance);
        let (defence_roll, defence_die) = match exchange.guard.helpless {
            Some(_) => (self.chance.roll(&self.fight.dice.helpless), 0),
            None => roll_chain(exchange.get(Value::DefenceSides), self.chance),
        };
        let bonuses = [exchange.attack_bonus, exchange.guard.bonus_against(exchange.is_missile)];
        self.watcher.see(Event::Rolled { bonuses });
        exchange.set(Value::Attack, attack_roll + bonuses[0]);
        exchange.set(Value::Defence, defence_roll + bonuses[1]);
        exchange.set(Value::AttackDie, attack_die);
        exchange.set(Value::DefenceDie, defence_die);
        exchange.set(Value::AttackRoll, attack_roll);
        exchange.set(Value::DefenceRoll, defence_roll);
        self.both_hear([Hook::Attack, Hook::Defend], exchange);

        let (attack, defence) = (exchange.get(Value::Attack), exchange.get(Value::Defence));
        let wins_ties = self.fight.plain.guards[self.fight.plain.fighter(exchange.attacker).guards.start].wins_ties;
        exchange.set(Value::Landing, exchange.guard.landing(attack - defence, wins_ties) as u8);
        self.hear_of(Hook::Judge, exchange.attacker, exchange.target, exchange);
        self.unless_halted()?;
        let landing = Landing::from_repr(exchange.get(Value::Landing) as usize)?;
        self.watcher.see(Event::Judged { attack, defence, landing });
        Some(landing)
    }

    /// `None` if the fight has halted.
    fn blow(&mut self, exchange: &mut Exchange, landing: Landing) -> Option<Hit> {
        let is_on_shield = landing == Landing::ShieldHit;
        let shield = exchange.guard.shield.filter(|_| is_on_shield);
        let dice = if is_on_shield { exchange.dice.on_shield } else { exchange.dice.full };
        let bonus = if is_on_shield && exchange.is_missile { 0 } else { exchange.get(Value::DamageBonus) };
        let blow = (self.chance.roll(&self.fight.dice[dice]) + bonus).max(1);
        self.watcher.see(Event::RolledBlow { blow, bonus });
        exchange.set(Value::Blow, blow);
        let natural_dr = exchange.guard.dr.0 - self.fight.unit(exchange.target).armour.dr;
        exchange
            .set(Value::Reduction, natural_dr + exchange.get(Value::Armour) + shield.map_or(0, |shield| shield.dr.0));
        exchange.set(Value::Dice, dice as i64);
        let hooks = if is_on_shield { [Hook::ShieldHit, Hook::ShieldStruck] } else { [Hook::Hit, Hook::Struck] };
        self.both_hear(hooks, exchange);
        self.unless_halted()?;

        let [blow, reduction] = [Value::Blow, Value::Reduction].map(|value| Damage(exchange.get(value)));
        let damage = blow.reduced_by(reduction);
        self.watcher.see(Event::Reduced { blow, reduction, damage });
        let breaks_shield = shield.is_some_and(|shield| shield.breaks(blow, self.chance, &mut Plain(self.watcher)));
        Some(Hit { damage, breaks_shield })
    }

    fn unless_halted(&mut self) -> Option<()> {
        (!self.has_halted()).then_some(())
    }

    #[inline(always)]
    fn both_hear(&mut self, [attackers, targets]: [Hook; 2], exchange: &mut Exchange) {
        self.hear_of(attackers, exchange.attacker, exchange.target, exchange);
        self.hear_of(targets, exchange.target, exchange.attacker, exchange);
    }

    #[inline(always)]
    fn hear_of(&mut self, hook: Hook, me: FighterId, other: FighterId, exchange: &mut Exchange) {
        if let Some(stretch) = hook.values() {
            self.hear(hook, me, Some(other), &mut exchange.values[stretch]);
        }
    }
}
