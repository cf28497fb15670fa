//! Events, and the triggers that fire on them.

use super::Emitter;
use super::assembler::Label;
use super::routines::{Purpose, Routine};
use super::values::{Fact, Value};
use crate::script::code::{Cell, Code, Column, Limit, MAX_NESTING, Place, Status};
use crate::script::declarations::{self, Audience, Owner};
use crate::script::layout::{CLOCK, FIRST_VALUE, NESTING, TriggerColumns};
use crate::script::operators::{Arithmetic, Comparison};
use crate::script::tree;
use rustc_hash::FxHashSet;

/// All that is known of one trigger.
#[derive(Clone, Copy)]
pub(super) struct Trigger<'a> {
    pub ability: usize,
    pub declared: &'a declarations::Trigger,
    pub checked: &'a tree::Trigger,
    columns: TriggerColumns,
}

impl<'a> Emitter<'a> {
    /// Those of a unit, a side or the fight, in the order in which they fire.
    pub(super) fn triggers_of(&self, owner: Owner, index: usize) -> Vec<Trigger<'a>> {
        let (declarations, library, layout) = (self.declarations, self.library, self.layout);
        let house_rules =
            (0..declarations.abilities.len()).filter(|&ability| declarations.abilities[ability].is_house_rule);
        let own: Vec<usize> = match owner {
            Owner::Unit => declarations.units[index].abilities.clone(),
            Owner::Side => declarations.side_abilities.iter().filter(|of| of.0 == index).map(|of| of.1).collect(),
            Owner::Fight | Owner::Gear => Vec::new(),
        };
        let triggers = house_rules.chain(own).flat_map(|ability| {
            declarations.abilities[ability].triggers.iter().enumerate().map(move |(nth, declared)| Trigger {
                ability,
                declared,
                checked: &library.triggers[ability][nth],
                columns: layout.triggers[ability][nth],
            })
        });
        triggers.filter(|trigger| trigger.declared.each == owner).collect()
    }

    pub(super) fn list_changed_values(&mut self) {
        let changed_values = &mut self.asm.code.changed_values;
        changed_values.resize(self.library.events.len(), Vec::new());
        self.library.changed_values.iter().for_each(|&(event, index)| changed_values[event].push(index));
    }

    pub(super) fn listeners(&mut self) {
        self.asm.code.used_values = self.asm.code.changed_values.clone();
        for routine in self.routines_for(|purpose| matches!(purpose, Purpose::Hear(_))) {
            let Purpose::Hear(event) = routine.purpose else { continue };
            let start = self.asm.code.ops.len();
            self.routine(routine, |emitter| emitter.hear(routine));
            self.note_values_read(event, start);
        }
    }

    /// By the operations from `start` on.
    fn note_values_read(&mut self, event: usize, start: usize) {
        let Code { ops, notes, used_values, .. } = &mut self.asm.code;
        let read: FxHashSet<Place> = ops[start..].iter().flat_map(|op| op.reads(notes)).collect();
        for index in 0..self.library.events[event].values.len() {
            if read.contains(&self.layout.argument(FIRST_VALUE + index).into()) && !used_values[event].contains(&index)
            {
                used_values[event].push(index);
            }
        }
    }

    /// The body of a routine that fires the triggers on an event.
    pub(super) fn hear(&mut self, routine: Routine) {
        let Purpose::Hear(event) = routine.purpose else { return };
        let mut triggers = self.triggers_of(routine.owner, routine.index);
        triggers.retain(|trigger| trigger.checked.event == event);
        self.asm.source = self.whole_text(triggers[0].declared.script);
        let can_nest = self.library.triggers.iter().flatten().any(|trigger| trigger.script.causes_events);
        let (layout, heard) = (self.layout, &self.library.events[event]);
        let arguments = (0..heard.values.len()).map(|index| layout.argument(FIRST_VALUE + index));
        self.scope.event = Some(event);
        self.scope.target = self.pinned(Value::changing(layout.argument(1)));
        self.scope.values = arguments.map(|argument| self.variable(Value::changing(argument))).collect();
        // Read once, since all the triggers get their turn even if one of them puts the unit out.
        let status = self.load(layout.status, self.scope.me);
        let status = if triggers.len() > 1 { self.pinned(status) } else { status };
        for trigger in &triggers {
            self.skippable(|emitter, passed_over| {
                if heard.audience == Audience::All && trigger.declared.each == Owner::Unit {
                    emitter.require_present(status, trigger.declared.while_out, passed_over);
                }
                emitter.trigger(trigger, can_nest, passed_over);
            });
        }
        for index in self.asm.code.changed_values[event].clone() {
            self.copy(layout.argument(FIRST_VALUE + index), Value::changing(self.scope.values[index]));
        }
    }

    fn require_present(&mut self, status: Value, while_out: bool, otherwise: Label) {
        self.skippable(|emitter, is_present| {
            if while_out {
                emitter.jump_if(status, Comparison::Equal, Value::known(Status::Out.number()), is_present);
            }
            emitter.jump_if(status, Comparison::Unequal, Value::known(Status::InFight.number()), otherwise);
        });
    }

    fn trigger(&mut self, trigger: &Trigger, can_nest: bool, passed_over: Label) {
        let (_, who) = self.owner();
        let TriggerColumns { uses, is_running } = trigger.columns;
        self.asm.source = self.whole_text(trigger.declared.script);
        if let Some(every) = trigger.declared.every {
            let beat =
                self.arithmetic(Arithmetic::Modulo, Value::fixed(CLOCK).with(Fact::Clock), Value::known(every.into()));
            self.jump_if(beat, Comparison::Unequal, Value::NONE, passed_over);
        }
        self.require_a_use(uses.zip(trigger.declared.uses), passed_over);
        self.require_a_use(is_running.zip(Some(1)), passed_over);
        if let Some(when) = &trigger.checked.when {
            self.require(when, passed_over);
        }
        if can_nest {
            self.fail_if(Value::changing(NESTING), Comparison::AtLeast, MAX_NESTING, Limit::Nesting);
        }
        self.spend_a_use(uses, self.declarations.actions.len() + trigger.ability);
        self.tell_trigger(trigger);
        let mark_running = |emitter: &mut Self, flag: Value, change: f64| {
            if let Some(column) = is_running {
                emitter.store(column, who, flag);
                emitter.add(NESTING, Value::known(change));
            }
        };
        mark_running(self, Value::ONE, 1.0);
        self.script(&trigger.checked.script);
        mark_running(self, Value::NONE, -1.0);
    }

    /// `limit` is the column that counts the uses that are spent, and how many there are.
    pub(super) fn require_a_use(&mut self, limit: Option<(Column, u32)>, otherwise: Label) {
        if let Some((column, uses)) = limit {
            let spent = self.load(column, self.owner().1);
            self.jump_if(spent, Comparison::AtLeast, Value::known(uses.into()), otherwise);
        }
    }

    /// `counted` is its index among all that `used.ID` counts.
    pub(super) fn spend_a_use(&mut self, column: Option<Column>, counted: usize) {
        if let Some(column) = column {
            let (_, who) = self.owner();
            let spent = self.load(column, who);
            let spent = self.arithmetic(Arithmetic::Add, spent, Value::ONE);
            self.store(column, who, spent);
        }
        self.add(Cell((self.layout.used.start + counted) as u32), Value::ONE);
    }

    /// The units, sides or fight that have triggers on an event.
    pub(super) fn hearers(&self, event: Option<usize>, owner: Owner) -> Vec<usize> {
        let Some(purpose) = event.map(Purpose::Hear) else { return Vec::new() };
        let mut present = self.present(owner);
        present.retain(|&index| self.routines.contains(&Routine { purpose, owner, index }));
        present
    }

    /// By any unit. An event is `None` if the rule system lacks it.
    pub(super) fn is_heard(&self, event: Option<usize>) -> bool {
        !self.hearers(event, Owner::Unit).is_empty()
    }

    pub(super) fn may_hear(&self, event: Option<usize>, member: Value) -> bool {
        match (self.index_of(Owner::Unit, member), event.map(Purpose::Hear)) {
            (Some(index), Some(purpose)) => self.routines.contains(&Routine { purpose, owner: Owner::Unit, index }),
            _ => member.constant().is_none() && self.is_heard(event),
        }
    }

    /// Those of the `values` that are open must be in registers of their own, and are left as the triggers leave them.
    pub(super) fn fire(&mut self, event: Option<usize>, member: Value, target: Value, values: &[Value]) {
        let Some(event) = event.filter(|_| self.may_hear(event, member)) else { return };
        let layout = self.layout;
        self.copy(layout.argument(1), target);
        for (index, &value) in values.iter().enumerate() {
            self.copy(layout.argument(FIRST_VALUE + index), value);
        }
        self.call(Purpose::Hear(event), Owner::Unit, member);
        for (index, &value) in values.iter().enumerate() {
            if self.library.changed_values.contains(&(event, index)) {
                self.overwrite(value, Value::changing(layout.argument(FIRST_VALUE + index)));
            }
        }
    }

    /// For an event that a side's members have one after another.
    pub(super) fn note_file_order(&mut self, event: Option<usize>) {
        let has_like_members = |&unit: &usize| self.roster.members[unit].len() > 1;
        self.asm.code.sees_file_order |= self.hearers(event, Owner::Unit).iter().any(has_like_members);
    }

    pub(super) fn require_standing(&mut self, side: Value, otherwise: Label) {
        let standing = self.load(self.layout.standing, side);
        self.jump_if(standing, Comparison::Equal, Value::NONE, otherwise);
    }
}
