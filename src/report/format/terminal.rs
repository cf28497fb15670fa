//! Plain text for a terminal. The styles are stripped on the way out where they are not wanted.

use super::PageWriter;
use super::columns::{self, Line};
use crate::report::Style;
use crate::report::page::{Block, Page, Placing, Table};
use crate::text::printable;

const BOLD: anstyle::Style = anstyle::Style::new().bold();
const DIM: anstyle::Style = anstyle::Style::new().dimmed();
const PROSE_WIDTH: usize = 100;

pub(super) struct Terminal;

impl PageWriter for Terminal {
    fn text(&self, page: &Page, _: &Style) -> String {
        let prose = |text: &str| textwrap::fill(&printable(text), PROSE_WIDTH);
        let head = [heading(&page.title)]
            .into_iter()
            .chain(page.lead.iter().map(|line| prose(line) + "\n"))
            .collect::<String>();
        let blocks = page.blocks_without(&[Placing::Appendix]).map(|block| match block {
            Block::Table(table) => heading(&table.title) + &self::table(table),
            Block::Note(note) => prose(note) + "\n",
            Block::Code(lines) => lines.join("\n") + "\n",
            Block::List(title, lines) => {
                heading(title) + &lines.iter().map(|line| format!("  {}\n", printable(line))).collect::<String>()
            }
        });
        let footer = (!page.credit.is_empty()).then(|| format!("{DIM}{}{DIM:#}\n", printable(&page.credit)));
        [head].into_iter().chain(blocks).chain(footer).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

fn heading(title: &str) -> String {
    if title.is_empty() { String::new() } else { format!("{BOLD}{}{BOLD:#}\n", printable(title)) }
}

fn table(table: &Table) -> String {
    let styled = |line: Line| {
        let style = match line.row {
            None => DIM,
            Some(row) if table.rows[row].iter().any(|cell| cell.is_strong) => BOLD,
            Some(_) => anstyle::Style::new(),
        };
        format!("{style}{}{style:#}\n", line.text)
    };
    columns::lines(table).into_iter().map(styled).collect()
}
