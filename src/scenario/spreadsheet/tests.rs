use super::cell::{flag_in, tidied};
use super::rows::Dialect;
use super::{mangled, numbers};
use crate::problem::Source;
use crate::scenario::Node;
use proptest::prelude::*;
use std::sync::Arc;

fn source(text: &str) -> Arc<Source> {
    Arc::new(Source { name: "m.csv".to_owned(), text: text.to_owned() })
}

fn number(text: &str, separator: u8) -> Option<f64> {
    numbers::value_in(text, separator).unwrap().and_then(|value| Node::from(value).as_number())
}

#[test]
fn numbers_are_read_as_any_country_writes_them() {
    for (text, value) in [
        ("+2", 2.0),
        ("− 2", -2.0),
        ("3,5", 3.5),
        (",5", 0.5),
        ("0,125", 0.125),
        ("30,00", 30.0),
        ("12,5 %", 0.125),
        ("1 200", 1200.0),
        ("1'200", 1200.0),
        ("1.200,5", 1200.5),
        ("1,200.5", 1200.5),
        ("1,000,000", 1e6),
        ("1,2E+03", 1200.0),
    ] {
        assert_eq!(number(text, b';'), Some(value), "{text}");
    }
    for text in ["2d6", "1 2", "1,2,3", "inf", "e", "-", "4+", "%", "2 each"] {
        assert_eq!(number(text, b';'), None, "{text}");
    }
}

#[test]
fn a_mark_that_may_be_for_thousands_is_refused() {
    for (text, separator) in [("1,200", b','), ("1,200", b';'), ("1.200", b';'), ("-12.500", b'\t')] {
        assert!(numbers::value_in(text, separator).is_err(), "{text}");
    }
    assert_eq!(number("1.200", b','), Some(1.2));
}

#[test]
fn dates_are_told_from_numbers_and_dice() {
    let dates = "2026-02-12|2/12/2026|12.02.2026|1.5.|1/2|2-12|12-Feb|Feb-12|01.mai|2. des.|Mar 4, 2026|01:05:00|\
        2026-02-12T00:00:00|2/12/26 12:00 AM";
    for text in dates.split('|') {
        assert!(mangled::refuse_date(text).is_err(), "{text}");
    }
    for text in "2d6-1|-1|1.5|1.000.000|10 - 2|8/12/16/20|d6/2|marksman-1|may|1E-03|second >= 3".split('|') {
        assert!(mangled::refuse_date(text).is_ok(), "{text}");
    }
}

#[test]
fn formula_errors_are_told_from_notes() {
    for text in ["#REF!", "#NAME?", "#N/A", "#DIV/0!", "#VERDI!", "#I/T", "#NV", "#¡VALOR!", "Err:502", "#####"] {
        assert!(mangled::is_formula_error(text), "{text}");
    }
    for text in ["#", "# UNDEAD!", "#notes", "#XP", "#Why?"] {
        assert!(!mangled::is_formula_error(text), "{text}");
    }
}

#[test]
fn a_cell_is_read_as_it_is_seen() {
    for (field, text) in
        [(" Orc\u{a0} chief\u{200b}", "Orc chief"), ("'+2", "+2"), ("=\"2d6\"", "2d6"), ("'fire'", "'fire'")]
    {
        assert_eq!(tidied(field), text);
    }
    assert_eq!(["SANN", "Falsk", "x", "maybe"].map(flag_in), [Some(true), Some(false), Some(true), None]);
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let source = source("sep=;\n\nå;\"two\nlines\";\"a \"\"b\"\"\";c\n;;\n\n\n;d");
    let rows = Dialect::candidates(&source.text)[0].rows(&source);
    let cells =
        rows.flat_map(Result::unwrap).map(|it| format!("{} {}", it.span.cell.as_ref().unwrap(), it.span.text()));
    assert_eq!(
        Vec::from_iter(cells),
        [
            "row 2, column A å",
            "row 2, column B \"two\nlines\"",
            "row 2, column C \"a \"\"b\"\"\"",
            "row 2, column D c",
            "row 6, column B d"
        ]
    );
}

proptest! {
    #[test]
    fn every_cell_lies_within_the_text(text in "(sep=)?[aø\",;\t\n 1.−]{0,40}") {
        let source = source(&text);
        for dialect in Dialect::candidates(&text) {
            for cell in dialect.rows(&source).flatten().flatten() {
                prop_assert!(text.get(cell.span.bytes).is_some());
                prop_assert!(!matches!(numbers::value_in(&cell.text, b';'), Ok(Some(_))) || cell.text.contains('1'));
            }
        }
    }
}
