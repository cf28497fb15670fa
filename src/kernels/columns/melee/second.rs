//! The order of things within a second. A turn is named by its place among the second's, as `nth`.

use super::host::Cast;
use super::lanes::{LanePlay, Melees, Notes};
use crate::engine::FiredSet;
use crate::rules::melee::scripts::{Deed, Hook};
use crate::script::{Job, Selection};
use std::hint::select_unpredictable;

// What can follow a second, besides one that has only its `tick`.
const IS_OVER: usize = 0;
const STIRS: usize = 1;

/// The actor of a turn, and their target.
#[inline(always)]
pub(super) fn cast_of(play: &LanePlay, nth: usize) -> Cast {
    (play.turns[nth].choice.actor, Some(play.turns[nth].choice.target))
}

#[inline(always)]
fn any(count: usize) -> Option<usize> {
    (count > 0).then_some(count)
}

impl Melees<'_, '_> {
    pub fn begin(&mut self, fights: &mut Selection) {
        self.each(fights, |play, notes| {
            play.reset();
            (*play.watcher, notes.timed_out, notes.has_finished_action) = (FiredSet::default(), false, false);
        });
        self.run(Job::Begin, fights);
    }

    /// Goes on from the end of one second to the end of the next in which anything happens.
    pub fn second(&mut self, fights: &mut Selection, over: &mut Selection) {
        if self.has_arrivals() {
            self.when(fights, |play, _| play.is_decided(), |melees, fights| melees.run(Job::Arrivals, fights));
        }
        let (tick, last_second) = (self.fight.tick, self.fight.plain.options.last_second);
        let what_follows = move |play: &mut LanePlay, notes: &mut Notes| {
            if play.is_decided() {
                return Some(IS_OVER);
            }
            if play.overall.now + play.wait() > last_second {
                notes.timed_out = true;
                return Some(IS_OVER);
            }
            select_unpredictable(play.anyone_stirs(), Some(STIRS), None)
        };
        self.with_spare(fights, |melees, fights, without_tick| {
            melees.by(fights, what_follows, |melees, key, fights| {
                if key == IS_OVER {
                    return over.append(fights);
                }
                melees.stir(fights);
                if tick.is_some() {
                    melees.split_off(fights, without_tick, |play, _| !play.ticks());
                }
            });
            tick.inspect(|&tick| melees.run(tick, fights));
        });
    }

    fn stir(&mut self, fights: &mut Selection) {
        self.run(Job::Arrivals, fights);
        self.by(fights, |play, _| any(play.list_turns()), Self::take_turns);
        self.each(fights, |play, _| {
            if play.has_dying_check() {
                play.check_the_dying();
            }
        });
    }

    /// For fights that each have `count` turns.
    fn take_turns(&mut self, count: usize, fights: &mut Selection) {
        let fight = self.fight;
        if !fight.has_finishing_actions && !fight.has_triggers_on_choosing() && !self.has_arrivals() {
            // No script can have changed the turns, or decided the fight.
            return self.choose_and_act(count, fights);
        }
        if fight.has_finishing_actions {
            self.finish_actions(count, fights);
        }
        self.by(fights, |play, _| any(play.overall.turn_count.into()).filter(|_| !play.is_decided()), Self::open_turns);
    }

    fn has_arrivals(&self) -> bool {
        self.fight.scripts.program.has(Job::Arrivals)
    }

    fn finish_actions(&mut self, count: usize, fights: &mut Selection) {
        for nth in 0..count {
            let action = move |play: &mut LanePlay, notes: &mut Notes| {
                let choice = &mut play.turns[nth].choice;
                let (action, target) = play.extras[choice.actor].unfinished.take()?;
                (choice.target, notes.has_finished_action) = (target, true);
                Some(action as usize)
            };
            self.by(fights, action, |melees, action, fights| melees.run_for_turn(Job::Finish(action), nth, fights));
        }
        self.each(fights, |play, notes| {
            if std::mem::take(&mut notes.has_finished_action) {
                play.list_turns();
            }
        });
    }

    fn open_turns(&mut self, count: usize, fights: &mut Selection) {
        if self.fight.has_triggers_on_choosing() {
            self.each(fights, |play, _| play.note_guards());
        }
        if !self.fight.hears.has(Hook::Turn) {
            return self.choose_and_act(count, fights);
        }
        (0..count).for_each(|nth| self.open_turn(nth, fights));
        self.by(fights, |play, _| any(play.drop_lost_turns()), Self::choose_and_act);
    }

    fn open_turn(&mut self, nth: usize, fights: &mut Selection) {
        self.when(
            fights,
            |play, _| play.scene().can_act(cast_of(play, nth).0),
            |melees, fights| {
                melees.each(fights, |_, notes| notes.skip = [0]);
                melees.hear_of_turn(Hook::Turn, nth, fights);
                melees.each(fights, |play, notes| {
                    play.turns[nth].deed = if notes.skip == [0] { Deed::Undecided } else { Deed::Skip };
                });
            },
        );
    }

    fn choose_and_act(&mut self, count: usize, fights: &mut Selection) {
        self.with_spare(fights, |melees, fights, done| {
            (0..count).for_each(|nth| melees.choose(nth, fights, (count == 1).then_some(done)));
            if !fights.is_empty() {
                melees.act_all(count, fights);
            }
        });
    }

    fn act_all(&mut self, count: usize, fights: &mut Selection) {
        if count > 1 {
            self.each(fights, |play, _| play.shuffle_turns());
        }
        (0..count).for_each(|nth| self.begin_turn(nth, fights));
        for nth in 0..count {
            self.when(
                fights,
                move |play, _| play.turns[nth].deed != Deed::Attack,
                |melees, fights| {
                    melees.act(nth, fights);
                    melees.end_turn(nth, fights);
                },
            );
        }
        for nth in 0..count {
            self.when(
                fights,
                move |play, _| play.turns[nth].deed == Deed::Attack,
                |melees, fights| {
                    melees.make_attack(nth, fights);
                    melees.end_turn(nth, fights);
                },
            );
        }
        if self.fight.anyone_flees {
            self.each(fights, |play, _| (0..count).for_each(|nth| play.flee_if_chosen(nth)));
        }
    }

    fn begin_turn(&mut self, nth: usize, fights: &mut Selection) {
        self.by(
            fights,
            move |play, _| play.commit(play.turns[nth]),
            |melees, expression, fights| {
                melees.run_for_turn(Job::Expression(expression), nth, fights);
                melees
                    .each(fights, |play, _| play.spend_time_of_action(cast_of(play, nth).0, play.machine.argument(0)));
            },
        );
    }

    fn act(&mut self, nth: usize, fights: &mut Selection) {
        self.by(
            fights,
            move |play, _| play.act(play.turns[nth]),
            |melees, action, fights| {
                melees.run_for_turn(Job::Act(action), nth, fights);
            },
        );
    }

    pub fn run_for_turn(&mut self, job: Job, nth: usize, fights: &mut Selection) {
        self.run_as(job, fights, move |play| cast_of(play, nth));
    }

    pub fn end_turn(&mut self, nth: usize, fights: &mut Selection) {
        if self.fight.hears.has(Hook::TurnEnd) {
            self.each(fights, |play, notes| notes.skip = [play.turns[nth].is_skipped().into()]);
            self.hear_of_turn(Hook::TurnEnd, nth, fights);
        }
    }

    fn hear_of_turn(&mut self, hook: Hook, nth: usize, fights: &mut Selection) {
        self.hear(hook, fights, move |play, _| (cast_of(play, nth).0, None), |notes| &mut notes.skip);
    }
}
