//! One cell, and the words that spreadsheets write in cells.

use crate::diagnostic::Diagnostic;
use crate::key_path::split_outside_quotes;
use crate::problem::{Problems, Span};
use crate::scenario::node::{Node, Value};
use crate::text::{ascii_sign, composed};

/// A spreadsheet writes TRUE and FALSE in its own language. The first line of each is what people type.
const TRUE: &str = "yes y ja j x ✓ ✔ 1 \
    true sann sand sant wahr waar vrai vero verdadero verdadeiro tosi prawda pravda igaz истина";
const FALSE: &str = "no n nei nej nein 0 \
    false usann falsk falskt falsch onwaar faux falso epätosi fałsz nepravda hamis ложь";

/// A cell that is not empty.
#[derive(Clone)]
pub(super) struct Cell {
    /// From 0.
    pub column: usize,
    /// See [`tidied`].
    pub text: String,
    pub span: Span,
}

impl Cell {
    pub fn on_one_line(&self) -> String {
        self.text.replace('\n', " ")
    }

    /// Whether it marks its row or column as one to leave out. `#2` is a name, and a pasted code fence is not.
    pub fn is_note(&self) -> bool {
        let is_marked = self.text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        is_marked && !super::mangled::is_formula_error(&self.text) || self.text.starts_with("```")
    }

    /// A lone dash is how a table says that there is nothing here.
    pub fn is_dash(&self) -> bool {
        ["-", "−", "–", "—"].contains(&self.text.as_str())
    }

    /// The cell's own span is also that of the key, so that any message about the value names the cell.
    pub fn node(&self, value: Value) -> Node {
        Node { key_span: Some(self.span.clone()), ..Node::at(value, Some(self.span.clone())) }
    }

    pub fn reject(&self, diagnostic: Diagnostic, problems: &mut Problems) {
        problems.error_at(Some(&self.span), diagnostic);
    }

    pub fn warn(&self, diagnostic: Diagnostic, problems: &mut Problems) {
        problems.warning_at(Some(&self.span), diagnostic);
    }

    /// The items of a list, each as a cell. In a list of numbers a space or a slash parts them too.
    pub fn items(&self, of_numbers: bool) -> Vec<Self> {
        let list = between(&self.text, "[", "]").unwrap_or(&self.text);
        let parts = |c: char| ";|\n".contains(c) || of_numbers && " /".contains(c);
        let list = list.replace(parts, ",");
        let item = |text: &str| {
            let text = text.trim();
            let text = between(text, "\"", "\"").or(between(text, "'", "'")).unwrap_or(text);
            (!text.is_empty()).then(|| Self { text: text.to_owned(), ..self.clone() })
        };
        split_outside_quotes(&list, ',').into_iter().filter_map(item).collect()
    }
}

/// A cell's text as its author sees it: no invisible characters, no stray spaces, and none of the marks that stop a
/// spreadsheet from making a date of it.
pub(super) fn tidied(field: &str) -> String {
    let is_invisible = |c| matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    let visible = composed(&field.replace(is_invisible, ""));
    let lines: Vec<String> = visible.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    let text = lines.join("\n");
    let text = text.trim();
    let starts_a_number = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(ascii_sign(c)));
    let after_apostrophe = text.strip_prefix('\'').filter(|rest| starts_a_number(rest) && !rest.contains('\''));
    between(text, "=\"", "\"").or(between(text, "\"", "\"")).or(after_apostrophe).unwrap_or(text).trim().to_owned()
}

pub(super) fn flag_in(text: &str) -> Option<bool> {
    let word = text.to_lowercase();
    [(true, TRUE), (false, FALSE)].into_iter().find(|(_, words)| words.split(' ').any(|it| it == word)).map(|it| it.0)
}

/// The text inside one pair of marks.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
}
