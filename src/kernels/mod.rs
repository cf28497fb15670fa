//! Optional fast paths. The code in `rules/` is the one authority: a kernel plays the very same fights, draw for draw,
//! and declines any fight with something in it that it does not know.

mod columns;
mod conditions;
mod dogfight;
mod duel;
mod lane_driver;
mod melee_supported;
mod melee_trauma;
mod skirmish;
#[cfg(test)]
mod testing;
mod transitions;

use crate::engine::{Declined, KernelKind};
use crate::simd::InstructionSet;

/// A fight takes the first that does not decline it.
pub(crate) const ALL: &[KernelKind] = &[
    duel::KIND,
    skirmish::KIND,
    dogfight::KIND,
    transitions::KIND,
    transitions::OF_SCRIPTS,
    columns::KIND,
    columns::OF_MELEE,
];

/// For a kernel that derives all of its tables at once, where the general path derives only those that come up.
const FIGHTS_WORTH_TABLES: u64 = 4096;

/// The kernels that restate a whole round go through every member in every lane, so with too few lanes for the members
/// they are slower than the general path. Unit tests run them all the same, or they would compare that with itself.
const fn is_wide_enough(lanes: usize, members: usize) -> bool {
    cfg!(test) || lanes >= 8 || lanes == 4 && members == 2
}

fn require_wide_enough(members: usize) -> Result<(), Declined> {
    let is_worth_running = is_wide_enough(InstructionSet::chosen().width(), members);
    if is_worth_running { Ok(()) } else { Err("the vectors in use have too few lanes".into()) }
}
