//! Cells in which a spreadsheet has put something else than was meant: dates, formulas and their errors.

use crate::diagnostic::Diagnostic;
use crate::text::shorten;

/// In English, Norwegian, Danish, Swedish, German, Dutch, French and Spanish. A date has three letters or more of one.
const MONTHS: &str = "january february march april may june july august september october november december \
    januari februari mars marts mai maj juni juli augusti oktober desember märz mrz dezember maart mrt mei \
    janvier février avril juin juillet août septembre octobre novembre décembre \
    enero febrero marzo abril mayo junio julio agosto diciembre";

/// `#REF!`, `#NAME?`, `#N/A` and `Err:502`, in any language, and the `####` of a narrow column.
pub(super) fn is_formula_error(text: &str) -> bool {
    let is_error_code = |code: &str| {
        let is_one_word = code.starts_with(|c: char| c.is_alphabetic() || c == '¡' || c == '¿') && !code.contains(' ');
        is_one_word && code == code.to_uppercase() && (code.contains(['!', '?', '/']) || code == "NV")
    };
    let number = ["Err:", "Feil:", "Fejl:", "Fel:", "Fehler:"].iter().find_map(|word| text.strip_prefix(word));
    text.strip_prefix('#').is_some_and(is_error_code)
        || number.is_some_and(|number| number.parse::<u16>().is_ok())
        || text.len() >= 3 && text.bytes().all(|byte| byte == b'#')
}

pub(super) fn refuse_formula(text: &str) -> Result<(), Diagnostic> {
    if is_formula_error(text) {
        let diagnostic = Diagnostic::new(format!("`{}` is a spreadsheet's error, and not a value", shorten(text)));
        return Err(diagnostic.hint("mend the cell; if it starts with + or -, format it as text and type it again"));
    }
    if text.starts_with('=') {
        let diagnostic = Diagnostic::new(format!("`{}` is a formula, and not its value", shorten(text)));
        return Err(diagnostic.hint("save the sheet with values in place of formulas"));
    }
    Ok(())
}

/// Some would pass as arithmetic: `3/4/2026` is 0.
pub(super) fn refuse_date(text: &str) -> Result<(), Diagnostic> {
    if !is_date_or_time(text) {
        return Ok(());
    }
    let diagnostic = Diagnostic::new(format!("`{}` looks like a date or a time", shorten(text)));
    Err(diagnostic.hint(
        "spreadsheets make dates of 1-6, 1/2 and 1.5; format the column as text, and type a number or dice such as d6",
    ))
}

fn is_date_or_time(text: &str) -> bool {
    let text = text.to_lowercase();
    let runs = |is_in: fn(char) -> bool| text.split(move |c| !is_in(c)).filter(|run| !run.is_empty());
    let numbers = runs(|c| c.is_ascii_digit()).count();
    let is_month = |word: &str| word.chars().count() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let (months, words): (Vec<&str>, Vec<&str>) = runs(char::is_alphabetic).partition(|word| is_month(word));
    let has_other_signs = text.contains(|c: char| !c.is_alphanumeric() && !"-/.:, ".contains(c));
    if has_other_signs || words.iter().any(|word| !["t", "z", "am", "pm"].contains(word)) {
        return false;
    }
    if !months.is_empty() {
        return numbers > 0;
    }
    let joins = |signs: &[u8]| {
        let is_join = |it: &&[u8]| it[0].is_ascii_digit() && signs.contains(&it[1]) && it[2].is_ascii_digit();
        text.as_bytes().windows(3).filter(is_join).count()
    };
    // `1.5.2026` and `1.5.`, where `1.000.000` is a number.
    let is_dotted = text.matches('.').count() == 2 && text.split('.').nth(1).is_some_and(|month| month.len() <= 2);
    text.starts_with(|c: char| c.is_ascii_digit())
        && (joins(b"-/:") > 0 && (numbers <= 3 || text.contains(':')) || is_dotted && joins(b".") > 0)
}
