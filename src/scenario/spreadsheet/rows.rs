//! From a spreadsheet's text to rows of cells, each of which knows its place.

use super::cell::{Cell, tidied};
use crate::diagnostic::Diagnostic;
use crate::problem::{CellAddress, Error, Source, Span};
use std::sync::Arc;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// The cells of a row that are not empty. There is at least one.
pub(super) type Row = Vec<Cell>;

/// One way to take a file apart.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
    /// Where the first row starts. Excel shows no row for a `sep=;` line.
    start: usize,
}

impl Dialect {
    /// The one that the text states, or else all that it might have.
    pub fn candidates(text: &str) -> Vec<Self> {
        let line = text.split_inclusive('\n').next().unwrap_or_default();
        match line.trim_start_matches('"').as_bytes().split_at_checked(4) {
            Some((word, &[separator, ..])) if word.eq_ignore_ascii_case(b"sep=") && separator.is_ascii() => {
                vec![Self { separator, start: line.len() }]
            }
            _ => SEPARATORS.map(|separator| Self { separator, start: 0 }).into(),
        }
    }

    /// The rows that are not empty.
    pub fn rows(self, source: &Arc<Source>) -> impl Iterator<Item = Result<Row, Error>> {
        let text = &source.text;
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true);
        let records = builder.from_reader(&text.as_bytes()[self.start..]).into_records();
        let mut number = 0;
        let rows = records.map(move |record| {
            let record = record.map_err(|cause| Error::unreadable(source.name.as_ref(), cause))?;
            let position = self.start + record.position().map_or(0, |position| position.byte() as usize);
            // The reader passes over blank lines, which a spreadsheet counts as rows.
            let blank_lines = text.bytes().skip(position).take_while(|&byte| byte == b'\n').count();
            number += blank_lines + 1;
            cells(source, &record, position + blank_lines, number)
        });
        rows.filter(|row| !row.as_ref().is_ok_and(Vec::is_empty))
    }
}

/// The reader tells where a record starts but not its fields, so those are measured off from there.
fn cells(source: &Arc<Source>, record: &csv::StringRecord, mut start: usize, row: usize) -> Result<Row, Error> {
    let text = &source.text;
    let mut cells = Vec::new();
    for (column, field) in record.iter().enumerate() {
        let is_quoted = text.as_bytes().get(start) == Some(&b'"');
        let end = start + field.len() + if is_quoted { field.matches('"').count() + 2 } else { 0 };
        let bytes = text.floor_char_boundary(start)..text.floor_char_boundary(end);
        let written = &text[bytes.clone()];
        let span = || {
            let cell = Some(Arc::new(CellAddress { row, column, heading: None }));
            Span { source: source.clone(), bytes: bytes.clone(), cell }
        };
        // Either would move the cells or rows that follow.
        let runs_on = is_quoted && (end > text.len() || field.contains('\n') && !written.ends_with('"'));
        let opens_late = !is_quoted && field.trim_start().starts_with('"') && field.matches('"').count() == 1;
        if runs_on || opens_late {
            let hint = "put a quote at each end of the cell, with no space before the first";
            return Err(Error::at(Some(&span()), Diagnostic::new("this quote is not closed in its cell").hint(hint)));
        }
        let text = tidied(field);
        if !text.is_empty() {
            cells.push(Cell { column, text, span: span() });
        }
        start = end + 1;
    }
    Ok(cells)
}
