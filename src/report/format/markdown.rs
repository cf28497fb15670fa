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
        for block in page.blocks_without(&[Placing::Appendix]) {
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
                // No line of a block that is indented can end it.
                Block::Code(lines) => vec![format!("    {}", lines.join("\n    "))],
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

/// Text that renders as itself, whether it stands as a paragraph, a heading, a list item or a cell.
fn escaped(text: &str) -> String {
    // Four leading spaces would make a code block.
    let text = entities(text);
    let text = text.trim();
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        if is_markup(&text[..at], letter, &text[at + letter.len_utf8()..]) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

fn is_markup(before: &str, letter: char, after: &str) -> bool {
    let starts_a_numbered_list = || {
        !before.is_empty()
            && before.bytes().all(|byte| byte.is_ascii_digit())
            && (after.is_empty() || after.starts_with(' '))
    };
    match letter {
        '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '$' => true,
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        '+' | '-' => before.is_empty(),
        // It also closes a heading, and is then dropped.
        '#' => before.is_empty() || before.ends_with(' ') && after.bytes().all(|byte| byte == b'#'),
        ')' => starts_a_numbered_list(),
        // A bare address would become a link, inside which our backslashes would show.
        '.' => starts_a_numbered_list() || before.ends_with("www"),
        ':' => after.starts_with("//"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn only_what_would_be_markup_is_escaped() {
        for (text, markdown) in [
            ("Boss #", r"Boss \#"),
            ("Boss ## ", r"Boss \##"),
            ("Boss #2 in C#", "Boss #2 in C#"),
            ("1. Round one", r"1\. Round one"),
            ("12) Round", r"12\) Round"),
            ("1.5 rounds. 2. no", "1.5 rounds. 2. no"),
            ("    - indented", r"\- indented"),
            ("great_sword _x_", r"great_sword \_x\_"),
            ("https://www.example.org/a~b", r"https\://www\.example.org/a\~b"),
        ] {
            assert_eq!(escaped(text), markdown);
        }
    }
}
