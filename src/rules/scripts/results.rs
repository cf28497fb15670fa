//! What scripts add to a fight's outcome and to its story, under any rule system.

use super::Scripts;
use crate::chance::{Chance, TacticIndex};
use crate::dice::{Dice, Roll};
use crate::engine::{Fault, Outcome, Outline, OwnKind};
use crate::scenario::Shipped;
use crate::script::declarations::Source;
use crate::script::{Halt, Job, Machine, Pause, Program, Reading, Request, Storage, Told};
use crate::text::clip;

/// A statement in a trace is cut to this many characters.
const TRACED_LENGTH: usize = 100;

/// Where the scripts' results go in an [`Outcome`].
pub(super) struct Slots {
    endings: Vec<usize>,
    first_used: usize,
}

impl Slots {
    pub fn add_to(outline: &mut Outline, program: &Program) -> Self {
        let first_used = outline.counters.len();
        for id in program.counted() {
            outline.add_counter(&format!("used.{id}"));
        }
        for (id, is_truth) in program.metrics() {
            outline.add_own_metric(id, if is_truth { OwnKind::Truth } else { OwnKind::Whole });
        }
        Self { endings: program.endings().map(|name| outline.add_ending(name)).collect(), first_used }
    }
}

impl Scripts {
    /// Both are indices into the declarations.
    pub fn tactic(&self, policy: usize, tactic: usize) -> TacticIndex {
        TacticIndex(self.first_tactics[policy].0 + tactic)
    }

    /// Adds to an outcome that the rule system has filled in. For the metrics, `refresh` shows a copy of the machine
    /// the fight's end, and `read` and `dice` give the rule system's variables and dice.
    pub fn conclude(
        &self,
        machine: &Machine,
        outcome: &mut Outcome,
        chance: &mut impl Chance,
        refresh: impl FnOnce(&mut Machine),
        read: impl Fn(Reading) -> f64,
        dice: &[Dice],
    ) {
        outcome.fault = self.fault(machine);
        self.fill_in(machine, machine.halt(), outcome);
        if outcome.fault.is_none() && self.program.has(Job::Metrics) {
            let mut machine = machine.afterwards();
            refresh(&mut machine);
            machine.start(Job::Metrics, &[]);
            loop {
                match machine.resume(chance) {
                    Pause::Done | Pause::Parked => break,
                    Pause::Request(Request::Read(reading)) => machine.answer(read(reading)),
                    Pause::Request(Request::Roll { dice: index }) => machine.answer(chance.roll(&dice[index]) as f64),
                    Pause::Request(_) | Pause::Told(_) => {}
                }
            }
            outcome.fault = self.fault(&machine);
            machine.read_metrics(&mut outcome.own);
        }
    }

    /// The ending that a script gave, if any, and the counts.
    #[inline]
    pub fn fill_in(&self, machine: &Machine<impl Storage>, halt: Option<&Halt>, outcome: &mut Outcome) {
        if let Some(&Halt::Ended { ending, winner }) = halt {
            (outcome.ending, outcome.winner) = (self.slots.endings[ending], winner);
        }
        let counts = &mut outcome.counters[self.slots.first_used..];
        counts.iter_mut().zip(machine.used()).for_each(|(count, used)| *count = used);
    }

    pub fn fault(&self, machine: &Machine) -> Option<Box<Fault>> {
        let Some(Halt::Fault(limit, source)) = machine.halt() else { return None };
        Some(Box::new(Fault { diagnostic: limit.diagnostic(), span: self.span(source) }))
    }

    /// See [`Finite::shed`](crate::engine::Finite::shed).
    pub fn shed_used(&self, machine: &mut Machine, shed: &mut Outcome) {
        machine.shed_used(&mut shed.counters[self.slots.first_used..]);
    }

    pub fn sentence(&self, told: &Told, rolls: &[Roll]) -> Option<String> {
        told.sentence(rolls, |source| self.traced(source))
    }

    /// A statement's first line, after its place in the file.
    fn traced(&self, source: &Source) -> String {
        let statement = &self.program.declarations().texts[source.text.0][source.bytes.clone()];
        let line = clip(statement.lines().next().unwrap_or_default(), TRACED_LENGTH);
        match self.span(source) {
            Some(span) if Shipped::is_named_by(span.file_name()) => {
                format!("{}, line {}: {line}", span.file_name(), span.line_number())
            }
            Some(span) => format!("line {}: {line}", span.line_number()),
            None => line,
        }
    }
}
