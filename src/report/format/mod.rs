//! The formats of standard output. Each keeps a user's text as text.

mod bbcode;
mod columns;
mod csv;
pub(super) mod html;
mod markdown;
mod terminal;

use super::Style;
use super::page::Page;

/// A form of text that a result can take.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// For a terminal, with ANSI codes for bold and dim text.
    Table,
    /// For programs.
    Json,
    /// Markdown.
    Md,
    /// The main table alone.
    Csv,
    /// CSV as Excel opens it.
    Excel,
    /// A fragment to put in a page.
    Html,
    /// For forums that have `[table]`.
    Bbcode,
    /// For forums that have not, such as stock phpBB: each table is inside `[code]`.
    Phpbb,
}

pub(super) trait PageWriter {
    fn text(&self, page: &Page, style: &Style) -> String;
}

impl Format {
    /// `None` for JSON, which is the result itself and no page.
    pub(super) fn writer(self) -> Option<&'static dyn PageWriter> {
        Some(match self {
            Self::Table => &terminal::Terminal,
            Self::Json => return None,
            Self::Md => &markdown::Markdown,
            Self::Csv => &csv::Csv,
            Self::Excel => &csv::Excel,
            Self::Html => &html::Fragment,
            Self::Bbcode => &bbcode::BbCode { has_tables: true },
            Self::Phpbb => &bbcode::BbCode { has_tables: false },
        })
    }
}
