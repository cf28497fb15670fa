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
//! [`report`] turns the answers into pages and charts. [`kit`] is for adding a rule system.
//!
//! | Feature | Adds |
//! |---|---|
//! | `parquet` | Parquet files in reports, through polars |
//! | `cli` (the default) | `parquet`, the `oddsmith` command, and `kit::command_line` |

#![warn(missing_docs)]
// Some of the library is there only for the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod built_in;
mod chance;
mod chart_data;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod dice;
mod engine;
mod estimate;
mod kernels;
mod key_path;
mod language;
#[cfg(any(test, feature = "playground"))]
#[doc(hidden)]
pub mod playground;
mod problem;
pub mod report;
mod rules;
mod scenario;
mod script;
mod simd;
mod stats;
pub mod study;
mod text;

pub use estimate::Estimate;
pub use problem::Error;
pub use scenario::{Draft, Scenario};
pub use study::Run;

/// What a rule system is made from. `examples/turn_duel.rs` is a whole one.
pub mod kit {
    pub use crate::built_in::BUILT_IN;
    pub use crate::chance::{Chance, Folded, Rule, TacticIndex, Watcher};
    #[cfg(feature = "cli")]
    pub use crate::cli::command_line;
    pub use crate::diagnostic::Diagnostic;
    pub use crate::dice::{Dice, Roll};
    pub use crate::engine::{Compiled, Fate, Finite, Game, Marks, Next, Outcome, Outline, StateKey};
    pub use crate::problem::Problems;
    pub use crate::scenario::{Files, Key, Node, RuleSystem, Shape};

    // Earlier names, which programs may still use.
    pub use crate::chance::TacticIndex as RuleNumber;
    pub use crate::diagnostic::Diagnostic as Flaw;
}

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The version of every JSON, Parquet, shard and baseline format.
const FORMAT: u32 = 1;
