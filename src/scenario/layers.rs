//! A scenario's file together with those that it includes.

use super::encoding::Decoded;
use super::files::{self, Files, MAX_BYTES};
use super::node::{Node, Value};
use super::shipped::Shipped;
use super::spreadsheet::Spreadsheet;
use super::system::RuleSystem;
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Problems, Source};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_FILES: usize = 256;
const MAX_DEPTH: usize = 16;

/// One of a scenario's files.
pub(super) enum Layer {
    Toml(Node),
    Spreadsheet(Spreadsheet),
}

/// A scenario's files, each after those that it includes. A file is taken once, where first named.
#[derive(Default)]
pub(super) struct Layers {
    pub files: Vec<Layer>,
    /// The built-in files among them, each with the include that names it.
    pub shipped: Vec<(Shipped, Node)>,
    pub warnings: Problems,
}

impl Layers {
    pub fn read(files: &dyn Files, systems: &[&'static dyn RuleSystem], path: &Path) -> Result<Self, Error> {
        let bytes = files::read_bytes(files, path, MAX_BYTES).map_err(|cause| Error::unreadable(path, cause))?;
        Self::of_bytes(files, systems, path, &bytes)
    }

    /// `bytes` stand for a file at `path`, which need not exist.
    pub fn of_bytes(
        files: &dyn Files,
        systems: &[&'static dyn RuleSystem],
        path: &Path,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let mut reader =
            Reader { files, systems, layers: Self::default(), unfinished: Vec::new(), seen: Vec::new(), bytes: 0 };
        Spreadsheet::refuse_workbook(path, bytes)?;
        // A scenario may have any name, so only one that fails is taken for a spreadsheet.
        reader.add_toml(path, bytes).map_err(|error| match files::has_extension(path, &["csv", "tsv"]) {
            true => Diagnostic::new(format!("{} is a spreadsheet, and not a scenario", path.display()))
                .hint("name it in a scenario's `include`, and each row becomes a kind")
                .into(),
            false => error,
        })?;
        Ok(reader.layers)
    }

    /// Those of the TOML files.
    pub fn trees(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.files.iter().filter_map(|file| if let Layer::Toml(tree) = file { Some(tree) } else { None })
    }

    /// A built-in file under other rules would draw a page of errors that the user cannot mend.
    pub fn refuse_files_of_other_rules(&self, rules: &str) -> Result<(), Error> {
        let Some((file, include)) = self.shipped.iter().find(|(file, _)| file.rules != rules) else { return Ok(()) };
        let message = format!("`{}` is for rules = \"{}\", and this scenario has \"{rules}\"", file.name, file.rules);
        Err(Error::at(include.span.as_ref(), Diagnostic::new(message)))
    }
}

pub(super) fn is_include_key(key: &str) -> bool {
    key.eq_ignore_ascii_case("include")
}

/// The file that an include in `folder` names. Windows' separators are taken on every system.
pub(super) fn included_path(folder: &Path, include: &str) -> PathBuf {
    folder.join(include.replace('\\', "/"))
}

struct Reader<'a> {
    files: &'a dyn Files,
    systems: &'a [&'static dyn RuleSystem],
    layers: Layers,
    /// The chain of includes that leads to the file being read, by their canonical names.
    unfinished: Vec<PathBuf>,
    seen: Vec<PathBuf>,
    /// The size of all files so far.
    bytes: u64,
}

impl Reader<'_> {
    /// Counts a file as taken, and returns its text and its canonical name.
    fn take(&mut self, path: &Path, bytes: &[u8]) -> (Source, PathBuf) {
        self.bytes += bytes.len() as u64;
        let name = path.display().to_string();
        let decoded = Decoded::of(bytes);
        decoded.warn_if_doubtful(&name, bytes, &mut self.layers.warnings);
        let canonical = self.files.canonical(path).unwrap_or_else(|_| path.to_owned());
        self.seen.push(canonical.clone());
        (Source { name, text: decoded.text }, canonical)
    }

    fn add_toml(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let (source, canonical) = self.take(path, bytes);
        let mut tree = files::parse(&source.name, source.text)?;
        files::check_format(&tree)?;

        self.unfinished.push(canonical);
        for include in take_includes(&mut tree) {
            if Shipped::is_named_by(include.text()) {
                self.add_shipped(include)?;
                continue;
            }
            let included = included_path(path.parent().unwrap_or(path), include.text());
            let at_include = |diagnostic| Error::at(include.span.as_ref(), diagnostic);
            let Some(bytes) = self.read_included(&included).map_err(at_include)? else { continue };
            Spreadsheet::refuse_workbook(&included, &bytes).map_err(at_include)?;
            if Spreadsheet::is_named_by(&included) {
                let source = Arc::new(self.take(&included, &bytes).0);
                self.layers.files.push(Layer::Spreadsheet(Spreadsheet { source, include }));
            } else {
                self.add_toml(&included, &bytes)?;
            }
        }
        self.unfinished.pop();
        self.layers.files.push(Layer::Toml(tree));
        Ok(())
    }

    fn add_shipped(&mut self, include: Node) -> Result<(), Error> {
        let file = Shipped::find(self.systems, include.text());
        let file = file.map_err(|diagnostic| Error::at(include.span.as_ref(), diagnostic))?;
        if self.layers.shipped.iter().all(|(taken, _)| taken.name != file.name) {
            self.layers.files.push(Layer::Toml(files::parse(&file.name, file.text.to_owned())?));
            self.layers.shipped.push((file, include));
        }
        Ok(())
    }

    /// `None` if the file has been taken already.
    fn read_included(&self, path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
        if !files::has_extension(path, &["toml"]) && !Spreadsheet::is_named_by(path) {
            Spreadsheet::refuse_workbook(path, &[])?;
            let shipped = Shipped::find(self.systems, &path.file_name().unwrap_or_default().to_string_lossy());
            let example = shipped.map_or("gear.toml".to_owned(), |file| file.name);
            return Err(Diagnostic::new("only .toml files and spreadsheets (.csv, .tsv or .txt) can be included")
                .hint(format!("write include = [\"{example}\"]")));
        }
        let unreadable = |cause: io::Error| {
            Diagnostic::new(format!("cannot read {}: {cause}", path.display()))
                .hint("an include is relative to the file that names it")
        };
        let canonical = self.files.canonical(path).map_err(unreadable)?;
        if self.unfinished.contains(&canonical) {
            return Err(Diagnostic::new("these includes form a cycle: the file includes itself"));
        }
        if self.seen.contains(&canonical) {
            return Ok(None);
        }
        if self.unfinished.len() > MAX_DEPTH {
            return Err(Diagnostic::new("includes go deeper than the limit of 16"));
        }
        if self.seen.len() >= MAX_FILES {
            return Err(Diagnostic::new("more than the limit of 256 files in one scenario"));
        }
        files::read_bytes(self.files, &canonical, MAX_BYTES.saturating_sub(self.bytes)).map(Some).map_err(unreadable)
    }
}

fn take_includes(tree: &mut Node) -> Vec<Node> {
    let key = tree.keys().find(|key| is_include_key(key)).map(str::to_owned);
    match key.and_then(|key| tree.table_mut().shift_remove(&key)) {
        Some(Node { value: Value::List(includes), .. }) => includes,
        lone => lone.into_iter().collect(),
    }
}
