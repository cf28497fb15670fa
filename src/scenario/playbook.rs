//! What a rule system offers a study that writes tactics.

/// The actions and further keys of a tactic are read from the scenario's keys; this has what those cannot tell.
#[derive(Clone, Copy, Default)]
pub struct Playbook {
    /// The words that a tactic's `target` may be.
    pub(crate) targets: &'static [&'static str],
    /// What a unit does when no tactic holds, unless the scenario decides that.
    pub(crate) default_action: Option<&'static str>,
    /// The numbers and truths that change as a fight goes on, and that a player would look at.
    pub(crate) variables: &'static [&'static str],
    /// What a tactic calls those whose stats and counters it can read.
    pub(crate) owners: &'static [&'static str],
}
