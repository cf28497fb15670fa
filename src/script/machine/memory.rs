//! All that changes in the machine of one fight, and how one routine gives way to another.

use super::Halt;
use super::lists::List;
use super::row::Row;
use crate::script::code::{Cell, Code, Position};
use crate::script::layout::FROZEN;

/// Who goes on when a routine returns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Caller {
    Script,
    RuleSystem,
    /// No routine: the machine is waiting to draw.
    Parked,
}

/// A routine that has been put aside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub resumes_at: Position,
    pub caller: Caller,
    /// A bit for each bank that holds the registers of this frame or an earlier one.
    banks_in_use: u64,
}

#[derive(Default)]
pub(crate) struct Memory {
    /// A copy holds only the state, until it is loaded.
    pub(super) cells: Vec<f64>,
    pub(super) lists: Vec<List>,
    pub(super) position: Position,
    pub(super) frames: Vec<Frame>,
    /// The live registers of the first `saved_frames`. Those of the others are still in their banks.
    pub(super) saved: Vec<f64>,
    pub(super) saved_frames: usize,
    /// Before the machine parks, if it ever does.
    pub(super) draws_left: Option<u32>,
    pub(super) halt: Option<Box<Halt>>,
}

impl Memory {
    #[inline(always)]
    pub(super) fn row(&mut self) -> Row<'_, 1> {
        Row { cells: self.cells.as_chunks_mut().0, lists: self.lists.as_chunks_mut().0, lane: 0 }
    }

    pub(super) fn reset(&mut self, code: &Code) {
        self.load(code);
        self.cells[..code.layout.deciding.end].fill(0.0);
        self.draws_left = None;
        self.halt = None;
        self.abandon_jobs();
    }

    pub(super) fn abandon_jobs(&mut self) {
        self.position = Position::default();
        self.frames.clear();
        self.saved.clear();
        self.saved_frames = 0;
        self.set_frozen(&[]);
    }

    pub(super) fn frozen(&self) -> &[f64] {
        self.lists.get(FROZEN.0 as usize).map_or(&[], |frozen| frozen)
    }

    pub(super) fn set_frozen(&mut self, values: &[f64]) {
        if self.lists.is_empty() && !values.is_empty() {
            self.lists = vec![List::default(); FROZEN.0 as usize + 1];
        }
        if let Some(frozen) = self.lists.get_mut(FROZEN.0 as usize) {
            frozen.replace(values.iter().copied());
        }
    }

    /// Forgets the constants of other code.
    pub(super) fn unload(&mut self) {
        self.cells.clear();
    }

    /// Adds the registers and constants, if they are missing.
    #[inline]
    pub(super) fn load(&mut self, code: &Code) {
        if self.cells.len() < code.cells.len() || self.lists.len() < code.list_count {
            self.cells.extend_from_slice(&code.cells[self.cells.len()..]);
            self.lists.resize_with(code.list_count, List::default);
        }
    }

    /// Puts the routine in hand aside, and goes on in another.
    #[inline(always)]
    pub(super) fn enter(&mut self, code: &Code, routine: Position, caller: Caller) {
        let earlier = self.frames[self.saved_frames..].last().map_or(0, |frame| frame.banks_in_use);
        let banks_in_use = earlier | 1 << self.position.bank.0;
        self.frames.push(Frame { resumes_at: self.position, caller, banks_in_use });
        self.position = routine;
        if banks_in_use >> routine.bank.0 & 1 == 1 {
            self.save_frames(code);
        }
    }

    /// Leaves nothing in any register, so that the machine can be copied.
    pub(super) fn park(&mut self, code: &Code) {
        self.enter(code, self.position, Caller::Parked);
    }

    #[inline(never)]
    fn save_frames(&mut self, code: &Code) {
        let mut saved = std::mem::take(&mut self.saved);
        for index in self.saved_frames..self.frames.len() {
            let live = code.live_at(self.frames[index].resumes_at.address);
            self.row().save(live, &mut saved);
        }
        self.saved = saved;
        self.saved_frames = self.frames.len();
    }

    /// Takes up the routine that was last put aside.
    #[inline(always)]
    pub(super) fn leave(&mut self, code: &Code) -> Caller {
        let Some(Frame { resumes_at, caller, .. }) = self.frames.pop() else { return Caller::RuleSystem };
        self.position = resumes_at;
        if self.saved_frames > self.frames.len() {
            self.restore_frame(code);
        }
        caller
    }

    #[inline(never)]
    fn restore_frame(&mut self, code: &Code) {
        let (mut saved, live) = (std::mem::take(&mut self.saved), code.live_at(self.position.address));
        self.row().restore(live, &mut saved);
        self.saved = saved;
        self.saved_frames = self.frames.len();
    }

    #[inline(always)]
    pub(super) fn is_parked(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.caller == Caller::Parked)
    }
}

impl std::ops::Index<Cell> for Memory {
    type Output = f64;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &f64 {
        &self.cells[cell.0 as usize]
    }
}

impl std::ops::IndexMut<Cell> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut f64 {
        &mut self.cells[cell.0 as usize]
    }
}
