//! The controls for a scenario's values, made from its keys.

use crate::key_path::KeyPath;
use crate::report::Style;
use crate::report::view::Words;
use crate::scenario::{Key, Node, Scenario, Shape, Value};
use crate::text::sentence;
use indexmap::IndexSet;
use serde::Serialize;

const MOST_SECTIONS: usize = 60;
/// The entries of these tables are scripts or rules, and no gear.
const NOT_GEAR: [&str; 4] = ["tactics", "abilities", "actions", "kinds"];

#[derive(Serialize)]
pub(super) struct Section {
    path: String,
    title: String,
    /// The number and the name of a unit's side.
    side: Option<(usize, String)>,
    /// Whether it can be copied and removed.
    is_entry: bool,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    path: String,
    label: String,
    /// A label that can stand outside its section, in the scenario's language.
    full_label: String,
    help: String,
    /// As it is typed after `--set`, and empty if there is none.
    value: String,
    /// Whether a file gives it, and not a default.
    is_given: bool,
    /// Values worth trying, as they are typed after `--vary`.
    steps: Option<String>,
    #[serde(flatten)]
    control: Control,
}

#[derive(Serialize)]
#[serde(tag = "control", rename_all = "snake_case")]
enum Control {
    /// The slider covers the likely values, and others can be typed.
    Number {
        min: f64,
        max: f64,
        step: f64,
    },
    Flag,
    Choice {
        options: Vec<Choice>,
    },
    List {
        options: Vec<Choice>,
        items: Vec<String>,
    },
    Text,
}

#[derive(Serialize)]
struct Choice {
    value: String,
    words: String,
}

struct Builder<'a> {
    scenario: &'a Scenario,
    words: Words<'a>,
    /// The gear that the fields so far name.
    gear: IndexSet<KeyPath>,
}

/// The units, the tables that hold them, their gear, and then the params and the options.
pub(super) fn sections(scenario: &Scenario, style: &Style) -> Vec<Section> {
    let mut builder = Builder { scenario, words: Words::new(scenario, style), gear: IndexSet::new() };
    let units = scenario.outline().units.iter().filter(|unit| !unit.path.0.is_empty()).take(MOST_SECTIONS);
    let mut sections = Vec::new();
    let mut holders = IndexSet::new();
    for unit in units {
        let Some(section) = builder.section(&unit.path) else { continue };
        let (title, side) = (builder.words.name(&unit.id), Some((unit.side, builder.words.side(unit.side))));
        sections.push(Section { title, side, is_entry: unit.path.0.len() > 1, ..section });
        // The bridge's crew has values of its own, beside its members.
        holders.extend(
            unit.tactics.iter().map(|key| KeyPath::of(&key.0[..key.0.len() - 1])).filter(|it| *it != unit.path),
        );
    }
    sections.extend(holders.iter().filter_map(|path| builder.section(path)));
    let gear = std::mem::take(&mut builder.gear).into_iter().take(MOST_SECTIONS);
    let others = gear.chain(["params", "options"].map(|table| KeyPath::of([table])));
    sections.extend(others.filter_map(|path| builder.section(&path)));
    sections
}

impl Builder<'_> {
    /// `None` if it would have no fields.
    fn section(&mut self, path: &KeyPath) -> Option<Section> {
        let (_, shape) = self.scenario.as_draft().resolve(path).ok()?;
        let mut fields = Vec::new();
        self.add_fields(path, path.0.len(), shape, "", &mut fields);
        let title = self.words.path(&path.to_string());
        (!fields.is_empty()).then(|| Section { path: path.to_string(), title, side: None, is_entry: false, fields })
    }

    /// `depth` is that of the section's own path.
    fn add_fields(&mut self, path: &KeyPath, depth: usize, shape: &Shape, help: &str, fields: &mut Vec<Field>) {
        let node = path.find(self.scenario.values());
        match shape {
            Shape::Record(keys) if node.given().is_some() => {
                for Key { name, shape, help, .. } in keys.iter().filter(|key| !key.is_any_other()) {
                    self.add_fields(&path.then(name), depth, shape, help, fields);
                }
            }
            // Entries that are tables, such as the crew's members, have sections of their own.
            Shape::Map(entry) if !matches!(**entry, Shape::Record(_)) => {
                node.keys().for_each(|id| self.add_fields(&path.then(id), depth, entry, help, fields));
            }
            Shape::List(item) if matches!(**item, Shape::Record(_)) => {
                (0..node.items().len()).for_each(|index| self.add_fields(&path.then(index), depth, item, help, fields));
            }
            _ => {
                let Some(control) = self.control(path.last(), shape, node) else { return };
                let part = |segment: &String| match segment.parse::<usize>() {
                    Ok(index) => (index + 1).to_string(),
                    Err(_) => self.words.word("key", spelt_out(segment)),
                };
                fields.push(Field {
                    path: path.to_string(),
                    label: path.0[depth..].iter().map(part).collect::<Vec<_>>().join(" "),
                    full_label: sentence(&self.words.path(&path.to_string())),
                    help: help.to_owned(),
                    value: node.given().map(Node::shown).unwrap_or_default(),
                    is_given: node.span.is_some() && node.given().is_some(),
                    steps: steps(&control, node),
                    control,
                });
            }
        }
    }

    fn control(&mut self, key: &str, shape: &Shape, node: &Node) -> Option<Control> {
        let number = node.shown().parse::<f64>().ok().filter(|number| number.is_finite());
        Some(match (shape, number) {
            (Shape::Record(_) | Shape::Map(_), _) => return None,
            (Shape::OrExpression(plain), Some(_)) => return self.control(key, plain, node),
            // A unit with a count of 0 is not in the fight, and would lose its section.
            (&Shape::Whole(_, most), Some(now)) if key == "count" => slider(now, 1.0, most as f64, true),
            (&Shape::Whole(least, most), Some(now)) => slider(now, least as f64, most as f64, true),
            (&Shape::Number(least, most), Some(now)) => slider(now, least, most, now.fract() == 0.0 && most > 1.0),
            (Shape::Dice, Some(now)) => slider(now, now.min(1.0), f64::MAX, true),
            (Shape::Stat, Some(now)) => slider(now, f64::MIN, f64::MAX, now.fract() == 0.0),
            (Shape::Flag, _) => Control::Flag,
            (Shape::Stat, _) if matches!(node.value, Value::Flag(_)) => Control::Flag,
            (Shape::OneOrMany(one), _) if !matches!(node.value, Value::List(_)) => return self.control(key, one, node),
            (Shape::List(item) | Shape::OneOrMany(item), _) => match self.options(key, item, node.items()) {
                Some(options) if options.is_empty() => return None,
                Some(options) => Control::List { options, items: node.items().iter().map(Node::shown).collect() },
                None => Control::Text,
            },
            _ => match self.options(key, shape, std::slice::from_ref(node)) {
                Some(options) if options.is_empty() => return None,
                Some(mut options) => {
                    let can_be_none = !matches!(shape, Shape::Choice(_)) || node.given().is_none();
                    if can_be_none && options.iter().all(|option| option.value != "none") {
                        options.insert(0, self.choice(key, "none"));
                    }
                    Control::Choice { options }
                }
                None => Control::Text,
            },
        })
    }

    fn choice(&self, key: &str, value: &str) -> Choice {
        Choice { value: value.to_owned(), words: self.words.word(key, value) }
    }

    /// `None` for a shape that has no list of values. Gear among the `chosen` is noted.
    fn options(&mut self, key: &str, shape: &Shape, chosen: &[Node]) -> Option<Vec<Choice>> {
        let (words, table) = match shape {
            Shape::Choice(words) => (words.to_vec(), None),
            Shape::Id(table) => (Vec::new(), Some(*table)),
            Shape::IdOr(table, word) => (vec![*word], Some(*table)),
            Shape::ChoiceOrId(words, table) => (words.to_vec(), Some(*table)),
            _ => return None,
        };
        let chosen = Vec::from_iter(chosen.iter().filter_map(Node::given).map(Node::shown));
        for table in table.into_iter().filter(|table| !NOT_GEAR.contains(table)) {
            self.gear.extend(chosen.iter().map(|id| KeyPath::of([table, id])));
        }
        let ids = table.into_iter().flat_map(|table| self.scenario.as_draft().ids(table));
        let all: IndexSet<&str> = words.into_iter().chain(ids).chain(chosen.iter().map(String::as_str)).collect();
        Some(all.into_iter().map(|value| self.choice(key, value)).collect())
    }
}

fn spelt_out(key: &str) -> &str {
    match key {
        "hp" => "hit_points",
        "dr" => "damage_reduction",
        _ => key,
    }
}

/// To about twice the value. A number that may be negative gets some of that side too.
fn slider(now: f64, least: f64, most: f64, is_whole: bool) -> Control {
    let size = (2.0 * now.abs()).max(if is_whole { 10.0 } else { 1.0 });
    let round = 10_f64.powf(size.log10().floor());
    let reach = (size / round).ceil() * round;
    let min = if now < 0.0 {
        -reach
    } else if now <= 5.0 && is_whole {
        -5.0
    } else {
        0.0
    };
    Control::Number { min: min.max(least), max: reach.min(most), step: if is_whole { 1.0 } else { round / 100.0 } }
}

fn steps(control: &Control, node: &Node) -> Option<String> {
    match *control {
        Control::Number { min, max, step } => {
            let now: f64 = node.shown().parse().ok()?;
            let stride = step * ((max - min) / step / 20.0).round().max(1.0);
            let [below, above] = [now - min, max - now].map(|room| stride * (room / stride).floor().min(4.0));
            let [from, to] = [now - below, now + above].map(|end| (end * 1e9).round() / 1e9);
            Some(if stride == 1.0 {
                format!("{from}..{to}")
            } else {
                format!("{from}..{to}:{}", (stride * 1e9).round() / 1e9)
            })
        }
        Control::Flag | Control::Choice { .. } => Some("all".to_owned()),
        Control::List { .. } | Control::Text => None,
    }
}
