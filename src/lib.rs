//! A balance simulator for tabletop combat: it plays millions of seeded fights, and gives the odds with honest
//! error bars.
//!
//! ```
//! let scenario = oddsmith::Scenario::parse(
//!     r#"
//!     rules = "melee"
//!     run.fights = 20_000
//!     fighters.knight = { side = "heroes", hp = 30, weapon = "longsword", shield = "medium" }
//!     fighters.bandit = { side = "bandits", hp = 20, weapon = "club" }
//!     "#,
//! )?;
//! let wins = scenario.run()?.metric("win.heroes")?;
//! assert!(0.5 < wins.low && wins.high < 1.0);
//! # Ok::<(), oddsmith::Error>(())
//! ```
//!
//! [`Scenario::load`] reads a file, and a [`Draft`] takes changes first. [`study`] answers further questions, and
//! [`kit`] is for adding a rule system.

#![warn(missing_docs)]
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod chance;
#[cfg(feature = "cli")]
mod cli;
mod dice;
mod engine;
mod exhibit;
mod lanes;
mod problem;
#[cfg(feature = "cli")]
mod report;
mod rules;
mod scenario;
mod stats;
pub mod study;
mod tactics;
mod text;

pub use problem::Error;
pub use scenario::{Draft, Scenario};
pub use stats::Estimate;
pub use study::Run;

/// What a rule system is made from. `examples/turn_duel.rs` is a whole one.
pub mod kit {
    pub use crate::chance::{Chance, Folded, Rule, RuleNumber, Watcher};
    #[cfg(feature = "cli")]
    pub use crate::cli::command_line;
    pub use crate::dice::{Dice, Roll};
    pub use crate::engine::{Compiled, Fate, Finite, Game, Marks, Next, Outcome, Outline, StateKey};
    pub use crate::problem::Problems;
    pub use crate::rules::BUILT_IN;
    pub use crate::scenario::{Key, Node, RuleSystem, Shape};
    pub use crate::text::Flaw;
}

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The version of every JSON, Parquet, shard and baseline format.
const FORMAT: u32 = 1;
