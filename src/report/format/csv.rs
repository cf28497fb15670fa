//! One table, for a spreadsheet.

use super::PageWriter;
use crate::report::Style;
use crate::report::page::{Block, Kind, Page};
use crate::text::printable;

pub(super) struct Csv;

/// CSV after a byte-order mark. Excel needs one to read UTF-8, but many programs take it for part of the first cell.
pub(super) struct Excel;

impl PageWriter for Excel {
    fn text(&self, page: &Page, style: &Style) -> String {
        format!("\u{feff}{}", Csv.text(page, style))
    }
}

impl PageWriter for Csv {
    fn text(&self, page: &Page, style: &Style) -> String {
        let first =
            page.blocks.iter().find_map(|block| if let Block::Table(table) = block { Some(table) } else { None });
        let Some(table) = page.flat.as_ref().or(first) else { return String::new() };
        // A spreadsheet takes a number with a no-break space for text.
        let plain = |number: &str| number.replace('±', "+/-").replace(['\u{a0}', '\u{202f}'], " ").replace(" %", "%");
        let field = |text: &str, kind: Kind| if kind == Kind::Number { inert(&plain(text)) } else { inert(text) };
        let header = table.header.iter().map(|name| inert(name)).collect();
        let rows = table.rows.iter().map(|row| row.iter().map(|cell| field(&cell.text, cell.kind)).collect::<Vec<_>>());
        let delimiter = if style.numbers.language.has_decimal_comma() { b';' } else { b',' };
        let mut writer = ::csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        for mut record in [header].into_iter().chain(rows) {
            record.resize(table.header.len(), String::new());
            writer.write_record(record).expect("the records are of one length, and go to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A spreadsheet would run text that starts like a formula, as the interval `+5.8 to +6.3` does. A space in front would
/// not do, since some trim it.
fn inert(text: &str) -> String {
    let is_number = text.trim_end_matches('%').replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { format!("'{text}") } else { text }
}
