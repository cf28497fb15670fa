//! The order of things within a second. A turn is named by its place among the second's, as `nth`.

use super::host::Cast;
use super::lanes::{LanePlay, Notes};
use super::passes::Melees;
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

    fn has_arrivals(&self) -> bool {
        self.fight.scripts.program.has(Job::Arrivals)
    }

    fn stir(&mut self, fights: &mut Selection) {
        self.run(Job::Arrivals, fights);
        if self.has_arrivals() || self.fight.has_finishing_actions || self.fight.has_triggers_on_choosing() {
            self.when(fights, |play, _| play.list_turns() > 0, Self::take_turns);
        } else {
            // No script can change who has a turn, or decide the fight before they choose.
            self.choose_and_act(fights, |play| play.list_turns());
        }
        self.each(fights, |play, _| {
            if play.has_dying_check() {
                play.check_the_dying();
            }
        });
    }

    fn take_turns(&mut self, fights: &mut Selection) {
        if self.fight.has_finishing_actions {
            self.finish_actions(fights);
        }
        self.with_spare(fights, |melees, fights, decided| {
            melees.split_off(fights, decided, |play, _| play.is_decided());
            if melees.fight.has_triggers_on_choosing() {
                melees.each(fights, |play, _| play.note_guards());
            }
            if melees.fight.hears.has(Hook::Turn) {
                melees.for_turns(fights, Self::open_turn);
                melees.each(fights, |play, _| play.drop_lost_turns());
            }
            melees.choose_and_act(fights, |play| play.overall.turn_count.into());
        });
    }

    /// Takes all the first turns through `step` together, then all the second ones, and so on.
    fn for_turns(&mut self, fights: &mut Selection, step: fn(&mut Self, usize, &mut Selection)) {
        self.with_spare(fights, |melees, fights, through| {
            for nth in 0.. {
                melees.split_off(fights, through, move |play, _| usize::from(play.overall.turn_count) <= nth);
                if fights.is_empty() {
                    break;
                }
                step(melees, nth, fights);
            }
        });
    }

    fn finish_actions(&mut self, fights: &mut Selection) {
        self.for_turns(fights, |melees, nth, fights| {
            let action = move |play: &mut LanePlay, notes: &mut Notes| {
                let choice = &mut play.turns[nth].choice;
                let (action, target) = play.extras[choice.actor].unfinished.take()?;
                (choice.target, notes.has_finished_action) = (target, true);
                Some(action as usize)
            };
            melees.by(fights, action, |melees, action, fights| melees.run_for_turn(Job::Finish(action), nth, fights));
        });
        self.each(fights, |play, notes| {
            if std::mem::take(&mut notes.has_finished_action) {
                play.list_turns();
            }
        });
    }

    fn open_turn(&mut self, nth: usize, fights: &mut Selection) {
        self.with_spare(fights, |melees, fights, unable| {
            melees.split_off(fights, unable, |play, notes| {
                notes.skip = [0];
                !play.scene().can_act(cast_of(play, nth).0)
            });
            melees.hear_of_turn(Hook::Turn, nth, fights);
            melees.each(fights, |play, notes| {
                play.turns[nth].deed = if notes.skip == [0] { Deed::Undecided } else { Deed::Skip };
            });
        });
    }

    /// A second's only turn has nobody to wait for, so an attack that it chooses is made at once.
    #[inline(always)]
    fn choose_and_act(&mut self, fights: &mut Selection, turn_count: impl Fn(&mut LanePlay) -> usize) {
        let may_be_held_back = self.fight.hears.has(Hook::Aim);
        self.with_spare(fights, |melees, fights, done| {
            melees.with_spare(fights, |melees, fights, alone| {
                melees.split_off(fights, alone, move |play, _| (turn_count(play) == 1) & !may_be_held_back);
                melees.choose(0, alone, Some(done));
                melees.for_turns(fights, |melees, nth, fights| melees.choose(nth, fights, None));
            });
            melees.act_all(fights);
        });
    }

    fn act_all(&mut self, fights: &mut Selection) {
        self.each(fights, |play, _| play.shuffle_turns());
        self.for_turns(fights, Self::begin_turn);
        self.for_turns(fights, |melees, nth, fights| {
            let is_other = move |play: &mut LanePlay, _: &mut Notes| play.turns[nth].deed != Deed::Attack;
            melees.when(fights, is_other, |melees, fights| melees.act(nth, fights));
        });
        self.for_turns(fights, |melees, nth, fights| {
            let is_attack = move |play: &mut LanePlay, _: &mut Notes| play.turns[nth].deed == Deed::Attack;
            melees.when(fights, is_attack, |melees, fights| melees.make_attack(nth, fights));
        });
        if self.fight.anyone_flees {
            self.each(fights, |play, _| (0..play.overall.turn_count.into()).for_each(|nth| play.flee_if_chosen(nth)));
        }
    }

    fn begin_turn(&mut self, nth: usize, fights: &mut Selection) {
        let expression = move |play: &mut LanePlay, _: &mut Notes| play.commit(play.turns[nth]);
        self.by(fights, expression, |melees, expression, fights| {
            melees.run_for_turn(Job::Expression(expression), nth, fights);
            melees.each(fights, |play, _| play.spend_time_of_action(cast_of(play, nth).0, play.machine.argument(0)));
        });
    }

    /// For any turn but an attack.
    fn act(&mut self, nth: usize, fights: &mut Selection) {
        let action = move |play: &mut LanePlay, _: &mut Notes| play.act(play.turns[nth]);
        self.by(fights, action, |melees, action, fights| melees.run_for_turn(Job::Act(action), nth, fights));
        self.end_turn(nth, fights);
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
