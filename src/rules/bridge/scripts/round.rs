//! A round with scripts. Its rolls are made apart and in the order of the rules, so that triggers can come between them.

use super::vocabulary::Hook;
use super::{Play, THE_CREW};
use crate::chance::{Chance, Watcher};
use crate::rules::bridge::circumstances::Modifiers;
use crate::rules::bridge::fight::{EnemyChoice, end_round};
use crate::rules::bridge::rolls::Roller;
use crate::rules::bridge::spending::Remaining;
use crate::rules::bridge::state::Phase;
use crate::rules::bridge::story::{self, Event};
use crate::rules::quantity::Damage;
use crate::rules::scripts::{Host, Scripts};
use crate::scenario::MAX_NUMBER;
use crate::script::{Job, Member, Status, Who, round_down};
use std::ops::Range;

impl<'a, C: Chance, W: Watcher<Event>> Play<'a, C, W> {
    pub(super) fn hook(&mut self, hook: Hook, who: Who, target: Option<Member>, values: &mut [i64]) {
        self.fire(hook as usize, who, target, values);
    }

    fn broadcast(&mut self, event: impl Fn(&Scripts) -> Option<Job>) {
        if let Some(job) = self.fight.scripts.as_ref().and_then(event) {
            self.run(job, []);
        }
    }

    pub(super) fn is_in_fight(&self, unit: Member) -> bool {
        self.fight.status(self.state, unit) == Status::InFight
    }

    pub(super) fn roll(&mut self, roller: Roller) -> i64 {
        self.fight.rolls.roll(self.state.cache.get(), roller, self.chance)
    }

    /// One of the declared expressions, with a truth as 1 or 0. It is held to the limit on a scenario's numbers.
    pub fn work_out(&mut self, expression: usize, who: Who) -> i64 {
        (round_down(self.run_for(Job::Expression(expression), who, None)) as i64).clamp(-MAX_NUMBER, MAX_NUMBER)
    }

    pub fn add_modifiers(&mut self, circumstance: usize) {
        for &(modifier, expression) in &self.fight.circumstances[circumstance].expressions {
            let amount = self.work_out(expression, Who::Fight);
            self.state.scripted().modifiers.add(modifier, amount);
            self.watcher.see(Event::Modifies { modifier, amount });
        }
    }

    /// What comes before the first round is a round 0, which may end the fight.
    pub fn begin_fight(&mut self) {
        self.state.battle.round = 0;
        self.run(Job::Begin, []);
        self.end_round();
    }

    /// A round is two steps, so that exact odds meet each state only once before the dice of `round_end`.
    pub fn step(&mut self) {
        if self.state.battle.phase == Phase::Closing {
            self.broadcast(|scripts| scripts.round_end);
            return self.end_round();
        }
        self.broadcast(|scripts| scripts.round_start);
        if !self.has_halted() {
            self.fight.read_circumstances(self.state, self.chance, self.watcher);
        }
        self.turn_of(self.fight.enemy_ship(), Self::enemy_acts);
        self.roll_crew();
        self.spend();
        self.land_incoming();
        self.state.scripted().modifiers = Modifiers::default();
        self.state.circumstances.clear();
        self.state.battle.shield_left = 0;
        self.state.battle.phase = Phase::Closing;
        // What the machine was last shown is part of a state's key, so it must not be stale.
        self.refresh();
    }

    fn end_round(&mut self) {
        for member in &mut self.state.crew {
            member.harm.is_bruised |= std::mem::take(&mut member.will_be_bruised) && member.is_active();
        }
        let round = self.state.battle.round;
        end_round(self.state);
        let is_over = matches!(self.state.battle.phase, Phase::Over(_));
        self.fight.refresh(self.state, if is_over { round } else { round + 1 });
    }

    fn turn_of(&mut self, unit: Member, act: impl FnOnce(&mut Self, Member)) {
        if !self.is_in_fight(unit) {
            return;
        }
        let mut skip = [0];
        self.hook(Hook::Turn, Who::Member(unit), None, &mut skip);
        if skip != [0] {
            self.watcher.see(Event::Skips { unit: unit.0 });
        } else if self.is_in_fight(unit) && !self.has_halted() {
            act(self, unit);
        }
        self.hook(Hook::TurnEnd, Who::Member(unit), None, &mut skip);
    }

    /// An action takes the place of the Attack roll.
    fn enemy_acts(&mut self, enemy: Member) {
        let choice = self.enemy_chooses(enemy);
        if matches!(choice, Some(EnemyChoice::Own(_))) || self.has_halted() {
            return;
        }
        self.state.battle.is_fleeing = matches!(choice, Some(EnemyChoice::Flee));
        self.left.incoming += self.roll(self.fight.attack_roller(self.state));
        self.watcher.see(Event::Fires);
        self.hook(Hook::Attack, Who::Member(enemy), None, &mut []);
        self.hook(Hook::Attack, THE_CREW, None, &mut []);
        if self.state.battle.is_fleeing && self.is_in_fight(enemy) && !self.has_halted() {
            self.fight.flee(self.state, self.chance, self.watcher);
        }
    }

    /// One that is caught cannot flee. It has no choice left, unless it has actions of the scenario's own.
    fn enemy_chooses(&mut self, enemy: Member) -> Option<&'a EnemyChoice> {
        let (fight, is_caught) = (self.fight, self.state.battle.is_caught);
        let tactics = &fight.enemy.tactics;
        if is_caught && !tactics.iter().any(|tactic| matches!(tactic.choice, EnemyChoice::Own(_))) {
            return None;
        }
        let (who, none) = (Who::Member(enemy), &mut Remaining::default());
        let taken = tactics.iter().find(|tactic| match &tactic.choice {
            EnemyChoice::Own(action) => self.try_action(action, 0),
            EnemyChoice::Flee if is_caught => false,
            _ => fight.holds(&tactic.when, who, self.state, none, self.chance, self.watcher),
        })?;
        self.watcher.fired(taken.index);
        Some(&taken.choice)
    }

    /// Neighbours with no trigger on their turn or their roll are one draw, which keeps exact odds in reach.
    fn roll_crew(&mut self) {
        let mut first_waiting = 0;
        for index in 0..self.state.crew.len() {
            let hears = |hook| Job::Hear(hook as usize, Who::Member(Member(index)));
            if [Hook::Turn, Hook::Skill, Hook::TurnEnd].map(hears).into_iter().any(|job| self.machine().has(job)) {
                self.roll_together(first_waiting..index, false);
                self.turn_of(Member(index), Self::roll_alone);
                first_waiting = index + 1;
            }
        }
        self.roll_together(first_waiting..self.state.crew.len(), true);
        for nth in 0..self.state.circumstances.len() {
            let circumstance = self.state.circumstances[nth];
            if let Some(assist) = self.fight.circumstances[circumstance].assist.filter(|_| !self.has_halted()) {
                let points = self.work_out(assist, Who::Fight).max(0);
                self.left.points += points;
                self.watcher.see(Event::Assists { circumstance, points });
            }
        }
    }

    fn roll_together(&mut self, members: Range<usize>, with_help: bool) {
        if self.has_halted() {
            return;
        }
        let mut rollers = std::mem::take(&mut self.state.cache.get().rollers);
        let active = members.filter(|&member| self.state.crew[member].is_active());
        rollers.clear();
        rollers.extend(active.clone().map(|member| self.fight.member_roller(self.state, member)));
        rollers.extend(self.fight.assists(self.state).filter(|_| with_help));
        let aboard = story::bits(active);
        if !rollers.is_empty() {
            let points = self.fight.rolls.total(self.state.cache.get(), &rollers, self.chance);
            self.left.points += points;
            self.watcher.see(Event::CrewRolls { points, aboard });
        }
        self.state.cache.get().rollers = rollers;
    }

    fn roll_alone(&mut self, member: Member) {
        let mut total = [self.roll(self.fight.member_roller(self.state, member.0))];
        self.watcher.see(Event::MemberRolls { member: member.0 });
        self.hook(Hook::Skill, Who::Member(member), None, &mut total);
        self.left.points += total[0].max(0);
    }

    fn spend(&mut self) {
        self.left.stop_at_zero();
        if !self.fight.can_spend(self.state) {
            return;
        }
        self.hook(Hook::Spend, THE_CREW, None, &mut []);
        self.left.stop_at_zero();
        if !self.has_halted() {
            self.watcher.see(Event::Ready { left: *self.left });
        }
        self.fight.note_least_health(self.state);
        self.fight.spend_as_written(self.state, self.left, self.chance, self.watcher);
        if !self.has_halted() {
            self.watcher.see(Event::Unspent { points: self.left.points });
        }
    }

    /// All the shares are settled first, and then each lands with its triggers.
    fn land_incoming(&mut self) {
        let enemy = Some(self.fight.enemy_ship());
        let mut hits = std::mem::take(&mut self.state.cache.get().hits);
        self.fight.deal_out(self.state, Damage(self.left.incoming), |_, member, hit| hits.push((member, hit)));
        for (index, hit) in hits.drain(..) {
            let member = Member(index);
            let hit = self.before_landing(enemy, member, hit.0);
            if self.is_in_fight(member) && !self.has_halted() {
                self.fight.land(self.state, index, Damage(hit), self.watcher);
                if hit > 0 {
                    self.after_landing(enemy, member, hit);
                }
            }
        }
        self.state.cache.get().hits = hits;
    }
}
