//! What the trained unit's tactics can say. The rule system's own checks decide: each word is tried in a policy.

use super::ground::Ground;
use super::policy::{Amount, Detail, Policy, Tactic, Test};
use crate::diagnostic::Diagnostic;
use crate::problem::Error;
use crate::scenario::{Key, Node, Scenario, Shape};
use indexmap::IndexSet;
use rayon::prelude::*;

const MAX_ACTIONS: usize = 60;
/// Of one key of a tactic, and of one table of stats or counters.
const MOST_WORDS: usize = 24;
/// A tactic could name any weapon of the game, whether the unit owns one or not.
const NOT_CHOSEN: [&str; 3] = ["when", "do", "weapon"];
/// The least and the most that the largest constant of a test can be.
const CONSTANTS: (f64, f64) = (12.0, 10_000.0);

pub(super) struct Vocabulary {
    pub actions: Vec<Action>,
    /// The user's own actions that were left out, since they are other units'.
    pub left_to_others: Vec<String>,
    pub numbers: Vec<String>,
    pub truths: Vec<String>,
    /// The conditions of the policies that the search starts from.
    pub written: Vec<String>,
    pub largest_constant: f64,
}

pub(super) struct Action {
    pub id: String,
    /// Whether it can stand with none of the details.
    pub stands_alone: bool,
    /// The keys and values that it can have. An amount stands for any.
    pub details: Vec<(String, Detail)>,
}

impl Vocabulary {
    /// With no `allowed` actions, it has all but those of other units.
    pub fn new(ground: &Ground, starts: &[Policy], allowed: &[String]) -> Result<Self, Error> {
        let scenario = ground.scenario;
        let keys = tactic_keys(scenario);
        let ids: Vec<String> =
            keys.iter().filter(|key| key.name == "do").flat_map(|key| words(&key.shape, scenario)).collect();
        if let Some(unknown) = allowed.iter().find(|id| !ids.contains(id)) {
            return Err(Diagnostic::unknown("action", unknown, &ids).into());
        }
        let others = actions_of_others(ground);
        let (left_to_others, ids): (Vec<String>, Vec<String>) = match allowed {
            [] => ids.iter().cloned().partition(|id| ids.len() > 1 && others.contains(id)),
            _ => (Vec::new(), allowed.to_vec()),
        };
        if ids.len() > MAX_ACTIONS {
            return Err(Error::input(format!(
                "more than the limit of {MAX_ACTIONS} actions; name some with --actions"
            )));
        }
        let actions: Vec<Action> = ids.par_iter().filter_map(|id| Action::new(id, keys, ground)).collect();
        if let Some(refused) = allowed.iter().find(|&id| actions.iter().all(|action| action.id != *id)) {
            return Err(Error::input(format!("`{}` cannot `{refused}`", ground.seat.name)));
        }
        let Some(sample) = actions.first().map(Action::plainest) else {
            return Err(Error::input(format!("`{}` has no actions to choose among", ground.seat.name)));
        };

        let variables = variables(scenario);
        let those_that_fit = |condition: fn(&str) -> String| {
            let tactic = |variable: &str| Tactic { tests: vec![Test::Written(condition(variable))], ..sample.clone() };
            variables.par_iter().filter(|variable| ground.allows(tactic(variable))).cloned().collect()
        };
        let tests = starts.iter().flat_map(|policy| &policy.0).flat_map(|tactic| &tactic.tests);
        Ok(Self {
            numbers: those_that_fit(|variable| format!("{variable} > 0")),
            truths: those_that_fit(str::to_owned),
            written: tests.map(Test::to_string).collect(),
            largest_constant: largest_number(scenario).clamp(CONSTANTS.0, CONSTANTS.1),
            actions,
            left_to_others,
        })
    }

    pub fn action(&self, id: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.id == id)
    }
}

impl Action {
    /// `None` if the unit cannot take it.
    fn new(id: &str, keys: &[Key], ground: &Ground) -> Option<Self> {
        let stands_alone = ground.allows(Tactic::always(id));
        let mut details = Vec::new();
        for key in keys.iter().filter(|key| !NOT_CHOSEN.contains(&&*key.name)) {
            details.extend(values(key, id, ground).into_iter().map(|detail| (key.name.to_string(), detail)));
        }
        details.retain(|detail| ground.allows(Tactic { details: [detail.clone()].into(), ..Tactic::always(id) }));
        (stands_alone || !details.is_empty()).then(|| Self { id: id.to_owned(), stands_alone, details })
    }

    fn plainest(&self) -> Tactic {
        let details = self.details.iter().take(usize::from(!self.stands_alone)).cloned().collect();
        Tactic { details, ..Tactic::always(&self.id) }
    }
}

/// A scenario has no list of who can do what. It gives the wizard a spell by naming it in the wizard's tactics alone.
fn actions_of_others(ground: &Ground) -> IndexSet<String> {
    let scenario = ground.scenario;
    let keys = scenario.outline().units.iter().filter_map(|unit| unit.tactics.as_ref());
    let named = |is_own: bool| -> IndexSet<String> {
        let keys = keys.clone().filter(|key| ground.seat.keys.contains(*key) == is_own);
        keys.flat_map(|key| scenario.policy_at(key)).map(|tactic| tactic.child("do").shown()).collect()
    };
    let defined = ids(scenario, &["actions"]);
    let default = scenario.values().child("options").child("default_action").shown();
    let mut actions = &named(false) - &named(true);
    actions.retain(|id| defined.contains(id.as_str()) && *id != default);
    actions
}

fn tactic_keys(scenario: &Scenario) -> &[Key] {
    match scenario.shape().key("tactics").map(|key| &key.shape) {
        Some(Shape::Map(policy)) if let Shape::List(tactic) = &**policy => tactic.keys(),
        _ => &[],
    }
}

/// The ids in a table, with those that only some encounters have.
fn ids<'a>(scenario: &'a Scenario, table: &[&str]) -> IndexSet<&'a str> {
    let wholes = [scenario.values()].into_iter().chain(scenario.values().child("encounters").entries().map(|it| it.1));
    wholes.flat_map(|whole| table.iter().fold(whole, |node, key| node.child(key)).keys()).collect()
}

fn words(shape: &Shape, scenario: &Scenario) -> Vec<String> {
    let (words, ids): (&[&str], _) = match *shape {
        Shape::Choice(words) => (words, IndexSet::new()),
        Shape::Id(table) => (&[], ids(scenario, &[table])),
        Shape::ChoiceOrId(words, table) => (words, ids(scenario, &[table])),
        _ => return Vec::new(),
    };
    words.iter().copied().chain(ids).map(str::to_owned).collect()
}

/// What is worth trying for one key of a tactic.
fn values(key: &Key, action: &str, ground: &Ground) -> Vec<Detail> {
    let words = match key.shape {
        Shape::Expression => return vec![Detail::Amount(Amount { constant: 1, ..Amount::default() })],
        Shape::Whole(least, _) => return vec![Detail::Whole(least), Detail::Whole(least + 1)],
        _ if key.name == "target" => targets(action, ground),
        _ => words(&key.shape, ground.scenario),
    };
    words.into_iter().take(MOST_WORDS).map(Detail::Text).collect()
}

fn targets(action: &str, ground: &Ground) -> Vec<String> {
    let scenario = ground.scenario;
    let aims = scenario.values().child("actions").child(action).child("aims").shown();
    let is_for_allies = aims == "ally";
    let aimed_at = scenario.outline().units.iter().filter(|unit| (unit.side == ground.seat.side) == is_for_allies);
    if aims == "self" || aimed_at.clone().map(|unit| unit.count).sum::<usize>() < 2 {
        return Vec::new();
    }
    let words = scenario.system().playbook().targets.iter().copied();
    let words = words.chain(is_for_allies.then_some("random(fallen)")).chain(aimed_at.map(|unit| unit.id.as_str()));
    let list = if is_for_allies { "allies" } else { "foes" };
    let by_attribute = own_names(scenario, &[&["counters", "unit"], &["stats"]])
        .flat_map(|name| ["highest", "lowest"].map(|end| format!("{end}({list}, it.{name})")));
    Vec::from_iter(words.map(str::to_owned).chain(by_attribute).collect::<IndexSet<String>>())
}

fn own_names<'a>(scenario: &'a Scenario, tables: &'a [&[&str]]) -> impl Iterator<Item = &'a str> {
    tables.iter().flat_map(|table| ids(scenario, table).into_iter().take(MOST_WORDS))
}

/// Some of these may mean nothing to the unit in hand.
fn variables(scenario: &Scenario) -> Vec<String> {
    let playbook = scenario.system().playbook();
    let mut variables: Vec<String> = playbook.variables.iter().map(|&name| name.to_owned()).collect();
    let mut add = |owner: &str, table: &[&str]| {
        variables.extend(own_names(scenario, &[table]).map(|name| format!("{owner}.{name}")));
    };
    playbook.owners.iter().for_each(|owner| add(owner, &["counters", "unit"]));
    add("target", &["stats"]);
    add("side", &["counters", "side"]);
    add("fight", &["counters", "fight"]);
    variables
}

/// Among the stats of the units.
fn largest_number(scenario: &Scenario) -> f64 {
    let units = scenario.outline().units.iter().map(|unit| unit.path.find(scenario.values()));
    let number = |stat: &Node| stat.as_number().or_else(|| crate::dice::Dice::parse(&stat.shown()).ok()?.mean());
    units.flat_map(|unit| unit.keys().filter_map(|key| number(unit.child(key)))).fold(0.0, f64::max)
}
