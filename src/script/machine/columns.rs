//! Runs the operations of a thousand fights side by side, as a columnar database does.
//!
//! An operation is decoded once for all the fights that stand at it, and a test sorts them into two lists where the
//! processor would else have to guess. Only a loop jumps back, so running the lowest address first brings them together again.

use super::lists::List;
use super::ops::{Control, Fights, Operands, perform};
use super::row::{LANES, Row, index_in};
use super::selection::Selection;
use super::{Halt, Machine, Request, Storage};
use crate::chance::Stream;
use crate::script::code::{Address, Bank, Cell, Code, MAX_WORK, Position, Question, TableId};
use crate::script::job::Job;
use crate::script::layout::FROZEN;
use crate::script::program::Program;

/// A little over the lanes, so that one fight's cells do not all compete for the same lines of the cache.
const STRIDE: usize = LANES + 8;
/// For the cells and the empty lists of all lanes.
const MAX_BYTES: usize = 32 << 20;
/// Work is counted for all the lanes at once, so it is no less than any one has done. With this much in a job, they take
/// no longer to find an endless loop than a fight alone does, and their lists stay short.
const MAX_WORK_IN_A_JOB: u64 = 8 * MAX_WORK as u64 / LANES as u64;
/// Some operations on long lists count as more work when a fight is played alone.
const MAX_WORK_IN_A_FIGHT: u64 = MAX_WORK as u64 / 16;

/// One of the fights, as its rule system sees it.
pub(crate) type Lane<'a> = Machine<LaneCells<'a>>;
pub(crate) type LaneCells<'a> = Row<'a, STRIDE>;

impl<'a> Storage for LaneCells<'a> {
    type Code = &'a Code;
}

impl Lane<'_> {
    #[inline(always)]
    pub fn request(&self, question: Question, operands: Operands) -> Request {
        self.memory.request(question, operands.about)
    }

    #[inline(always)]
    pub fn reply(&mut self, operands: Operands, answer: f64) {
        self.memory[operands.answer] = answer;
    }
}

/// The rule system, which answers a question for all the fights that ask it. It may run further jobs for them.
type Serve<'s, 'a> = dyn FnMut(&mut Columns<'a>, Question, Operands, &mut Selection) + 's;

/// Why no more scripts run in a lane.
#[derive(Clone)]
pub(crate) enum Stop {
    Halted(Halt),
    /// It has a fault or runs very long, and is to be played alone.
    Dropped,
}

pub(crate) struct Columns<'a> {
    code: &'a Code,
    cells: Vec<[f64; STRIDE]>,
    lists: Vec<[List; STRIDE]>,
    streams: Box<[Stream; LANES]>,
    stops: Vec<Option<Stop>>,
    /// All that has been done, what had been when the job in hand began, and the same for each lane's fight.
    work: u64,
    work_before_job: u64,
    work_before_fight: Vec<u64>,
    /// One within another. Only the outermost is the job in hand.
    jobs_running: usize,
    /// Those that have stopped since [`Self::take_stopped`] was called.
    stopped: Selection,
    /// For each bank, where the routine whose registers it holds was put aside.
    holders: [Option<Address>; Bank::COUNT],
    /// Those that have jumped ahead in any routine that is running. The last are the next to run.
    waiting: Vec<(Address, Box<Selection>)>,
    /// Empty ones, which move as pointers.
    #[allow(clippy::vec_box)]
    spare: Vec<Box<Selection>>,
}

/// The fights that stand at one operation of a routine.
struct Together<'a, 'c> {
    columns: &'a mut Columns<'c>,
    active: &'a mut Box<Selection>,
    next: Address,
    /// How much of `waiting` belongs to the routine's callers.
    floor: usize,
}

impl<'a> Columns<'a> {
    pub const LANES: usize = LANES;

    pub fn can_hold(program: &Program) -> bool {
        let code = program.silent();
        STRIDE * (code.cells.len() * size_of::<f64>() + code.list_count * size_of::<List>()) <= MAX_BYTES
    }

    pub fn new(program: &'a Program) -> Self {
        let code = program.silent();
        Self {
            code,
            cells: code.cells.iter().map(|&first| [first; STRIDE]).collect(),
            lists: vec![std::array::from_fn(|_| List::default()); code.list_count],
            streams: Box::new(std::array::from_fn(|_| Stream::unused())),
            stops: vec![None; LANES],
            work: 0,
            work_before_job: 0,
            work_before_fight: vec![0; LANES],
            jobs_running: 0,
            stopped: Selection::default(),
            holders: [None; Bank::COUNT],
            waiting: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Makes these lanes ready for new fights, with every member waiting.
    pub fn reset(&mut self, lanes: &Selection, mut stream: impl FnMut(usize) -> Stream) {
        for column in &mut self.cells[..self.code.layout.deciding.end] {
            lanes.lanes().for_each(|lane| column[lane] = 0.0);
        }
        for lane in lanes.lanes() {
            self.streams[lane] = stream(lane);
            self.stops[lane] = None;
            self.work_before_fight[lane] = self.work;
            self.lists[FROZEN.0 as usize][lane].clear();
        }
    }

    #[inline(always)]
    pub fn lane(&mut self, lane: usize) -> Lane<'_> {
        self.lane_and_stream(lane).0
    }

    #[inline(always)]
    pub fn lane_and_stream(&mut self, lane: usize) -> (Lane<'_>, &mut Stream) {
        let Self { code, cells, lists, streams, .. } = self;
        (Machine { code, memory: Row { cells, lists, lane } }, &mut streams[lane])
    }

    pub fn stop(&self, lane: usize) -> Option<&Stop> {
        let may_be_past_the_limit = self.work - self.work_before_fight[lane] > MAX_WORK_IN_A_FIGHT;
        if may_be_past_the_limit { Some(&Stop::Dropped) } else { self.stops[lane].as_ref() }
    }

    /// `work` is told the lane.
    #[inline(always)]
    pub fn each(&mut self, fights: &Selection, mut work: impl FnMut(usize, &mut Lane, &mut Stream)) {
        let Self { code, cells, lists, streams, .. } = self;
        for_each(
            code,
            cells,
            lists,
            streams,
            fights,
            #[inline(always)]
            move |code, row, stream| {
                work(row.lane, &mut Machine { code, memory: row }, stream);
            },
        );
    }

    /// Moves those for which the test holds to `others`.
    #[inline(always)]
    pub fn split_off(
        &mut self,
        fights: &mut Selection,
        others: &mut Selection,
        mut test: impl FnMut(usize, &mut Lane, &mut Stream) -> bool,
    ) {
        let Self { code, cells, lists, streams, .. } = self;
        split(
            code,
            cells,
            lists,
            streams,
            fights,
            others,
            #[inline(always)]
            move |code, row, stream| test(row.lane, &mut Machine { code, memory: row }, stream),
        );
    }

    /// Runs a job for the `fights`. Those that stop in it leave the selection.
    pub fn run(&mut self, job: Job, fights: &mut Selection, serve: &mut Serve<'_, 'a>) {
        let Some(routine) = self.code.jobs.get(job).filter(|_| !fights.is_empty()) else { return };
        let mut active = self.spare.pop().unwrap_or_default();
        active.append(fights);
        if self.jobs_running == 0 {
            self.work_before_job = self.work;
        }
        self.jobs_running += 1;
        self.run_saving(routine, &mut active, serve);
        self.jobs_running -= 1;
        fights.append(&mut active);
        self.spare.push(active);
    }

    pub fn take_stopped(&mut self, stopped: &mut Selection) {
        stopped.append(&mut self.stopped);
    }

    #[inline(always)]
    fn row(&mut self, lane: usize) -> Row<'_, STRIDE> {
        Row { cells: &mut self.cells, lists: &mut self.lists, lane }
    }

    /// Leaves in `active` those that return.
    fn run_routine(&mut self, routine: Position, active: &mut Box<Selection>, serve: &mut Serve<'_, 'a>) {
        let code = self.code;
        let mut fights = Together { floor: self.waiting.len(), columns: self, active, next: routine.address };
        while let Some(control) = fights.run_to_control(code) {
            let Together { columns, active, next, .. } = &mut fights;
            match control {
                Control::Return => return,
                Control::Call { routines, who } => {
                    columns.put_aside(routine.bank, *next, |columns| columns.call(routines, who, active, serve));
                }
                Control::Ask(question, operands) => {
                    columns.put_aside(routine.bank, *next, |columns| serve(columns, question, operands, active));
                }
                Control::End { ending, winner } => columns.stop_all(active, |row| {
                    Stop::Halted(Halt::Ended { ending: ending as usize, winner: row.winner(code, winner) })
                }),
                Control::Fail(_) => columns.stop_all(active, |_| Stop::Dropped),
                Control::Next | Control::Wait | Control::Tell { .. } => unreachable!("lanes neither park nor tell"),
            }
        }
    }

    /// Notes where the routine in hand goes on, while others may run.
    #[inline(always)]
    fn put_aside(&mut self, bank: Bank, resumes_at: Address, meanwhile: impl FnOnce(&mut Self)) {
        let outer = self.holders[usize::from(bank.0)].replace(resumes_at);
        meanwhile(self);
        self.holders[usize::from(bank.0)] = outer;
    }

    /// Each routine is run once, for all the fights that call it.
    fn call(&mut self, routines: TableId, who: Cell, active: &mut Box<Selection>, serve: &mut Serve<'_, 'a>) {
        let mut to_call = std::mem::replace(active, self.spare.pop().unwrap_or_default());
        let mut callers = self.spare.pop().unwrap_or_default();
        let (code, [who, argument]) = (self.code, [who, self.code.layout.argument(0)].map(|cell| cell.0 as usize));
        for lane in to_call.lanes() {
            self.cells[argument][lane] = self.cells[who][lane];
        }
        let callee_of =
            |columns: &Self, lane: usize| index_in(code.look_up(routines, index_in(columns.cells[argument][lane])));
        while let Some(callee) = { to_call.lanes().next().map(|first| callee_of(self, first)) } {
            to_call.split_off(&mut callers, |lane| callee_of(self, lane) == callee);
            if let Some(index) = callee.checked_sub(1) {
                self.run_saving(code.routines[index], &mut callers, serve);
            }
            active.append(&mut callers);
        }
        self.spare.extend([to_call, callers]);
    }

    /// If a caller's registers are in the routine's bank, they are put aside meanwhile.
    fn run_saving(&mut self, routine: Position, active: &mut Box<Selection>, serve: &mut Serve<'_, 'a>) {
        let Some(holder) = self.holders[usize::from(routine.bank.0)] else {
            return self.run_routine(routine, active, serve);
        };
        let (callers, live, mut saved) = (active.clone(), self.code.live_at(holder), Vec::new());
        callers.lanes().for_each(|lane| self.row(lane).save(live, &mut saved));
        self.run_routine(routine, active, serve);
        callers.lanes().rev().for_each(|lane| self.row(lane).restore(live, &mut saved));
    }

    #[cold]
    fn stop_all(&mut self, fights: &mut Selection, stop: impl Fn(&Row<STRIDE>) -> Stop) {
        for lane in fights.lanes() {
            self.stops[lane] = Some(stop(&self.row(lane)));
        }
        self.stopped.append(fights);
    }
}

impl Together<'_, '_> {
    /// `None` once all have stopped.
    #[inline(never)]
    fn run_to_control(&mut self, code: &Code) -> Option<Control> {
        loop {
            self.take_up_those_who_wait()?;
            let op = &code.ops[self.next.0 as usize];
            self.next.0 += 1;
            match perform(op, code, self) {
                Control::Next => {}
                control => return Some(control),
            }
        }
    }

    /// Those who wait at the next operation join in. If nobody is active, it goes on to the nearest who wait.
    #[inline(always)]
    fn take_up_those_who_wait(&mut self) -> Option<()> {
        let Columns { waiting, spare, .. } = &mut *self.columns;
        while waiting.len() > self.floor
            && let Some((address, mut joining)) = waiting.pop_if(|last| last.0 == self.next || self.active.is_empty())
        {
            if self.active.is_empty() {
                std::mem::swap(self.active, &mut joining);
            } else {
                self.active.append(&mut joining);
            }
            self.next = address;
            spare.push(joining);
        }
        (!self.active.is_empty()).then_some(())
    }

    /// The index in `waiting` of those who wait at a later address.
    #[inline(always)]
    fn waiting_at(&mut self, address: Address) -> usize {
        let Columns { waiting, spare, .. } = &mut *self.columns;
        let nearer = waiting[self.floor..].iter().rev().take_while(|(other, _)| other.0 < address.0).count();
        let index = waiting.len() - nearer;
        if index > self.floor && waiting[index - 1].0 == address {
            return index - 1;
        }
        waiting.insert(index, (address, spare.pop().unwrap_or_default()));
        index
    }
}

impl Fights<STRIDE> for Together<'_, '_> {
    type Chance = Stream;

    #[inline(always)]
    fn each(&mut self, work: impl Fn(&mut Row<STRIDE>, &mut Stream)) {
        let Columns { code, cells, lists, streams, .. } = &mut *self.columns;
        for_each(
            code,
            cells,
            lists,
            streams,
            self.active,
            #[inline(always)]
            move |_, mut row, stream| work(&mut row, stream),
        );
    }

    #[inline(always)]
    fn jump(&mut self, to: Address) {
        if self.columns.waiting[self.floor..].last().is_none_or(|nearest| to.0 <= nearest.0.0) {
            self.next = to;
        } else {
            let index = self.waiting_at(to);
            self.columns.waiting[index].1.append(self.active);
        }
    }

    #[inline(always)]
    fn jump_if(&mut self, to: Address, test: impl Fn(&mut Row<STRIDE>, &mut Stream) -> bool) {
        let index = self.waiting_at(to);
        let Columns { code, cells, lists, streams, waiting, .. } = &mut *self.columns;
        let jumping = &mut waiting[index].1;
        split(
            code,
            cells,
            lists,
            streams,
            self.active,
            jumping,
            #[inline(always)]
            move |_, mut row, stream| test(&mut row, stream),
        );
    }

    #[inline(always)]
    fn require(&mut self, test: impl Fn(&mut Row<STRIDE>) -> bool) -> bool {
        let Columns { cells, lists, .. } = &mut *self.columns;
        if !self.active.lanes().fold(true, |all, lane| all & test(&mut Row { cells, lists, lane })) {
            let mut failed = Selection::default();
            self.active.split_off(&mut failed, |lane| !test(&mut Row { cells, lists, lane }));
            self.columns.stop_all(&mut failed, |_| Stop::Dropped);
        }
        true
    }

    #[inline(always)]
    fn spend(&mut self, work: u32) -> bool {
        self.columns.work += u64::from(work);
        self.columns.work - self.columns.work_before_job <= MAX_WORK_IN_A_JOB
    }

    #[inline(always)]
    fn constant(&self, cell: Cell) -> Option<f64> {
        let code = self.columns.code;
        code.is_constant[cell.0 as usize].then(|| code.cells[cell.0 as usize])
    }

    #[inline(always)]
    fn must_wait(&mut self, _: impl Fn(&Row<STRIDE>) -> bool) -> bool {
        false
    }
}

// These are functions of their own, so that the compiler knows that their arguments do not overlap.

#[inline(never)]
fn for_each(
    code: &Code,
    cells: &mut [[f64; STRIDE]],
    lists: &mut [[List; STRIDE]],
    streams: &mut [Stream; LANES],
    active: &Selection,
    mut work: impl for<'r> FnMut(&'r Code, LaneCells<'r>, &mut Stream),
) {
    for lane in active.lanes() {
        work(code, Row { cells, lists, lane }, &mut streams[lane]);
    }
}

#[inline(never)]
fn split(
    code: &Code,
    cells: &mut [[f64; STRIDE]],
    lists: &mut [[List; STRIDE]],
    streams: &mut [Stream; LANES],
    active: &mut Selection,
    jumping: &mut Selection,
    mut test: impl for<'r> FnMut(&'r Code, LaneCells<'r>, &mut Stream) -> bool,
) {
    active.split_off(
        jumping,
        #[inline(always)]
        |lane| test(code, Row { cells, lists, lane }, &mut streams[lane]),
    );
}
