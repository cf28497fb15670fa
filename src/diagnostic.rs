//! One thing that is wrong with what a user wrote.

use crate::language::{Phrase, phrase};
use crate::text::{nearest, shorten};
use std::ops::Range;

/// What is wrong with a piece of text. Whoever knows where the text came from adds the span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    /// The bytes at fault, counted from the start of the text.
    pub(crate) within: Option<Range<usize>>,
    /// For an unknown name, those that are known.
    pub(crate) known: Box<[String]>,
    /// The message in any language, for a warning that may well stand under a published table.
    pub(crate) phrase: Option<Box<Phrase>>,
}

impl Diagnostic {
    /// A short, lower-case statement of the cause.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, within: None, known: Box::default(), phrase: None }
    }

    pub(crate) fn phrased(phrase: Phrase) -> Self {
        Self { phrase: Some(Box::new(phrase.clone())), ..Self::new(phrase.to_string()) }
    }

    pub(crate) fn as_warning(&self) -> Phrase {
        self.phrase.as_deref().cloned().unwrap_or_else(|| phrase!("warning-of-scenario", english = &self.message))
    }

    /// Adds advice on how to mend it.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn within(self, bytes: Range<usize>) -> Self {
        Self { within: Some(bytes), ..self }
    }

    /// A name that is not among the `known` ones, with the nearest of those as the hint.
    pub(crate) fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        let hint = match nearest(name, &known) {
            Some(near) => format!("did you mean `{near}`?"),
            None if known.is_empty() => "there are none here".to_owned(),
            None => {
                let listed: Vec<&str> = known.iter().take(24).map(AsRef::as_ref).collect();
                format!("choose from: {}{}", listed.join(", "), if known.len() > listed.len() { ", …" } else { "" })
            }
        };
        let known = known.iter().map(|word| word.as_ref().to_owned()).collect();
        Self { known, ..Self::new(format!("unknown {what} `{}`", shorten(name))).hint(hint) }
    }
}
