//! Runs compiled scripts. One interpreter serves simulation, replays and exact odds.
//!
//! The rule system starts a [`Job`] and resumes the machine until it is done. The machine pauses whenever it needs
//! the rule system, which may start further jobs before it resumes this one.

mod arguments;
mod columns;
mod exact;
mod lists;
mod members;
mod memory;
mod ops;
mod row;
mod run;
mod search;
mod selection;
mod series;

pub(crate) use columns::{Columns, Lane, LaneCells, Stop};
pub(crate) use memory::Memory;
pub(crate) use ops::Operands;
pub(crate) use selection::Selection;
pub(crate) use series::Kept;

use super::code::{Cell, Code, Limit, Op};
use super::declarations::Source;
use super::job::Job;
use super::program::Program;
use super::roster::Member;
use super::told::Told;
use crate::chance::{Chance, Detail};
use crate::diagnostic::Diagnostic;
use memory::Caller;
use std::ops::{Deref, IndexMut};
use std::sync::{Arc, LazyLock};

pub(crate) enum Pause {
    /// The job is over, or the fight has halted.
    Done,
    /// The next draw has to wait for another step: see [`Machine::allow_draws`].
    Parked,
    Request(Request),
    Told(Box<Told>),
}

/// What only the rule system can do. It is asked only for what may be done: damage lands on one who is in the fight,
/// amounts are above 0, and nothing happens to the dead.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request {
    Enter(Member),
    /// The answer is 1 if a trigger that this set off took the victim out of the fight, so that no `out` is to follow.
    Land {
        victim: Member,
        damage: i64,
        damage_type: Name,
    },
    Heal {
        patient: Member,
        amount: i64,
    },
    Kill(Member),
    Leave(Member),
    /// A tactic was taken. Both are indices into the declarations.
    Fired {
        policy: usize,
        tactic: usize,
    },
    /// The answer is the total of the dice that the rule system gave this number.
    Roll {
        dice: usize,
    },
    Read(Reading),
    /// See [`Reading`].
    Write {
        variable: usize,
        subject: usize,
        value: i64,
    },
    /// `verb` is an index into the vocabulary. Any unit among the arguments may be nobody, or not in the fight.
    Verb {
        verb: usize,
        me: Option<Member>,
        arguments: [f64; 2],
    },
}

/// A request for the value of one of the vocabulary's variables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub variable: usize,
    /// The index of the member, side or piece of gear whose it is; 0 for the fight.
    pub subject: usize,
    pub target: Option<Member>,
}

/// A quoted name: see [`Machine::spelling`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Name(usize);

/// Why no more scripts run in this fight.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Halt {
    /// By `end`, with the index of the side that wins.
    Ended {
        ending: usize,
        winner: Option<usize>,
    },
    Fault(Limit, Source),
}

impl Limit {
    pub fn diagnostic(self) -> Diagnostic {
        let (message, hint) = match self {
            Self::Steps => ("the scripts took over 10 million steps", "look for a loop that runs far too often"),
            Self::Nesting => {
                ("triggers set each other off over 64 deep", "give one of them a `when` or `uses` that stops it")
            }
            Self::ListLength => {
                ("this list would have over 10,000 entries", "to do something many times, use `repeat`")
            }
            Self::Magnitude => ("this number is past the limit of ±1,000,000,000", "hold it in with `min` and `max`"),
        };
        Diagnostic::new(message).hint(hint)
    }
}

/// Where a fight's cells lie.
pub(crate) trait Storage: IndexMut<Cell, Output = f64> {
    type Code: Deref<Target = Code>;
}

impl Storage for Memory {
    type Code = Arc<Code>;
}

pub(crate) struct Machine<S: Storage = Memory> {
    code: S::Code,
    memory: S,
}

impl Default for Machine {
    fn default() -> Self {
        static NO_CODE: LazyLock<Arc<Code>> = LazyLock::new(Arc::default);
        Self { code: NO_CODE.clone(), memory: Memory::default() }
    }
}

impl Machine {
    /// Makes it ready for a new fight, with every member waiting.
    pub fn reset(&mut self, program: &Program, detail: Detail) {
        self.use_code(program.code(detail));
        self.memory.reset(&self.code);
    }

    /// One that is ready for a new fight, and in which this action can be started as a job.
    pub fn with_action(program: &Program, action: usize) -> Result<Self, Diagnostic> {
        let mut machine = Self { code: Arc::new(program.code_with_action(action)?), memory: Memory::default() };
        machine.memory.reset(&machine.code);
        Ok(machine)
    }

    fn use_code(&mut self, code: &Arc<Code>) {
        // Threads would contend for the count of references, so it changes only when it must.
        if !Arc::ptr_eq(&self.code, code) {
            self.code = code.clone();
            self.memory.unload();
        }
    }

    #[inline(always)]
    pub fn has(&self, job: Job) -> bool {
        self.halt().is_none() && self.code.jobs.get(job).is_some()
    }

    /// Returns whether there is anything to do.
    #[inline(always)]
    pub fn start(&mut self, job: Job, arguments: &[f64]) -> bool {
        let Some(routine) = self.code.jobs.get(job) else { return false };
        self.memory.load(&self.code);
        self.memory.enter(&self.code, routine, Caller::RuleSystem);
        arguments.iter().enumerate().for_each(|(index, &value)| self.set_argument(index, value));
        true
    }

    /// To the last request.
    #[inline]
    pub fn answer(&mut self, value: f64) {
        let asked_at = (self.memory.position.address.0 as usize).saturating_sub(1);
        if let Op::Ask { answer, .. } = self.code.ops[asked_at] {
            self.memory[answer] = value;
        }
    }

    #[inline]
    pub fn resume(&mut self, chance: &mut impl Chance) -> Pause {
        self.memory.run(&self.code, chance)
    }

    #[inline(always)]
    pub fn halt(&self) -> Option<&Halt> {
        self.memory.halt.as_deref()
    }

    /// A copy in which scripts can look back on the fight, however it ended.
    pub fn afterwards(&self) -> Self {
        let mut copy = self.clone();
        copy.lift_halt();
        copy
    }

    /// Lets scripts run again, however the fight ended.
    pub fn lift_halt(&mut self) {
        self.memory.halt = None;
        self.memory.draws_left = None;
    }
}
