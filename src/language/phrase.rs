//! Something to say, in no language yet.

use super::Language;
use serde::{Serialize, Serializer};
use std::fmt;

/// It is displayed and serialised in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phrase {
    /// The same in every language.
    Text(String),
    Count(i64),
    /// Digits with a point.
    Decimal(String),
    /// An id that a scenario's labels or a language may have a word for.
    Word {
        family: String,
        id: String,
    },
    /// Made by [`phrase!`].
    Message(&'static str, Vec<(&'static str, Phrase)>),
    /// With this between them.
    List(&'static str, Vec<Phrase>),
}

/// A message of the language files, with its variables: `phrase!("wins-for", side = name)`.
macro_rules! phrase {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::Phrase::Message(
            $id,
            vec![$((stringify!($name), $crate::language::Phrase::from($value))),*],
        )
    };
}

/// A message as text, from anything that has a method `say`.
macro_rules! say {
    ($speaker:expr, $($message:tt)*) => {
        $speaker.say(&$crate::language::phrase!($($message)*))
    };
}

pub(crate) use {phrase, say};

impl Phrase {
    pub fn of(figure: impl fmt::Display) -> Self {
        Self::Text(figure.to_string())
    }

    pub fn word(family: &str, id: &str) -> Self {
        Self::Word { family: family.to_owned(), id: id.to_owned() }
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(", ", items.into_iter().map(Into::into).collect())
    }
}

macro_rules! phrases_from {
    ($($text:ty),*; $($whole:ty),*) => {
        $(impl From<$text> for Phrase {
            fn from(text: $text) -> Self {
                Self::Text(text.to_string())
            }
        })*
        $(impl From<$whole> for Phrase {
            fn from(count: $whole) -> Self {
                Self::Count(count as i64)
            }
        })*
    };
}

phrases_from!(String, &String, &str; i32, i64, u32, u64, usize);

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Language::default().say(self))
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
