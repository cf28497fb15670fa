//! One attack, with the events in it.

use super::damage::Wound;
use super::lanes::{LanePlay, Notes};
use super::passes::Melees;
use crate::rules::melee::attack::Landing;
use crate::rules::melee::scripts::{AttackFigures, Exchange, Hook, Hooks, OwnVerb};
use crate::rules::melee::state::Choice;
use crate::script::{Operands, Question, Request, Selection};

const ON_OPENING: [Hook; 2] = [Hook::BeforeAttack, Hook::BeforeDefence];
const ON_CONTEST: [Hook; 3] = [Hook::Attack, Hook::Defend, Hook::Judge];

impl Melees<'_, '_> {
    pub fn make_attack(&mut self, nth: usize, fights: &mut Selection) {
        let fight = self.fight;
        self.make_attack_after(nth, fights, move |play| {
            (play.turns[nth].choice, fight.attack_of(play.turns[nth].choice))
        });
    }

    /// Takes the turn to its end. `ready` leaves the choice in the turn, and gives it with its attack.
    #[inline(always)]
    pub fn make_attack_after<'f>(
        &mut self,
        nth: usize,
        fights: &mut Selection,
        ready: impl Fn(&mut LanePlay) -> (Choice, &'f AttackFigures),
    ) {
        self.with_spare(fights, |melees, unheard, heard| {
            melees.split_off(unheard, heard, move |play, notes| {
                let (choice, attack) = ready(play);
                let is_heard = play.fight.is_heard(choice);
                if is_heard {
                    notes.exchange = play.exchange(choice, attack);
                    play.meet(&notes.exchange);
                }
                is_heard
            });
            if !heard.is_empty() {
                melees.attack(heard);
            }
            if !unheard.is_empty() {
                melees.unheard_attack(nth, unheard);
            }
        });
        self.end_turn(nth, fights);
    }

    fn unheard_attack(&mut self, nth: usize, fights: &mut Selection) {
        self.each(fights, move |play, notes| {
            let choice = play.turns[nth].choice;
            notes.wound = Wound::new(Some(choice.actor), choice.target, play.unheard_hit(choice));
        });
        self.deal(fights);
        self.deliver(fights);
        self.each(fights, move |play, _| {
            play.note_target(play.turns[nth].choice.actor, play.turns[nth].choice.target);
        });
    }

    /// The verb.
    pub fn strike(&mut self, operands: Operands, fights: &mut Selection) {
        let start = |play: &mut LanePlay, notes: &mut Notes| {
            let request = play.machine.request(Question::Verb(OwnVerb::Strike as u16), operands);
            let Request::Verb { me, arguments, .. } = request else { unreachable!("the question is a verb") };
            let Some(exchange) = play.free_attack(me, arguments) else { return false };
            notes.exchange = exchange;
            play.meet(&exchange);
            true
        };
        self.when(fights, start, Self::attack);
    }

    /// For fights that have an exchange in their notes.
    fn attack(&mut self, fights: &mut Selection) {
        self.with_spare(fights, |melees, fights, called_off| {
            if melees.fight.hears.has_any(Hooks::of(&ON_OPENING)) {
                melees.both_hear(ON_OPENING, fights);
                melees.split_off(fights, called_off, |_, notes| notes.exchange.is_called_off());
            }
            melees.contest(fights);
            melees.both_hear([Hook::AfterAttack, Hook::AfterDefence], fights);
            melees.each(fights, |play, notes| {
                play.note_target(notes.exchange.attacker, notes.exchange.target);
            });
        });
    }

    /// And the blow that follows it.
    fn contest(&mut self, fights: &mut Selection) {
        let landing = |exchange: &Exchange| (!exchange.lands_as(Landing::Miss)).then(|| exchange.landing() as usize);
        if !self.fight.hears.has_any(Hooks::of(&ON_CONTEST)) {
            let in_one_pass = |play: &mut LanePlay, Notes { exchange, .. }: &mut Notes| {
                play.roll_contest(exchange);
                play.compare_totals(exchange);
                landing(exchange)
            };
            return self.by(fights, in_one_pass, Self::blow);
        }
        self.each(fights, |play, notes| play.roll_contest(&mut notes.exchange));
        self.both_hear([Hook::Attack, Hook::Defend], fights);
        self.each(fights, |play, notes| play.compare_totals(&mut notes.exchange));
        self.attacker_hears(Hook::Judge, fights);
        self.by(fights, |_, notes| landing(&notes.exchange), Self::blow);
    }

    fn blow(&mut self, landing: usize, fights: &mut Selection) {
        self.each(fights, |play, notes| play.roll_blow(&mut notes.exchange));
        match landing == Landing::ShieldHit as usize {
            true => self.both_hear([Hook::ShieldHit, Hook::ShieldStruck], fights),
            false => self.both_hear([Hook::Hit, Hook::Struck], fights),
        }
        self.each(fights, |play, Notes { exchange, wound, .. }| {
            *wound = Wound::new(Some(exchange.attacker), exchange.target, play.reduce_blow(exchange));
        });
        self.deal(fights);
        self.deliver(fights);
        if self.fight.hears.has_any(Hooks::of(&[Hook::AfterAttack, Hook::AfterDefence])) {
            self.each(fights, |_, notes| notes.exchange.note_damage(notes.wound.hit));
        }
    }

    fn both_hear(&mut self, [attackers, targets]: [Hook; 2], fights: &mut Selection) {
        self.attacker_hears(attackers, fights);
        self.hear_of(targets, false, fights);
    }

    pub fn attacker_hears(&mut self, hook: Hook, fights: &mut Selection) {
        self.hear_of(hook, true, fights);
    }

    fn hear_of(&mut self, hook: Hook, is_attackers: bool, fights: &mut Selection) {
        let Some((first, last)) = hook.values().map(|stretch| stretch.into_inner()) else { return };
        let cast = move |_: &LanePlay, notes: &Notes| {
            let Exchange { attacker, target, .. } = notes.exchange;
            if is_attackers { (attacker, Some(target)) } else { (target, Some(attacker)) }
        };
        self.hear(hook, fights, cast, move |notes| &mut notes.exchange.values[first..last + 1]);
    }
}
