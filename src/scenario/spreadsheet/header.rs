//! Finds a spreadsheet's header, and what each column under it holds.

use super::cell::Cell;
use super::rows::{Dialect, Row};
use super::{columns, mangled};
use crate::diagnostic::Diagnostic;
use crate::problem::{Error, Problems, Source, Span};
use crate::scenario::shape::Shape;
use crate::text::{keyword, shorten};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The header is sought among this many rows that are not empty.
const ROWS_SEARCHED: usize = 50;
/// These mark the column of ids wherever it stands.
const ID_HEADINGS: [&str; 3] = ["id", "name", "kind"];

/// A spreadsheet whose header has been found.
pub(super) struct Table {
    source: Arc<Source>,
    pub dialect: Dialect,
    above: Vec<Row>,
    pub header: Row,
}

/// What the columns hold, each by its number.
pub(super) struct Columns {
    pub of_ids: usize,
    /// The path under a kind. A column of notes has none.
    pub paths: BTreeMap<usize, Option<Vec<String>>>,
}

impl Table {
    /// The header is the first row that names the most keys, with the separator that makes it do so.
    pub fn find(source: &Arc<Source>, scenario: &Shape, kind: &Shape) -> Result<Self, Error> {
        let refusal = |cause: &str, hint: &str| {
            Error::at(Some(&Span::new(source, 0..0)), Diagnostic::new(format!("{} {cause}", source.name)).hint(hint))
        };
        if source.text.contains('\0') {
            let cause = "has NUL bytes: it is UTF-16 with no byte-order mark, or not text";
            return Err(refusal(cause, "save it as CSV in UTF-8"));
        }
        let mut best = None;
        let mut best_score = (0, 1);
        for dialect in Dialect::candidates(&source.text) {
            let rows: Vec<Row> = dialect.rows(source).take(ROWS_SEARCHED).filter_map(Result::ok).collect();
            for (index, row) in rows.iter().enumerate() {
                let is_key = |cell: &&Cell| columns::path_of(&cell.on_one_line(), kind, scenario).is_some();
                // Where no row names a key, the widest is taken, so that its headings get suggestions.
                let score = match row.iter().filter(is_key).count() {
                    keys if keys > 0 && row.last().is_some_and(|last| last.column > 0) => (keys, 0),
                    _ => (0, row.len()),
                };
                if score > best_score {
                    best_score = score;
                    let (above, header) = (rows[..index].to_vec(), row.clone());
                    best = Some(Self { source: source.clone(), dialect, above, header });
                }
            }
        }
        let hint = "start with a row such as name,hp and part the columns with commas, semicolons or tabs";
        best.ok_or_else(|| refusal("has no header", hint))
    }

    /// The rows under the header, where each cell's address has its heading.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Error>> {
        let headings: BTreeMap<usize, String> = self.header.iter().map(|it| (it.column, it.on_one_line())).collect();
        let is_header = |row: &Row| row.iter().map(|cell| &cell.text).eq(self.header.iter().map(|cell| &cell.text));
        let with_headings = move |mut row: Row| {
            for cell in &mut row {
                if let Some(address) = &mut cell.span.cell {
                    Arc::make_mut(address).heading = headings.get(&cell.column).cloned();
                }
            }
            row
        };
        // A long table may repeat its header.
        let rows = self.dialect.rows(&self.source).skip_while(move |row| !row.as_ref().is_ok_and(is_header));
        rows.filter(move |row| !row.as_ref().is_ok_and(is_header)).map(move |row| row.map(&with_headings))
    }

    /// `None` if a heading is at fault.
    pub fn columns(&self, scenario: &Shape, kind: &Shape, problems: &mut Problems) -> Option<Columns> {
        self.warn_of_kinds_above(problems);
        let of_ids = self.column_of_ids(scenario, kind).map_err(|error| problems.absorb(error)).ok()?;
        let mut paths = BTreeMap::new();
        let mut is_sound = true;
        for heading in self.header.iter().filter(|heading| heading.column != of_ids) {
            match self.path_under(heading, &paths, scenario, kind) {
                Ok(path) => _ = paths.insert(heading.column, path),
                Err(diagnostic) => {
                    heading.reject(diagnostic, problems);
                    is_sound = false;
                }
            }
            if problems.is_full() {
                return None;
            }
        }
        is_sound.then_some(Columns { of_ids, paths })
    }

    fn path_under(
        &self,
        heading: &Cell,
        earlier: &BTreeMap<usize, Option<Vec<String>>>,
        scenario: &Shape,
        kind: &Shape,
    ) -> Result<Option<Vec<String>>, Diagnostic> {
        if heading.is_note() {
            return Ok(None);
        }
        let text = heading.on_one_line();
        mangled::refuse_formula(&text)?;
        let path = columns::path_of(&text, kind, scenario).ok_or_else(|| {
            let unknown = Diagnostic::unknown("column", &text, columns::known(kind, scenario));
            let hint = unknown.hint.clone().unwrap_or_default();
            unknown.hint(format!("{hint} (a column whose heading starts with # is left out)"))
        })?;
        let has_it = |other: &&Cell| earlier.get(&other.column).is_some_and(|it| it.as_ref() == Some(&path));
        match self.header.iter().find(has_it).and_then(|first| first.span.cell.as_ref()) {
            Some(first) => Err(Diagnostic::new(format!("`{}` has a column already", path.join(".")))
                .hint(format!("the first is at {first}"))),
            None => Ok(Some(path)),
        }
    }

    fn column_of_ids(&self, scenario: &Shape, kind: &Shape) -> Result<usize, Error> {
        let is_key = |heading: &Cell| columns::path_of(&heading.on_one_line(), kind, scenario).is_some();
        let says_id = |text: &str| ID_HEADINGS.contains(&keyword(text).as_str());
        let first = &self.header[0];
        let named = self.header.iter().find(|heading| says_id(&heading.text) && !is_key(heading));
        // `# name` at the start is a header written as a comment.
        let commented = Some(first).filter(|first| says_id(first.text.trim_start_matches('#')));
        let first = named.or(commented).or(self.header.iter().find(|heading| !heading.is_note())).unwrap_or(first);
        if !is_key(first) {
            return Ok(first.column);
        }
        // The ids may have no heading, or one such as `Race`, which is a key by chance.
        let leftmost = self.rows().take(ROWS_SEARCHED).filter_map(|row| Some(row.ok()?[0].column)).min();
        match leftmost.filter(|&column| column < first.column) {
            Some(column) => Ok(column),
            None if kind.key(&first.text).is_some_and(|key| matches!(key.shape, Shape::Text)) => Ok(first.column),
            None => {
                let message = format!("the first column is for ids, and `{}` is a key", shorten(&first.text));
                let diagnostic = Diagnostic::new(message).hint("add a column with the name of each kind");
                Err(Error::at(Some(&first.span), diagnostic))
            }
        }
    }

    /// Sorting a sheet can leave its header among the rows.
    fn warn_of_kinds_above(&self, problems: &mut Problems) {
        let has_number = |row: &Row| row[1..].iter().any(|cell| cell.text.parse::<i32>().is_ok());
        for row in self.above.iter().filter(|row| 2 * row.len() > self.header.len() && has_number(row)) {
            if !row[0].is_note() {
                let diagnostic = Diagnostic::new("this row is above the header, so it gives no kind");
                row[0].warn(diagnostic.hint("move it down, or start it with # if it is a title"), problems);
            }
        }
    }
}
