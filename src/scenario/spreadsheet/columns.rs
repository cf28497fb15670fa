//! Which key of a kind a column's heading names, such as `HP`, `Pilot fly` or `weapon.damage`.

use crate::key_path::KeyPath;
use crate::scenario::shape::{Key, Shape};

/// In bytes. It bounds the work on a title or a note.
const LONGEST_HEADING: usize = 120;

/// The shape of an entry in a top-level table, if that is a record.
pub(super) fn entry_of<'a>(scenario: &'a Shape, table: &str) -> Option<&'a Shape> {
    let Shape::Map(entry) = &scenario.key(table)?.shape else { return None };
    matches!(**entry, Shape::Record(_)).then_some(&**entry)
}

/// The shape of a piece, if `table` holds gear: entries that can be based on each other.
pub(super) fn piece_of<'a>(scenario: &'a Shape, table: &str) -> Option<&'a Shape> {
    entry_of(scenario, table).filter(|piece| piece.key(Key::BASED_ON).is_some_and(|key| key.gives_defaults))
}

/// The path under `shape` that a heading names, in its one spelling. It leads on through an id into the gear.
pub(super) fn path_of(heading: &str, shape: &Shape, scenario: &Shape) -> Option<Vec<String>> {
    if heading.len() > LONGEST_HEADING {
        return None;
    }
    let heading = heading.trim_matches([' ', '.']);
    let splits = heading.match_indices(['.', ' ', '_']).map(|(at, _)| (heading[..at].trim(), &heading[at + 1..]));
    let mut splits = [(heading, "")].into_iter().chain(splits);
    let then = |first: String, rest: &str, shape: &Shape| {
        let rest = if rest.is_empty() { Vec::new() } else { path_of(rest, shape, scenario)? };
        Some([vec![first], rest].concat())
    };
    match shape {
        Shape::Record(_) => splits.find_map(|(first, rest)| {
            let key = shape.key(first).filter(|key| !key.gives_defaults)?;
            then(key.name.to_string(), rest, &key.shape)
        }),
        Shape::List(item) | Shape::OneOrMany(item) => splits
            .find_map(|(first, rest)| then(first.parse::<u16>().ok()?.to_string(), rest, item))
            .or_else(|| path_of(heading, item, scenario)),
        Shape::Id(table) => path_of(heading, piece_of(scenario, table)?, scenario),
        Shape::Map(_) => Some(vec![heading.to_lowercase()]),
        _ => None,
    }
}

/// The headings that a slip may have been meant as: the keys of a kind, and then those under them.
pub(super) fn known(kind: &Shape, scenario: &Shape) -> Vec<String> {
    let mut paths = Vec::new();
    collect(&KeyPath::default(), kind, scenario, &mut paths);
    paths.sort_by_key(|path| path.0.len());
    paths.iter().map(KeyPath::to_string).collect()
}

fn collect(path: &KeyPath, shape: &Shape, scenario: &Shape, paths: &mut Vec<KeyPath>) {
    match shape {
        Shape::List(item) | Shape::OneOrMany(item) => collect(path, item, scenario, paths),
        Shape::Id(table) if let Some(piece) = piece_of(scenario, table) => collect(path, piece, scenario, paths),
        _ => {
            for key in shape.keys().iter().filter(|key| !key.gives_defaults) {
                paths.push(path.then(&key.name));
                collect(&path.then(&key.name), &key.shape, scenario, paths);
            }
        }
    }
}
