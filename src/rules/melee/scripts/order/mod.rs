//! The order of things in a fight that is played alone: when each script runs, and which step of the rules follows it.
//!
//! `kernels/columns/melee` restates this order for many fights at once, so a change here needs one there. Once the
//! scripts have halted, nothing more happens and nothing is drawn.

mod attack;
mod choosing;
mod damage;
mod host;
mod second;

pub(super) use attack::Stage;
