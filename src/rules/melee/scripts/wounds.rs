//! Damage, healing and dying. The dying make their checks as the fight goes on, since a script may come to their aid.

use super::ScriptedFight;
use super::play::Play;
use super::state::Scene;
use super::story::{Event, Plain};
use super::timing::{next_beat, span};
use crate::chance::{Chance, Watcher};
use crate::engine::{Fate, Marks};
use crate::rules::melee::actions::Wound;
use crate::rules::melee::attack::Hit;
use crate::rules::melee::dying::{DyingResult, SECONDS_BETWEEN_DYING_CHECKS};
use crate::rules::melee::fight::Until;
use crate::rules::melee::marks::{DEAD, FLED, TRAUMA};
use crate::rules::melee::state::{Combatant, FighterId};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::melee::trauma::TRAUMA_DIE;
use crate::rules::quantity::{Damage, Seconds};
use crate::script::{Status, Storage};

/// The values of the event `trauma`: the die, and the seconds.
type Trauma = [i64; 2];

impl<C: Chance, W: Watcher<Event>, S: Storage> Play<'_, C, W, S> {
    /// Returns whether the hit forces a trauma check.
    #[inline(always)]
    pub fn land(&mut self, victim: FighterId, hit: Hit) -> bool {
        let fighter = &mut self.combatants[victim];
        let Wound { puts_out, is_painful } = self.fight.plain.wound(fighter, victim, hit, &mut Plain(self.watcher));
        self.machine.mirror_hp(victim.into(), fighter.hp.0);
        if puts_out {
            self.take_out(victim, Marks::OUT);
        }
        is_painful
    }

    /// `None` if the check is passed.
    #[inline(always)]
    pub fn roll_for_trauma(&mut self, id: FighterId) -> Option<Trauma> {
        let die = self.chance.die(TRAUMA_DIE);
        let trauma = self.fight.plain.fighter(id).trauma(die);
        self.see(PlainEvent::TraumaCheck { id, trauma, is_in_fight: self.combatants[id].is_in_fight() });
        let fails = trauma > Seconds(0);
        self.combatants[id].marks |= TRAUMA.when(fails);
        fails.then_some([die.into(), trauma.0.into()])
    }

    #[inline(always)]
    pub fn suffer_trauma(&mut self, id: FighterId, [_, seconds]: Trauma) {
        let recovers_at = self.overall.now + span(seconds);
        let fighter = self.down(id);
        fighter.recovers_at = fighter.recovers_at.max(recovers_at);
        if self.fight.plain.options.until == Until::Trauma {
            self.take_out(id, Marks::OUT);
        }
    }

    /// One who comes back acts when they would have, or in the next second if that has passed.
    #[inline(always)]
    pub(super) fn heal(&mut self, id: FighterId, amount: i64) {
        let Combatant { hp: before, max_hp, marks, .. } = self.combatants[id];
        let hp = (before + Damage(amount)).min(max_hp);
        self.set_hp_uncounted(id, hp);
        self.extras[id].bled = self.extras[id].bled.reduced_by(hp - before);
        let is_back = marks.has(Marks::OUT) && hp > Damage::NONE;
        self.watcher.see(Event::Healed { id, gain: hp - before, hp, is_back });
        if is_back {
            self.combatants[id].is_past_dying = false;
            self.put_in_fight(id);
        }
    }

    #[inline(always)]
    pub(super) fn kill(&mut self, id: FighterId) {
        self.set_hp_uncounted(id, Damage::NONE);
        self.extras[id].bled = Damage::NONE;
        self.combatants[id].is_past_dying = true;
        self.watcher.see(Event::Killed(id));
        self.take_out(id, Marks::OUT | DEAD);
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, id: FighterId) {
        self.watcher.see(Event::Left(id));
        self.take_out(id, FLED);
    }

    /// They give up their place and their action, even if they come back.
    #[inline(always)]
    fn take_out(&mut self, id: FighterId, why: Marks) {
        self.combatants[id].drop_out(why, self.overall.now);
        self.combatants[id].engages = None;
        self.extras[id].unfinished = None;
        self.show(id);
    }

    /// The damage that the fighter has taken stays the same.
    #[inline(always)]
    fn set_hp_uncounted(&mut self, id: FighterId, hp: Damage) {
        let fighter = &mut self.combatants[id];
        fighter.old_wounds = fighter.old_wounds + fighter.hp - hp;
        fighter.hp = hp;
        self.machine.mirror_hp(id.into(), hp.0);
    }

    /// False if nobody can have one in this second.
    #[inline(always)]
    pub fn has_dying_check(&self) -> bool {
        self.overall.next_dying_check == self.overall.now
    }

    /// At the end of the fight: [`ScriptedFight::fate`], which the user's metrics then see.
    #[inline(always)]
    pub fn meet_fate(&mut self, id: FighterId) -> Fate {
        let scene = Scene { field: self.overall.field(self.combatants), extras: self.extras };
        let (fate, _) = self.fight.fate(scene, id, self.chance, self.watcher);
        if fate.marks.has(DEAD) {
            self.machine.set_status(id.into(), Status::Dead);
        }
        fate
    }

    #[inline(always)]
    pub fn check_the_dying(&mut self) {
        let now = self.overall.now;
        for id in self.fight.ids() {
            let fighter @ Combatant { hp, felled_at, .. } = self.combatants[id];
            if felled_at == now || self.fight.next_dying_check(id, &fighter, now - Seconds(1)) != Some(now) {
                continue;
            }
            self.see(PlainEvent::Lies { id, hp });
            match self.fight.plain.fighter(id).constitution.dying_check(hp, self.chance, &mut Plain(self.watcher)) {
                DyingResult::Loses(loss) => {
                    self.set_hp_uncounted(id, hp - loss);
                    self.extras[id].bled = self.extras[id].bled + loss;
                    self.show(id);
                }
                DyingResult::Holds => {}
                DyingResult::Stabilises => self.combatants[id].is_past_dying = true,
            }
        }
    }
}

impl ScriptedFight {
    /// The first that comes `after` a second, for one who is dying.
    #[inline(always)]
    pub(super) fn next_dying_check(&self, id: FighterId, fighter: &Combatant, after: Seconds) -> Option<Seconds> {
        let is_dying = fighter.hp < Damage::NONE
            && !fighter.is_past_dying
            && self.plain.fighter(id).constitution.is_dying(fighter.hp);
        is_dying.then(|| next_beat(fighter.felled_at, SECONDS_BETWEEN_DYING_CHECKS, after))
    }

    /// Follows one who is still dying until they are stable or dead. Also gives the hit points that they are left with.
    #[inline]
    pub(super) fn fate(
        &self,
        Scene { field, extras }: Scene,
        id: FighterId,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> (Fate, Damage) {
        let (fighter, extra) = (&field.combatants[id], &extras[id]);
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
        let aid = self.plain.first_aid(field, &Combatant { felled_at: field.now, ..*fighter });
        let (marks, hp) = self.plain.fighter(id).constitution.fate_and_hit_points(fighter.hp, aid, chance, watcher);
        fate.marks |= marks;
        (fate, hp)
    }
}
