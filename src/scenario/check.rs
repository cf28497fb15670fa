//! Checks a tree against its shape: types, ranges, ids and missing keys. Fills in the defaults.

use super::KINDS;
use super::node::{Declared, Node, Value};
use super::numbers::number_of;
use super::shape::{Key, Presence, Shape};
use super::spelling::{entry_id, spelt_as_in};
use super::system::Grammar;
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::problem::Problems;
use crate::text::{grouped, keyword, nearest, shorten};
use std::sync::Arc;

/// The longest chain of entries that are based on each other.
const MAX_TEMPLATES: usize = 16;

pub(super) struct Checker<'a> {
    /// The whole scenario, with the built-ins, in which ids are looked up.
    root: &'a Node,
    grammar: &'a Grammar,
    problems: &'a mut Problems,
    allows_gaps: bool,
}

impl<'a> Checker<'a> {
    pub fn new(root: &'a Node, grammar: &'a Grammar, problems: &'a mut Problems) -> Self {
        Self { root, grammar, problems, allows_gaps: false }
    }

    /// For values that other layers will complete, so that a required key may be left out.
    pub fn allowing_gaps(self) -> Self {
        Self { allows_gaps: true, ..self }
    }

    /// A bad value is reported and replaced with a harmless one, so that the search for errors can go on.
    pub fn check(&mut self, node: &Node, shape: &Shape, name: &str) -> Node {
        let value = if self.problems.is_full() { Ok(Value::Absent) } else { self.value(node, shape, name) };
        let value = value.unwrap_or_else(|diagnostic| {
            node.reject(diagnostic, self.problems);
            stand_in(shape)
        });
        Node { span: node.span.clone(), key_span: node.key_span.clone(), ..self.checked(value, shape) }
    }

    fn checked(&self, value: Value, shape: &Shape) -> Node {
        let declared = if self.grammar.system.is_strict() { Declared::of(shape) } else { Declared::Unknown };
        Node { declared, ..value.into() }
    }

    fn value(&mut self, node: &Node, shape: &Shape, name: &str) -> Result<Value, Diagnostic> {
        let expected =
            |what: &str| Diagnostic::new(format!("`{}` must be {what}, not {}", shorten(name), described(node)));
        Ok(match (shape, &node.value) {
            (Shape::Any, value) | (Shape::Flag | Shape::Stat, value @ Value::Flag(_)) => value.clone(),
            (Shape::Stat, value) => match (number_of(node)?, value) {
                (Some(number), _) if number.fract() == 0.0 => self.value(node, &Shape::SIGNED, name)?,
                (Some(_), _) => self.value(node, &Shape::ANY_NUMBER, name)?,
                (None, Value::Text(_)) => value.clone(),
                (None, _) => return Err(expected("a number, true or false, or an expression in quotes")),
            },
            (Shape::OrExpression(plain), Value::Text(_)) if number_of(node)?.is_none() => {
                self.value(node, plain, name).unwrap_or_else(|_| node.value.clone())
            }
            (Shape::OrExpression(plain), _) => self.value(node, plain, name)?,
            (&Shape::Whole(least, most), _) => {
                let number = number_of(node)?
                    .filter(|number| number.fract() == 0.0)
                    .ok_or_else(|| expected("a whole number"))?;
                Value::Whole(in_range(number, least as f64, most as f64, name)? as i64)
            }
            (&Shape::Number(least, most), _) => {
                Value::Number(in_range(number_of(node)?.ok_or_else(|| expected("a number"))?, least, most, name)?)
            }
            (Shape::Flag, _) => Value::Flag(keyword(node.text()).parse().map_err(|_| expected("true or false"))?),
            (Shape::Dice, Value::Text(text)) => Value::Dice(Dice::parse(text)?),
            (Shape::Dice, Value::Whole(_) | Value::Number(_)) => self.value(node, &Shape::SIGNED, name)?,
            (Shape::Dice, _) => return Err(expected("dice, such as \"2d6+1\"")),
            (Shape::Expression, Value::Flag(_) | Value::Whole(_) | Value::Number(_) | Value::Text(_))
            | (Shape::Text, Value::Whole(_) | Value::Text(_)) => Value::Text(node.shown()),
            (Shape::Choice(words), Value::Text(text)) => {
                let word = keyword(text);
                if !words.contains(&word.as_str()) {
                    return Err(Diagnostic::unknown(noun_of(name), text, *words));
                }
                Value::Text(word)
            }
            (&Shape::IdOr(table, word), Value::Text(text))
                if keyword(text) == word && self.root[table][text.as_str()].given().is_none() =>
            {
                Value::Text(word.to_owned())
            }
            (Shape::Id(table) | Shape::IdOr(table, _), Value::Whole(_) | Value::Text(_)) => {
                self.id(&node.shown(), table, name)?
            }
            (Shape::ChoiceOrId(words, table), Value::Text(text)) => self.word_or_id(text, words, table, name)?,
            (
                Shape::Expression
                | Shape::Text
                | Shape::Choice(_)
                | Shape::Id(_)
                | Shape::IdOr(..)
                | Shape::ChoiceOrId(..),
                _,
            ) => {
                return Err(expected("text in quotes"));
            }
            (Shape::List(item) | Shape::OneOrMany(item), Value::List(items)) => {
                Value::List(items.iter().map(|node| self.check(node, item, name)).collect())
            }
            (Shape::List(_) | Shape::OneOrMany(_), Value::Text(text)) if keyword(text) == "none" => {
                Value::List(Vec::new())
            }
            (Shape::OneOrMany(one), _) => self.value(node, one, name)?,
            (Shape::List(item), _) => Value::List(vec![self.check(node, item, name)]),
            (Shape::Record(_), Value::Table(_)) => self.record(node, shape, name),
            (Shape::Map(entry), Value::Table(_)) => Value::Table(Arc::new(
                node.entries().map(|(id, node)| (id.to_owned(), self.check(node, entry, id))).collect(),
            )),
            (Shape::Map(_), Value::List(_)) => {
                return Err(expected("a table").hint(format!("give each entry an id: [{name}.my_id]")));
            }
            (Shape::Record(_) | Shape::Map(_), _) => return Err(expected("a table")),
        })
    }

    fn id(&self, written: &str, table: &str, name: &str) -> Result<Value, Diagnostic> {
        match self.entry_named(written, table) {
            Some(id) => Ok(Value::Text(id)),
            None if keyword(written) == "none" => Ok(Value::Absent),
            None => Err(Diagnostic::unknown(noun_of(name), written, self.root[table].keys())),
        }
    }

    /// A kind's id may be a display name from a spreadsheet, so `orc_chief` finds `Orc chief`.
    fn entry_named(&self, written: &str, table: &str) -> Option<String> {
        let entries = &self.root[table];
        let candidates = [written.to_owned(), entry_id(written, &self.grammar.built_in[table])];
        let as_written = candidates.into_iter().find(|id| entries[id.as_str()].given().is_some());
        let is_lenient = table == KINDS && keyword(written) != "none";
        as_written.or_else(|| spelt_as_in(written, entries.keys().filter(|_| is_lenient)).map(str::to_owned))
    }

    fn word_or_id(&self, written: &str, words: &[&str], table: &str, name: &str) -> Result<Value, Diagnostic> {
        let word = keyword(written);
        let entries = &self.root[table];
        match (words.contains(&word.as_str()), self.id(written, table, name)) {
            (true, Ok(Value::Text(id))) => {
                let diagnostic = Diagnostic::new(format!("`{id}` is both built in and an entry of [{table}]"));
                Err(diagnostic.hint("give the entry another id"))
            }
            (true, _) => Ok(Value::Text(word)),
            (false, Ok(id @ Value::Text(_))) => Ok(id),
            (false, _) => Err(Diagnostic::unknown(noun_of(name), written, words.iter().copied().chain(entries.keys()))),
        }
    }

    /// The entry that gives the keys which a record leaves out, as a kind does for a unit.
    fn template(&self, record: &Node, shape: &Shape) -> Option<&'a Node> {
        let key = shape.keys().iter().find(|key| key.gives_defaults)?;
        let Shape::Id(table) = key.shape else { return None };
        self.root[table][self.entry_named(&record[&*key.name].given()?.shown(), table)?.as_str()].given()
    }

    /// A record's template, then that one's, and so on.
    fn templates(&mut self, record: &Node, shape: &Shape, name: &str) -> Vec<&'a Node> {
        let chain = std::iter::successors(self.template(record, shape), |template| self.template(template, shape));
        let templates: Vec<&Node> = chain.take(MAX_TEMPLATES + 1).collect();
        if templates.len() > MAX_TEMPLATES {
            let message = format!("`{}` is based on a cycle, or on a chain past the limit of 16", shorten(name));
            record.reject(Diagnostic::new(message), self.problems);
        }
        templates
    }

    fn record(&mut self, node: &Node, shape: &Shape, name: &str) -> Value {
        let names: Vec<&str> = shape.keys().iter().map(|key| &*key.name).collect();
        let mut misspelt = Vec::new();
        for (unknown, child) in node.entries().filter(|(key, _)| !names.contains(key)).take(32) {
            self.problems.error_at(child.key_span.as_ref(), Diagnostic::unknown("key", unknown, &names));
            misspelt.extend(nearest(unknown, &names));
        }
        let templates = self.templates(node, shape, name);
        let given = |name: &str| node[name].given().or_else(|| templates.iter().find_map(|it| it[name].given()));
        // An empty cell is the likelier slip, and among many rows the harder to find.
        let row = templates.iter().find(|it| it.key_span.as_ref().is_some_and(|span| span.cell.is_some()));
        let mut checked = |key: &Key| match (given(&key.name), &key.presence) {
            (Some(given), _) if given.table().is_some_and(|table| table.len() > key.most_entries) => {
                let limit = grouped(key.most_entries as u64);
                given.reject(
                    Diagnostic::new(format!("more than the limit of {limit} entries in `{}`", key.name)),
                    self.problems,
                );
                self.checked(Value::Absent, &key.shape)
            }
            (Some(given), _) | (None, Presence::Default(given)) => self.check(given, &key.shape, &key.name),
            (None, Presence::Optional) => self.checked(Value::Absent, &key.shape),
            (None, Presence::Required) if self.allows_gaps => self.checked(Value::Absent, &key.shape),
            (None, Presence::Required) => {
                if !misspelt.contains(&&*key.name) {
                    let in_row = if row.is_some() { "this row, and from " } else { "" };
                    let message = format!("`{}` is missing from {in_row}`{}`", key.name, shorten(name));
                    row.unwrap_or(&node).reject(Diagnostic::new(message).hint(&*key.help), self.problems);
                }
                self.checked(stand_in(&key.shape), &key.shape)
            }
        };
        Value::Table(Arc::new(shape.keys().iter().map(|key| (key.name.to_string(), checked(key))).collect()))
    }
}

/// What the value of a key is called in a message.
fn noun_of(key: &str) -> &str {
    match key {
        "do" | "default_action" => "action",
        "abilities" => "ability",
        Key::BASED_ON => "gear",
        _ => key,
    }
}

/// A harmless value to put in place of a bad one.
fn stand_in(shape: &Shape) -> Value {
    match shape {
        Shape::Whole(least, most) => Value::Whole(1.clamp(*least, *most)),
        Shape::Number(least, most) => Value::Number(1.0_f64.clamp(*least, *most)),
        Shape::Choice(words) | Shape::ChoiceOrId(words, _) => {
            Value::Text(words.first().copied().unwrap_or_default().to_owned())
        }
        Shape::Dice => Value::Whole(1),
        Shape::OrExpression(plain) => stand_in(plain),
        _ => Value::Absent,
    }
}

fn described(node: &Node) -> String {
    match node.value {
        Value::List(_) => "a list".to_owned(),
        Value::Table(_) => "a table".to_owned(),
        _ => format!("`{}`", shorten(&node.shown())),
    }
}

fn in_range(number: f64, least: f64, most: f64, name: &str) -> Result<f64, Diagnostic> {
    if (least..=most).contains(&number) {
        return Ok(number);
    }
    let shown = |bound: f64| if bound.fract() == 0.0 { grouped(bound as i64) } else { bound.to_string() };
    let from = if least == f64::MIN_POSITIVE { "above 0, up".to_owned() } else { format!("from {}", shown(least)) };
    Err(Diagnostic::new(format!("`{}` is outside its limits: it must be {from} to {}", shorten(name), shown(most))))
}
