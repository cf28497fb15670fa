//! What a rule system can tell of a fight, besides playing it.

use super::Progress;
use super::attack::{AttackOdds, Order, Refusal};
use super::exact::{self, Effort, Odds};
use crate::chance::Seed;
use crate::chart_data::{Chart, Speaker, StatBlock};
use crate::diagnostic::Diagnostic;
use crate::language::Phrase;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Every answer is optional.
pub(crate) trait Analysis: Send + Sync {
    fn exact_odds(&self, _effort: Effort) -> Result<Odds, Diagnostic> {
        Err(exact::refusal("this rule system has too many states"))
    }

    /// With every option that the rules have, or with those that the scenario names. `None` if there is no solver.
    fn best_play(&self, _all_options: bool, _progress: &Progress) -> Option<Result<BestPlay, Diagnostic>> {
        None
    }

    /// Whether one unit attacks another under these rules. If so, [`Self::attack`] gives the odds.
    fn has_attacks(&self) -> bool {
        false
    }

    fn attack(&self, _order: &Order) -> Result<AttackOdds, Refusal> {
        unreachable!("these rules have no attacks")
    }

    /// Watches the first `fights` of a seed, and charts why they go as they do.
    fn insight(&self, _seed: Seed, _fights: u64, _speaker: &dyn Speaker) -> Option<Chart> {
        None
    }

    /// The figures that each unit's keys lead to.
    fn stat_blocks(&self) -> Vec<StatBlock> {
        Vec::new()
    }

    /// Whether `replay --trace` has lines to add.
    fn has_scripts(&self) -> bool {
        false
    }

    /// Why fights time out, if the rule system can tell.
    fn stalemate(&self) -> Option<String> {
        None
    }

    /// How the fight is played when no kernel takes it, for `validate`.
    fn general_path(&self) -> String {
        "general: the rules' own code, with one table draw for each roll".to_owned()
    }
}

/// What a rule system's solver finds.
pub(crate) struct BestPlay {
    pub side: usize,
    pub wins: f64,
    pub losses: f64,
    /// Where the written tactics lose most, the worst first.
    pub mistakes: Vec<Mistake>,
    pub chart: LateChart,
}

/// A chart that waits to be told the reader's language.
pub(crate) type LateChart = Box<dyn Fn(&dyn Speaker) -> Chart + Send + Sync + RefUnwindSafe + UnwindSafe>;

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Mistake {
    pub situation: Phrase,
    pub written: Phrase,
    pub better: Phrase,
    /// How often it arises in a fight, on average.
    pub times_a_fight: f64,
    /// The share of all fights that the better play would turn into wins.
    pub loss: f64,
}
