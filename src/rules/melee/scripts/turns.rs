//! The steps of a turn: who has one, what they can choose, and what a choice changes.

use super::figures::{TacticFigures, Time};
use super::play::Play;
use super::state::next_action;
use super::story::Event;
use super::timing::span;
use crate::chance::{Chance, Watcher, shuffle};
use crate::rules::melee::actions::Action;
use crate::rules::melee::formation::take_place;
use crate::rules::melee::marks::FLED;
use crate::rules::melee::state::{Choice, FighterId};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::quantity::Seconds;
use crate::script::{Job, Storage, round_down};

/// What one who is due does in this second.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    /// Of a turn that is skipped, only the actor counts.
    pub choice: Choice,
    pub deed: Deed,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Deed {
    /// If it stays so, the turn is skipped.
    #[default]
    Undecided,
    /// A trigger on `turn` has said so.
    Skip,
    Attack,
    Other,
}

impl Turn {
    #[inline(always)]
    pub fn is_skipped(self) -> bool {
        matches!(self.deed, Deed::Undecided | Deed::Skip)
    }
}

impl<C: Chance, W: Watcher<Event>, S: Storage> Play<'_, C, W, S> {
    /// Gives all who are due a turn, in an order by lot. Returns how many they are.
    #[inline(always)]
    pub fn list_turns(&mut self) -> usize {
        let mut count = 0;
        // Who is due cannot be predicted, so there is no branch: everyone is written down, and only some are counted.
        for (actor, (fighter, extra)) in (0..).map(FighterId).zip(self.combatants.iter().zip(&*self.extras)) {
            (self.turns[count].choice.actor, self.turns[count].deed) = (actor, Deed::Undecided);
            count += usize::from(fighter.is_in_fight() & (next_action(fighter, extra) <= self.overall.now));
        }
        self.overall.turn_count = count as u16;
        self.shuffle_turns();
        count
    }

    #[inline(always)]
    pub fn shuffle_turns(&mut self) {
        if self.overall.turn_count > 1 {
            shuffle(&mut self.turns[..self.overall.turn_count.into()], self.chance);
        }
    }

    /// Those of fighters whom a trigger on `turn` has made unable to act.
    pub fn drop_lost_turns(&mut self) {
        let mut kept = 0;
        for nth in 0..self.overall.turn_count.into() {
            self.turns[kept] = self.turns[nth];
            kept += usize::from(self.scene().can_act(self.turns[kept].choice.actor));
        }
        self.overall.turn_count = kept as u16;
    }

    /// Triggers may change how a fighter defends while others have yet to choose.
    #[inline(always)]
    pub fn note_guards(&mut self) {
        for (fighter, extra) in self.combatants.iter().zip(&mut *self.extras) {
            extra.was_helpless = self.fight.plain.is_helpless(fighter, self.overall.now);
            extra.had_shield = fighter.has_shield;
        }
    }

    /// The index of the guard with which a fighter would defend now.
    #[inline(always)]
    pub(super) fn guard_of(&self, id: FighterId) -> usize {
        let (plain, fighter) = (&self.fight.plain, &self.combatants[id]);
        plain.fighter(id).guard(plain.is_helpless(fighter, self.overall.now), fighter.stance, fighter.has_shield)
    }

    /// As far as can be told without its `when` and its target.
    #[inline(always)]
    pub fn is_possible(&self, me: FighterId, tactic: &TacticFigures) -> bool {
        let fighter = &self.combatants[me];
        tactic.plain.weapon_turn.is_none_or(|turn| turn.this == fighter.weapon_turn)
            && (!tactic.is_shout() || self.scene().field.surprised_on(fighter.side.into()) > 0)
    }

    /// For a tactic whose target is a word. One that needs no target gives the fighter's own id.
    #[inline(always)]
    pub fn pick_target(&mut self, me: FighterId, tactic: &TacticFigures) -> Option<FighterId> {
        if !tactic.reads_target && !tactic.plain.needs_target() {
            return Some(me);
        }
        let (field, side) = (self.overall.field(self.combatants), self.combatants[me].side.into());
        self.fight.plain.pick_target(field, me, side, &tactic.plain, self.searches, self.chance)
    }

    /// An attack needs a foe who is in the fight, and whom no formation keeps away.
    pub fn can_reach(&self, me: FighterId, tactic: &TacticFigures, target: FighterId) -> bool {
        let (plain, foe) = (&self.fight.plain, &self.combatants[target]);
        let Some(swing) = tactic.plain.swing else { return true };
        let is_within_reach = plain.formation.as_ref().is_none_or(|formation| {
            let mut foes = vec![target];
            formation.keep_within_reach(plain, self.scene().field, me, &plain.swings[swing], &mut foes);
            !foes.is_empty()
        });
        foe.is_in_fight() && foe.side != self.combatants[me].side && is_within_reach
    }

    /// The target's guard is as the turns began, but for their stance, which another's choice may have used up.
    #[inline(always)]
    pub fn aim(&self, actor: FighterId, tactic: u32, target: FighterId) -> Choice {
        let guard = if self.fight.has_triggers_on_choosing() {
            let (noted, stance) = (&self.extras[target], self.combatants[target].stance);
            self.fight.plain.fighter(target).guard(noted.was_helpless, stance, noted.had_shield)
        } else {
            self.guard_of(target)
        };
        Choice { actor, tactic, target, guard: guard as u32 }
    }

    /// Makes a choice that of a turn, and takes from those who have yet to choose what it uses up.
    #[inline(always)]
    pub fn decide(&mut self, nth: usize, choice: Choice, tactic: &TacticFigures) {
        self.turns[nth] = Turn { choice, deed: if tactic.attack.is_some() { Deed::Attack } else { Deed::Other } };
        let (engaged, is_melee_attack) = (self.combatants[choice.actor].engages, tactic.is_melee_attack());
        take_place(self.combatants, choice, is_melee_attack);
        if self.combatants[choice.actor].engages != engaged {
            self.overall.engagements += 1;
            self.extras[choice.actor].engagement = self.overall.engagements;
        }
        if is_melee_attack && self.fight.plain.choices_compete {
            self.fight.plain.use_up_stance(self.combatants, choice.target, choice.guard as usize);
        }
    }

    /// Takes the stance, the weapon and the time that go with a turn. If a script has to work out the time, it gives
    /// the index of that expression instead.
    #[inline(always)]
    pub fn commit(&mut self, turn: Turn) -> Option<usize> {
        if !turn.is_skipped() {
            return self.commit_to(turn.choice, self.fight.tactic(turn.choice));
        }
        let actor = turn.choice.actor;
        let (fighter, extra) = (&mut self.combatants[actor], &mut self.extras[actor]);
        self.watcher.see(Event::Skips { actor });
        (fighter.stance, fighter.engages, extra.last_tactic) = (0, None, None);
        extra.ready_at = extra.ready_at.max(self.overall.now + Seconds(1));
        None
    }

    /// [`Self::commit`], for a turn that is not skipped.
    #[inline(always)]
    pub fn commit_to(&mut self, choice: Choice, tactic: &TacticFigures) -> Option<usize> {
        let (fighter, extra) = (&mut self.combatants[choice.actor], &mut self.extras[choice.actor]);
        tactic.plain.index.inspect(|&index| self.watcher.fired(index));
        (fighter.stance, extra.last_tactic) = (tactic.plain.stance, Some(choice.tactic));
        if let Some(attack) = &tactic.attack {
            extra.weapon = attack.weapon;
            tactic.plain.weapon_turn.inspect(|turn| fighter.weapon_turn = turn.next);
        }
        match tactic.time {
            Time::Fixed(seconds) => self.spend_time(choice.actor, seconds),
            Time::Expression(expression) => return Some(expression),
        }
        None
    }

    /// `seconds` is the value of the action's expression.
    #[inline(always)]
    pub fn spend_time_of_action(&mut self, actor: FighterId, seconds: f64) {
        self.spend_time(actor, span(round_down(seconds) as i64).max(Seconds(1)));
    }

    #[inline(always)]
    fn spend_time(&mut self, actor: FighterId, seconds: Seconds) {
        // A trigger on `turn` may have put the next action off already.
        let ready_at = &mut self.extras[actor].ready_at;
        *ready_at = self.overall.now.max(*ready_at) + seconds;
    }

    /// For any turn but an attack. Gives the one of `[actions]` whose `do` is now to run, if any.
    #[inline(always)]
    pub fn act(&mut self, Turn { choice, deed }: Turn) -> Option<usize> {
        let Choice { actor, target, .. } = choice;
        let tactic = (deed == Deed::Other).then(|| self.fight.tactic(choice))?;
        let Some(action) = tactic.action() else {
            self.see(PlainEvent::Acts(choice));
            if tactic.is_shout() {
                self.shout(actor);
            }
            return None;
        };
        self.watcher.see(Event::Starts { actor, action, seconds: self.extras[actor].ready_at - self.overall.now });
        let will_finish = self.fight.scripts.program.has(Job::Finish(action)) && self.combatants[actor].is_in_fight();
        self.extras[actor].unfinished = will_finish.then_some((action as u32, target));
        Some(action)
    }

    #[inline(always)]
    pub fn flee_if_chosen(&mut self, nth: usize) {
        let Turn { choice, deed } = self.turns[nth];
        let flees = deed == Deed::Other && self.fight.tactic(choice).plain.action == Action::Flee;
        if flees && self.combatants[choice.actor].is_in_fight() {
            self.combatants[choice.actor].drop_out(FLED, self.overall.now);
            self.show(choice.actor);
        }
    }
}
