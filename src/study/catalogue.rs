//! Kinds of unit and their gear, and fights between line-ups of them.

use super::measure;
use crate::diagnostic::Diagnostic;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Node, Scenario, Shape, Value};
use indexmap::IndexSet;

const MAX_KINDS: usize = 60;
const MAX_GEAR: usize = 60;
/// The keys that say where a unit stands in one scenario, and not what it is.
const OF_THE_SCENARIO: [&str; 3] = ["side", "count", "arrives"];

pub(crate) struct Catalogue {
    pub kinds: Vec<Kind>,
    pub gear: Vec<Gear>,
    /// The first two sides, which the line-ups take.
    pub sides: [String; 2],
    /// The table that holds the units.
    table: String,
    /// With all its own units left out.
    empty: Draft,
}

/// An entry of `[kinds]`, or a unit that serves as one.
pub(crate) struct Kind {
    pub id: String,
    /// The first kind with the same values, which may be this one.
    pub twin: usize,
    written: Node,
    /// With its defaults.
    values: Node,
}

pub(crate) struct Gear {
    pub id: String,
    /// The key of a unit that names it.
    pub slot: String,
    /// Whether it joins what is in the slot. Otherwise it takes the place of that.
    pub is_added: bool,
}

/// A kind as it is written, or with one piece of gear changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Build {
    pub kind: usize,
    pub gear: Option<usize>,
}

/// How many there are of each build on one side.
pub(crate) type LineUp = std::collections::BTreeMap<Build, usize>;

impl Build {
    pub fn plain(kind: usize) -> Self {
        Self { kind, gear: None }
    }
}

impl Catalogue {
    /// With no `ids`, it has all of `[kinds]`, or else all the units.
    pub fn new(scenario: &Scenario, ids: &[&str]) -> Result<Self, Error> {
        let outline = scenario.outline();
        if outline.seats_differ || !outline.encounters.is_empty() {
            let why = if outline.seats_differ { "these rules do not let" } else { "a series does not let" };
            let diagnostic = Diagnostic::new(format!("{why} any kind fight on either side"));
            return Err(diagnostic.hint("`tune` and `weights` compare stats here").into());
        }
        let table = outline.units.first().and_then(|unit| unit.path.0.first().cloned());
        let (Some(table), [first, second, ..]) = (table, &outline.sides[..]) else {
            return Err(Error::input(format!("`{}` rules have no kinds", scenario.system().name())));
        };
        let mut empty = measure::without_variants(scenario);
        empty.put(&KeyPath::of([&table, "*", "count"]), Value::Whole(0).into())?;
        let sides = [first.clone(), second.clone()];
        let mut catalogue = Self { kinds: Vec::new(), gear: Vec::new(), sides, table, empty };

        let known = ["kinds", &catalogue.table].map(|table| scenario.as_draft().ids(table));
        let ids: IndexSet<&str> = match ids {
            [] | ["all"] => known.iter().find(|ids| !ids.is_empty()).into_iter().flatten().copied().collect(),
            _ => ids.iter().copied().collect(),
        };
        for &id in &ids {
            let written = catalogue.written(scenario, id);
            let written = written.ok_or_else(|| Diagnostic::unknown("kind or unit", id, known.concat()))?;
            if catalogue.kinds.len() == MAX_KINDS {
                return Err(Error::input(format!("more than the limit of {MAX_KINDS} kinds; name some with --kinds")));
            }
            catalogue.add_kind(scenario, id, written)?;
        }
        Ok(catalogue)
    }

    fn written(&self, scenario: &Scenario, id: &str) -> Option<Node> {
        let entry = |table: &str| scenario.as_draft().written(&KeyPath::of([table, id])).given();
        let of_kind = entry("kinds").map(|_| Node::table_of([("kind", Value::Text(id.to_owned()).into())]));
        let mut unit = of_kind.or_else(|| entry(&self.table).cloned())?;
        unit.table_mut().retain(|key, _| !OF_THE_SCENARIO.contains(&key.as_str()));
        Some(unit)
    }

    fn add_kind(&mut self, scenario: &Scenario, id: &str, written: Node) -> Result<(), Error> {
        let index = self.kinds.len();
        self.kinds.push(Kind { id: id.to_owned(), twin: index, written, values: Node::default() });
        let duel = self.mirror_match(Build::plain(index));
        let duel = duel.map_err(|error| error.during(&format!("`{id}` cannot fight as it is")))?;
        let mut values = duel.outline().units[0].path.find(duel.values()).clone();
        // A script that asks for the kind by name can tell it from its twin.
        let is_named = scenario.scripts_name(values.child("kind").text());
        values.table_mut().retain(|key, _| key != "kind" || is_named);
        values.table_mut().sort_keys();
        let twin = self.kinds.iter().position(|kind| kind.values.shown() == values.shown());
        (self.kinds[index].twin, self.kinds[index].values) = (twin.unwrap_or(index), values);
        Ok(())
    }

    fn mirror_match(&self, build: Build) -> Result<Scenario, Error> {
        let alone = LineUp::from([(build, 1)]);
        self.scenario([&alone, &alone])
    }

    /// With no `ids`, it adds all the gear that the files define or that a kind carries.
    pub fn add_gear(&mut self, scenario: &Scenario, ids: &[&str]) -> Result<(), Error> {
        let mut on_offer = self.gear_on_offer(scenario);
        if let Some(unknown) = ids.iter().find(|&&id| id != "all" && on_offer.iter().all(|gear| gear.0.id != id)) {
            return Err(Diagnostic::unknown("gear", unknown, on_offer.iter().map(|gear| &gear.0.id)).into());
        }
        let is_wanted = |(gear, is_usual): &(Gear, bool)| match ids {
            [] | ["all"] => *is_usual,
            _ => ids.contains(&gear.id.as_str()),
        };
        // A swap has a price only if both pieces do.
        let swapped: IndexSet<String> =
            on_offer.iter().filter(|it| is_wanted(it) && !it.0.is_added).map(|it| it.0.slot.clone()).collect();
        on_offer.retain(|it| is_wanted(it) || swapped.contains(&it.0.slot) && self.is_carried(&it.0));
        self.gear = on_offer.into_iter().map(|(gear, _)| gear).collect();
        match self.gear.len() {
            0 => Err(Error::input("this scenario has no gear to price")),
            1..=MAX_GEAR => Ok(()),
            _ => Err(Error::input(format!("more than the limit of {MAX_GEAR} pieces of gear; name some with --gear"))),
        }
    }

    /// Each piece that a unit's key can name, and whether it is priced unasked.
    fn gear_on_offer(&self, scenario: &Scenario) -> Vec<(Gear, bool)> {
        let draft = scenario.as_draft();
        let Ok((_, unit)) = draft.resolve(&scenario.outline().units[0].path) else { return Vec::new() };
        let mut on_offer = Vec::new();
        for key in unit.keys() {
            let item = if let Shape::List(item) | Shape::OneOrMany(item) = &key.shape { item } else { &key.shape };
            let &Shape::Id(table) = item else { continue };
            for id in draft.ids(table).into_iter().filter(|_| !["tactics", "kinds"].contains(&table)) {
                let is_added = matches!(key.shape, Shape::List(_));
                let gear = Gear { id: id.to_owned(), slot: key.name.to_string(), is_added };
                let is_defined = draft.written(&KeyPath::of([table, id])).given().is_some();
                let is_usual = table != "abilities" && (is_defined || self.is_carried(&gear));
                on_offer.push((gear, is_usual));
            }
        }
        on_offer
    }

    fn is_carried(&self, gear: &Gear) -> bool {
        self.kinds.iter().any(|kind| kind.carries(gear))
    }

    /// Those with gear that the rules allow, and that draw no warning which the plain kind does not.
    pub fn builds_of(&self, kind: usize) -> Vec<Build> {
        let warnings = |build| self.mirror_match(build).map(|duel| duel.warnings().count()).ok();
        let plain = warnings(Build::plain(kind));
        let fits = |&gear: &usize| {
            let is_a_change = self.gear[gear].is_added || !self.kinds[kind].carries(&self.gear[gear]);
            is_a_change && warnings(Build { kind, gear: Some(gear) }).is_some_and(|count| Some(count) <= plain)
        };
        let geared = (0..self.gear.len()).filter(fits).map(|gear| Build { kind, gear: Some(gear) });
        [Build::plain(kind)].into_iter().chain(geared).collect()
    }

    /// The piece that a build's gear takes the place of.
    pub fn given_up(&self, build: Build) -> Option<usize> {
        let new = &self.gear[build.gear?];
        let is_given_up = |old: &Gear| old.slot == new.slot && self.kinds[build.kind].carries(old);
        self.gear.iter().position(is_given_up).filter(|_| !new.is_added)
    }

    /// The first line-up is on the first side.
    pub fn scenario(&self, line_ups: [&LineUp; 2]) -> Result<Scenario, Error> {
        let mut draft = self.empty.clone();
        for (line_up, side) in line_ups.into_iter().zip(&self.sides) {
            for (&build, &count) in line_up {
                let id = draft.unused_id(&self.table, &format!("{}_of_{side}", self.kinds[build.kind].id));
                let mut unit = self.unit(build);
                unit.table_mut().insert("side".to_owned(), Value::Text(side.clone()).into());
                unit.table_mut().insert("count".to_owned(), Value::Whole(count as i64).into());
                draft.put(&KeyPath::of([&self.table, &id]), unit)?;
            }
        }
        draft.check()
    }

    fn unit(&self, build: Build) -> Node {
        let kind = &self.kinds[build.kind];
        let mut unit = kind.written.clone();
        if let Some(gear) = build.gear.map(|gear| &self.gear[gear]) {
            let id = Node::from(Value::Text(gear.id.clone()));
            let value = match gear.is_added {
                true => Value::List([kind.values.child(&gear.slot).items(), &[id]].concat()).into(),
                false => id,
            };
            unit.table_mut().insert(gear.slot.clone(), value);
        }
        unit
    }
}

impl Kind {
    pub fn carries(&self, gear: &Gear) -> bool {
        self.values.child(&gear.slot).texts().contains(&gear.id.as_str())
    }
}
