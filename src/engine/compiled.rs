//! A fight, ready to be played: its rules, what its rule system can tell of it, and the kernels that may take it.

use super::analysis::Analysis;
use super::exact::{self, Effort, Odds};
use super::game::{Finite, Game};
use super::general::Playable;
use super::kernel::{Declined, Kernel, KernelKind};
use super::outline::Outline;
use super::{Engine, FiredSet, Watch, Worker};
use crate::chance::Seed;
use crate::diagnostic::Diagnostic;
use crate::simd::InstructionSet;
use std::sync::{Arc, OnceLock};

/// What a [`RuleSystem`](crate::kit::RuleSystem) makes of a scenario.
pub struct Compiled {
    pub(crate) game: Arc<dyn Playable>,
    pub(crate) analysis: Arc<dyn Analysis>,
    /// The quickest first.
    kernels: Vec<LazyKernel>,
}

/// Built when first needed, since replays and exact odds have no use for its tables.
struct LazyKernel {
    kind: &'static KernelKind,
    built: OnceLock<Result<Box<dyn Kernel>, Declined>>,
}

struct NoAnalysis;

impl Analysis for NoAnalysis {}

struct ExactOddsOf<G>(Arc<G>);

impl<G: Finite> Analysis for ExactOddsOf<G> {
    fn exact_odds(&self, effort: Effort) -> Result<Odds, Diagnostic> {
        exact::odds(&*self.0, effort)
    }
}

impl Compiled {
    /// A fight that can be sampled and replayed.
    pub fn new(game: impl Game) -> Self {
        Self::with_analysis(Arc::new(game), Arc::new(NoAnalysis))
    }

    /// A fight that also has exact odds.
    pub fn finite(game: impl Finite) -> Self {
        let game = Arc::new(game);
        Self::with_analysis(game.clone(), Arc::new(ExactOddsOf(game)))
    }

    /// A fight that is its own analysis.
    pub(crate) fn analysed(game: impl Game + Analysis) -> Self {
        let game = Arc::new(game);
        Self::with_analysis(game.clone(), game)
    }

    pub(crate) fn with_analysis(game: Arc<dyn Playable>, analysis: Arc<dyn Analysis>) -> Self {
        Self { game, analysis, kernels: Vec::new() }
    }

    pub(crate) fn offered_to(self, kernels: &'static [KernelKind]) -> Self {
        Self { kernels: kernels.iter().map(|kind| LazyKernel { kind, built: OnceLock::new() }).collect(), ..self }
    }

    fn build<'a>(&self, kernel: &'a LazyKernel) -> Result<&'a dyn Kernel, Declined> {
        let built = kernel.built.get_or_init(|| (kernel.kind.build)(self.game.clone()));
        built.as_deref().map_err(|declined| *declined)
    }

    /// The kernel for a run of this many fights, if one takes it.
    pub(crate) fn kernel(&self, fights: u64) -> Option<&dyn Kernel> {
        let mut worth_building = self.kernels.iter().filter(|kernel| fights >= kernel.kind.least_fights);
        worth_building.find_map(|kernel| self.build(kernel).ok())
    }

    /// Which path a run of many fights takes, and why no quicker one does.
    pub(crate) fn path(&self) -> String {
        let mut passed_over = String::new();
        for kernel in &self.kernels {
            let KernelKind { name, takes, uses_vectors, .. } = kernel.kind;
            match self.build(kernel) {
                Ok(_) if !uses_vectors => return format!("{name}: {takes}{passed_over}"),
                Ok(_) => return format!("{name}, {}: {takes}{passed_over}", InstructionSet::chosen().description()),
                Err(Declined::Because(reason)) => passed_over += &format!("; not the {name}, as {reason}"),
                Err(Declined::OtherGame) => {}
            }
        }
        self.analysis.general_path() + &passed_over
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.game.outline()
    }

    pub(super) fn kernel_for(&self, engine: Engine, watch: Watch, fights: u64) -> Option<&dyn Kernel> {
        let has_too_many_tactics = watch.tactics && self.outline().tactic_count() > FiredSet::CAPACITY;
        (engine == Engine::Auto && !has_too_many_tactics).then(|| self.kernel(fights)).flatten()
    }

    /// For a run of about this many `fights`.
    pub(crate) fn worker(&self, seed: Seed, engine: Engine, watch: Watch, fights: u64) -> Box<dyn Worker + '_> {
        match self.kernel_for(engine, watch, fights) {
            Some(kernel) => kernel.worker(seed, InstructionSet::chosen(), watch),
            None => self.game.worker(seed, engine, watch),
        }
    }
}
