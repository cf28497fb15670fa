//! Dotted paths such as `fighters.knight.hp` and `win."the Crown"`.

use super::check::entry_id;
use super::node::{Node, Value};
use super::shape::Shape;
use crate::text::{Flaw, composed, shorten};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct KeyPath(pub Vec<String>);

impl KeyPath {
    /// An id needs its quotes only if it has a dot in it.
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        let segment = |written: &str| match toml_edit::Key::parse(written).as_deref() {
            Ok([key]) => Ok(composed(key.get())),
            _ if !written.is_empty() && !written.starts_with(['"', '\'']) => Ok(composed(written)),
            _ => Err(Flaw::new(format!("`{}` is not a path", shorten(text))).hint("write it like fighters.knight.hp")),
        };
        split_outside_quotes(text, '.')
            .into_iter()
            .map(|written| segment(written.trim()))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn of<S: ToString>(segments: impl IntoIterator<Item = S>) -> Self {
        Self(segments.into_iter().map(|segment| segment.to_string()).collect())
    }

    pub fn then(&self, segment: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([segment.to_string()]).collect())
    }

    pub fn last(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    pub fn find<'a>(&self, root: &'a Node) -> &'a Node {
        self.0.iter().fold(root, |node, segment| child(node, segment))
    }

    /// The path in its one spelling, and the shape there. Its last id may be new if it `defines` an entry.
    pub fn resolve<'s>(
        &self,
        root: &Node,
        built_in: &Node,
        shape: &'s Shape,
        defines: bool,
    ) -> Result<(Self, &'s Shape), Flaw> {
        let (mut node, mut built_in, mut shape, mut resolved) = (root, built_in, shape, Self::default());
        for (depth, written) in self.0.iter().enumerate() {
            let name;
            (name, shape) = match shape {
                Shape::Record(keys) => {
                    let key = shape
                        .key(written)
                        .ok_or_else(|| Flaw::unknown("key", written, keys.iter().map(|key| key.name)))?;
                    (key.name.to_owned(), &key.shape)
                }
                Shape::Map(entry) => {
                    let id = entry_id(written, built_in);
                    // A label or a skill that is not listed has its default; a unit or a param does not exist.
                    let may_be_new =
                        matches!(**entry, Shape::Any | Shape::Whole(..)) || defines && depth + 1 == self.0.len();
                    if !may_be_new && node[id.as_str()].given().or(built_in[id.as_str()].given()).is_none() {
                        return Err(Flaw::unknown(
                            &format!("id in {resolved}:"),
                            written,
                            node.keys().chain(built_in.keys()),
                        ));
                    }
                    (id, &**entry)
                }
                Shape::List(item) if child(node, written).given().or(child(built_in, written).given()).is_some() => {
                    (written.clone(), &**item)
                }
                Shape::List(_) => {
                    let flaw = Flaw::new(format!("`{resolved}` has no item `{}`", shorten(written)));
                    return Err(
                        flaw.hint(format!("it has {}, counted from 0", node.items().len().max(built_in.items().len())))
                    );
                }
                Shape::Any => (written.clone(), shape),
                _ => {
                    return Err(Flaw::new(format!(
                        "`{resolved}` is a single value, and has no `{}`",
                        shorten(written)
                    )));
                }
            };
            (node, built_in) = (child(node, &name), child(built_in, &name));
            resolved.0.push(name);
        }
        Ok((resolved, shape))
    }

    /// The place of a resolved path. Tables are made on the way, and a built-in list is copied before it is changed.
    pub fn find_mut<'a>(&self, mut node: &'a mut Node, mut built_in: &Node) -> &'a mut Node {
        for segment in &self.0 {
            if node.given().is_none() && !built_in.items().is_empty() {
                *node = built_in.clone();
            }
            built_in = child(built_in, segment);
            node = match (segment.parse::<usize>(), node) {
                (Ok(index), Node { value: Value::List(items), .. }) => &mut items[index],
                (_, node) => node.table_mut().entry(segment.clone()).or_default(),
            };
        }
        node
    }
}

fn child<'a>(node: &'a Node, segment: &str) -> &'a Node {
    segment.parse().ok().and_then(|index: usize| node.items().get(index)).unwrap_or_else(|| &node[segment])
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |segment: &String| {
            let is_bare =
                !segment.is_empty() && segment.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
            if is_bare {
                segment.clone()
            } else {
                serde_json::Value::from(segment.as_str()).to_string().replace('\x7f', "\\u007f")
            }
        };
        f.write_str(&self.0.iter().map(written).collect::<Vec<_>>().join("."))
    }
}

/// Splits at each `separator` that is in no quotes and no brackets.
pub(crate) fn split_outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let (mut quote, mut escaped, mut depth, mut in_word) = (None, false, 0_usize, false);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some(_), _) if escaped => escaped = false,
            (Some('"'), '\\') => escaped = true,
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'') if !in_word => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ if c == separator && depth == 0 => {
                pieces.push(&text[start..at]);
                start = at + c.len_utf8();
            }
            _ => {}
        }
        in_word = c.is_alphanumeric();
    }
    pieces.push(&text[start..]);
    pieces
}

/// `PATH=VALUE`, split at the first `=` that is not in a quoted id.
pub(crate) fn split_assignment(text: &str) -> Option<(&str, &str)> {
    let left = split_outside_quotes(text, '=')[0];
    Some((left.trim(), text.get(left.len() + 1..)?.trim()))
}
