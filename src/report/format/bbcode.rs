//! BBCode, for forums.

use super::{PageWriter, columns};
use crate::report::Style;
use crate::report::page::{Block, Cell, Page, Placing, Table};
use crate::text::printable;

pub(super) struct BbCode {
    pub has_tables: bool,
}

impl PageWriter for BbCode {
    fn text(&self, page: &Page, _: &Style) -> String {
        let mut parts = vec![bold(&page.title)];
        parts.extend(page.lead.iter().map(|line| escaped(line)));
        for block in page.blocks_without(&[Placing::Appendix]) {
            parts.extend(match block {
                Block::Table(table) if self.has_tables => [bold(&table.title), self::table(table)],
                Block::Table(table) => [bold(&table.title), in_columns(table)],
                Block::Note(note) => [String::new(), escaped(note)],
                Block::Code(lines) => [String::new(), code(lines)],
                Block::List(title, lines) => [
                    bold(title),
                    format!(
                        "[list]\n{}[/list]",
                        lines.iter().map(|line| format!("[*]{}\n", escaped(line))).collect::<String>()
                    ),
                ],
            });
        }
        parts.extend((!page.credit.is_empty()).then(|| format!("[i]{}[/i]", escaped(&page.footer()))));
        parts.retain(|part| !part.is_empty());
        parts.join("\n") + "\n"
    }
}

fn table(table: &Table) -> String {
    let header: String = table.header.iter().map(|name| format!("[th]{}[/th]", escaped(name))).collect();
    let cell =
        |cell: &Cell| format!("[td]{}[/td]", if cell.is_strong { bold(&cell.text) } else { escaped(&cell.text) });
    let rows: String =
        table.rows.iter().map(|row| format!("[tr]{}[/tr]\n", row.iter().map(cell).collect::<String>())).collect();
    format!("[table]\n[tr]{header}[/tr]\n{rows}[/table]")
}

fn in_columns(table: &Table) -> String {
    // A forum may trim the start of the block, so the indent is left out and a blank corner gets a sign.
    let mut table = table.clone();
    table.header.iter_mut().take(1).filter(|corner| corner.is_empty()).for_each(|corner| corner.push('·'));
    let lines = columns::lines(&table).into_iter().map(|line| line.text[columns::GAP.into()..].to_owned());
    code(&Vec::from_iter(lines))
}

fn code(lines: &[String]) -> String {
    format!("[code]{}[/code]", lines.join("\n").replace("[/", "［/"))
}

fn bold(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("[b]{}[/b]", escaped(text)) }
}

/// Forums agree on no escape, so brackets become their full-width forms.
fn escaped(text: &str) -> String {
    printable(text).replace('[', "［").replace(']', "］")
}
