//! Giving a policy to a unit or to a side.

use super::measure;
use crate::diagnostic::Diagnostic;
use crate::engine::Unit;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Scenario, Value};
use indexmap::IndexSet;
use std::collections::HashSet;

/// Those whose policy a study chooses.
pub(crate) struct Seat {
    pub name: String,
    pub side: usize,
    /// The keys that name their policies.
    pub keys: IndexSet<KeyPath>,
}

impl Seat {
    /// A unit, or else all of a side.
    pub(super) fn find(scenario: &Scenario, name: &str) -> Result<Self, Diagnostic> {
        let outline = scenario.outline();
        let is_unit = outline.units.iter().any(|unit| unit.id == name);
        let is_seated = |unit: &Unit| if is_unit { unit.id == name } else { outline.sides[unit.side] == name };
        let known = outline.units.iter().map(|unit| &unit.id).chain(&outline.sides);
        Self::of(scenario, name, is_seated).ok_or_else(|| Diagnostic::unknown("unit or side", name, known))
    }

    /// All who are not on this one's side.
    pub(super) fn foes(&self, scenario: &Scenario) -> Option<Self> {
        Self::of(scenario, "the foes", |unit| unit.side != self.side)
    }

    fn of(scenario: &Scenario, name: &str, is_seated: impl Fn(&Unit) -> bool) -> Option<Self> {
        let units: Vec<&Unit> = scenario.outline().units.iter().filter(|unit| is_seated(unit)).collect();
        let keys = units.iter().filter_map(|unit| unit.tactics.clone()).collect();
        Some(Self { name: name.to_owned(), side: units.first()?.side, keys })
    }

    pub(super) fn give(&self, policy: &str, draft: &mut Draft) -> Result<(), Error> {
        self.keys.iter().try_for_each(|key| draft.put(key, Value::Text(policy.to_owned()).into()))
    }
}

/// Without the policies that nobody follows, so that checking it does not cost more as they grow in number.
pub(super) fn without_idle_policies(scenario: &Scenario) -> Draft {
    let played = scenario.values().entries().filter(|(key, _)| *key != "variants");
    let named: HashSet<&str> = played.flat_map(|(_, node)| node.texts()).collect();
    let mut draft = measure::without_variants(scenario);
    draft.retain_ids("tactics", |policy| named.contains(policy));
    draft
}
