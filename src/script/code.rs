//! What scripts are compiled to: operations on numbered cells and lists, for one scenario.

use super::declarations::Source;
use super::job::Jobs;
use super::layout::Layout;
pub(super) use super::op::Op;
use super::pool::Pool;
use super::roster::Roster;
use super::told::Note;
use crate::dice::Dice;

/// One number in a machine: a part of the fight's state, a register or a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell(pub(super) u32);

/// A cell for each member, side or piece of gear, after one for none of them that always holds 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Column(pub u32);

impl Column {
    #[inline(always)]
    pub fn at(self, number: usize) -> Cell {
        Cell(self.0 + number as u32)
    }
}

/// Where a constant for each member, side or piece of gear starts in [`Code::tables`], after a 0 for none of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct TableId(pub u32);

/// A register that holds a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ListId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Cell(Cell),
    List(ListId),
}

/// An index into [`Code::ops`]. While a routine is being assembled, it is the number of a label.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Address(pub u32);

/// A set of registers. Routines that share one save them only when one runs within another, which is rare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bank(pub u8);

impl Bank {
    pub const COUNT: usize = 64;
    /// The bank before it has no registers, and is that of an idle machine.
    pub const OF_JOBS: Self = Self(1);

    /// For the routines that serve the `nth` purpose.
    pub fn of_purpose(nth: usize) -> Self {
        let first = usize::from(Self::OF_JOBS.0) + 1;
        Self((first + nth % (Self::COUNT - first)) as u8)
    }
}

/// An address, and the bank of the routine that it is in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    pub address: Address,
    pub bank: Bank,
}

/// Where a member stands. Those who are out come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub(crate) enum Status {
    Waiting,
    InFight,
    Left,
    Out,
    Dead,
}

impl Status {
    pub(super) const fn number(self) -> f64 {
        self as u8 as f64
    }
}

/// Which members are wanted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filter {
    pub sides: Sides,
    /// `None` for all who have arrived.
    pub status: Option<Status>,
    pub frozen_side: FrozenSide,
}

/// How [`Op::Pick`] finds a member: the lowest by each key in turn, and then by lot.
pub(super) struct Search {
    pub filter: Filter,
    pub keys: Vec<Key>,
    /// Whether the first may be taken of members that nothing tells apart. Far fewer states then come up.
    pub spares_lots: bool,
}

/// A number that each member has, with no working out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Column { column: Column, is_negated: bool },
    Table(TableId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sides {
    Own,
    Others,
    All,
}

/// The number of the side that is seen as it was at [`Op::Freeze`]; 0 for none.
pub(super) type FrozenSide = u16;

/// What only the rule system can do. See [`Request`](super::Request).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Question {
    Enter,
    Land,
    Heal,
    Kill,
    Leave,
    Fired,
    Roll,
    /// Each of these has an index into the vocabulary.
    Read(u16),
    Write(u16),
    Verb(u16),
}

/// What stops a script that would not end, or would not fit in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    Steps,
    Nesting,
    ListLength,
    Magnitude,
}

/// Work is counted in parts of an expression. This many make a step, as does any turn of a loop or any event.
pub(super) const WORK_IN_A_STEP: u32 = 16;
pub(super) const MAX_WORK: f64 = 1e7 * WORK_IN_A_STEP as f64;
pub(super) const MAX_NESTING: f64 = 64.0;
pub(super) const MAX_LIST_LENGTH: f64 = 10_000.0;
pub(super) const MAX_MAGNITUDE: f64 = 1e9;

/// How the scripts depend on the clock, so that exact odds can treat times that they cannot tell apart as one.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClockUse {
    /// From this time on, only the remainder after dividing by `period` matters.
    pub settles_at: f64,
    pub period: f64,
}

impl Default for ClockUse {
    fn default() -> Self {
        Self { settles_at: 0.0, period: 1.0 }
    }
}

#[derive(Default)]
pub(crate) struct Code {
    pub(super) roster: Roster,
    pub(super) layout: Layout,
    /// What a machine starts with: the state, the arguments, and then registers and constants.
    pub(super) cells: Vec<f64>,
    /// For each cell.
    pub(super) is_constant: Vec<bool>,
    pub(super) list_count: usize,
    pub(super) ops: Vec<Op>,
    /// One for each op.
    pub(super) sources: Vec<Source>,
    /// For each address at which a routine may be resumed, the registers that it still needs.
    pub(super) live: Vec<Box<[Place]>>,
    pub(super) routines: Vec<Position>,
    /// Without those that have nothing to do.
    pub(super) jobs: Jobs,
    /// For each event, the indices of the values that any trigger changes.
    pub(super) changed_values: Vec<Vec<usize>>,
    /// Those, and the ones that any trigger reads. The rest need not be passed.
    pub(super) used_values: Vec<Vec<usize>>,
    pub(super) tables: Vec<f64>,
    pub(super) dice: Vec<Dice>,
    pub(super) pools: Vec<Pool>,
    pub(super) searches: Vec<Search>,
    pub(super) constant_lists: Vec<Vec<f64>>,
    pub(super) notes: Vec<Note>,
    pub(super) clock_use: ClockUse,
    /// Whether it can matter which of a unit's members is first in the file.
    pub(super) sees_file_order: bool,
    /// If not, two members in the fight with the same hit points have taken the same damage.
    pub(super) heals: bool,
}

impl Code {
    /// If not, two states that differ only in the order of a unit's members have the same odds.
    pub(super) fn tells_members_apart(&self) -> bool {
        self.sees_file_order || self.layout.names_members
    }

    /// See [`Search::spares_lots`].
    pub(super) fn may_spare_lots(&self) -> bool {
        !self.tells_members_apart() && !self.heals
    }

    #[inline(always)]
    pub(super) fn look_up(&self, table: TableId, number: usize) -> f64 {
        self.tables[table.0 as usize + number]
    }

    /// That of a member, a side or the fight in a table of routines.
    #[inline(always)]
    pub(super) fn routine(&self, table: TableId, number: usize) -> Option<Position> {
        self.routines.get((self.look_up(table, number) as u32 as usize).wrapping_sub(1)).copied()
    }

    pub(super) fn live_at(&self, address: Address) -> &[Place] {
        &self.live[address.0 as usize]
    }
}

impl Place {
    pub fn cell(self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}
