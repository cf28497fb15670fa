//! One attack, with the events in it. One that no trigger hears is drawn from the plain fight's table.

use crate::chance::{Chance, Watcher};
use crate::rules::melee::attack::{Hit, Landing};
use crate::rules::melee::scripts::story::Event;
use crate::rules::melee::scripts::{Exchange, Hook, Play};
use crate::rules::melee::state::{Choice, FighterId};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::scripts::Host;
use crate::script::Member;

/// What comes next in an attack. Exact odds merge like states between two of these.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Stage {
    Opening,
    Contest,
    Blow,
    Dealing(Hit),
    Landing(Hit),
    Closing,
}

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    /// For a choice that is an attack.
    pub(super) fn make_attack(&mut self, choice: Choice) {
        let Choice { actor, target, .. } = choice;
        self.see(PlainEvent::Acts(choice));
        if self.fight.is_heard(choice) {
            return self.attack(self.exchange(choice, self.fight.attack_of(choice)));
        }
        let hit = self.unheard_hit(choice);
        if let Some(hit) = self.deal(actor, target, hit) {
            self.deliver(actor, target, hit);
        }
        if !self.has_halted() {
            self.note_target(actor, target);
        }
    }

    /// The verb.
    pub(super) fn strike(&mut self, me: Option<Member>, arguments: [f64; 2]) {
        if let Some(exchange) = self.free_attack(me, arguments) {
            self.attack(exchange);
        }
    }

    /// Once it is under way it goes on, whatever its triggers do to either fighter, unless they end the fight.
    fn attack(&mut self, mut exchange: Exchange) {
        let mut next = Some(Stage::Opening);
        while let Some(stage) = next {
            next = self.advance(&mut exchange, stage);
        }
    }

    /// Plays one stage, and gives the next unless the attack is over.
    #[inline(always)]
    pub fn advance(&mut self, exchange: &mut Exchange, stage: Stage) -> Option<Stage> {
        let (attacker, target) = (exchange.attacker, exchange.target);
        match stage {
            Stage::Opening => {
                self.meet(exchange);
                self.both_hear([Hook::BeforeAttack, Hook::BeforeDefence], exchange)?;
                if exchange.is_called_off() {
                    self.watcher.see(Event::CalledOff { attacker });
                    return None;
                }
                Some(Stage::Contest)
            }
            Stage::Contest => {
                self.roll_contest(exchange);
                self.both_hear([Hook::Attack, Hook::Defend], exchange)?;
                self.compare_totals(exchange);
                self.hear_of(Hook::Judge, attacker, target, exchange);
                self.unless_halted()?;
                self.watcher.see(exchange.verdict());
                Some(if exchange.lands_as(Landing::Miss) { Stage::Closing } else { Stage::Blow })
            }
            Stage::Blow => {
                self.roll_blow(exchange);
                match exchange.lands_as(Landing::ShieldHit) {
                    true => self.both_hear([Hook::ShieldHit, Hook::ShieldStruck], exchange)?,
                    false => self.both_hear([Hook::Hit, Hook::Struck], exchange)?,
                }
                Some(Stage::Dealing(self.reduce_blow(exchange)))
            }
            Stage::Dealing(hit) => self.deal(attacker, target, hit).map(Stage::Landing),
            Stage::Landing(hit) => {
                self.deliver(attacker, target, hit);
                exchange.note_damage(hit);
                Some(Stage::Closing)
            }
            Stage::Closing => {
                self.both_hear([Hook::AfterAttack, Hook::AfterDefence], exchange)?;
                self.note_target(attacker, target);
                None
            }
        }
    }

    /// `None` if the fight has halted.
    #[inline(always)]
    fn both_hear(&mut self, [attackers, targets]: [Hook; 2], exchange: &mut Exchange) -> Option<()> {
        self.hear_of(attackers, exchange.attacker, exchange.target, exchange);
        self.hear_of(targets, exchange.target, exchange.attacker, exchange);
        self.unless_halted()
    }

    #[inline(always)]
    pub(super) fn hear_of(&mut self, hook: Hook, me: FighterId, other: FighterId, exchange: &mut Exchange) {
        if let Some(stretch) = hook.values() {
            self.hear(hook, me, Some(other), &mut exchange.values[stretch]);
        }
    }
}
