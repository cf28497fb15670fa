//! A scenario's scripts, checked and compiled.

use super::check::{self, Findings};
use super::code::Code;
use super::declarations::Declarations;
use super::emit;
use super::job::Job;
use super::roster::Member;
use super::tree::{Library, Type};
use crate::chance::Detail;
use crate::diagnostic::Diagnostic;
use std::sync::{Arc, OnceLock};

pub(crate) struct Program {
    declarations: Declarations,
    library: Library,
    silent: Arc<Code>,
    /// These make the same draws as `silent`, and also tell what happens. Only a replay needs one.
    story: OnceLock<Arc<Code>>,
    trace: OnceLock<Arc<Code>>,
}

impl Program {
    /// `None` if there are errors.
    pub fn compile(declarations: Declarations, findings: &mut Findings) -> Option<Self> {
        let library = check::library(&declarations, findings)?;
        let (silent, error) = emit::code(&declarations, &library, Detail::Silent, None);
        if let Some(error) = error {
            findings.errors.push(error);
            return None;
        }
        Some(Self { declarations, library, silent: Arc::new(silent), story: OnceLock::new(), trace: OnceLock::new() })
    }

    pub(super) fn code(&self, detail: Detail) -> &Arc<Code> {
        let telling = match detail {
            Detail::Silent => return &self.silent,
            Detail::Story => &self.story,
            Detail::Trace => &self.trace,
        };
        telling.get_or_init(|| {
            let (code, _) = emit::code(&self.declarations, &self.library, detail, None);
            // It names members, but must spare the same lots as the silent code.
            Arc::new(Code { sees_file_order: self.silent.sees_file_order, heals: self.silent.heals, ..code })
        })
    }

    /// Silent code that has [`Job::Act`] for this action, which a game with phases otherwise lacks.
    pub(super) fn code_with_action(&self, action: usize) -> Result<Code, Diagnostic> {
        match emit::code(&self.declarations, &self.library, Detail::Silent, Some(action)) {
            (_, Some((_, too_large))) => Err(Diagnostic { within: None, ..too_large }),
            // The action's target is one member in particular, so no lot may be spared.
            (code, None) => Ok(Code { sees_file_order: true, ..code }),
        }
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    pub(super) fn silent(&self) -> &Code {
        &self.silent
    }

    pub fn declarations(&self) -> &Declarations {
        &self.declarations
    }

    /// Whether there is anything to do in it.
    #[inline(always)]
    pub fn has(&self, job: Job) -> bool {
        self.silent.jobs.get(job).is_some()
    }

    /// The job that gives all an event of the rule system's, if any trigger is on it.
    pub fn broadcast(&self, event: &str) -> Option<Job> {
        self.library.event(event).map(Job::Broadcast).filter(|&job| self.has(job))
    }

    pub fn tells_members_apart(&self) -> bool {
        self.silent.tells_members_apart()
    }

    /// For one of the declared expressions.
    pub fn reads_target(&self, expression: usize) -> bool {
        self.library.expressions[expression].1
    }

    /// A piece of gear as a script holds it, given its index in the declarations.
    #[inline(always)]
    pub fn gear_value(&self, gear: usize, owner: Member) -> i64 {
        let stride = if self.library.gear_reads_owner { self.silent.roster.gear_stride() } else { 0 };
        (gear + 1 + stride * owner.number()) as i64
    }

    /// A declared name as a script holds it.
    pub fn name_value(&self, name: &str) -> f64 {
        self.library.name(name) as f64
    }

    /// The names that `end` is given, in the order of [`Halt::Ended`](super::Halt::Ended).
    pub fn endings(&self) -> impl Iterator<Item = &str> {
        self.library.endings.iter().map(String::as_str)
    }

    /// The ids of what is counted in `used.ID`, in the order of [`Machine::used`](super::Machine::used).
    pub fn counted(&self) -> impl Iterator<Item = &str> {
        let actions = self.declarations.actions.iter().map(|action| action.id.as_str());
        actions.chain(self.declarations.abilities.iter().map(|ability| ability.id.as_str()))
    }

    /// The id of each of the user's metrics, and whether it is a truth.
    pub fn metrics(&self) -> impl Iterator<Item = (&str, bool)> {
        let metrics = self.declarations.metrics.iter().zip(&self.library.metrics);
        metrics.map(|(metric, value)| (metric.name.as_str(), value.of_type == Type::Truth))
    }
}
