//! An included spreadsheet, which gives a kind for each row: text → rows of cells → header → kinds.

mod cell;
mod columns;
mod header;
mod kinds;
mod mangled;
mod numbers;
mod rows;
#[cfg(test)]
mod tests;

use super::node::Node;
use super::shape::Shape;
use super::system::Grammar;
use super::{KINDS, series};
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Problems, Source};
use header::Table;
use kinds::Kinds;
use std::path::Path;
use std::sync::Arc;

const TEXT_EXTENSIONS: [&str; 4] = ["csv", "tsv", "tab", "txt"];
const WORKBOOK_EXTENSIONS: [&str; 8] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "fods", "numbers", "gsheet"];
/// How a zip archive starts, and a file of Excel before 2007.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// It stays text until the rules are known, since their keys tell the header from a title and a list from a number.
pub(super) struct Spreadsheet {
    pub source: Arc<Source>,
    /// Where the scenario names it.
    pub include: Node,
}

impl Spreadsheet {
    pub fn is_named_by(path: &Path) -> bool {
        super::files::has_extension(path, &TEXT_EXTENSIONS)
    }

    /// Refuses a spreadsheet program's own format, by its name or by its first `bytes`.
    pub fn refuse_workbook(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let has_signature = WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature));
        if !has_signature && !super::files::has_extension(path, &WORKBOOK_EXTENSIONS) {
            return Ok(());
        }
        let diagnostic = Diagnostic::new(format!("{} is a workbook, and not text", path.display()));
        Err(diagnostic.hint("save or download the sheet as CSV, and name that file in a scenario's `include`"))
    }

    /// What a TOML file with the same kinds would hold. `earlier` is the layers before this one, and `toml` all the
    /// scenario's TOML files.
    pub fn tree(&self, grammar: &Grammar, earlier: &Node, toml: &Node, problems: &mut Problems) -> Node {
        let mut scenario = grammar.built_in.clone();
        scenario.merge(earlier.clone());
        scenario.merge(series::flattened(toml));
        match self.table(grammar) {
            Ok((table, kind)) => Kinds::new(&grammar.shape, &scenario, earlier, problems).read(&table, kind),
            Err(error) => {
                problems.absorb(error);
                Node::table_of([])
            }
        }
    }

    /// With the shape of a kind.
    fn table<'a>(&self, grammar: &'a Grammar) -> Result<(Table, &'a Shape), Error> {
        let Some(kind) = columns::entry_of(&grammar.shape, KINDS) else {
            let rules = grammar.system.name();
            let message = format!("a spreadsheet gives kinds, and `{rules}` rules have none");
            return Err(Error::at(self.include.span.as_ref(), Diagnostic::new(message)));
        };
        Ok((Table::find(&self.source, &grammar.shape, kind)?, kind))
    }
}
