//! The jobs for a rule system that takes its own turns and makes its own attacks.

use super::routines::Purpose;
use super::values::Value;
use super::{Emitter, Scope};
use crate::script::declarations::Owner;
use crate::script::job::{Job, Who};
use crate::script::layout::FIRST_VALUE;
use crate::script::roster::Member;

impl Emitter<'_> {
    pub(super) fn hooks(&mut self) {
        let (declarations, library) = (self.declarations, self.library);
        self.hearing_jobs();
        self.landing_jobs();
        for (index, (expression, _)) in library.expressions.iter().enumerate() {
            self.hook(Job::Expression(index), declarations.expressions[index].owner, |emitter| {
                emitter.rolled(expression)
            });
        }
        for (policy, tactics) in library.policies.iter().enumerate() {
            for (tactic, checked) in tactics.iter().enumerate() {
                let action = declarations.policies[policy].tactics[tactic].action;
                self.hook(Job::Choose { policy, tactic }, declarations.actions[action].owner, |emitter| {
                    let chosen = emitter.variable(Value::NONE);
                    emitter.skippable(|emitter, impossible| {
                        let target = emitter.require_possible(
                            action,
                            checked.when.as_ref(),
                            checked.target.as_ref(),
                            impossible,
                        );
                        emitter.copy(chosen, target);
                    });
                    Value::fixed(chosen)
                });
            }
        }
        for (index, action) in library.actions.iter().enumerate() {
            let owner = declarations.actions[index].owner;
            self.action_job(index);
            if let Some(finish) = &action.finish {
                self.hook(Job::Finish(index), owner, |emitter| {
                    emitter.script(finish);
                    Value::NONE
                });
            }
        }
    }

    pub(super) fn action_job(&mut self, index: usize) {
        self.hook(Job::Act(index), self.declarations.actions[index].owner, |emitter| {
            emitter.take_action(index, emitter.scope.target);
            Value::NONE
        });
    }

    /// A job that is given who and the target, and leaves a result.
    fn hook(&mut self, job: Job, owner: Owner, result: impl FnOnce(&mut Self) -> Value) {
        self.job(job, |emitter| {
            let [who, target] = [0, 1].map(|index| emitter.argument(index));
            let scope = if owner == Owner::Fight { Scope::default() } else { emitter.scope_of(owner, who) };
            let result = emitter.within(Scope { target, ..scope }, result);
            emitter.copy(emitter.layout.argument(0), result);
        });
    }

    fn argument(&mut self, index: usize) -> Value {
        self.pinned(Value::changing(self.layout.argument(index)))
    }

    fn hearing_jobs(&mut self) {
        for routine in self.routines_for(|purpose| matches!(purpose, Purpose::Hear(_))) {
            let Purpose::Hear(event) = routine.purpose else { continue };
            let hearers: Vec<Who> = match routine.owner {
                Owner::Unit => {
                    self.roster.members[routine.index].clone().map(|number| Who::Member(Member(number - 1))).collect()
                }
                Owner::Side => vec![Who::Side(routine.index)],
                Owner::Fight | Owner::Gear => vec![Who::Fight],
            };
            let start = self.asm.code.routines[self.number_of(routine) - 1];
            hearers.into_iter().for_each(|who| self.asm.code.jobs.insert(Job::Hear(event, who), start));
        }
    }

    fn landing_jobs(&mut self) {
        let library = self.library;
        let no_type = Value::numbered(library.name("none"));
        let is_heard = |events: &[&str]| events.iter().any(|name| self.is_heard(library.event(name)));
        let (is_heard_before, is_heard_after) = (is_heard(&["deal", "take"]), is_heard(&["hurt", "out", "ally_out"]));
        if is_heard_before {
            self.hook(Job::BeforeLanding, Owner::Unit, |emitter| {
                let (amount, landing) = (emitter.argument(FIRST_VALUE), emitter.variable(Value::NONE));
                emitter.skippable(|emitter, none| {
                    let damage = emitter.before_landing(emitter.scope.target, amount, no_type, none);
                    emitter.copy(landing, damage);
                });
                Value::fixed(landing)
            });
        }
        if is_heard_after {
            self.hook(Job::AfterLanding, Owner::Unit, |emitter| {
                let damage = emitter.argument(FIRST_VALUE);
                emitter.after_landing(emitter.scope.target, damage, no_type);
                Value::NONE
            });
        }
    }
}
