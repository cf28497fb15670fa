//! `--lang`: a built-in language, or a user's own file.

use super::console::warn;
use crate::diagnostic::Diagnostic;
use crate::language::{CODES, Language};
use crate::problem::{Error, Span};
use crate::scenario::files::read_text;
use crate::text::{counted, shorten};
use std::path::Path;

pub(super) fn load(name: &str) -> Result<Language, Error> {
    let path = Path::new(name);
    if path.extension().is_none() {
        let hint = format!("choose from {}, or name a file made from `oddsmith show en.ftl`", CODES.join(", "));
        let unknown = || Diagnostic::new(format!("unknown language `{}`", shorten(name))).hint(hint).into();
        return Language::built_in(name).ok_or_else(unknown);
    }
    let text = read_text(path)?;
    let language = Language::parse(&text).map_err(|diagnostic| match diagnostic.within.clone() {
        Some(bytes) => Error::at(Some(&Span { bytes, ..Span::all_of(name, &text) }), diagnostic),
        None => Error::from(diagnostic).during(name),
    })?;
    let [missing, unused] = language.missing_and_unused();
    for (ids, what) in [(missing, "missing, and so in English"), (unused, "unknown")] {
        if !ids.is_empty() {
            warn(&format!("{name} has {} {what}: {}", counted(ids.len(), "phrase"), shorten(&ids.join(", "))));
        }
    }
    Ok(language)
}
