//! What a scenario may hold. One description serves checking, defaults, paths, the JSON Schema and the studies.

use super::node::{Node, Value};
use crate::text::{composed, keyword};
use std::borrow::Cow;
use std::sync::Arc;

/// The limit on any number in a scenario's rules.
pub(crate) const MAX_NUMBER: i64 = 1_000_000;

/// The kind of value that a key takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// Any number from the first to the second.
    Number(f64, f64),
    /// `true` or `false`.
    Flag,
    /// Any text, kept as it is written.
    Text,
    /// One of these words, in any accepted spelling.
    Choice(&'static [&'static str]),
    /// Dice notation, or a whole number.
    Dice,
    /// An expression of the tactics language, as text.
    Expression,
    /// A number or a flag, which stays one, or else an expression as text.
    #[doc(hidden)]
    Stat,
    /// The id of an entry in the top-level table with this name. `"none"` makes it absent.
    Id(&'static str),
    /// As [`Self::Id`], or else this word.
    IdOr(&'static str, &'static str),
    /// One of these words, or else the id of an entry in the top-level table with this name.
    #[doc(hidden)]
    ChoiceOrId(&'static [&'static str], &'static str),
    /// A list; a lone value stands for a list of one.
    List(Box<Shape>),
    /// One table or id, or a list of them, or `"none"`. It keeps that form, and a later layer replaces it whole.
    #[doc(hidden)]
    OneOrMany(Box<Shape>),
    /// A value of this shape, or else an expression as text.
    #[doc(hidden)]
    OrExpression(Box<Shape>),
    /// A table with these keys.
    Record(Vec<Key>),
    /// A table of entries under ids of the user's choosing.
    Map(Box<Shape>),
    /// Anything; whoever reads it checks it.
    Any,
}

#[derive(Clone, Debug)]
pub(crate) enum Presence {
    Required,
    Optional,
    Default(Node),
}

/// A key of a table in a scenario.
#[derive(Clone, Debug)]
pub struct Key {
    pub(crate) name: Cow<'static, str>,
    pub(crate) shape: Shape,
    pub(crate) help: Cow<'static, str>,
    pub(crate) presence: Presence,
    /// For an option: values besides those of its shape that are worth trying in an audit.
    pub(crate) alternatives: &'static [&'static str],
    pub(crate) is_assumption: bool,
    /// For an id: the entry that it names gives the keys that are left out beside it.
    pub(crate) gives_defaults: bool,
    /// For a condition: `"none"` in place of the table that has it stands for making it false.
    pub(crate) turns_off: bool,
    /// For a table.
    pub(crate) most_entries: usize,
}

impl Key {
    pub(crate) const BASED_ON: &str = "based_on";

    /// A key that must be given. `help` is one short sentence.
    pub fn new(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self::named(name, shape, help)
    }

    /// As [`Self::new`], for a name that is not known until a scenario declares it.
    pub(crate) fn named(name: impl Into<Cow<'static, str>>, shape: Shape, help: impl Into<Cow<'static, str>>) -> Self {
        Self {
            name: name.into(),
            shape,
            help: help.into(),
            presence: Presence::Required,
            alternatives: &[],
            is_assumption: false,
            gives_defaults: false,
            turns_off: false,
            most_entries: usize::MAX,
        }
    }

    /// May be left out.
    pub fn optional(self) -> Self {
        Self { presence: Presence::Optional, ..self }
    }

    /// May be left out, and then has this value, written as after `--set PATH=`.
    pub fn default(self, value: &str) -> Self {
        self.default_to(super::toml::typed_value(value, None))
    }

    /// May be left out, and then has this value. An error in it is reported where `value` was written.
    pub(crate) fn default_to(self, value: Node) -> Self {
        Self { presence: Presence::Default(value), ..self }
    }

    /// Marks an option whose default is our reading of rules that are silent or unclear.
    pub fn assumption(self) -> Self {
        Self { is_assumption: true, ..self }
    }

    pub(crate) fn at_most(self, most_entries: usize) -> Self {
        Self { most_entries, ..self }
    }

    pub(crate) fn giving_defaults(self) -> Self {
        Self { gives_defaults: true, ..self }
    }

    /// The key by which a piece of gear in `table` takes the values that it leaves out from another.
    pub(crate) fn based_on(table: &'static str) -> Self {
        Self::new(Self::BASED_ON, Shape::Id(table), "Another piece, which gives the keys that this leaves out.")
            .optional()
            .giving_defaults()
    }

    pub(crate) fn turning_off(self) -> Self {
        Self { turns_off: true, ..self }
    }

    /// Stands for the keys that a scenario may declare, where no scenario is in hand, as in the JSON Schema.
    pub(crate) fn any_other(shape: Shape, help: &'static str) -> Self {
        Self::new("", shape, help).optional()
    }

    pub(crate) fn is_any_other(&self) -> bool {
        self.name.is_empty()
    }

    #[cfg(any(test, feature = "playground"))]
    pub(crate) fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    pub(crate) fn default_value(&self) -> Option<&Node> {
        if let Presence::Default(value) = &self.presence { Some(value) } else { None }
    }

    pub(crate) fn alternatives(self, alternatives: &'static [&'static str]) -> Self {
        Self { alternatives, ..self }
    }

    /// A whole number that may be negative, and is 0 if left out.
    pub(crate) fn bonus(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Shape::SIGNED, help).default("0")
    }

    /// A table whose keys all have defaults.
    pub(crate) fn section(name: &'static str, keys: Vec<Self>, help: &'static str) -> Self {
        Self::new(name, Shape::Record(keys), help).default_to(Value::Table(Arc::default()).into())
    }
}

impl Shape {
    pub(crate) const SIGNED: Self = Self::Whole(-MAX_NUMBER, MAX_NUMBER);
    pub(crate) const NOT_NEGATIVE: Self = Self::Whole(0, MAX_NUMBER);
    pub(crate) const POSITIVE: Self = Self::Whole(1, MAX_NUMBER);
    pub(crate) const ABOVE_ZERO: Self = Self::Number(f64::MIN_POSITIVE, MAX_NUMBER as f64);
    pub(crate) const ANY_NUMBER: Self = Self::Number(-MAX_NUMBER as f64, MAX_NUMBER as f64);

    /// Tables with these keys, each under an id.
    pub fn entries(keys: Vec<Key>) -> Self {
        Self::Map(Box::new(Self::Record(keys)))
    }

    pub(crate) fn list_of(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// The record's key with exactly this name, or else the one that it is a spelling of.
    pub(crate) fn key(&self, written: &str) -> Option<&Key> {
        let Self::Record(keys) = self else { return None };
        let named = |name: &str| keys.iter().find(|key| key.name == name);
        named(&composed(written)).or_else(|| {
            let word = keyword(written);
            // A scenario may declare a name that is not in the standard spelling.
            named(&word).or_else(|| keys.iter().find(|key| keyword(&key.name) == word))
        })
    }

    pub(crate) fn keys(&self) -> &[Key] {
        if let Self::Record(keys) = self { keys } else { &[] }
    }
}
