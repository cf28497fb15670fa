//! Where values stand in TOML text, and the smallest edits that set one.
//!
//! `toml_edit` can change a document too, but it regroups dotted keys and evens out line ends when it prints one.

use super::node::Node;
use super::toml::typed_value;
use crate::key_path::KeyPath;
use crate::text::{composed, keyword};
use std::ops::Range;
use toml_edit::{Document, Item, Table, TableLike};

/// New text for some bytes of the old.
pub(super) struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

impl Edit {
    fn insert(at: usize, text: String) -> Self {
        Self { bytes: at..at, text }
    }
}

pub(super) struct Layout<'a> {
    pub text: &'a str,
    document: Document<&'a str>,
}

/// As much of a path as the text has.
struct Trail<'a> {
    /// From the root on, so there is one more than there are keys.
    items: Vec<&'a Item>,
    /// As the text spells them.
    keys: Vec<String>,
}

impl<'a> Trail<'a> {
    fn end(&self) -> &'a Item {
        self.items[self.keys.len()]
    }
}

pub(super) fn is_spelling_of(written: &str, name: &str) -> bool {
    composed(written) == composed(name) || keyword(written) == name
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        Some(Self { text, document: Document::parse(text).ok()? })
    }

    /// How many of the path's segments the text has.
    pub fn depth_of(&self, path: &KeyPath) -> usize {
        self.follow(path).keys.len()
    }

    pub fn has_table_at(&self, path: &KeyPath) -> bool {
        self.item_at(path).is_some_and(Item::is_table_like)
    }

    pub fn keys_at(&self, path: &KeyPath) -> Vec<&str> {
        self.item_at(path).and_then(Item::as_table_like).into_iter().flat_map(keys).collect()
    }

    fn item_at(&self, path: &KeyPath) -> Option<&Item> {
        let trail = self.follow(path);
        (trail.keys.len() == path.0.len()).then(|| trail.end())
    }

    fn follow(&self, path: &KeyPath) -> Trail<'_> {
        let mut trail = Trail { items: vec![self.document.as_item()], keys: Vec::new() };
        for segment in &path.0 {
            let Some((key, item)) = child(trail.end(), segment) else { break };
            trail.keys.push(key.to_owned());
            trail.items.push(item);
        }
        trail
    }

    /// Takes out what is at `path` if it is spread over lines of its own, so that a single value can take its place.
    pub fn remove_sections(&self, path: &KeyPath) -> Vec<Edit> {
        let mut spans = Vec::new();
        if let Some(item) = self.item_at(path).filter(|item| !item.is_value()) {
            headers_and_values(item, &mut spans);
        }
        let lines = |span: Range<usize>| self.line_start(span.start)..self.next_line(span.end);
        spans.into_iter().map(|span| Edit { bytes: lines(span), text: String::new() }).collect()
    }

    pub fn set(&self, path: &KeyPath, value: &Node) -> Vec<Edit> {
        let trail = self.follow(path);
        let missing = &path.0[trail.keys.len()..];
        let edits = match missing {
            [] => trail.end().span().and_then(|old| self.replace(old, value)).map(|edit| vec![edit]),
            _ => self.add(&trail, missing, &value.to_toml_lines()),
        };
        edits.unwrap_or_default()
    }

    fn replace(&self, bytes: Range<usize>, value: &Node) -> Option<Edit> {
        let old = &self.text[bytes.clone()];
        let new = value.to_toml().to_string();
        let keeps_single_quotes = old.starts_with('\'') && new.starts_with('"') && !new.contains(['\'', '\\', '\n']);
        let text = if keeps_single_quotes && new.is_ascii() { new.replace('"', "'") } else { new };
        (typed_value(old, None).shown() != value.shown()).then_some(Edit { bytes, text })
    }

    /// The new key goes last in the nearest table that has a header or braces, next to its siblings.
    fn add(&self, trail: &Trail, missing: &[String], value: &str) -> Option<Vec<Edit>> {
        let parent = trail.end().as_table_like()?;
        let depth = trail.items.iter().rposition(|item| !item.as_table_like().is_some_and(TableLike::is_dotted))?;
        let key = KeyPath::of(trail.keys[depth..].iter().chain(missing));
        let Item::Table(section) = trail.items[depth] else {
            return self.add_in_braces(trail.items[depth], &key, value);
        };
        let needs_header = match depth {
            0 => trail.keys.is_empty() && missing.len() > 1 && section.iter().any(|(_, item)| has_header(item)),
            _ => section.is_implicit(),
        };
        let edit = if needs_header {
            let (key, tables) = missing.split_last()?;
            let header = KeyPath::of(trail.keys.iter().chain(tables));
            self.line_after(self.text.len(), format!("\n[{header}]\n{} = {value}", KeyPath::of([key])))
        } else if let Some(last) = last_value(parent) {
            self.line_after(last.end, format!("{}{key}{}{value}", self.indent(last.start), self.equals(last.start)))
        } else {
            self.line_after(section.span()?.start, format!("{key} = {value}"))
        };
        Some(vec![edit])
    }

    fn add_in_braces(&self, table: &Item, key: &KeyPath, value: &str) -> Option<Vec<Edit>> {
        let braces = table.span()?;
        let Some(last) = last_value(table.as_table_like()?) else {
            return Some(vec![Edit::insert(braces.start + 1, format!(" {key} = {value} "))]);
        };
        let equals = self.equals(last.start);
        if braces.end <= self.next_line(last.end) {
            let comma = if equals == "=" { "," } else { ", " };
            return Some(vec![Edit::insert(last.end, format!("{comma}{key}{equals}{value}"))]);
        }
        let line = format!("{}{key}{equals}{value}", self.indent(last.start));
        Some(if self.text[last.end..].trim_start_matches([' ', '\t']).starts_with(',') {
            vec![self.line_after(last.end, line + ",")]
        } else {
            vec![Edit::insert(last.end, ",".to_owned()), self.line_after(last.end, line)]
        })
    }

    fn line_after(&self, at: usize, line: String) -> Edit {
        let start = self.next_line(at);
        Edit::insert(start, if self.text[..start].ends_with('\n') { line + "\n" } else { format!("\n{line}") })
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |line_end| line_end + 1)
    }

    /// Where the next line starts, or the text ends.
    fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length + 1)
    }

    fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..at];
        &line[..line.len() - line.trim_start().len()]
    }

    /// Spaced like the one before this value.
    fn equals(&self, value_start: usize) -> &str {
        if self.text[..value_start].ends_with('=') { "=" } else { " = " }
    }
}

#[cfg(any(test, feature = "playground"))]
impl Layout<'_> {
    pub fn has_inline_table_at(&self, path: &KeyPath) -> bool {
        self.item_at(path).is_some_and(Item::is_inline_table)
    }

    /// Takes out a key with its value: its whole line if it has one, and else one of the commas beside it too.
    pub fn remove_value(&self, path: &KeyPath) -> Option<Edit> {
        let value = self.item_at(path)?.as_value()?.span()?;
        let start = self.text[..value.start].rfind(['\n', ',', '{']).map_or(0, |at| at + 1);
        let after = self.text[value.end..].trim_start_matches([' ', '\t']);
        let past_comma = after.strip_prefix(',');
        let rest_of_line = past_comma.unwrap_or(after).lines().next().unwrap_or_default().trim();
        let bytes = match past_comma {
            _ if start == self.line_start(start) && (rest_of_line.is_empty() || rest_of_line.starts_with('#')) => {
                start..self.next_line(value.end)
            }
            Some(rest) => start..self.text.len() - rest.len(),
            None => start - usize::from(self.text[..start].ends_with(','))..value.end,
        };
        Some(Edit { bytes, text: String::new() })
    }
}

fn keys(table: &dyn TableLike) -> impl Iterator<Item = &str> {
    table.iter().map(|(key, _)| key)
}

fn child<'a: 'k, 'k>(item: &'a Item, segment: &'k str) -> Option<(&'k str, &'a Item)> {
    let Some(table) = item.as_table_like() else { return Some((segment, item.get(segment.parse::<usize>().ok()?)?)) };
    let exact = keys(table).find(|key| composed(key) == segment);
    let key = exact.or_else(|| keys(table).find(|key| is_spelling_of(key, segment)))?;
    Some((key, table.get(key)?))
}

fn has_header(item: &Item) -> bool {
    item.is_array_of_tables() || item.as_table().is_some_and(|table| !table.is_dotted())
}

/// Among a table's own values and those under its dotted keys.
fn last_value(table: &dyn TableLike) -> Option<Range<usize>> {
    table.get_values().into_iter().filter_map(|(_, value)| value.span()).max_by_key(|span| span.end)
}

fn headers_and_values(item: &Item, spans: &mut Vec<Range<usize>>) {
    let tables: Vec<&Table> = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter().collect(),
        _ => return spans.extend(item.span()),
    };
    for table in tables {
        let header = table.span().filter(|_| !table.is_implicit() && !table.is_dotted());
        spans.extend(header.map(|span| span.start..span.start));
        table.iter().for_each(|(_, item)| headers_and_values(item, spans));
    }
}
