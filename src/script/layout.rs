//! Which cell holds which part of a fight's state.

use super::code::{Cell, Column, ListId};
use super::declarations::{AttributeKind, Declarations, Owner};
use super::roster::Roster;
use super::tree::{Carried, Library, Type};
use std::ops::Range;

pub(super) const WORK: Cell = Cell(0);
pub(super) const CLOCK: Cell = Cell(1);
/// How many triggers are running.
pub(super) const NESTING: Cell = Cell(2);
pub(super) const SIDES_STANDING: Cell = Cell(3);
/// Its bits are the set of the members who are in the fight, for a roster that fits a set.
pub(super) const IN_FIGHT: Cell = Cell(4);
const FIXED_CELLS: usize = 5;

/// The `hp` and `status` columns as they were when the phase began.
pub(super) const FROZEN: ListId = ListId(0);

/// A routine is given its unit or side, then the target, and then an event's values.
pub(super) const FIRST_VALUE: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// How often each action has run, and then each ability.
    pub used: Range<usize>,
    /// How many of each side are in the fight.
    pub standing: Column,
    /// The cells that decide how the fight goes on. The state ends with them.
    pub deciding: Range<usize>,
    pub hp: Column,
    /// It follows `hp`, so that the two can be frozen as one stretch.
    pub status: Column,
    pub max_hp: Column,
    /// Damage taken, less the hit points that are missing.
    pub excess_damage: Column,
    /// `None` for a stat.
    pub counters: Vec<Option<Column>>,
    /// How many uses are spent, for each action that has a limit.
    pub action_uses: Vec<Option<Column>>,
    pub triggers: Vec<Vec<TriggerColumns>>,
    /// All the columns with a cell for each member.
    pub of_members: Vec<Column>,
    /// Whether a counter holds a member's number.
    pub names_members: bool,
    pub arguments: Range<usize>,
    pub series: Option<SeriesColumns>,
}

#[derive(Clone, Debug)]
pub(super) struct SeriesColumns {
    /// The number of the party's side.
    pub party: usize,
    /// For the fight, the sides and the members: whether each has values from an earlier encounter.
    returning: [Column; 3],
    pub carried: Vec<(Slot, Column)>,
}

/// One value that a series carries, in terms that all its encounters share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    /// An index into `carry`.
    name: usize,
    /// The index of the trigger whose uses it counts, or 0 for an action's. `None` for a counter.
    uses_of: Option<usize>,
    pub owner: Owner,
}

impl SeriesColumns {
    pub fn returning(&self, owner: Owner) -> Column {
        self.returning[owner as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TriggerColumns {
    pub uses: Option<Column>,
    /// Only a trigger that causes events could fire while it runs.
    pub is_running: Option<Column>,
}

impl Layout {
    pub fn of(declarations: &Declarations, library: &Library, roster: &Roster) -> Self {
        let used = FIXED_CELLS..FIXED_CELLS + declarations.actions.len() + declarations.abilities.len();
        let first_deciding = used.end + roster.count(Owner::Side) + 1;
        let mut layout = Self { standing: Column(used.end as u32), used, ..Self::default() };
        let mut end = first_deciding;
        let mut column = |owner: Owner| {
            let column = Column(end as u32);
            end += roster.count(owner) + 1;
            layout.of_members.extend((owner == Owner::Unit).then_some(column));
            column
        };
        [layout.hp, layout.status, layout.max_hp] = [Owner::Unit; 3].map(&mut column);
        for (attribute, definitions) in declarations.attributes.iter().zip(&library.attributes) {
            let is_counter = attribute.kind == AttributeKind::Counter;
            layout.counters.push(is_counter.then(|| column(attribute.owner)));
            layout.names_members |= is_counter && matches!(definitions[0].of_type, Type::Unit | Type::Gear);
        }
        layout.action_uses =
            declarations.actions.iter().map(|action| action.uses.map(|_| column(action.owner))).collect();
        for (ability, checked) in declarations.abilities.iter().zip(&library.triggers) {
            let triggers = ability.triggers.iter().zip(checked).map(|(trigger, checked)| TriggerColumns {
                uses: trigger.uses.map(|_| column(trigger.each)),
                is_running: checked.script.causes_events.then(|| column(trigger.each)),
            });
            layout.triggers.push(triggers.collect());
        }
        let series = declarations
            .series
            .as_ref()
            .map(|series| (library.name(&series.party), [Owner::Fight, Owner::Side, Owner::Unit].map(&mut column)));
        // Last, so that members who differ only in it are neighbours when they are sorted.
        layout.excess_damage = column(Owner::Unit);
        let most_values = library.events.iter().map(|event| event.values.len()).max().unwrap_or(0);
        layout.deciding = first_deciding..end;
        layout.arguments = end..end + (FIRST_VALUE + most_values).max(library.metrics.len());
        let carried = layout.carried(declarations, library);
        Self { series: series.map(|(party, returning)| SeriesColumns { party, returning, carried }), ..layout }
    }

    fn carried(&self, declarations: &Declarations, library: &Library) -> Vec<(Slot, Column)> {
        let mut columns = Vec::new();
        for &(name, carried) in &library.carried {
            let mut add = |uses_of, owner, column: Option<Column>| {
                columns.extend(column.map(|column| (Slot { name, uses_of, owner }, column)));
            };
            match carried {
                Carried::Counter(index) => add(None, declarations.attributes[index].owner, self.counters[index]),
                Carried::ActionUses(index) => add(Some(0), Owner::Unit, self.action_uses[index]),
                Carried::AbilityUses(index) => {
                    for (nth, trigger) in declarations.abilities[index].triggers.iter().enumerate() {
                        add(Some(nth), trigger.each, self.triggers[index][nth].uses);
                    }
                }
            }
        }
        columns
    }

    #[inline(always)]
    pub fn argument(&self, index: usize) -> Cell {
        Cell((self.arguments.start + index) as u32)
    }
}
