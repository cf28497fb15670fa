//! The scripts' part in the rolls: opposed manoeuvres, shots, rams and systems.

use super::Hook;
use super::host::Play;
use crate::chance::{Chance, Watcher};
use crate::dice::Dice;
use crate::rules::dogfight::fire::{Attack, Range};
use crate::rules::dogfight::hits::{Protection, SYSTEM_DIE, Shot, ToHit};
use crate::rules::dogfight::manoeuvres::{Attempt, Manoeuvre};
use crate::rules::dogfight::ship_set::ShipId;
use crate::rules::dogfight::story::Event;
use crate::rules::quantity::Damage;
use crate::rules::scripts::Host;
use crate::script::Name;

/// What a ram has for `weapon`.
const NO_WEAPON: i64 = 0;

/// Who is to be struck, by whom, and with what.
#[derive(Clone, Copy)]
struct Blow {
    striker: ShipId,
    target: ShipId,
    /// As a script holds it.
    weapon: i64,
    range: Range,
}

impl<const WORDS: usize, C: Chance, W: Watcher<Event>> Play<'_, WORDS, C, W> {
    /// Whether the manoeuvre succeeds, or `None` if no trigger hears it.
    #[inline(never)]
    pub fn oppose(&mut self, attempt: Attempt) -> Option<bool> {
        let Attempt { ship, manoeuvre, target, ours, theirs } = attempt;
        if !self.scripts.hears(ship, Hook::Manoeuvre) && !self.scripts.hears(target, Hook::Resist) {
            return None;
        }
        let [attack, defence] = [ours, theirs].map(|bonus| self.chance.roll(&self.fight.setup.options.check) + bonus);
        self.watcher.see(Event::Flies { attempt, succeeds: None });
        let mut values = [attack, defence, (manoeuvre as u8).into()];
        self.hear(Hook::Manoeuvre, ship, Some(target), &mut values);
        self.hear(Hook::Resist, target, Some(ship), &mut values);
        if !self.state.in_fight.has(ship) || !self.state.in_fight.has(target) {
            return Some(false);
        }
        let (attack, defence) = (values[0], values[1]);
        let succeeds = Manoeuvre::succeeds(attack, defence);
        self.watcher.see(Event::Judged { attack, defence, succeeds });
        Some(succeeds)
    }

    #[inline(never)]
    pub fn shoot(&mut self, attack: Attack) {
        let Attack { shooter, weapon, target, range } = attack;
        let fight = self.fight;
        let hull = if self.scripts.hears_shot(shooter, target) {
            let weapon = self.scripts.shared.program.gear_value(fight.setup.weapons[weapon].entry, shooter.into());
            let blow = Blow { striker: shooter, target, weapon, range };
            self.roll_shot(blow, &fight.shot(self.state, attack))
        } else {
            fight.resolve_shot(self.state, attack, self.chance, self.watcher)
        };
        self.take_hit(shooter, target, hull);
    }

    /// One of the two blows of a ram. Each ship is the other's `striker`.
    #[inline(never)]
    pub fn collide(&mut self, striker: ShipId, target: ShipId, ram: &Shot) {
        let hull = self.roll_shot(Blow { striker, target, weapon: NO_WEAPON, range: Range::PointBlank }, ram);
        self.take_hit(striker, target, hull);
    }

    #[inline(always)]
    fn roll_shot(&mut self, blow: Blow, shot: &Shot) -> Damage {
        let hits = shot.to_hit.is_none_or(|(check, to_hit)| self.roll_to_hit(blow, check, to_hit));
        if hits { self.roll_damage(blow, shot) } else { Damage::NONE }
    }

    #[inline(always)]
    fn roll_to_hit(&mut self, blow: Blow, check: &Dice, to_hit: ToHit) -> bool {
        let ToHit::Roll { bonus, difficulty } = to_hit else {
            self.watcher.see(Event::RollsToHit { to_hit, hits: Some(false) });
            return false;
        };
        let die = self.chance.roll(check);
        self.watcher.see(Event::RollsToHit { to_hit, hits: None });
        let mut values = [die + bonus, difficulty, die, blow.weapon, (blow.range as u8).into()];
        if !self.both_hear([Hook::Attack, Hook::Defend], blow, &mut values) {
            return false;
        }
        let (attack, defence) = (values[0], values[1]);
        let succeeds = ToHit::succeeds(attack, defence);
        self.watcher.see(Event::Judged { attack, defence, succeeds });
        succeeds
    }

    #[inline(always)]
    fn roll_damage(&mut self, blow: Blow, shot: &Shot) -> Damage {
        let rolled = self.chance.roll(shot.damage);
        self.watcher.see(Event::RollsDamage);
        let mut values = [rolled, shot.protection.reduction, blow.weapon, (blow.range as u8).into()];
        if !self.both_hear([Hook::Hit, Hook::Struck], blow, &mut values) {
            return Damage::NONE;
        }
        let damage = values[0];
        let protection = Protection { reduction: values[1], ..shot.protection };
        let hull = protection.hull_damage(damage);
        self.watcher.see(Event::Damages { damage, protection, hull });
        hull
    }

    /// The striker first. Returns whether the target is still in the fight.
    #[inline(always)]
    fn both_hear(&mut self, [actors, targets]: [Hook; 2], blow: Blow, values: &mut [i64]) -> bool {
        self.hear(actors, blow.striker, Some(blow.target), values);
        if self.state.in_fight.has(blow.target) {
            self.hear(targets, blow.target, Some(blow.striker), values);
        }
        self.state.in_fight.has(blow.target)
    }

    #[inline(never)]
    fn take_hit(&mut self, striker: ShipId, ship: ShipId, hull: Damage) {
        if hull == Damage::NONE {
            return;
        }
        let attacker = Some(striker.into());
        let damage = self.before_landing(attacker, ship.into(), hull.0);
        if damage <= 0 {
            return;
        }
        if self.scripts.hears(ship, Hook::SystemHit) {
            self.hurt(ship, damage, Name::default());
            let is_disabled = !self.state.in_fight.has(ship);
            self.roll_system(striker, ship, Damage(damage));
            if !is_disabled && !self.state.in_fight.has(ship) {
                // A trigger took it out, and it has had the events of that.
                return;
            }
        } else {
            self.fight.take_hit(self.state, ship, Damage(damage), self.chance, self.watcher);
            self.show_hit(ship);
        }
        self.after_landing(attacker, ship.into(), damage);
    }

    fn roll_system(&mut self, striker: ShipId, ship: ShipId, hull: Damage) {
        let mut values = [self.chance.die(SYSTEM_DIE).into(), hull.0];
        self.watcher.see(Event::RollsSystem);
        self.hear(Hook::SystemHit, ship, Some(striker), &mut values);
        if !self.has_halted() {
            let location = values[0].clamp(1, SYSTEM_DIE.into()) as u32;
            self.fight.hit_system(self.state, ship, hull, location, self.chance, self.watcher);
        }
    }
}
