//! The words and the numbers of tables and charts, in each language. `en.ftl` has every phrase.

mod file;
mod phrase;
#[cfg(test)]
mod tests;

pub(crate) use phrase::{Phrase, phrase, say};

use crate::diagnostic::Diagnostic;
use crate::text::grouped;
use file::{File, Place};
use fluent_bundle::FluentArgs;
use std::sync::OnceLock;

/// The languages that are built in, English first.
pub(crate) const CODES: [&str; 3] = ["en", "nb", "da"];
const TEXTS: [&str; CODES.len()] = [include_str!("en.ftl"), include_str!("nb.ftl"), include_str!("da.ftl")];

#[derive(Clone, Copy)]
pub(crate) struct Language {
    file: &'static File,
    decimal_sign: char,
    group_sign: Option<char>,
}

/// The label that a scenario has for an id of a family.
pub(crate) type Label<'a> = &'a dyn Fn(&str, &str) -> Option<String>;

fn built_in(index: usize) -> Language {
    static FILES: [OnceLock<File>; CODES.len()] = [const { OnceLock::new() }; CODES.len()];
    static LANGUAGES: [OnceLock<Language>; CODES.len()] = [const { OnceLock::new() }; CODES.len()];
    let file = || FILES[index].get_or_init(|| File::parse(TEXTS[index]).expect("the built-in files are tested"));
    *LANGUAGES[index].get_or_init(|| Language::of(file()))
}

impl Default for Language {
    fn default() -> Self {
        built_in(0)
    }
}

impl Language {
    /// One of [`CODES`], in any case and with any region.
    pub fn built_in(code: &str) -> Option<Self> {
        index_of(code).map(built_in)
    }

    /// The file of a built-in language, to make another from.
    pub fn source_of(code: &str) -> Option<&'static str> {
        index_of(code).map(|index| TEXTS[index])
    }

    /// A user's own. It is kept for as long as the program runs.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let file = File::parse(text)?;
        if !Self::default().file.places().into_iter().any(|place| file.has(place)) {
            return Err(
                Diagnostic::new("this has none of oddsmith's phrases").hint("start from `oddsmith show en.ftl`")
            );
        }
        // The formats take a number for safe, and do not escape it.
        for place in file.places().into_iter().filter(|place| place.0.starts_with("number-")) {
            let variables = FluentArgs::from_iter(["number", "low", "high"].map(|name| (name, "1")));
            let is_plain = |c: char| c.is_alphanumeric() || " \u{a0}\u{202f}.,'’%±–-".contains(c);
            if !file.text(place, Some(&variables)).is_some_and(|text| text.chars().all(is_plain)) {
                return Err(Diagnostic::new(format!("`{}` may hold only words and the signs of numbers", place.0)));
            }
        }
        Ok(Self::of(Box::leak(Box::new(file))))
    }

    fn of(file: &'static File) -> Self {
        let sign = |id: &str, usual: char| file.text((id, None), None).map_or(Some(usual), |text| text.chars().next());
        let decimal_sign = sign("number-decimal-sign", '.').unwrap_or('.');
        Self { file, decimal_sign, group_sign: sign("number-group-sign", ',') }
    }

    /// The ids of the phrases that it lacks, which are then in English, and of those that nothing uses.
    pub fn missing_and_unused(self) -> [Vec<String>; 2] {
        let name = |(id, attribute): Place| attribute.map_or(id.to_owned(), |attribute| format!("{id}.{attribute}"));
        let english = Self::default().file;
        let missing = english.places().into_iter().filter(|&place| !self.file.has(place));
        // A language may have words for a game's own ids.
        let unused = self.file.places().into_iter().filter(|&place| place.1.is_none() && !english.has(place));
        [missing.map(name).collect(), unused.map(name).collect()]
    }

    pub fn with_decimal_comma(self) -> Self {
        Self { decimal_sign: ',', group_sign: self.group_sign.map(|sign| if sign == ',' { '.' } else { sign }), ..self }
    }

    pub fn has_decimal_comma(self) -> bool {
        self.decimal_sign == ','
    }

    /// `number` is written with a point.
    pub fn localised(self, number: &str) -> String {
        number.replace('.', self.decimal_sign.encode_utf8(&mut [0; 4]))
    }

    pub fn count(self, count: impl Into<i128>) -> String {
        grouped(count).chars().filter_map(|c| if c == ',' { self.group_sign } else { Some(c) }).collect()
    }

    pub fn say(self, phrase: &Phrase) -> String {
        self.say_with(phrase, &|_, _| None)
    }

    pub fn say_with(self, phrase: &Phrase, label: Label) -> String {
        match phrase {
            Phrase::Text(text) => text.clone(),
            Phrase::Count(count) => self.count(*count),
            Phrase::Decimal(number) => self.localised(number),
            Phrase::Word { family, id } => label(family, id).or_else(|| self.word(family, id)).unwrap_or(id.clone()),
            Phrase::List(between, items) => {
                Vec::from_iter(items.iter().map(|it| self.say_with(it, label))).join(between)
            }
            Phrase::Message(id, values) => {
                let mut variables = FluentArgs::new();
                for (name, value) in values {
                    variables.set(*name, self.say_with(value, label));
                    if let Phrase::Count(count) = value {
                        variables.set(format!("{name}-count"), *count);
                    }
                }
                self.text((id, None), Some(&variables)).unwrap_or_else(|| (*id).to_owned())
            }
        }
    }

    /// The word for a built-in id. A family is a kind of id, such as `ending`, or the key that the id is a value of.
    pub fn word(self, family: &str, id: &str) -> Option<String> {
        let attribute = id.split([' ', '+']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_");
        let of = |family: &str| self.text((&format!("words-{family}"), Some(&attribute)), None);
        of(family).or_else(|| of("value").filter(|_| family != "name"))
    }

    /// One of the rule systems' own English sentences. Any other stays as it is.
    pub fn sentence(self, english: &str) -> String {
        let source = Self::default().file;
        let is_it = |&place: &Place| place.0 == "sentences" && source.text(place, None).is_some_and(|it| it == english);
        source.places().into_iter().find(is_it).and_then(|place| self.text(place, None)).unwrap_or(english.to_owned())
    }

    fn text(self, place: Place, variables: Option<&FluentArgs>) -> Option<String> {
        self.file.text(place, variables).or_else(|| Self::default().file.text(place, variables))
    }
}

fn index_of(code: &str) -> Option<usize> {
    let code = code.split(['-', '_']).next()?.trim().to_lowercase();
    CODES.iter().position(|&known| known == if code == "no" { "nb" } else { &code })
}
