//! Turns off an ability, a house rule or a circumstance.

use crate::key_path::KeyPath;
use crate::scenario::{Draft, Node, Value};

/// The entry at `path` as it is when off, or `None` if it is off already. It is left in, since other scripts and
/// metrics may need the names and endings that it gives.
pub(super) fn turned_off(draft: &Draft, path: &KeyPath) -> Option<Node> {
    let entry = draft.written(path);
    if !entry.one_or_many().iter().any(|part| part.table().is_some()) {
        return None;
    }
    let with = |part: &Node, key: &str, value: Value| {
        let mut part = part.clone();
        part.table_mut().insert(key.to_owned(), value.into());
        part
    };
    Some(match path.0.iter().nth_back(1).is_some_and(|table| table == "circumstances") {
        true => with(entry, "when", Value::Text("false".to_owned())),
        false => Value::List(entry.one_or_many().iter().map(|it| with(it, "uses", Value::Whole(0))).collect()).into(),
    })
}
