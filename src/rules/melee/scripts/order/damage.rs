//! The events of damage, from an attack or from `hurt`.

use crate::chance::{Chance, Detail, Watcher};
use crate::engine::Marks;
use crate::rules::melee::attack::Hit;
use crate::rules::melee::scripts::story::Event;
use crate::rules::melee::scripts::{Hook, Play};
use crate::rules::melee::state::FighterId;
use crate::rules::quantity::Damage;
use crate::rules::scripts::Host;
use crate::script::Name;

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    /// What is left of an attack's hit after `deal` and `take`. `None` if the fight has halted.
    #[inline(always)]
    pub(super) fn deal(&mut self, attacker: FighterId, victim: FighterId, hit: Hit) -> Option<Hit> {
        let was_in_fight = self.combatants[victim].is_in_fight();
        let mut values = [hit.damage.0, self.fight.no_damage_type];
        for (hook, me, other) in [(Hook::Deal, attacker, victim), (Hook::Take, victim, attacker)] {
            if values[0] > 0 {
                self.hear(hook, me, Some(other), &mut values);
            }
            if was_in_fight && !self.combatants[victim].is_in_fight() {
                values[0] = 0;
            }
        }
        self.unless_halted()?;
        Some(Hit { damage: Damage(values[0]).max(Damage::NONE), ..hit })
    }

    /// Lands a hit that has been dealt. Unlike `hurt`, it lands on one who has fallen or left earlier in the second.
    #[inline(always)]
    pub(super) fn deliver(&mut self, attacker: FighterId, victim: FighterId, hit: Hit) {
        let was_out = self.combatants[victim].marks.has(Marks::OUT);
        let is_told = self.land(victim, hit) && self.trauma_check(Some(attacker), victim);
        if hit.damage > Damage::NONE && !was_out && !is_told {
            self.after_landing(Some(attacker.into()), victim.into(), hit.damage.0);
        }
    }

    /// Gives the answer to [`Request::Land`](crate::script::Request::Land).
    pub(super) fn hurt(&mut self, victim: FighterId, damage: i64, of_type: Name) -> bool {
        if self.watcher.detail() > Detail::Silent {
            self.watcher.see(Event::Hurt { victim, damage, damage_type: self.machine.spelling(of_type) });
        }
        self.land(victim, Hit { damage: Damage(damage), breaks_shield: false }) && self.trauma_check(None, victim)
    }

    /// Returns whether a trigger on `trauma` took the victim out of the fight, with events of its own.
    fn trauma_check(&mut self, attacker: Option<FighterId>, id: FighterId) -> bool {
        let was_in_fight = self.combatants[id].is_in_fight();
        let Some(mut values) = self.roll_for_trauma(id) else { return false };
        self.hear(Hook::Trauma, id, attacker, &mut values);
        let is_told = self.has_halted() || (was_in_fight && !self.combatants[id].is_in_fight());
        if !is_told {
            self.suffer_trauma(id, values);
        }
        is_told
    }
}
