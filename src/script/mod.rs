//! The language of scripts, whose expressions are also the conditions of tactics. Knows no game.
//!
//! A rule system hands over `declarations`. `syntax` parses their texts, `check` makes a typed `tree` of each, `emit`
//! turns those into `code`, and a `machine` runs it. An expression that is `plain` needs no machine.

mod check;
mod code;
mod condition;
pub(crate) mod declarations;
mod emit;
mod foresight;
mod job;
mod layout;
mod machine;
mod op;
mod operators;
mod plain;
mod pool;
mod program;
mod roster;
mod syntax;
#[cfg(test)]
mod tests;
mod told;
mod tree;

pub(crate) use check::Findings;
pub(crate) use code::{Question, Status};
pub(crate) use condition::Test;
pub(crate) use foresight::Clue;
pub(crate) use job::{EventId, Job, Who};
pub(crate) use machine::{
    Columns, Halt, Kept, Lane, LaneCells, Machine, Memory, Name, Operands, Pause, Reading, Request, Selection, Stop,
    Storage,
};
pub(crate) use operators::round_down;
pub(crate) use plain::{Condition, Formula, Kind, Scope};
pub(crate) use program::Program;
pub(crate) use roster::Member;
pub(crate) use told::Told;
