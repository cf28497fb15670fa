//! Completion, for keys, values and scripts alike: a word that nothing knows is put at the cursor, and the checks say
//! which words they would have taken.

use super::project::Project;
use indexmap::IndexSet;
use serde_json::{Value, json};

const PROBE: &str = "zzprobe";
/// What may be needed around a word, for the text to get as far as the checks. Quotes become part of the completion.
const SURROUNDINGS: [(&str, &str); 5] = [("", ""), ("", "()"), ("", " = 0"), ("\"", "\""), ("", " { }")];

/// `cursor` and the result's `from` are counted in UTF-16.
pub(super) fn at(project: &Project, file: &str, cursor: usize) -> Value {
    let text = project.files.get(file).map_or("", String::as_str);
    let (before, after) = text.split_at(byte_at(text, cursor));
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_';
    let (before, after) = (before.trim_end_matches(is_in_a_word), after.trim_start_matches(is_in_a_word));
    // Some names are known with their dots, as `me.hp` is.
    let owner = &before[before.trim_end_matches(|c| is_in_a_word(c) || c == '.').len()..];

    let mut options = IndexSet::new();
    for (opening, closing) in SURROUNDINGS {
        if !opening.is_empty() && !options.is_empty() {
            continue;
        }
        let probed = project.with_file(file, format!("{before}{opening}{PROBE}{closing}{after}"));
        let Err(error) = probed.draft().and_then(|draft| draft.check()) else { continue };
        for (diagnostic, _) in error.each().filter(|(diagnostic, _)| diagnostic.message.contains(PROBE)) {
            let prefix = if diagnostic.message.contains(&format!("{owner}{PROBE}")) { owner } else { "" };
            let known = diagnostic.known.iter().filter_map(|word| word.strip_prefix(prefix));
            options.extend(known.filter(|word| !word.contains(PROBE)).map(|word| format!("{opening}{word}{opening}")));
        }
    }
    json!({ "from": before.encode_utf16().count(), "options": options })
}

fn byte_at(text: &str, units: usize) -> usize {
    let mut left = units;
    let is_past = |&(_, c): &(usize, char)| left.checked_sub(c.len_utf16()).map(|rest| left = rest).is_none();
    text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at)
}
