//! From checked trees to code, for the scenario in hand.
//!
//! Each unit gets routines of its own, so its stats fold into constants. Actions and stats are written out where
//! they are used, and an event that nobody hears costs nothing.

mod actions;
mod assembler;
mod broadcasts;
mod conditions;
mod entering;
mod expressions;
mod hooks;
mod lists;
mod liveness;
mod loops;
mod optimise;
mod phases;
mod properties;
mod routines;
mod searches;
mod series;
mod statements;
mod story;
mod triggers;
mod values;
mod verbs;

use super::code::{Cell, Code, ListId, TableId};
use super::declarations::{Declarations, Source, TextId};
use super::job::Job;
use super::layout::Layout;
use super::roster::Roster;
use super::tree::Library;
use crate::chance::Detail;
use crate::diagnostic::Diagnostic;
use assembler::{Assembler, Label};
use indexmap::IndexSet;
use properties::Table;
use routines::{Purpose, Routine};
use rustc_hash::{FxHashMap, FxHashSet};
use values::Value;

/// Stats that each read the last twice would double the code at every level.
const MAX_PARTS: usize = 1_000_000;

/// What the words of the text in hand stand for.
#[derive(Clone, Default)]
struct Scope {
    me: Value,
    /// Given if there is a side and no `me`.
    side: Option<Value>,
    target: Value,
    event: Option<usize>,
    values: Vec<Cell>,
    is_resting: bool,
    /// No register of any routine that is running holds a member.
    has_no_member: bool,
    /// The side that sees itself as it was when the phase began.
    frozen_side: Option<usize>,
    stop: Label,
    loop_exit: Label,
}

#[derive(Clone, Copy)]
enum Binding {
    One(Value),
    Many(ListId),
}

struct Emitter<'a> {
    declarations: &'a Declarations,
    library: &'a Library,
    roster: &'a Roster,
    layout: &'a Layout,
    detail: Detail,
    asm: Assembler,
    scope: Scope,
    bindings: Vec<Binding>,
    routines: IndexSet<Routine>,
    /// The routines that are written so far and are short enough to be written out again.
    short_routines: FxHashSet<Routine>,
    /// Each has a bank.
    purposes: IndexSet<Purpose>,
    tables: FxHashMap<Table, TableId>,
    /// The notation of each pool's dice.
    pools: IndexSet<String>,
    /// By the attribute and the unit or gear.
    constant_stats: FxHashMap<(usize, usize), Option<f64>>,
    /// Where the members' lists of gear start among the constant lists.
    gear_lists: Option<u32>,
    /// Whether a script of the phase in hand reads what was frozen.
    reads_frozen: bool,
    /// How many unrolled loops are around the text in hand.
    unrolled: usize,
    /// Of all that is written so far, each part run once. The growth over a loop's body is the cost of a turn.
    work: u32,
    dice_written: usize,
    parts: usize,
    too_large_at: Option<Source>,
}

/// A `lone_action` gets a job of its own. With an error, the code is incomplete.
pub(super) fn code(
    declarations: &Declarations,
    library: &Library,
    detail: Detail,
    lone_action: Option<usize>,
) -> (Code, Option<(TextId, Diagnostic)>) {
    let roster = Roster::of(declarations, library);
    let layout = Layout::of(declarations, library, &roster);
    let mut emitter = Emitter {
        declarations,
        library,
        roster: &roster,
        layout: &layout,
        detail,
        asm: Assembler::new(Code { roster: roster.clone(), layout: layout.clone(), ..Code::default() }),
        scope: Scope::default(),
        bindings: vec![Binding::One(Value::NONE); library.locals.len()],
        routines: IndexSet::new(),
        short_routines: FxHashSet::default(),
        purposes: IndexSet::new(),
        tables: FxHashMap::default(),
        pools: IndexSet::new(),
        constant_stats: FxHashMap::default(),
        gear_lists: None,
        reads_frozen: false,
        unrolled: 0,
        work: 0,
        dice_written: 0,
        parts: 0,
        too_large_at: None,
    };
    emitter.everything();
    lone_action.inspect(|&action| emitter.action_job(action));
    let error = emitter.too_large_at.map(|source| {
        let message =
            "with each stat and action written out for each unit, the scripts pass the limit of a million parts";
        let hint = "keep a stat that is read many times in a `let`, and give like units a `count`";
        (source.text, Diagnostic::new(message).hint(hint).within(source.bytes))
    });
    (emitter.asm.code, error)
}

impl Emitter<'_> {
    fn everything(&mut self) {
        self.list_changed_values();
        self.list_routines();
        self.set_ups();
        self.listeners();
        self.job(Job::Begin, Self::begin);
        self.arrivals();
        self.broadcasts();
        (0..self.library.phases.len()).for_each(|phase| self.phase(phase));
        self.metrics();
        self.rest();
        if self.library.phases.is_empty() {
            self.hooks();
        }
    }

    /// Counts one part of a script. After the limit, nothing more is written.
    fn admit(&mut self, source: &Source) -> bool {
        self.work += 1;
        self.parts += 1;
        if self.parts > MAX_PARTS {
            self.too_large_at.get_or_insert_with(|| source.clone());
        }
        self.too_large_at.is_none()
    }

    fn within<T>(&mut self, scope: Scope, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let emitted = emit(self);
        self.scope = outer;
        emitted
    }

    /// A fault in the operations that `emit` writes is reported at `source`.
    fn at<T>(&mut self, source: &Source, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.asm.source, source.clone());
        let emitted = emit(self);
        self.asm.source = outer;
        emitted
    }

    /// `emit` is given the label of its own end.
    fn skippable(&mut self, emit: impl FnOnce(&mut Self, Label)) {
        let end = self.asm.label();
        emit(self, end);
        self.asm.place(end);
    }

    fn metrics(&mut self) {
        if self.library.metrics.is_empty() {
            return;
        }
        self.job(Job::Metrics, |emitter| {
            for (index, metric) in emitter.library.metrics.iter().enumerate() {
                let value = emitter.storable(metric);
                emitter.copy(emitter.layout.argument(index), value);
            }
        });
    }
}
