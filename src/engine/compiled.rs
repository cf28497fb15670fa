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
use std::sync::Arc;

/// A quicker way to tally the very fights of the general path.
pub(crate) trait Kernel: Send + Sync {
    fn worker(&self, seed: Seed, instructions: InstructionSet) -> Box<dyn Worker + '_>;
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
    /// Which path the fights take, and why.
    pub(crate) path: String,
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
            path,
            exact: Box::new(|_| Err(exact::refusal("this rule system has too many states"))),
            insight: None,
            solver: None,
            stat_blocks: Vec::new(),
            stalemate: None,
        }
    }

    /// Takes a kernel that gains only with vector instructions, or says why it takes none.
    pub(crate) fn with_vector_kernel(mut self, name: &str, kernel: Result<impl Kernel + 'static, &str>) -> Self {
        let instructions = InstructionSet::chosen();
        match kernel.and_then(|kernel| {
            if instructions.has_vectors() { Ok(kernel) } else { Err("no vector instructions are in use") }
        }) {
            Ok(kernel) => {
                self.path = format!(
                    "{name}, {}: few enough units, with rolls and tactics that fit its tables",
                    instructions.description()
                );
                self.kernel = Some(Box::new(kernel));
            }
            Err(reason) => self.path += &format!(": {reason}"),
        }
        self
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

    pub(crate) fn worker(&self, seed: Seed, engine: Engine, watch_rules: bool) -> Box<dyn Worker + '_> {
        match &self.kernel {
            Some(kernel) if engine == Engine::Auto && !watch_rules => kernel.worker(seed, InstructionSet::chosen()),
            _ => self.game.worker(seed, engine, watch_rules),
        }
    }
}
