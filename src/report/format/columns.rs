//! A table as lines for a fixed-width font.

use crate::report::page::{Cell, Kind, Table};
use crate::text::printable;
use comfy_table::{CellAlignment, presets};

/// The spaces before each column.
pub(super) const GAP: u16 = 2;
const CELL_WIDTH: usize = 56;

pub(super) struct Line {
    pub text: String,
    /// `None` for the header. A row may wrap over several lines.
    pub row: Option<usize>,
}

pub(super) fn lines(table: &Table) -> Vec<Line> {
    let shown = |cell: &Cell| {
        if cell.kind == Kind::Text { textwrap::fill(&printable(&cell.text), CELL_WIDTH) } else { printable(&cell.text) }
    };
    let mut layout = comfy_table::Table::new();
    layout.load_style(presets::NOTHING).add_row(table.header.iter().map(|name| printable(name)));
    let mut rows = vec![None];
    for (index, row) in table.rows.iter().enumerate() {
        let cells: Vec<String> = row.iter().map(shown).collect();
        let height = cells.iter().map(|cell| cell.lines().count()).max().unwrap_or(0).max(1);
        rows.extend(std::iter::repeat_n(Some(index), height));
        layout.add_row(cells);
    }
    for (index, column) in layout.column_iter_mut().enumerate() {
        let alignment = if table.is_numeric(index) { CellAlignment::Right } else { CellAlignment::Left };
        column.set_padding((GAP, 0)).set_cell_alignment(alignment);
    }
    let lines = layout.lines().zip(rows).map(|(text, row)| Line { text: text.trim_end().to_owned(), row });
    lines.filter(|line| !line.text.is_empty()).collect()
}
