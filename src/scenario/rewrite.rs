//! Changes values in a scenario's own file, and keeps every other byte of it.

use super::draft::Draft;
use super::encoding::{Decoded, byte_offset, encoded};
use super::files::{self, Disk, MAX_BYTES, canonical_folder, folder_of, relative_path};
use super::layers::{included_path, is_include_key};
use super::layout::{Edit, Layout, is_spelling_of};
use super::node::{Node, Value};
use super::shipped::Shipped;
use super::slips;
use crate::key_path::KeyPath;
use crate::problem::Error;
use encoding_rs::Encoding;
use std::path::Path;

/// A change that the file's layout has no room for is left out, so load the result to be sure of it.
pub(crate) struct Rewriter {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    line_end: &'static str,
}

impl Rewriter {
    /// The bytes of `source`, with includes that will be found from `destination`.
    pub fn new(source: &Path, destination: &Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::unreadable(source, cause);
        let bytes = files::read_bytes(&Disk, source, MAX_BYTES).map_err(unreadable)?;
        let Decoded { text, encoding, line_end, .. } = Decoded::of(&bytes);
        let file = files::parse(&source.display().to_string(), text)?;
        let mut rewriter = Self { bytes, encoding, line_end };

        let from = canonical_folder(folder_of(source)).map_err(unreadable)?;
        let to = canonical_folder(folder_of(destination)).map_err(|cause| Error::unwritable(destination, cause))?;
        for (path, include) in includes(&file) {
            if from != to && Path::new(include).is_relative() && !Shipped::is_named_by(include) {
                let included = included_path(&from, include);
                let folder = canonical_folder(folder_of(&included)).map_err(unreadable)?;
                let moved = relative_path(&folder.join(included.file_name().unwrap_or_default()), &to);
                rewriter.put(&path, &Value::Text(moved).into());
            }
        }
        Ok(rewriter)
    }

    /// Writes what `draft` has at a resolved path.
    pub fn copy(&mut self, draft: &Draft, path: &KeyPath) {
        let in_file = self.with_layout(|layout| layout.depth_of(path)).unwrap_or(0);
        // A list from an include is replaced whole, never merged.
        let mut prefixes = (in_file..path.0.len()).map(|depth| KeyPath::of(&path.0[..depth]));
        let list = prefixes.find(|prefix| matches!(draft.written(prefix).value, Value::List(_)));
        let path = list.as_ref().unwrap_or(path);
        self.put(path, draft.written(path));
    }

    /// Makes one step of a variant set `path`.
    pub fn put_in_variant(&mut self, (axis, step): (&str, &str), path: &KeyPath, value: &Node) {
        let step = KeyPath::of(["variants", axis, step]);
        let existing = self.with_layout(|layout| where_step_sets(layout, &step, path)).flatten();
        self.put(&existing.unwrap_or_else(|| step.then(path)), value);
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Tables are merged, as they are in a draft.
    pub fn put(&mut self, path: &KeyPath, value: &Node) {
        if value.table().is_some() && self.with_layout(|layout| layout.has_table_at(path)) == Some(true) {
            return value.entries().for_each(|(key, value)| self.put(&path.then(key), value));
        }
        self.edit(|layout| layout.remove_sections(path));
        self.edit(|layout| layout.set(path, value));
    }

    fn with_layout<T>(&self, read: impl FnOnce(&Layout) -> T) -> Option<T> {
        let text = slips::mended(Decoded::with(self.encoding, &self.bytes).text);
        Layout::of(&text).map(|layout| read(&layout))
    }

    fn edit(&mut self, edits_for: impl FnOnce(&Layout) -> Vec<Edit>) {
        // Decoding and mending change the text's bytes, but not its number of characters.
        let in_file_bytes = |layout: &Layout| {
            let offset = |at: usize| byte_offset(&self.bytes, self.encoding, layout.text[..at].chars().count());
            let splice = |Edit { bytes, text }| {
                (offset(bytes.start)..offset(bytes.end), encoded(&text.replace('\n', self.line_end), self.encoding))
            };
            edits_for(layout).into_iter().map(splice).collect::<Vec<_>>()
        };
        let mut splices = self.with_layout(in_file_bytes).unwrap_or_default();
        splices.sort_by_key(|(old, _)| old.start);
        for (old, new) in splices.into_iter().rev() {
            self.bytes.splice(old, new);
        }
    }
}

#[cfg(any(test, feature = "playground"))]
impl Rewriter {
    pub fn of_text(text: &str) -> Self {
        Self { bytes: text.into(), encoding: encoding_rs::UTF_8, line_end: "\n" }
    }

    /// For one that was made from text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn has_inline_table_at(&self, path: &KeyPath) -> bool {
        self.with_layout(|layout| layout.has_inline_table_at(path)) == Some(true)
    }

    pub fn remove(&mut self, path: &KeyPath) {
        self.edit(|layout| layout.remove_sections(path));
        self.edit(|layout| Vec::from_iter(layout.remove_value(path)));
    }
}

/// Each include with its path in the file.
fn includes(file: &Node) -> Vec<(KeyPath, &str)> {
    let Some((key, includes)) = file.entries().find(|(key, _)| is_include_key(key)) else { return Vec::new() };
    let path = KeyPath::of([key]);
    match &includes.value {
        Value::List(items) => items.iter().enumerate().map(|(index, item)| (path.then(index), item.text())).collect(),
        _ => vec![(path, includes.text())],
    }
}

/// The last spot in a step that gives `path` a value. One key of a step may hold several segments of the path.
fn where_step_sets(layout: &Layout, step: &KeyPath, path: &KeyPath) -> Option<KeyPath> {
    layout.keys_at(step).into_iter().rev().find_map(|key| {
        let start = KeyPath::parse(key).ok()?.0;
        let (ours, rest) = path.0.split_at_checked(start.len())?;
        let is_start = start.iter().zip(ours).all(|(written, name)| is_spelling_of(written, name));
        let whole = rest.iter().fold(step.then(key), |whole, segment| whole.then(segment));
        (is_start && layout.depth_of(&whole) == whole.0.len()).then_some(whole)
    })
}
