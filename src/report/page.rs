//! A result as words and tables, in no format yet.

use super::chart::Picture;
use crate::text::printable;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Page {
    pub title: String,
    /// The lines under the title.
    pub lead: Vec<String>,
    /// What `report.html` opens with, in a sentence or two and then in large figures.
    pub answer: String,
    pub headlines: Vec<Headline>,
    #[serde(skip)]
    pub blocks: Vec<Block>,
    /// Drawn only for HTML.
    #[serde(skip)]
    pub pictures: Vec<Picture>,
    /// Its tag, such as `nb`.
    pub language: String,
    /// The version, the seed and the margin of error. Charts carry it too.
    pub credit: String,
    pub command: String,
    /// What CSV gives, since it holds one table. The default is the page's first.
    #[serde(skip)]
    pub flat: Option<Table>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Headline {
    pub name: String,
    pub figure: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "of", rename_all = "lowercase")]
pub(crate) enum Block {
    Table(Table),
    Note(String),
    /// A heading and its lines.
    List(String, Vec<String>),
    /// Lines to be pasted into a file.
    Code(Vec<String>),
}

/// Which formats show a table, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Placing {
    #[default]
    Always,
    /// Left out of HTML, which has real charts.
    TextChart,
    /// In a `<details>` element, in the formats that have one.
    Folded,
    /// Only in `report.html`.
    Appendix,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Table {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub placing: Placing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    #[default]
    Text,
    /// Never holds a user's text.
    Number,
    Code,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Cell {
    pub text: String,
    pub kind: Kind,
    pub is_strong: bool,
}

pub(crate) fn text(text: impl Into<String>) -> Cell {
    Cell { text: text.into(), ..Cell::default() }
}

pub(crate) fn number(number: impl Into<String>) -> Cell {
    Cell { kind: Kind::Number, ..text(number) }
}

pub(crate) fn code(code: impl Into<String>) -> Cell {
    Cell { kind: Kind::Code, ..text(code) }
}

/// A bar of block characters. `share` is its length as a part of the longest bar's.
pub(crate) fn bar(share: f64) -> Cell {
    let eighths = (share.clamp(0.0, 1.0) * 8.0 * 30.0).round() as usize;
    text("█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8])
}

impl Cell {
    pub fn strong_if(self, is_strong: bool) -> Self {
        Self { is_strong, ..self }
    }
}

impl Table {
    pub fn new<S: ToString>(
        title: impl Into<String>,
        header: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Self { title: title.into(), header, rows: rows.into_iter().collect(), placing: Placing::Always }
    }

    pub fn placed(self, placing: Placing) -> Self {
        Self { placing, ..self }
    }

    pub fn without_column(mut self, column: usize) -> Self {
        self.header.remove(column);
        self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        self
    }

    /// With its rows as columns.
    pub fn turned(self) -> Self {
        let header = self.header.iter().take(1).chain(self.rows.iter().map(|row| &row[0].text));
        let row = |(column, name): (usize, &String)| {
            [text(name)].into_iter().chain(self.rows.iter().map(|row| row[column].clone())).collect()
        };
        Self::new(&self.title, header, self.header.iter().enumerate().skip(1).map(row))
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.get(column).is_some_and(|cell| cell.kind == Kind::Number))
    }
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, table: Table) {
        self.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.blocks.push(Block::Note(note.into()));
    }

    pub fn code(&mut self, text: String) {
        self.blocks.push(Block::Code(text.lines().map(printable).collect()));
    }

    /// Adds a list, unless it has no lines.
    pub fn list(&mut self, heading: impl Into<String>, lines: Vec<String>) {
        self.blocks.extend((!lines.is_empty()).then(|| Block::List(heading.into(), lines)));
    }

    pub fn blocks_without(&self, left_out: &[Placing]) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| !matches!(block, Block::Table(table) if left_out.contains(&table.placing)))
    }

    pub fn footer(&self) -> String {
        joined(&self.credit, " · ", &self.command)
    }

    /// With ASCII in place of our own signs, since Excel garbles any others in a file with no byte-order mark.
    pub fn csv_footer(&self) -> String {
        joined(&self.credit.replace('·', "|").replace('±', "+/-").replace('\u{a0}', " "), " | ", &self.command)
    }
}

fn joined(first: &str, separator: &str, second: &str) -> String {
    [first, second].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}
