//! Where scripts come into the crew's spending: actions, manoeuvres, and damage to the enemy.

use super::vocabulary::Hook;
use super::{OwnAction, Play, THE_CREW};
use crate::chance::{Chance, Watcher};
use crate::rules::bridge::rolls::{Ability, Roller};
use crate::rules::bridge::story::Event;
use crate::rules::quantity::Damage;
use crate::rules::scripts::Host;
use crate::script::{Member, Who};

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    /// Takes the action if it is possible, and can be paid for with at most `cap` points.
    pub fn try_action(&mut self, action: &OwnAction, cap: i64) -> bool {
        if action.cost > self.left.points.min(cap).max(0) {
            return false;
        }
        for &who in &action.takers {
            if matches!(who, Who::Member(taker) if !self.is_in_fight(taker)) {
                continue;
            }
            if let Some(target) = Member::of_value(self.run_for(action.choose, who, None)) {
                self.left.points -= action.cost;
                self.watcher.see(Event::Pays { cost: action.cost });
                self.run_for(action.act, who, Some(target));
                return true;
            }
        }
        false
    }

    /// Whether the member beats the Captain, once the triggers have had their say.
    pub fn oppose(&mut self, member: Member, sides: [Ability; 2]) -> bool {
        let enemy = self.fight.enemy_ship();
        let mut totals = sides.map(|ability| self.roll(Roller::Ability(ability)));
        self.watcher.see(Event::Opposes { member: member.0 });
        self.hook(Hook::Manoeuvre, Who::Member(member), Some(enemy), &mut totals);
        self.hook(Hook::Manoeuvre, THE_CREW, Some(enemy), &mut totals);
        self.hook(Hook::Resist, Who::Member(enemy), Some(member), &mut totals);
        totals[0] > totals[1] && !self.has_halted()
    }

    /// What is left of the damage after `deal` and `take`. A manoeuvre has an attacker, and points have none.
    pub fn before_enemy_is_hit(&mut self, attacker: Option<Member>, damage: Damage) -> Damage {
        let enemy = self.fight.enemy_ship();
        let mut damage_and_no_type = [damage.0, 0];
        if damage > Damage::NONE && self.is_in_fight(enemy) {
            self.hook(Hook::Deal, THE_CREW, Some(enemy), &mut damage_and_no_type);
        }
        let damage = damage_and_no_type[0].max(0);
        Damage(if self.is_in_fight(enemy) { self.before_landing(attacker, enemy, damage) } else { 0 })
    }

    pub fn after_enemy_is_hit(&mut self, attacker: Option<Member>, lost: Damage) {
        if lost > Damage::NONE {
            self.after_landing(attacker, self.fight.enemy_ship(), lost.0);
        }
    }
}
