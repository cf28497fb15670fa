//! The choice of a tactic, whose `when` and `target` the scripts work out.

use crate::chance::{Chance, Watcher};
use crate::rules::melee::scripts::story::Event;
use crate::rules::melee::scripts::{Hook, Play, TacticFigures, TacticScript, fighter_of};
use crate::rules::melee::state::{Choice, FighterId};
use crate::rules::scripts::Host;
use crate::script::Job;

impl<C: Chance, W: Watcher<Event>> Play<'_, C, W> {
    /// Takes the first tactic that holds and is possible, unless a trigger calls it off or has taken away the last foe.
    pub(super) fn choose(&mut self, nth: usize) {
        let actor = self.turns[nth].choice.actor;
        let mut tactics = (0..).zip(&self.fight.unit(actor).tactics);
        let taken = tactics.find_map(|(index, tactic)| Some((index, tactic, self.target_if_taken(actor, tactic)?)));
        let Some((index, tactic, target)) = taken else { return };
        let choice = self.aim(actor, index, target);
        if !self.holds_back(choice, tactic) {
            self.decide(nth, choice, tactic);
        }
    }

    /// A tactic with no target gives the fighter's own id.
    fn target_if_taken(&mut self, me: FighterId, tactic: &TacticFigures) -> Option<FighterId> {
        if !self.is_possible(me, tactic) {
            return None;
        }
        let (when, target) = match tactic.script {
            TacticScript::BuiltIn { when, target } => (when, target),
            TacticScript::Action { choice, .. } => {
                return fighter_of(self.run_as(Job::Choose { policy: 0, tactic: choice }, me, None));
            }
        };
        // A test that needs no target comes first, as it may spare the search for one.
        if !tactic.reads_target && !self.holds(when, me, None) {
            return None;
        }
        let target = match target {
            Some(expression) => fighter_of(self.run_as(Job::Expression(expression), me, None))
                .filter(|&target| self.can_reach(me, tactic, target))?,
            None => self.pick_target(me, tactic)?,
        };
        (!tactic.reads_target || self.holds(when, me, Some(target))).then_some(target)
    }

    fn holds(&mut self, when: Option<usize>, me: FighterId, target: Option<FighterId>) -> bool {
        when.is_none_or(|when| self.run_as(Job::Expression(when), me, target) != 0.0)
    }

    /// Whether a trigger on `aim` has the fighter wait instead of attacking.
    fn holds_back(&mut self, choice: Choice, tactic: &TacticFigures) -> bool {
        let Some(attack) = tactic.attack.as_ref().filter(|_| self.fight.unit(choice.actor).hears.has(Hook::Aim)) else {
            return false;
        };
        let mut exchange = self.exchange(choice, attack);
        self.hear_of(Hook::Aim, choice.actor, choice.target, &mut exchange);
        self.searches.forget();
        exchange.is_called_off() || self.has_halted()
    }
}
