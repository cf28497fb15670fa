//! Numbers as spreadsheets write them, in any country.

use crate::diagnostic::Diagnostic;
use crate::scenario::node::Value;
use crate::scenario::numbers::number_in;
use crate::text::{ascii_sign, shorten};

/// `+2`, `0,5`, `40 %`, `1 200` or `1.200,5`. `None` for anything else. `separator` is the one between the file's cells.
pub(super) fn value_in(text: &str, separator: u8) -> Result<Option<Value>, Diagnostic> {
    let text: String = text.chars().map(ascii_sign).collect();
    // As an expression it would be above 0.
    if let Some(inside) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
        && matches!(number_in(&inside.replace(',', ".")), Ok(Some(_)))
    {
        let diagnostic = Diagnostic::new(format!("`{}` may be an accountant's minus", shorten(&text)));
        return Err(diagnostic.hint("write it with a minus sign, or with no brackets"));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let sign = &text[..text.len() - unsigned.len()];
    let unsigned = unsigned.trim_start();
    let (digits, suffix) = unsigned.split_at(unsigned.find(['%', 'e', 'E']).unwrap_or(unsigned.len()));
    let digits = digits.trim_end();

    let last_mark = digits.rfind(['.', ',']).map(|at| (at, &digits[at..=at]));
    let (whole, fraction) = match last_mark {
        Some((at, mark)) if digits.matches(mark).count() == 1 => {
            // A file with commas between its cells has decimal points, or else quotes around its numbers.
            if is_grouped(digits) && digits.len() <= "999,999".len() && !(mark == "." && separator == b',') {
                let (whole, fraction) = (&digits[..at], &digits[at + 1..]);
                let diagnostic = Diagnostic::new(format!("in `{text}`, `{mark}` may mark decimals or thousands"));
                return Err(diagnostic.hint(format!("write {whole}{fraction}, or {whole}{mark}{fraction}0")));
            }
            (&digits[..at], &digits[at + 1..])
        }
        _ => (digits, ""),
    };
    let has_digit = digits.contains(|c: char| c.is_ascii_digit());
    if !(has_digit && (is_digits(whole) || is_grouped(whole)) && is_digits(fraction)) {
        return Ok(None);
    }
    let whole: String = whole.chars().filter(char::is_ascii_digit).collect();
    let number = number_in(&format!("{sign}0{whole}.{fraction}0{suffix}")).ok().flatten();
    Ok(number.map(|number| match number as i64 {
        whole if whole as f64 == number => Value::Whole(whole),
        _ => Value::Number(number),
    }))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is digits in thousands, such as `12 500`.
fn is_grouped(text: &str) -> bool {
    let groups: Vec<&str> = text.split(['.', ',', ' ', '\'', '’', '_']).collect();
    let [first, rest @ ..] = &groups[..] else { return false };
    let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
    leads && !rest.is_empty() && rest.iter().all(|group| group.len() == 3) && groups.iter().all(|it| is_digits(it))
}
