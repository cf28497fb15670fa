//! The choice of a tactic. Each of its tests moves the fights that fail it aside, for the next tactic.

use super::lanes::LanePlay;
use super::passes::Melees;
use super::second::cast_of;
use crate::rules::melee::scripts::{AttackFigures, Deed, Hook, TacticFigures, TacticScript, Turn, fighter_of};
use crate::rules::melee::state::{Choice, FighterId};
use crate::script::{Job, Member, Selection};

/// Notes the target of a turn. Returns whether there is none.
#[inline(always)]
fn lacks_target(play: &mut LanePlay, nth: usize, target: Option<FighterId>) -> bool {
    play.turns[nth].choice.target = target.unwrap_or_default();
    target.is_none()
}

/// For a turn whose target is noted.
#[inline(always)]
fn aim(play: &LanePlay, nth: usize, tactic: u32) -> Choice {
    let Choice { actor, target, .. } = play.turns[nth].choice;
    play.aim(actor, tactic, target)
}

impl Melees<'_, '_> {
    /// With `done`, attacks are made at once, and those fights move there.
    pub fn choose(&mut self, nth: usize, fights: &mut Selection, mut done: Option<&mut Selection>) {
        let unit = move |play: &mut LanePlay, _: &mut _| {
            let Turn { choice, deed } = play.turns[nth];
            (deed == Deed::Undecided).then(|| play.fight.unit(choice.actor).first_member.index())
        };
        self.by(fights, unit, |melees, member, fights| {
            let mut tactics = (0..).zip(&melees.fight.unit(Member(member).into()).tactics);
            melees.with_spare(fights, |melees, undecided, decided| {
                while let Some((index, tactic)) = tactics.next().filter(|_| !undecided.is_empty()) {
                    melees.with_spare(undecided, |melees, fights, failed| {
                        melees.try_tactic(nth, tactic, fights, failed);
                        if let (Some(done), Some(attack)) = (&mut done, &tactic.attack) {
                            melees.attack_at_once(index, tactic, attack, fights);
                            done.append(fights);
                        } else {
                            melees.take_tactic(nth, index, tactic, fights);
                            decided.append(fights);
                        }
                    });
                }
            });
        });
    }

    fn try_tactic(&mut self, nth: usize, tactic: &TacticFigures, fights: &mut Selection, failed: &mut Selection) {
        let me = move |play: &LanePlay| cast_of(play, nth).0;
        if !tactic.is_always_possible() {
            self.split_off(fights, failed, |play, _| !play.is_possible(me(play), tactic));
        }
        let (when, target) = match tactic.script {
            TacticScript::BuiltIn { when, target } => (when, target),
            TacticScript::Action { choice, .. } => {
                self.run_as(Job::Choose { policy: 0, tactic: choice }, fights, move |play| (me(play), None));
                return self.split_off(fights, failed, move |play, _| {
                    lacks_target(play, nth, fighter_of(play.machine.argument(0)))
                });
            }
        };
        if let Some(when) = when.filter(|_| !tactic.reads_target) {
            self.run_as(Job::Expression(when), fights, move |play| (me(play), None));
            self.split_off_if_false(fights, failed);
        }
        if let Some(expression) = target {
            self.run_as(Job::Expression(expression), fights, move |play| (me(play), None));
            self.split_off(fights, failed, |play, _| {
                let target = fighter_of(play.machine.argument(0));
                lacks_target(play, nth, target.filter(|&target| play.can_reach(me(play), tactic, target)))
            });
        } else {
            self.split_off(fights, failed, move |play, _| {
                play.searches.forget();
                let target = play.pick_target(me(play), tactic);
                lacks_target(play, nth, target)
            });
        }
        if let Some(when) = when.filter(|_| tactic.reads_target) {
            self.run_for_turn(Job::Expression(when), nth, fights);
            self.split_off_if_false(fights, failed);
        }
    }

    fn split_off_if_false(&mut self, fights: &mut Selection, failed: &mut Selection) {
        self.split_off(fights, failed, |play, _| play.machine.argument(0) == 0.0);
    }

    /// In one pass: all that comes between the choice of an attack and its dice.
    fn attack_at_once(&mut self, index: u32, tactic: &TacticFigures, attack: &AttackFigures, fights: &mut Selection) {
        self.make_attack_after(0, fights, move |play| {
            let choice = aim(play, 0, index);
            play.decide(0, choice, tactic);
            play.commit_to(choice, tactic);
            (choice, attack)
        });
    }

    /// Unless a trigger on `aim` has the fighter wait instead.
    fn take_tactic(&mut self, nth: usize, index: u32, tactic: &TacticFigures, fights: &mut Selection) {
        let Some(attack) = tactic.attack.as_ref().filter(|_| self.fight.hears.has(Hook::Aim)) else {
            return self.each(fights, move |play, _| play.decide(nth, aim(play, nth, index), tactic));
        };
        self.each(fights, |play, notes| {
            play.turns[nth].choice = aim(play, nth, index);
            notes.exchange = play.exchange(play.turns[nth].choice, attack);
        });
        self.attacker_hears(Hook::Aim, fights);
        self.each(fights, |play, notes| {
            if !notes.exchange.is_called_off() {
                play.decide(nth, play.turns[nth].choice, tactic);
            }
        });
    }
}
