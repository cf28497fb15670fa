//! GitHub-flavoured Markdown.

use super::PageWriter;
use crate::report::Style;
use crate::report::page::{Block, Cell, Kind, Page, Placing, Table};
use crate::text::printable;

pub(super) struct Markdown;

impl PageWriter for Markdown {
    fn text(&self, page: &Page, _: &Style) -> String {
        let mut parts = vec![format!("## {}", escaped(&page.title))];
        parts.extend(page.lead.iter().map(|line| escaped(line)));
        for block in page.blocks_without(Placing::Appendix) {
            parts.extend(match block {
                Block::Table(table) if table.placing == Placing::Folded => {
                    vec![
                        format!("<details><summary>{}</summary>", entities(&table.title)),
                        self::table(table),
                        "</details>".to_owned(),
                    ]
                }
                Block::Table(table) => vec![heading(&table.title), self::table(table)],
                Block::Note(note) => vec![escaped(note)],
                Block::List(title, lines) => vec![
                    heading(title),
                    lines.iter().map(|line| format!("- {}", escaped(line.trim()))).collect::<Vec<_>>().join("\n"),
                ],
            });
        }
        parts.extend((!page.credit.is_empty()).then(|| format!("{} · {}", escaped(&page.credit), code(&page.command))));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n") + "\n"
    }
}

fn heading(title: &str) -> String {
    if title.is_empty() { String::new() } else { format!("### {}", escaped(title)) }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let header = line(table.header.iter().map(|name| escaped(name)).collect());
    let rule = line(
        (0..table.header.len())
            .map(|column| if table.is_numeric(column) { "---:" } else { "---" }.to_owned())
            .collect(),
    );
    [header, rule]
        .into_iter()
        .chain(table.rows.iter().map(|row| line(row.iter().map(cell).collect())))
        .collect::<Vec<_>>()
        .join("\n")
}

fn cell(cell: &Cell) -> String {
    let text = match cell.kind {
        Kind::Number => cell.text.clone(),
        Kind::Text => escaped(&cell.text),
        Kind::Code => code(&cell.text).replace('|', "\\|"),
    };
    if cell.is_strong && !text.trim().is_empty() { format!("**{}**", text.trim()) } else { text }
}

fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", printable(text))
}

fn entities(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn escaped(text: &str) -> String {
    let letters: Vec<char> = entities(text).chars().collect();
    let mut escaped = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_in_a_word = at > 0
            && letters[at - 1].is_alphanumeric()
            && letters.get(at + 1).is_some_and(|next| next.is_alphanumeric());
        let is_markup =
            "\\`*[]|~$".contains(letter) || letter == '_' && !is_in_a_word || at == 0 && "#+-".contains(letter);
        escaped.extend(is_markup.then_some('\\').into_iter().chain([letter]));
    }
    escaped
}
