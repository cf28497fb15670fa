//! The built-in rule systems, and what more than one of them needs.

mod bridge;
mod dogfight;
mod melee;
mod policy;
mod quantity;
mod roster;
#[cfg(test)]
mod testing;

use crate::scenario::RuleSystem;

/// The rule systems that the `oddsmith` command knows.
pub const BUILT_IN: &[&dyn RuleSystem] = &[&melee::Melee, &bridge::Bridge, &dogfight::Dogfight];
