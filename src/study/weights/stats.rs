//! Which values are weighed, and for whom.

use crate::dice::Dice;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Node, Scenario, Shape, Value};
use indexmap::{IndexMap, IndexSet};

/// The tables that are weighed unasked, besides the units and what they name.
const SHARED: [&str; 3] = ["params", "circumstances", "house_rules"];
/// The tables whose entries are weighed whole, too.
const SWITCHED: [&str; 3] = ["circumstances", "house_rules", "abilities"];

/// A number, or an entry that can be turned off.
pub(super) struct Stat {
    pub path: KeyPath,
    /// The units that it is weighed for, where that is not plain from the path.
    pub holders: Vec<Holder>,
    /// Whether other units have it too, and keep it as it is.
    is_set_apart: bool,
}

/// A unit, and its key that names a piece of gear, an ability or a kind.
#[derive(Clone)]
pub(super) struct Holder {
    pub unit: usize,
    key: KeyPath,
}

impl Stat {
    /// A draft in which only the holders have the entry at the path that is given back.
    pub fn set_apart(&self, scenario: &Scenario) -> Result<(Draft, KeyPath), Error> {
        let mut draft = scenario.draft();
        let ([table, id, rest @ ..], true) = (&self.path.0[..], self.is_set_apart) else {
            return Ok((draft, self.path.clone()));
        };
        let copy = draft.unused_id(table, &format!("{id}_apart"));
        let entry = KeyPath::of([table, id]);
        let written = scenario.as_draft().written(&entry);
        // Gear may be built in, and so not written anywhere.
        let is_gear = table != "abilities" && table != "kinds";
        let original = if is_gear { writable(entry.find(scenario.values())) } else { written.clone() };
        draft.put(&KeyPath::of([table, &copy]), original)?;
        for holder in &self.holders {
            // A unit needs a list of its own before an item of it can be changed, and may have only its kind's.
            let own_key = KeyPath::of(&holder.key.0[..=scenario.outline().units[holder.unit].path.0.len()]);
            if holder.key.has_index() && draft.written(&own_key).given().is_none() {
                draft.put(&own_key, writable(own_key.find(scenario.values())))?;
            }
            draft.put(&holder.key, renamed(holder.key.find(scenario.values()), id, &copy))?;
        }
        Ok((draft, KeyPath::of([table, &copy].into_iter().chain(rest))))
    }
}

/// A checked value as a file would have it.
fn writable(node: &Node) -> Node {
    match &node.value {
        Value::Dice(dice) => Value::Text(dice.to_string()).into(),
        Value::List(items) => Value::List(items.iter().map(writable).collect()).into(),
        Value::Table(_) => {
            let given = node.entries().filter(|(_, value)| value.given().is_some());
            Node::table_of(given.map(|(key, value)| (key, writable(value))))
        }
        _ => node.clone(),
    }
}

fn renamed(names: &Node, old: &str, new: &str) -> Node {
    match &names.value {
        Value::List(items) => Value::List(items.iter().map(|item| renamed(item, old, new)).collect()).into(),
        Value::Text(name) if name == old => Value::Text(new.to_owned()).into(),
        _ => names.clone(),
    }
}

/// Those at and under `asked`, or else all. `side` is the one that the metric is about.
pub(super) fn find(scenario: &Scenario, asked: &[impl AsRef<str>], side: usize) -> Result<Vec<Stat>, Error> {
    let units = &scenario.outline().units;
    let mut everyone = Found::new(scenario);
    units.iter().filter(|unit| !unit.path.0.is_empty()).for_each(|unit| everyone.collect(unit.path.clone()));

    let mut found = Found::new(scenario);
    for text in asked {
        let path = KeyPath::parse(text.as_ref())?;
        let mut under = Found::new(scenario);
        scenario.as_draft().expand(&path)?.into_iter().for_each(|path| under.collect(path));
        if under.paths.is_empty() {
            return Err(Error::input(format!("`{path}` holds no number to weigh")));
        }
        found.paths.extend(under.paths);
        under.holders.into_iter().for_each(|(entry, holders)| found.holders.entry(entry).or_default().extend(holders));
    }
    if asked.is_empty() {
        found.paths.clone_from(&everyone.paths);
        let encounters = scenario.values().child("encounters").keys().map(|id| KeyPath::of(["encounters", id]));
        SHARED.into_iter().for_each(|table| found.collect(KeyPath::of([table])));
        for table in encounters.flat_map(|encounter| SHARED.map(|table| encounter.then(table))) {
            scenario.as_draft().written(&table).keys().for_each(|id| found.collect(table.then(id)));
        }
        // A bridge crew has abilities as a whole, and is not a unit.
        found.collect(KeyPath::of(["crew", "abilities"]));
        // A modifier that a circumstance leaves out is no part of it.
        let is_of_a_circumstance = |path: &KeyPath| path.0.iter().nth_back(2).is_some_and(|it| it == "circumstances");
        found.paths.retain(|path| !is_of_a_circumstance(path) || scenario.as_draft().written(path).given().is_some());
        // One more fighter is not a point of a stat.
        found.paths.retain(|path| path.last() != "count" || path.0.iter().any(|table| table == "params"));
    }

    let stat = |path: &KeyPath| {
        let entry = KeyPath::of(path.0.iter().take(2));
        let all = everyone.holders.get(&entry).map_or(&[][..], Vec::as_slice);
        let mut holders = found.holders.get(&entry).map_or(all, Vec::as_slice).to_vec();
        // What both sides gain cancels out.
        if holders.iter().any(|holder| units[holder.unit].side == side) {
            holders.retain(|holder| units[holder.unit].side == side);
        }
        let is_based_on_it = |(_, piece): (&str, &Node)| piece.child("based_on").shown() == entry.last();
        let is_a_base = !holders.is_empty() && scenario.values().child(&entry.0[0]).entries().any(is_based_on_it);
        if !is_a_base && all.iter().all(|other| holders.iter().any(|holder| holder.unit == other.unit)) {
            return Stat { path: path.clone(), holders: Vec::new(), is_set_apart: false };
        }
        let apart = Stat { path: path.clone(), holders, is_set_apart: true };
        let is_allowed = || apart.set_apart(scenario).and_then(|(draft, _)| draft.check()).is_ok();
        if can_be_copied(scenario, &entry) && is_allowed() {
            apart
        } else {
            Stat { path: path.clone(), holders: all.to_vec(), is_set_apart: false }
        }
    };
    Ok(found.paths.iter().map(stat).collect())
}

/// Whether a copy of an entry plays just as it does, which it need not if more than units name it.
fn can_be_copied(scenario: &Scenario, entry: &KeyPath) -> bool {
    let written = |key: &str| scenario.as_draft().written(&KeyPath::of([key]));
    let encounters = || written("encounters").entries().map(|(_, encounter)| encounter);
    let policies = encounters().map(|encounter| encounter.child("tactics")).chain([written("tactics")]);
    let is_named = policies.chain([written("series")]).any(|node| node.texts().contains(&entry.last()));
    let is_overridden = encounters().any(|encounter| entry.find(encounter).given().is_some());
    !is_named && !is_overridden && !scenario.scripts_name(entry.last())
}

struct Found<'a> {
    scenario: &'a Scenario,
    paths: IndexSet<KeyPath>,
    /// By the path of the entry that they name.
    holders: IndexMap<KeyPath, Vec<Holder>>,
}

impl<'a> Found<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, paths: IndexSet::new(), holders: IndexMap::new() }
    }

    /// Adds the stats at and under `path`, and those of the gear and abilities that are named there.
    fn collect(&mut self, path: KeyPath) {
        let scenario = self.scenario;
        let resolve = |path: &KeyPath| scenario.as_draft().resolve(path).ok();
        let Some((_, shape)) = resolve(&path).or_else(|| resolve(&self.in_kind(&path)?)) else { return };
        let node = path.find(scenario.values());
        if is_switched(&path) {
            self.paths.insert(path.clone());
        }
        match (shape, &node.value) {
            (_, Value::Whole(_) | Value::Number(_) | Value::Dice(_)) => _ = self.paths.insert(path),
            (Shape::Stat, Value::Text(text)) if Dice::parse(text).is_ok() => _ = self.paths.insert(path),
            (Shape::Id(table) | Shape::IdOr(table, _), Value::Text(id)) => self.follow(&path, table, id),
            (Shape::List(item) | Shape::OneOrMany(item), _) if let Shape::Id(table) = **item => {
                node.one_or_many().iter().for_each(|id| self.follow(&path, table, id.text()))
            }
            (Shape::List(item) | Shape::OneOrMany(item), Value::List(items)) if !matches!(**item, Shape::Whole(..)) => {
                (0..items.len()).for_each(|index| self.collect(path.then(index)))
            }
            _ => node.keys().for_each(|key| self.collect(path.then(key))),
        }
    }

    /// Where a unit's kind has what is at `path` in the unit.
    fn in_kind(&self, path: &KeyPath) -> Option<KeyPath> {
        let unit = &self.scenario.outline().units[self.unit_at(path)?].path;
        let kind = unit.find(self.scenario.values()).child("kind").given()?.shown();
        Some(KeyPath::of(["kinds", &kind].into_iter().chain(path.0[unit.0.len()..].iter().map(String::as_str))))
    }

    fn unit_at(&self, path: &KeyPath) -> Option<usize> {
        let units = &self.scenario.outline().units;
        units.iter().position(|unit| !unit.path.0.is_empty() && path.0.starts_with(&unit.path.0))
    }

    fn follow(&mut self, key: &KeyPath, table: &str, id: &str) {
        let entry = KeyPath::of([table, id]);
        // A piece has the values of its base already.
        if table == "tactics" || key.last() == "based_on" || entry.find(self.scenario.values()).given().is_none() {
            return;
        }
        let unit = self.unit_at(key);
        self.holders.entry(entry.clone()).or_default().extend(unit.map(|unit| Holder { unit, key: key.clone() }));
        self.holders.retain(|_, holders| !holders.is_empty());
        self.collect(entry);
    }
}

pub(super) fn is_switched(path: &KeyPath) -> bool {
    match &path.0[..] {
        [table, _] => SWITCHED.contains(&table.as_str()),
        [encounters, _, table, _] => encounters == "encounters" && SWITCHED.contains(&table.as_str()),
        _ => false,
    }
}
