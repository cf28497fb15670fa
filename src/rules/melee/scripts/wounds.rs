//! Damage, healing and dying. The dying make their checks as the fight goes on, since a script may come to their aid.

use super::ScriptedFight;
use super::host::Play;
use super::state::State;
use super::story::{Event, Plain};
use super::timing::{next_beat, span};
use super::vocabulary::Hook;
use crate::chance::{Chance, Detail, Watcher};
use crate::engine::{Fate, Marks};
use crate::rules::melee::attack::Hit;
use crate::rules::melee::dying::{DyingResult, SECONDS_BETWEEN_DYING_CHECKS};
use crate::rules::melee::fight::Until;
use crate::rules::melee::marks::{DEAD, FLED, TRAUMA};
use crate::rules::melee::state::{Combatant, FighterId};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::melee::trauma::TRAUMA_DIE;
use crate::rules::quantity::{Damage, Seconds};
use crate::rules::scripts::Host;
use crate::script::Name;

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    /// What is left of an attack's hit after `deal` and `take`. `None` if the fight has halted.
    #[inline(always)]
    pub fn deal(&mut self, attacker: FighterId, victim: FighterId, hit: Hit) -> Option<Hit> {
        let was = self.state.plain[victim];
        let mut values = [hit.damage.0 as f64, self.fight.no_damage_type];
        for (hook, me, other) in [(Hook::Deal, attacker, victim), (Hook::Take, victim, attacker)] {
            if values[0] > 0.0 {
                self.hear(hook, me, Some(other), &mut values);
            }
            if was.is_in_fight() && !self.state.plain[victim].is_in_fight() {
                values[0] = 0.0;
            }
        }
        (!self.has_halted()).then(|| Hit { damage: Damage(values[0] as i64).max(Damage::NONE), ..hit })
    }

    /// Lands a hit that has been dealt. Unlike `hurt`, it lands on one who has fallen or left earlier in the second.
    #[inline(always)]
    pub fn deliver(&mut self, attacker: FighterId, victim: FighterId, hit: Hit) {
        let was_out = self.state.plain[victim].marks.has(Marks::OUT);
        let is_told = self.land(Some(attacker), victim, hit);
        if hit.damage > Damage::NONE && !was_out && !is_told {
            self.after_landing(Some(attacker.into()), victim.into(), hit.damage.0);
        }
    }

    /// Gives the answer to [`Request::Land`](crate::script::Request::Land).
    pub fn hurt(&mut self, victim: FighterId, damage: i64, of_type: Name) -> bool {
        if self.watcher.detail() > Detail::Silent {
            self.watcher.see(Event::Hurt { victim, damage, damage_type: self.state.machine.spelling(of_type) });
        }
        self.land(None, victim, Hit { damage: Damage(damage), breaks_shield: false })
    }

    /// Returns whether a trigger on `trauma` took the victim out of the fight, with events of its own.
    fn land(&mut self, attacker: Option<FighterId>, victim: FighterId, hit: Hit) -> bool {
        self.fight.plain.apply_hit(&mut self.state.plain, victim, hit, &mut Plain(self.watcher));
        self.note_change(victim);
        self.state.plain.in_pain.take().is_some() && self.trauma_check(attacker, victim)
    }

    /// Returns as [`Self::land`] does.
    fn trauma_check(&mut self, attacker: Option<FighterId>, id: FighterId) -> bool {
        let die = self.chance.die(TRAUMA_DIE);
        let trauma = self.fight.plain.fighter(id).trauma(die);
        let was_in_fight = self.state.plain[id].is_in_fight();
        self.see(PlainEvent::TraumaCheck { id, trauma, is_in_fight: was_in_fight });
        if trauma == Seconds(0) {
            return false;
        }
        self.state.plain[id].marks |= TRAUMA;
        let mut values = [die.into(), trauma.0.into()];
        self.hear(Hook::Trauma, id, attacker, &mut values);
        if self.has_halted() || (was_in_fight && !self.state.plain[id].is_in_fight()) {
            return true;
        }
        let recovers_at = self.state.plain.now + span(values[1] as i64);
        let fighter = self.down(id);
        fighter.recovers_at = fighter.recovers_at.max(recovers_at);
        if self.fight.plain.options.until == Until::Trauma {
            self.state.plain.remove(id, Marks::OUT);
            self.note_change(id);
        }
        false
    }

    /// One who comes back acts when they would have, or in the next second if that has passed.
    pub fn heal(&mut self, id: FighterId, amount: i64) {
        let before = self.state.plain[id];
        let hp = (before.hp + Damage(amount)).min(before.max_hp);
        self.set_hp_uncounted(id, hp);
        self.state[id].bled = self.state[id].bled.reduced_by(hp - before.hp);
        let is_back = before.marks.has(Marks::OUT) && hp > Damage::NONE;
        if is_back {
            self.state.plain[id].is_past_dying = false;
            self.state.put_in_fight(id);
        }
        self.watcher.see(Event::Healed { id, gain: hp - before.hp, hp, is_back });
        self.show(id);
    }

    pub fn kill(&mut self, id: FighterId) {
        self.set_hp_uncounted(id, Damage::NONE);
        self.state[id].bled = Damage::NONE;
        self.state.plain[id].is_past_dying = true;
        self.state.plain.remove(id, Marks::OUT | DEAD);
        self.watcher.see(Event::Killed(id));
        self.note_change(id);
    }

    pub fn leave(&mut self, id: FighterId) {
        self.state.plain.remove(id, FLED);
        self.watcher.see(Event::Left(id));
        self.note_change(id);
    }

    /// One who is no longer in the fight has given up their place and their action, even if they come back.
    fn note_change(&mut self, id: FighterId) {
        if !self.state.plain[id].is_in_fight() {
            self.state.plain[id].engages = None;
            self.state[id].unfinished = None;
        }
        self.show(id);
    }

    /// The damage that the fighter has taken stays the same.
    fn set_hp_uncounted(&mut self, id: FighterId, hp: Damage) {
        let fighter = &mut self.state.plain[id];
        fighter.old_wounds = fighter.old_wounds + fighter.hp - hp;
        fighter.hp = hp;
    }

    pub fn check_the_dying(&mut self) {
        let now = self.state.plain.now;
        for id in self.fight.ids() {
            let Combatant { hp, felled_at, .. } = self.state.plain[id];
            if felled_at == now || self.fight.next_dying_check(self.state, id, now - Seconds(1)) != Some(now) {
                continue;
            }
            self.see(PlainEvent::Lies { id, hp });
            match self.fight.plain.fighter(id).constitution.dying_check(hp, self.chance, &mut Plain(self.watcher)) {
                DyingResult::Loses(loss) => {
                    self.set_hp_uncounted(id, hp - loss);
                    self.state[id].bled = self.state[id].bled + loss;
                    self.show(id);
                }
                DyingResult::Holds => {}
                DyingResult::Stabilises => self.state.plain[id].is_past_dying = true,
            }
        }
    }
}

impl ScriptedFight {
    /// The first that comes `after` a second, for one who is dying.
    pub(super) fn next_dying_check(&self, state: &State, id: FighterId, after: Seconds) -> Option<Seconds> {
        let fighter = &state.plain[id];
        let is_dying = fighter.hp < Damage::NONE
            && !fighter.is_past_dying
            && self.plain.fighter(id).constitution.is_dying(fighter.hp);
        is_dying.then(|| next_beat(fighter.felled_at, SECONDS_BETWEEN_DYING_CHECKS, after))
    }

    /// Follows one who is still dying until they are stable or dead. Also gives the hit points that they are left with.
    pub(super) fn fate(
        &self,
        state: &State,
        id: FighterId,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> (Fate, Damage) {
        let (fighter, extra) = (&state.plain[id], &state[id]);
        let marks = fighter.marks.without(FLED.when(extra.is_waiting));
        let is_absent = extra.is_waiting && !marks.has(Marks::OUT);
        let mut fate = Fate { damage: fighter.damage().0 as u64, marks, is_absent, harm: 0 };
        // As in a fight with no scripts, dying adds nothing to harm.
        fate.set_harm((fighter.max_hp - fighter.hp - extra.bled).0);
        if is_absent || fighter.hp > Damage::NONE || fighter.is_past_dying {
            return (fate, fighter.hp);
        }
        let watcher = &mut Plain(watcher);
        watcher.see(PlainEvent::Lies { id, hp: fighter.hp });
        // The checks that come before first aid have been made.
        let aid = self.plain.first_aid(&state.plain, &Combatant { felled_at: state.plain.now, ..*fighter });
        let (marks, hp) = self.plain.fighter(id).constitution.fate_and_hit_points(fighter.hp, aid, chance, watcher);
        fate.marks |= marks;
        (fate, hp)
    }
}
