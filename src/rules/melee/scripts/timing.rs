//! When fighters act: arriving, being down, and the clock's next stop.

use super::play::Play;
use super::state::next_action;
use super::story::Event;
use crate::chance::{Chance, Watcher};
use crate::engine::Marks;
use crate::rules::melee::marks::FLED;
use crate::rules::melee::state::{Combatant, FighterId, NEVER};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::quantity::Seconds;
use crate::script::Storage;

/// Far past the end of any fight, and small enough to add up.
const LONGEST_SPAN: i64 = 100_000_000;

/// A number of seconds from a script.
#[inline(always)]
pub(super) fn span(seconds: i64) -> Seconds {
    Seconds(seconds.clamp(0, LONGEST_SPAN) as i32)
}

/// The first second after `now` that is a whole number of `beat`s from `start`.
#[inline(always)]
pub(super) fn next_beat(start: Seconds, beat: Seconds, now: Seconds) -> Seconds {
    now + beat - Seconds(((now - start).0.cast_unsigned() % beat.0.cast_unsigned()).cast_signed())
}

impl<C: Chance, W: Watcher<Event>, S: Storage> Play<'_, C, W, S> {
    /// Moves the clock to the next second in which anything can happen, and gives the time until then.
    #[inline(always)]
    pub fn wait(&mut self) -> Seconds {
        let now = self.overall.now;
        if self.anyone_stirs() {
            (self.overall.next_stir, self.overall.next_dying_check) = self.next_stir_and_dying_check();
        }
        debug_assert!(self.overall.next_stir <= self.next_stir_and_dying_check().0, "a change did not `reschedule`");
        if self.overall.next_tick <= now {
            let beats = self.fight.beats.iter().map(|&beat| next_beat(Seconds(0), beat, now));
            self.overall.next_tick = beats.min().unwrap_or(NEVER);
        }
        let next = self.overall.next_stir.min(self.overall.next_tick).max(now + Seconds(1));
        // After a timeout, metrics and the rest see the fight as of its last second.
        self.set_clock(next.min(self.fight.plain.options.last_second));
        next - now
    }

    #[inline(always)]
    fn next_stir_and_dying_check(&self) -> (Seconds, Seconds) {
        let (mut stir, mut dying_check) = (NEVER, NEVER);
        for (id, (fighter, extra)) in (0..).map(FighterId).zip(self.combatants.iter().zip(&*self.extras)) {
            if fighter.is_in_fight() {
                stir = stir.min(next_action(fighter, extra));
            } else if extra.is_waiting {
                stir = self.overall.now;
            } else if let Some(check) = self.fight.next_dying_check(id, fighter, self.overall.now) {
                dying_check = dying_check.min(check);
            }
        }
        (stir.min(dying_check), dying_check)
    }

    /// It must follow any change that may make someone stir sooner.
    #[inline(always)]
    pub(super) fn reschedule(&mut self) {
        self.overall.next_stir = Seconds(0);
    }

    /// Whether anyone may arrive, act or make a dying check in this second. If not, it has only its `tick`.
    #[inline(always)]
    pub fn anyone_stirs(&self) -> bool {
        self.overall.next_stir <= self.overall.now
    }

    /// Whether it is time for any of the triggers on `tick`.
    #[inline(always)]
    pub fn ticks(&self) -> bool {
        self.overall.next_tick == self.overall.now
    }

    #[inline(always)]
    pub(super) fn set_clock(&mut self, now: Seconds) {
        self.overall.now = now;
        self.machine.set_clock(now.0 as u32);
    }

    /// Initiative counts from now. One whom an earlier encounter put out stays out.
    #[inline(always)]
    pub(super) fn enter(&mut self, id: FighterId) {
        let (plain, now) = (&self.fight.plain, self.overall.now);
        self.extras[id].is_waiting = false;
        if !self.extras[id].is_returning {
            let (hp, max_hp) = plain.fighter(id).roll_hit_points(self.chance);
            self.combatants[id] = plain.combatant(id, hp, max_hp);
        }
        let Combatant { hp, marks, .. } = self.combatants[id];
        if marks.has(Marks::OUT) {
            self.combatants[id].marks = marks.without(FLED);
            self.show(id);
        } else {
            let alert_at = now + plain.fighter(id).initiative.roll(plain.options.last_second, self.chance);
            self.see(PlainEvent::Enters { id, hp, at: now, alert_at });
            self.combatants[id].alert_at = alert_at;
            self.extras[id].ready_at = alert_at;
            self.put_in_fight(id);
        }
    }

    /// For one who is not in the fight.
    #[inline(always)]
    pub(super) fn put_in_fight(&mut self, id: FighterId) {
        let fighter = &mut self.combatants[id];
        fighter.marks = fighter.marks.without(Marks::OUT | FLED);
        self.overall.all_alert_at = self.overall.all_alert_at.max(fighter.alert_at);
        self.extras[id].helpless_since = self.overall.now;
        self.show(id);
    }

    /// A first action that a script has put off stays where it is.
    #[inline(always)]
    pub(super) fn shout(&mut self, shouter: FighterId) {
        let (now, side) = (self.overall.now, self.combatants[shouter].side);
        for (ally, extra) in self.combatants.iter_mut().zip(&mut *self.extras) {
            if ally.side == side && ally.is_in_fight() && ally.alert_at > now {
                let alert_at = self.fight.plain.options.shout.alerts_at(ally.alert_at, now);
                if extra.ready_at == ally.alert_at {
                    extra.ready_at = alert_at;
                }
                ally.alert_at = alert_at;
            }
        }
    }

    /// Nobody is surprised once they act.
    #[inline(always)]
    pub(super) fn set_ready_in(&mut self, id: FighterId, seconds: i64) {
        let ready_at = self.overall.now + span(seconds);
        self.extras[id].ready_at = ready_at;
        self.combatants[id].alert_at = self.combatants[id].alert_at.min(ready_at);
        self.reschedule();
    }

    /// Lengthens whichever would end last, trauma or being knocked down, or cuts both short.
    #[inline(always)]
    pub(super) fn set_down_for(&mut self, id: FighterId, seconds: i64) {
        let now = self.overall.now;
        let until = now + span(seconds);
        let fighter = self.down(id);
        if fighter.recovers_at > now.max(fighter.gets_up_at) {
            (fighter.recovers_at, fighter.gets_up_at) = (until, fighter.gets_up_at.min(until));
        } else {
            (fighter.recovers_at, fighter.gets_up_at) = (fighter.recovers_at.min(until), until);
        }
        self.reschedule();
    }

    /// Of two falls, the later end stands.
    #[inline(always)]
    pub(super) fn knock_down(&mut self, id: FighterId, seconds: i64) {
        if seconds > 0 && self.combatants[id].is_in_fight() {
            let (seconds, now) = (span(seconds), self.overall.now);
            self.watcher.see(Event::KnockedDown { id, seconds });
            let fighter = self.down(id);
            fighter.gets_up_at = fighter.gets_up_at.max(now + seconds);
        }
    }

    /// A fighter who may be about to become helpless.
    #[inline(always)]
    pub(super) fn down(&mut self, id: FighterId) -> &mut Combatant {
        let now = self.overall.now;
        if !self.fight.plain.is_helpless(&self.combatants[id], now) {
            self.extras[id].helpless_since = now;
        }
        &mut self.combatants[id]
    }
}
