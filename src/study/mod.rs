//! The questions that can be asked of a scenario. Each takes its seed, its number of fights and any extra metrics
//! from the scenario's `[run]` table, and each result serialises to the JSON of the command with its name.

pub(crate) mod attack;
pub(crate) mod audit;
pub(crate) mod axis;
mod catalogue;
#[cfg(feature = "cli")]
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod encounters;
pub(crate) mod fault;
#[cfg(feature = "cli")]
pub(crate) mod journal;
pub(crate) mod measure;
#[cfg(feature = "cli")]
pub(crate) mod merge;
pub(crate) mod objective;
pub(crate) mod price;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod save;
mod seat;
pub(crate) mod shard;
pub(crate) mod solve;
pub(crate) mod sweep;
mod switch;
#[cfg(feature = "cli")]
#[cfg(test)]
mod tests;
pub(crate) mod tournament;
pub(crate) mod train;
pub(crate) mod tune;
pub(crate) mod weights;

pub use crate::engine::Progress;
pub use crate::stats::Difference;
pub use attack::{Attack, attack};
pub use audit::{Audit, audit};
pub use compare::{Comparison, compare};
pub use measure::Metrics;
pub use price::{Pricing, price};
pub use replay::find_fight;
pub use run::{Run, run};
pub use solve::{Solved, solve};
pub use sweep::{Cell, Sweep, sweep};
pub use tournament::{Tournament, tournament, tournament_of_kinds};
pub use train::{Improvement, Training, train};
pub use tune::{Candidate, Tuning, tune};
pub use weights::{Weight, Weights, weights};
