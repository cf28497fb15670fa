//! What a fighter can do when they are due, and what it changes.

use super::attack::Hit;
use super::fight::{Fight, Until};
use super::formation::take_place;
use super::marks::{FLED, SHIELD_BROKEN};
use super::state::{Choice, Combatant, FighterId, State};
use super::story::Event;
use crate::chance::{Chance, Watcher, shuffle};
use crate::engine::Marks;
use crate::rules::quantity::Damage;
use strum::{EnumString, VariantNames};

pub(super) const PARRY_DEFENCE: i64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Action {
    Attack,
    Jab,
    Shout,
    Wait,
    Parry,
    Flee,
}

/// What follows from a hit that has landed.
pub(super) struct Wound {
    pub puts_out: bool,
    /// It forces a trauma check.
    pub is_painful: bool,
}

impl Fight {
    /// Everyone who is due chooses from the state at the start of the second, and only then does anything change.
    #[inline(always)]
    pub(super) fn declare(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) {
        let actors = state.actors_due;
        let mut searches = state.searches.take().unwrap_or_default();
        if self.choices_compete {
            shuffle(&mut state.actors[..actors], chance);
        }
        // Attacks are taken from the end of their list, so the first actor's goes in last.
        for index in (0..actors).rev() {
            let actor = state.actors[index];
            let (tactic, target) = self.choose(state, actor, &mut searches, chance);
            let foe = &state[target];
            let guard = self.fighter(target).guard(self.is_helpless(foe, state.now), foe.stance, foe.has_shield);
            let choice = Choice { actor, tactic: tactic as u32, target, guard: guard as u32 };
            state.pending_attacks.push(choice);
            if self.choices_compete {
                let is_melee_attack = self.is_melee_attack(self.tactic(choice));
                take_place(&mut state.combatants, choice, is_melee_attack);
                if is_melee_attack {
                    self.use_up_stance(&mut state.combatants, target, guard);
                }
            }
        }
        searches.forget();
        state.searches = Some(searches);

        // Only the choices that are attacks stay in the list.
        let mut kept = 0;
        for index in 0..actors {
            let choice = state.pending_attacks[index];
            state.pending_attacks[kept] = choice;
            kept += usize::from(self.begin_action(state, choice, watcher));
        }
        state.pending_attacks.truncate(kept);
    }

    /// Does all of an action but its attack, and says whether it has one.
    #[inline(always)]
    fn begin_action(&self, state: &mut State, choice: Choice, watcher: &mut impl Watcher<Event>) -> bool {
        let tactic = self.tactic(choice);
        tactic.index.inspect(|&index| watcher.fired(index));
        state[choice.actor].stance = tactic.stance;
        state.due[choice.actor.index()] = state.now + tactic.next_action_after;
        if tactic.swing.is_some() {
            tactic.weapon_turn.inspect(|turn| state[choice.actor].weapon_turn = turn.next);
            return true;
        }
        watcher.see(Event::Acts(choice));
        match tactic.action {
            Action::Shout => self.options.shout.warn(state, state[choice.actor].side),
            Action::Flee => state.remove(choice.actor, FLED),
            // A parry is all in its stance.
            Action::Wait | Action::Parry | Action::Attack | Action::Jab => {}
        }
        false
    }

    #[inline(always)]
    pub(super) fn make_attack(
        &self,
        state: &mut State,
        choice: Choice,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        let Some(swing) = self.tactic(choice).swing else { return };
        let guard = choice.guard as usize;
        watcher.see(Event::Acts(choice));
        let hit = chance.resolve(self.attack_table(swing, guard), || self.attack(swing, guard), watcher);
        self.apply_hit(state, choice.target, hit, watcher);
    }

    #[inline(always)]
    pub(super) fn apply_hit(&self, state: &mut State, target: FighterId, hit: Hit, watcher: &mut impl Watcher<Event>) {
        let Wound { puts_out, is_painful } = self.wound(&mut state[target], target, hit, watcher);
        state.in_pain = is_painful.then_some(target);
        if puts_out {
            state.remove(target, Marks::OUT);
        }
    }

    #[inline(always)]
    pub(super) fn wound(
        &self,
        foe: &mut Combatant,
        target: FighterId,
        Hit { damage, breaks_shield }: Hit,
        watcher: &mut impl Watcher<Event>,
    ) -> Wound {
        foe.hp = foe.hp - damage;
        foe.has_shield &= !breaks_shield;
        foe.marks |= SHIELD_BROKEN.when(breaks_shield);
        let is_first_blood = (self.options.until == Until::FirstBlood) & (damage > Damage::NONE);
        let is_out = (foe.hp <= Damage::NONE) | is_first_blood;
        watcher.see(Event::Struck { target, damage, hp: foe.hp, is_out });
        Wound { puts_out: is_out, is_painful: damage > foe.bearable_damage }
    }
}
