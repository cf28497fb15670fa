//! A fight with everything that its rule system can do for it.

use super::exact::{self, Effort, Odds};
use super::game::{Finite, Game};
use super::general::Playable;
use super::outline::Outline;
use super::{BestPlay, Engine, Worker};
use crate::chance::Seed;
use crate::exhibit::{Chart, StatBlock};
use crate::lanes::InstructionSet;
use crate::scenario::Labels;
use crate::text::Flaw;
use std::sync::{Arc, LazyLock};

/// A quicker way to tally the very fights of the general path.
pub(crate) trait Kernel: Send + Sync {
    fn worker(&self, seed: Seed, instructions: InstructionSet) -> Box<dyn Worker + '_>;
}

/// For fewer fights, the general path is done sooner than a vector kernel's tables are.
const FIGHTS_WORTH_TABLES: u64 = 4096;

type Made = Result<Box<dyn Kernel>, &'static str>;
type MakeKernel = Box<dyn FnOnce() -> Made + Send>;

/// One that gains only with vector instructions. It is made when first needed, since it derives all of its tables at
/// once, and the general path only those that come up.
struct VectorKernel {
    name: &'static str,
    made: LazyLock<Made, MakeKernel>,
}

type Exact = dyn Fn(Effort) -> Result<Odds, Flaw> + Send + Sync;
/// Watches this many fights of a seed, and charts why they go as they do.
type Insight = dyn Fn(Seed, u64, &Labels) -> Chart + Send + Sync;
/// Finds best play: with every option that the rules have, or with those that the scenario names.
type Solver = dyn Fn(bool) -> Result<BestPlay, Flaw> + Send + Sync;

/// What a [`RuleSystem`](crate::kit::RuleSystem) makes of a scenario.
pub struct Compiled {
    pub(crate) game: Arc<dyn Playable>,
    pub(crate) kernel: Option<Box<dyn Kernel>>,
    vector_kernel: Option<VectorKernel>,
    /// Which path the fights take without that, and why.
    pub(crate) path: String,
    /// Why a quicker kernel than that does not fit, if the user might expect it to.
    pub(crate) passed_over: Option<String>,
    pub(crate) exact: Box<Exact>,
    pub(crate) insight: Option<Box<Insight>>,
    pub(crate) solver: Option<Box<Solver>>,
    pub(crate) stat_blocks: Vec<StatBlock>,
    /// Why fights time out, if the rule system can tell.
    pub(crate) stalemate: Option<String>,
}

impl Compiled {
    /// A fight that can be sampled and replayed.
    pub fn new(game: impl Game) -> Self {
        Self::shared(Arc::new(game))
    }

    /// A fight that also has exact odds.
    pub fn finite(game: impl Finite) -> Self {
        let game = Arc::new(game);
        Self::shared(game.clone()).with_exact_odds(game)
    }

    pub(crate) fn shared(game: Arc<impl Game>) -> Self {
        let path = "general: the rules' own code, with one table draw for each roll".to_owned();
        Self {
            game,
            kernel: None,
            vector_kernel: None,
            path,
            passed_over: None,
            exact: Box::new(|_| Err(exact::refusal("this rule system has too many states"))),
            insight: None,
            solver: None,
            stat_blocks: Vec::new(),
            stalemate: None,
        }
    }

    /// `make` gives the kernel, or why the fight does not fit it.
    pub(crate) fn with_vector_kernel<K: Kernel + 'static>(
        self,
        name: &'static str,
        make: impl FnOnce() -> Result<K, &'static str> + Send + 'static,
    ) -> Self {
        let made: MakeKernel = Box::new(|| match InstructionSet::chosen().has_vectors() {
            true => Ok(Box::new(make()?) as _),
            false => Err("no vector instructions are in use"),
        });
        Self { vector_kernel: Some(VectorKernel { name, made: LazyLock::new(made) }), ..self }
    }

    /// Which path a run of many fights takes, and why.
    pub(crate) fn path(&self) -> String {
        let Some(VectorKernel { name, made }) = &self.vector_kernel else { return self.path.clone() };
        let path = match &**made {
            Ok(_) => format!(
                "{name}, {}: few enough units, with rolls and tactics that fit its tables",
                InstructionSet::chosen().description()
            ),
            Err(reason) => format!("{}: {reason}", self.path),
        };
        self.passed_over.iter().fold(path, |path, note| format!("{path}; {note}"))
    }

    /// For a run of this many fights.
    pub(crate) fn kernel(&self, fights: u64) -> Option<&dyn Kernel> {
        match &self.vector_kernel {
            Some(kernel) if fights >= FIGHTS_WORTH_TABLES => kernel.made.as_deref().ok(),
            _ => self.kernel.as_deref(),
        }
    }

    pub(crate) fn with_exact_odds(self, game: Arc<impl Finite>) -> Self {
        Self { exact: Box::new(move |effort| exact::odds(&*game, effort)), ..self }
    }

    pub(crate) fn without_exact_odds(self, reason: &'static str) -> Self {
        Self { exact: Box::new(move |_| Err(exact::refusal(reason))), ..self }
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.game.outline()
    }

    /// For a run of about this many `fights`.
    pub(crate) fn worker(&self, seed: Seed, engine: Engine, watch_rules: bool, fights: u64) -> Box<dyn Worker + '_> {
        match (engine == Engine::Auto && !watch_rules).then(|| self.kernel(fights)).flatten() {
            Some(kernel) => kernel.worker(seed, InstructionSet::chosen()),
            None => self.game.worker(seed, engine, watch_rules),
        }
    }
}
