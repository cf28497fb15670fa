//! The other ways in which units could pick their targets.

use crate::engine::Unit;
use crate::key_path::KeyPath;
use crate::scenario::{Node, Scenario, Value};
use indexmap::IndexSet;

/// A unit or a side that picks its foes by one word.
pub(super) struct Retargeting<'a> {
    pub who: &'a str,
    pub word: &'static str,
    units: Vec<&'a Unit>,
    scenario: &'a Scenario,
}

/// Each word for each side, and for each unit of a side that has several. With a single foe there is nothing to pick.
pub(super) fn all(scenario: &Scenario) -> Vec<Retargeting<'_>> {
    let outline = scenario.outline();
    let mut all = Vec::new();
    for (side, name) in outline.sides.iter().enumerate() {
        let (ours, foes): (Vec<&Unit>, Vec<&Unit>) = outline.units.iter().partition(|unit| unit.side == side);
        if foes.iter().map(|unit| unit.count).sum::<usize>() < 2 {
            continue;
        }
        let ids: IndexSet<&str> = ours.iter().map(|unit| unit.id.as_str()).collect();
        let with_id = |id: &str| ours.iter().copied().filter(|unit| unit.id == id).collect();
        let singly = ids.iter().filter(|_| ids.len() > 1).map(|&id| (id, with_id(id)));
        for (who, units) in [(name.as_str(), ours.clone())].into_iter().chain(singly) {
            let words = scenario.system().playbook().targets;
            all.extend(words.iter().map(|word| Retargeting { who, word, units: units.clone(), scenario }));
        }
    }
    // A game with no actions has no tactics either.
    all.retain(|retargeting| retargeting.fallback().is_some());
    all
}

impl Retargeting<'_> {
    /// Gives each unit a policy of its own, since others may follow the one that it has.
    pub fn changes(&self) -> Vec<(KeyPath, Node)> {
        let mut changes = Vec::new();
        for (index, key) in self.units.iter().filter_map(|unit| unit.tactics.as_ref()).enumerate() {
            let id = self.scenario.as_draft().unused_id("tactics", &format!("retargeted_unit_{index}"));
            let mut policy = self.scenario.policy_at(key).to_vec();
            policy.extend(self.fallback());
            policy.iter_mut().filter(|tactic| self.picks_a_foe(tactic)).for_each(|tactic| {
                tactic.table_mut().insert("target".to_owned(), Value::Text(self.word.to_owned()).into());
            });
            changes.push((KeyPath::of(["tactics", &id]), Value::List(policy).into()));
            changes.push((key.clone(), Value::Text(id).into()));
        }
        changes
    }

    /// What a unit does when no tactic holds, as a tactic.
    fn fallback(&self) -> Option<Node> {
        let values = self.scenario.values();
        let built_in = self.scenario.system().playbook().default_action;
        let chosen = values.child("options").child("default_action").given().map(Node::text);
        let action = built_in.or(chosen).or(values.child("actions").keys().next())?;
        Some(Node::table_of([("do", Value::Text(action.to_owned()).into())]))
    }

    fn picks_a_foe(&self, tactic: &Node) -> bool {
        let aims = self.scenario.values().child("actions").child(&tactic.child("do").shown()).child("aims");
        aims.given().is_none_or(|aims| aims.text() == "foe")
    }
}
