//! From TOML text to a tree, and back.

use super::node::{Node, Value};
use super::slips;
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Source, Span};
use crate::text::composed;
use std::ops::Range;
use std::sync::Arc;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike};

pub(super) fn parse(source: Source) -> Result<Node, Error> {
    let source = Arc::new(source);
    let span_of = |bytes: Range<usize>| {
        let [start, end] = [bytes.start, bytes.end].map(|at| source.text.floor_char_boundary(at));
        Span::new(&source, start..end)
    };
    match Document::parse(source.text.as_str()) {
        Ok(document) => Ok(Node { span: Some(span_of(0..0)), ..item(document.as_item(), &|bytes| bytes.map(span_of)) }),
        Err(error) => {
            let span = span_of(error.span().unwrap_or_default());
            let invalid = || Diagnostic::new(format!("this is not valid TOML: {}", error.message()));
            Err(match (slips::cause(&span), slips::broken_text(&span)) {
                (None, Some((bytes, diagnostic))) => Error::at(Some(&span_of(bytes)), diagnostic),
                (cause, _) => Error::at(Some(&span), cause.unwrap_or_else(invalid)),
            })
        }
    }
}

/// A value as typed on the command line: TOML, or else plain text.
pub(crate) fn typed_value(text: &str, span: Option<&Span>) -> Node {
    match text.trim().parse::<toml_edit::Value>() {
        Ok(parsed) => value(&parsed, &|_| span.cloned()),
        Err(_) => Node::at(Value::Text(composed(text.trim())), span.cloned()),
    }
}

pub(super) fn document(root: &Node) -> String {
    fn section(node: &Node, depth: usize) -> Item {
        if node.table().is_none() || depth > 2 {
            return Item::Value(node.to_toml());
        }
        let mut table: Table = node.entries().map(|(key, node)| (key, section(node, depth + 1))).collect();
        table.set_implicit(!table.is_empty());
        Item::Table(table)
    }
    DocumentMut::from(section(root, 0).into_table().unwrap_or_default()).to_string()
}

/// Gives a span to a value or key, from its bytes in the parsed text if it has any.
type SpanOf<'a> = &'a dyn Fn(Option<Range<usize>>) -> Option<Span>;

fn item(parsed: &Item, span_of: SpanOf) -> Node {
    let section = |entries: &Table| Node::at(table(entries, span_of), span_of(entries.span()));
    match parsed {
        Item::None => Node::default(),
        Item::Value(parsed) => value(parsed, span_of),
        Item::Table(entries) => section(entries),
        Item::ArrayOfTables(tables) => {
            Node::at(Value::List(tables.iter().map(section).collect()), span_of(tables.span()))
        }
    }
}

fn table(entries: &dyn TableLike, span_of: SpanOf) -> Value {
    let entry = |(key, parsed): (&str, &Item)| {
        let key_span = span_of(entries.key(key).and_then(toml_edit::Key::span));
        (key.to_owned(), Node { key_span, ..item(parsed, span_of) })
    };
    Value::Table(Arc::new(entries.iter().map(entry).collect()))
}

fn value(parsed: &toml_edit::Value, span_of: SpanOf) -> Node {
    use toml_edit::Value as Toml;
    let value = match parsed {
        Toml::String(text) => Value::Text(composed(text.value())),
        Toml::Integer(whole) => Value::Whole(*whole.value()),
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        Toml::Datetime(date) => Value::Text(date.value().to_string()),
        Toml::Array(items) => Value::List(items.iter().map(|item| self::value(item, span_of)).collect()),
        Toml::InlineTable(entries) => table(entries, span_of),
    };
    Node::at(value, span_of(parsed.span()))
}
