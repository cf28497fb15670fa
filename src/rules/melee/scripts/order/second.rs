//! The order of things within a second.

use crate::chance::{Chance, Watcher};
use crate::engine::Next;
use crate::rules::melee::scripts::story::Event;
use crate::rules::melee::scripts::{Deed, Hook, Play};
use crate::rules::scripts::Host;
use crate::script::Job;

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    pub fn begin(&mut self) -> Next {
        self.run(Job::Begin, []);
        self.what_follows()
    }

    pub fn second(&mut self) -> Next {
        if self.anyone_stirs() {
            self.run(Job::Arrivals, []);
            if !self.has_halted() && self.list_turns() > 0 {
                self.take_turns();
            }
            if !self.has_halted() && self.has_dying_check() {
                self.check_the_dying();
            }
        }
        if let Some(tick) = self.fight.tick.filter(|_| self.ticks()) {
            self.run(tick, []);
        }
        self.what_follows()
    }

    fn take_turns(&mut self) {
        if self.finish_actions() && !self.has_halted() {
            self.list_turns();
        }
        if !self.is_decided() {
            self.choose_all();
            self.act_all();
        }
    }

    /// Before the fight ends, those who wait get a chance to arrive.
    fn what_follows(&mut self) -> Next {
        if self.is_decided() {
            self.run(Job::Arrivals, []);
        }
        if self.has_halted() || self.is_decided() { Next::Finish } else { Next::Wait(self.wait().0 as u32) }
    }

    /// `step` is given the index of each of this second's turns.
    #[inline(always)]
    fn for_turns(&mut self, mut step: impl FnMut(&mut Self, usize)) {
        for nth in 0..self.overall.turn_count.into() {
            if !self.has_halted() {
                step(self, nth);
            }
        }
    }

    /// Returns whether any action had a `finish`.
    fn finish_actions(&mut self) -> bool {
        let mut any = false;
        self.for_turns(|play, nth| {
            let actor = play.turns[nth].choice.actor;
            if let Some((action, target)) = play.extras[actor].unfinished.take() {
                play.watcher.see(Event::Finishes { actor, action: action as usize });
                play.run_as(Job::Finish(action as usize), actor, Some(target));
                any = true;
            }
        });
        any
    }

    /// All have `turn`, and then all choose from one state.
    fn choose_all(&mut self) {
        if self.fight.has_triggers_on_choosing() {
            self.note_guards();
        }
        if self.fight.hears.has(Hook::Turn) {
            self.for_turns(Self::open_turn);
            self.drop_lost_turns();
        }
        self.for_turns(|play, nth| {
            if play.turns[nth].deed == Deed::Undecided {
                play.choose(nth);
            }
        });
        self.searches.forget();
    }

    fn open_turn(&mut self, nth: usize) {
        let (actor, mut skip) = (self.turns[nth].choice.actor, [0]);
        if self.scene().can_act(actor) {
            self.hear(Hook::Turn, actor, None, &mut skip);
        }
        if skip != [0] {
            self.turns[nth].deed = Deed::Skip;
        }
    }

    /// What has been chosen is done, whatever befalls the actor earlier in the second.
    fn act_all(&mut self) {
        if !self.has_halted() {
            self.shuffle_turns();
        }
        self.for_turns(Self::begin_turn);
        self.for_turns(|play, nth| {
            let turn = play.turns[nth];
            if turn.deed != Deed::Attack {
                if let Some(action) = play.act(turn) {
                    play.run_as(Job::Act(action), turn.choice.actor, Some(turn.choice.target));
                }
                play.end_turn(nth);
            }
        });
        self.for_turns(|play, nth| {
            if play.turns[nth].deed == Deed::Attack {
                play.make_attack(play.turns[nth].choice);
                play.end_turn(nth);
            }
        });
        self.for_turns(Self::flee_if_chosen);
    }

    fn begin_turn(&mut self, nth: usize) {
        let turn = self.turns[nth];
        if let Some(expression) = self.commit(turn) {
            let seconds = self.run_as(Job::Expression(expression), turn.choice.actor, Some(turn.choice.target));
            self.spend_time_of_action(turn.choice.actor, seconds);
        }
    }

    fn end_turn(&mut self, nth: usize) {
        let turn = self.turns[nth];
        self.hear(Hook::TurnEnd, turn.choice.actor, None, &mut [turn.is_skipped().into()]);
    }
}
