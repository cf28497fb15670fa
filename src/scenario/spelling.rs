//! Gives each key and built-in id its one spelling, so that files can be merged.

use super::node::{Node, Value};
use super::shape::Shape;
use crate::diagnostic::Diagnostic;
use crate::problem::Problems;
use crate::text::{composed, keyword, shorten};
use indexmap::IndexSet;

/// `built_in` is what the rule system has at the same path as `node`.
pub(super) fn respell(node: &mut Node, shape: &Shape, built_in: &Node, problems: &mut Problems) {
    match (&mut node.value, shape) {
        (Value::List(items), Shape::List(item) | Shape::OneOrMany(item)) => {
            items.iter_mut().for_each(|node| respell(node, item, built_in, problems))
        }
        (Value::Table(_), Shape::List(item)) => respell(node, item, built_in, problems),
        (Value::Table(_), Shape::OneOrMany(item)) => {
            node.replaces = true;
            respell(node, item, built_in, problems);
        }
        (Value::Table(_), _) => respell_entries(node, shape, built_in, problems),
        (Value::Text(text), Shape::Record(keys))
            if keyword(text) == "none"
                && let Some(condition) = keys.iter().find(|key| key.turns_off) =>
        {
            let never = Node { value: Value::Flag(false), ..node.clone() };
            node.table_mut().insert(condition.name.to_string(), never);
        }
        _ => {}
    }
}

fn respell_entries(node: &mut Node, shape: &Shape, built_in: &Node, problems: &mut Problems) {
    let table = node.table_mut();
    for (written, mut child) in std::mem::take(table) {
        let (name, child_shape) = match (shape, shape.key(&written)) {
            (Shape::Map(entry), _) => (entry_id(&written, built_in), &**entry),
            (_, Some(key)) => (key.name.to_string(), &key.shape),
            (_, None) => (composed(&written), &Shape::Any),
        };
        respell(&mut child, child_shape, built_in.child(&name), problems);
        if table.contains_key(&name) {
            let diagnostic = Diagnostic::new(format!("`{}` is given twice, in two spellings", shorten(&name)));
            problems.error_at(child.key_span.as_ref(), diagnostic);
        }
        table.insert(name, child);
    }
}

/// A built-in's name however it is spelt, or else the user's own id.
pub(super) fn entry_id(written: &str, built_in: &Node) -> String {
    let known = [composed(written), keyword(written)]
        .into_iter()
        .find(|id| built_in.table().is_some_and(|it| it.contains_key(id)));
    known.unwrap_or_else(|| composed(written))
}

/// The known name that is exactly `written`, or else the only one that differs from it just in case or spacing.
pub(super) fn spelt_as_in<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = keyword(written);
    let alike: IndexSet<&str> = known.filter(|name| keyword(name) == word).collect();
    alike.get(written).or(alike.first().filter(|_| alike.len() == 1)).copied()
}
