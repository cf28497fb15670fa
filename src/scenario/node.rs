//! A scenario's values as a tree in which each remembers where it was written.

use super::literal;
use super::shape::Shape;
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::problem::{Problems, Span};
use indexmap::IndexMap;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    Absent,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    /// Only in a checked tree.
    Dice(Dice),
    List(Vec<Node>),
    /// Shared until it is changed, so that a sweep's copies of a scenario are cheap.
    Table(Arc<IndexMap<String, Node>>),
}

/// What a checked value was declared to be. Reading it as anything else is a bug in the reader, which tests catch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Declared {
    /// The value is not checked, may be anything, or is for a rule system that is not strict.
    #[default]
    Unknown,
    Flag,
    Whole,
    Number,
    Text,
    Dice,
    List,
    Record,
    Map,
}

impl Declared {
    pub fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Any | Shape::Stat | Shape::OneOrMany(_) | Shape::OrExpression(_) => Self::Unknown,
            Shape::Flag => Self::Flag,
            Shape::Whole(..) => Self::Whole,
            Shape::Number(..) => Self::Number,
            Shape::Text
            | Shape::Choice(_)
            | Shape::Expression
            | Shape::Id(_)
            | Shape::IdOr(..)
            | Shape::ChoiceOrId(..) => Self::Text,
            Shape::Dice => Self::Dice,
            Shape::List(_) => Self::List,
            Shape::Record(_) => Self::Record,
            Shape::Map(_) => Self::Map,
        }
    }
}

/// A value of a scenario. A rule system is given a tree that has been checked against its [`Key`](super::Key)s and
/// has its defaults filled in, so each reader here simply returns the value: 0 or nothing for an absent one.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(crate) value: Value,
    pub(crate) span: Option<Span>,
    pub(crate) key_span: Option<Span>,
    pub(super) declared: Declared,
    /// For a table: it takes the place of an earlier layer's, and is not merged with it.
    pub(super) replaces: bool,
}

pub(super) const BUILT_IN_SOURCE: &str = "built-in";

static ABSENT: Node =
    Node { value: Value::Absent, span: None, key_span: None, declared: Declared::Unknown, replaces: false };

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}

impl std::ops::Index<&str> for Node {
    type Output = Self;

    #[track_caller]
    fn index(&self, key: &str) -> &Self {
        self.assert_declared(&[Declared::Record, Declared::Map]);
        let Some(table) = self.table() else { return &ABSENT };
        let entry = table.get(key);
        assert!(entry.is_some() || self.declared != Declared::Record, "no key `{key}` is declared here");
        entry.unwrap_or(&ABSENT)
    }
}

impl Node {
    /// `None` for an optional key that was left out.
    pub fn given(&self) -> Option<&Self> {
        (!matches!(self.value, Value::Absent)).then_some(self)
    }

    /// The value of a whole number.
    #[track_caller]
    pub fn whole(&self) -> i64 {
        self.assert_declared(&[Declared::Whole]);
        if let Value::Whole(value) = self.value { value } else { 0 }
    }

    /// The value of any number.
    #[track_caller]
    pub fn number(&self) -> f64 {
        self.assert_declared(&[Declared::Number, Declared::Whole]);
        self.as_number().unwrap_or(0.0)
    }

    /// The value of a flag.
    #[track_caller]
    pub fn flag(&self) -> bool {
        self.assert_declared(&[Declared::Flag]);
        matches!(self.value, Value::Flag(true))
    }

    /// The value of a text, a choice or an id.
    #[track_caller]
    pub fn text(&self) -> &str {
        self.assert_declared(&[Declared::Text]);
        if let Value::Text(text) = &self.value { text } else { "" }
    }

    /// The value of dice.
    #[track_caller]
    pub fn dice(&self) -> Dice {
        self.assert_declared(&[Declared::Dice, Declared::Whole]);
        match &self.value {
            Value::Dice(dice) => dice.clone(),
            Value::Whole(whole) => Dice::constant(*whole),
            _ => Dice::constant(0),
        }
    }

    /// The items of a list.
    #[track_caller]
    pub fn items(&self) -> &[Self] {
        self.assert_declared(&[Declared::List]);
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The tables or ids of a value that may be one or many.
    pub(crate) fn one_or_many(&self) -> &[Self] {
        if matches!(self.value, Value::Table(_) | Value::Text(_)) { std::slice::from_ref(self) } else { self.items() }
    }

    /// The entries of a table, in the file's order.
    #[track_caller]
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.assert_declared(&[Declared::Record, Declared::Map]);
        self.table().into_iter().flatten().map(|(key, node)| (key.as_str(), node))
    }

    #[track_caller]
    fn assert_declared(&self, readable: &[Declared]) {
        let declared = self.declared;
        debug_assert!(
            declared == Declared::Unknown || readable.contains(&declared),
            "a value declared as {declared:?} is read as {:?}",
            readable[0]
        );
    }

    /// Reports an error at this value.
    pub fn reject(&self, diagnostic: Diagnostic, problems: &mut Problems) {
        problems.error_at(self.span_of(&diagnostic).as_ref(), diagnostic);
    }

    /// Reports a warning at this value.
    pub fn warn(&self, diagnostic: Diagnostic, problems: &mut Problems) {
        problems.warning_at(self.span_of(&diagnostic).as_ref(), diagnostic);
    }

    /// The part of a text that is at fault, the key of a table, or else the whole value.
    fn span_of(&self, diagnostic: &Diagnostic) -> Option<Span> {
        match &diagnostic.within {
            _ if self.table().is_some() => self.key_span.clone().or_else(|| self.span.clone()),
            Some(bytes) => self.span_within(bytes.clone()),
            None => self.span.clone(),
        }
    }

    /// Where these bytes of a text are written. It is the whole value if they cannot be told apart.
    pub(crate) fn span_within(&self, bytes: Range<usize>) -> Option<Span> {
        let mut span = self.span.clone()?;
        if let Value::Text(text) = &self.value
            && let Some(written) = literal::locate(span.text(), text, bytes)
        {
            span.bytes = span.bytes.start + written.start..span.bytes.start + written.end;
        }
        Some(span)
    }

    pub(crate) fn at(value: Value, span: Option<Span>) -> Self {
        Self { span, ..value.into() }
    }

    /// The entry or item that one segment of a user's path names. Unlike `[]`, it takes any key of any value.
    pub(crate) fn child(&self, segment: &str) -> &Self {
        match &self.value {
            Value::Table(table) => table.get(segment),
            Value::List(items) => segment.parse().ok().and_then(|index: usize| items.get(index)),
            _ => None,
        }
        .unwrap_or(&ABSENT)
    }

    /// For a value whose type is not known, such as one at a user's path.
    pub(crate) fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Whole(whole) => Some(whole as f64),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it comes from the rule system alone, and no file or flag has touched it.
    pub(crate) fn is_built_in(&self) -> bool {
        self.span.as_ref().is_some_and(|span| span.source.name == BUILT_IN_SOURCE)
            && self.table().is_none_or(|table| table.values().all(Self::is_default_or_built_in))
    }

    fn is_default_or_built_in(&self) -> bool {
        self.span.is_none() || self.is_built_in()
    }

    /// The keys of a table. Any other value has none.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.table().into_iter().flat_map(IndexMap::keys).map(String::as_str)
    }

    pub(crate) fn table_of<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Value::Table(Arc::new(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())).into()
    }

    /// Every text at or under this, without the keys.
    pub(crate) fn texts(&self) -> Vec<&str> {
        match &self.value {
            Value::Text(text) => vec![text],
            Value::List(items) => items.iter().flat_map(Self::texts).collect(),
            Value::Table(entries) => entries.values().flat_map(Self::texts).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn table(&self) -> Option<&IndexMap<String, Self>> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    /// Makes it an empty table first if it is anything else.
    pub(crate) fn table_mut(&mut self) -> &mut IndexMap<String, Self> {
        if self.table().is_none() {
            self.value = Value::Table(Arc::default());
        }
        let Value::Table(table) = &mut self.value else { unreachable!("it was just made a table") };
        Arc::make_mut(table)
    }

    /// Tables are merged, in the order first seen, and for anything else `later` wins.
    pub(crate) fn merge(&mut self, later: Self) {
        match (&mut self.value, later.value) {
            (Value::Table(table), Value::Table(entries)) if !later.replaces => {
                let table = Arc::make_mut(table);
                for (key, node) in Arc::unwrap_or_clone(entries) {
                    table.entry(key).or_default().merge(node);
                }
            }
            (_, value) => self.value = value,
        }
        self.span = later.span.or(self.span.take());
        self.key_span = later.key_span.or(self.key_span.take());
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Absent => serde_json::Value::Null,
            Value::Flag(flag) => (*flag).into(),
            Value::Whole(whole) => (*whole).into(),
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::Dice(dice) => dice.to_string().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(_) => self.entries().map(|(key, node)| (key, node.to_json())).collect(),
        }
    }

    pub(crate) fn to_toml(&self) -> toml_edit::Value {
        match &self.value {
            Value::Absent => "none".into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Whole(whole) => (*whole).into(),
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.into(),
            Value::Dice(dice) => dice.to_string().into(),
            Value::List(items) => items.iter().map(Self::to_toml).collect::<toml_edit::Array>().into(),
            Value::Table(_) => {
                let given = self.entries().filter(|entry| entry.1.given().is_some());
                given.map(|(key, node)| (key, node.to_toml())).collect::<toml_edit::InlineTable>().into()
            }
        }
    }

    /// As a person would write it in a file, where each table of a list has a line.
    pub(crate) fn to_toml_lines(&self) -> String {
        match &self.value {
            Value::List(items) if items.iter().any(|item| item.table().is_some()) => {
                format!("[\n{}]", items.iter().map(|item| format!("  {},\n", item.to_toml())).collect::<String>())
            }
            _ => self.to_toml().to_string(),
        }
    }

    /// As a person would type it after `--set PATH=`.
    pub(crate) fn shown(&self) -> String {
        match &self.value {
            Value::Text(text) => text.clone(),
            Value::Dice(dice) => dice.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Absent => "none".to_owned(),
            _ => self.to_toml().to_string(),
        }
    }
}
