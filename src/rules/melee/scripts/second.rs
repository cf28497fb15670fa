//! The order of things within a second.

use super::figures::TacticScript;
use super::host::Play;
use super::story::Event;
use super::timing::span;
use super::vocabulary::Hook;
use crate::chance::{Chance, Watcher, shuffle};
use crate::engine::Next;
use crate::rules::melee::actions::Action;
use crate::rules::melee::marks::FLED;
use crate::rules::melee::state::{Choice, FighterId};
use crate::rules::melee::story::Event as PlainEvent;
use crate::rules::quantity::Seconds;
use crate::rules::scripts::Host;
use crate::script::{Job, round_down};

/// What one who is due does in this second.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    actor: FighterId,
    skips: bool,
    choice: Option<Choice>,
}

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    pub fn begin(&mut self) -> Next {
        self.run(Job::Begin, []);
        self.what_follows()
    }

    pub fn second(&mut self) -> Next {
        self.state.machine.set_clock(self.state.plain.now.0 as u32);
        self.run(Job::Arrivals, []);
        if self.fight.ids().any(|id| self.state.is_due(id)) {
            self.take_turns();
        }
        if !self.has_halted() {
            self.check_the_dying();
        }
        if let Some(tick) = self.fight.tick {
            self.run(tick, []);
        }
        self.what_follows()
    }

    fn take_turns(&mut self) {
        let mut turns = std::mem::take(&mut self.state.turns);
        self.list_turns(&mut turns);
        if self.finish_actions(&turns) {
            self.list_turns(&mut turns);
        }
        if !turns.is_empty() && !self.state.plain.is_decided() {
            self.note_guards();
            self.choose_all(&mut turns);
            self.act_all(&mut turns);
        }
        self.state.turns = turns;
    }

    /// Before the fight ends, those who wait get a chance to arrive.
    fn what_follows(&mut self) -> Next {
        if self.state.plain.is_decided() {
            self.run(Job::Arrivals, []);
        }
        if self.has_halted() || self.state.plain.is_decided() { Next::Finish } else { self.wait() }
    }

    fn list_turns(&mut self, turns: &mut Vec<Turn>) {
        let due = self.fight.ids().filter(|&id| self.state.is_due(id));
        turns.clear();
        turns.extend(due.map(|actor| Turn { actor, skips: false, choice: None }));
        shuffle(turns, self.chance);
    }

    /// Returns whether any action had a `finish`.
    fn finish_actions(&mut self, turns: &[Turn]) -> bool {
        let mut any = false;
        for &Turn { actor, .. } in turns {
            if let Some((action, target)) = self.state[actor].unfinished.take().filter(|_| !self.has_halted()) {
                self.watcher.see(Event::Finishes { actor, action });
                self.run_as(Job::Finish(action), actor, Some(target));
                any = true;
            }
        }
        any
    }

    /// All have `turn`, and then all choose from one state.
    fn choose_all(&mut self, turns: &mut Vec<Turn>) {
        for turn in turns.iter_mut() {
            let mut skip = [0.0];
            if self.state.can_act(turn.actor) {
                self.hear(Hook::Turn, turn.actor, None, &mut skip);
            }
            turn.skips = skip != [0.0];
        }
        turns.retain(|turn| self.state.can_act(turn.actor));
        for turn in turns.iter_mut().filter(|turn| !turn.skips) {
            turn.choice = self.choose(turn.actor);
        }
        self.forget_searches();
    }

    /// What has been chosen is done, whatever befalls the actor earlier in the second.
    fn act_all(&mut self, turns: &mut [Turn]) {
        let plain = &self.fight.plain;
        let attack_of = |turn: &Turn| turn.choice.filter(|&choice| plain.tactic(choice).swing.is_some());
        shuffle(turns, self.chance);
        for turn in turns.iter() {
            self.commit(turn.actor, turn.choice);
        }
        for turn in turns.iter().filter(|turn| attack_of(turn).is_none()) {
            turn.choice.inspect(|&choice| self.act(choice));
            self.end_turn(turn);
        }
        for (turn, choice) in turns.iter().filter_map(|turn| Some((turn, attack_of(turn)?))) {
            self.make_attack(choice);
            self.end_turn(turn);
        }
        for choice in turns.iter().filter_map(|turn| turn.choice) {
            let flees = plain.tactic(choice).action == Action::Flee && self.state.plain[choice.actor].is_in_fight();
            if flees && !self.has_halted() {
                self.state.plain.remove(choice.actor, FLED);
                self.show(choice.actor);
            }
        }
    }

    /// Takes the stance, the weapon and the time that go with a turn.
    pub fn commit(&mut self, actor: FighterId, choice: Option<Choice>) {
        let now = self.state.plain.now;
        if self.has_halted() {
            return;
        }
        self.state[actor].last_tactic = choice.map(|choice| choice.tactic as usize);
        let Some(choice) = choice else {
            self.watcher.see(Event::Skips { actor });
            self.state.plain[actor].stance = 0;
            self.state.plain[actor].engages = None;
            self.state[actor].ready_at = self.state[actor].ready_at.max(now + Seconds(1));
            return;
        };
        let (tactic, figures) = (self.fight.plain.tactic(choice), self.fight.tactic(choice));
        tactic.index.inspect(|&index| self.watcher.fired(index));
        self.state.plain[actor].stance = tactic.stance;
        if tactic.swing.is_some() {
            self.state[actor].weapon = figures.weapon;
            tactic.weapon_turn.inspect(|turn| self.state.plain[actor].weapon_turn = turn.next);
        }
        let seconds = match figures.script {
            TacticScript::Action { action, .. } => self.seconds_of(action, choice),
            TacticScript::BuiltIn { .. } => tactic.next_action_after,
        };
        // A trigger on `turn` may have put the next action off already.
        self.state[actor].ready_at = self.state[actor].ready_at.max(now) + seconds;
    }

    fn seconds_of(&mut self, action: usize, Choice { actor, target, .. }: Choice) -> Seconds {
        let Some(expression) = self.fight.action_seconds[action] else { return Seconds(1) };
        let seconds = self.run_as(Job::Expression(expression), actor, Some(target));
        span(round_down(seconds) as i64).max(Seconds(1))
    }

    /// For any action but an attack.
    fn act(&mut self, choice: Choice) {
        let Choice { actor, target, .. } = choice;
        if self.has_halted() {
            return;
        }
        if let TacticScript::Action { action, .. } = self.fight.tactic(choice).script {
            let seconds = self.state[actor].ready_at - self.state.plain.now;
            self.watcher.see(Event::Starts { actor, action, seconds });
            let will_finish = self.state.machine.has(Job::Finish(action)) && self.state.plain[actor].is_in_fight();
            self.state[actor].unfinished = will_finish.then_some((action, target));
            self.run_as(Job::Act(action), actor, Some(target));
            return;
        }
        self.see(PlainEvent::Acts(choice));
        if self.fight.plain.tactic(choice).action == Action::Shout {
            self.shout(actor);
        }
    }

    fn end_turn(&mut self, turn: &Turn) {
        self.hear(Hook::TurnEnd, turn.actor, None, &mut [turn.choice.is_none().into()]);
    }
}
