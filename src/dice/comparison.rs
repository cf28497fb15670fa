//! One roll against another, as in `d20p+5 > d20p+2`.

use super::Dice;
use crate::diagnostic::Diagnostic;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Each sign with the orders for which it holds. One comes before any that it starts with.
const SIGNS: [(&str, &[Ordering]); 10] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("≥", &[Greater, Equal]),
    ("≤", &[Less, Equal]),
    ("≠", &[Less, Greater]),
    (">", &[Greater]),
    ("<", &[Less]),
    ("=", &[Equal]),
];

pub(crate) struct Comparison {
    pub left: Dice,
    pub sign: &'static str,
    pub right: Dice,
    holds_for: &'static [Ordering],
}

impl Comparison {
    pub fn is_sign(text: &str) -> bool {
        SIGNS.iter().any(|sign| sign.0 == text)
    }

    /// `None` if the text has no sign. Dice such as `3d6cs>=5` have signs of their own, so each one is tried, and
    /// those with a space before them first.
    pub fn parse(text: &str) -> Option<Result<Self, Diagnostic>> {
        let sign_at = |at: usize| SIGNS.iter().find(|sign| text[at..].starts_with(sign.0)).map(|sign| (at, sign));
        let starts = text.char_indices().map(|(at, _)| at).filter(|&at| !text[..at].ends_with(['<', '>', '=']));
        let mut splits = Vec::from_iter(starts.filter_map(sign_at).take(20));
        splits.sort_by_key(|&(at, _)| (!text[..at].ends_with(' '), std::cmp::Reverse(at)));
        let mut readings = splits.into_iter().map(|(at, &(sign, holds_for))| {
            let side = |start: usize, end: usize| {
                let shifted = |it: Diagnostic| {
                    let bytes = it.within.clone().unwrap_or(0..end - start);
                    it.within(start + bytes.start..start + bytes.end)
                };
                Dice::parse(&text[start..end]).map_err(shifted)
            };
            Ok(Self { left: side(0, at)?, sign, right: side(at + sign.len(), text.len())?, holds_for })
        });
        let first = readings.next()?;
        Some(first.or_else(|cause| readings.find(Result::is_ok).unwrap_or(Err(cause))))
    }

    /// `None` if the dice are too costly to list.
    pub fn probability(&self) -> Option<f64> {
        let margin = self.left.against(&self.right);
        let outcomes = margin.costly_table()?.outcomes().iter();
        let holding = outcomes.filter(|(margin, _)| self.holds_for.contains(&margin.cmp(&0)));
        Some(holding.fold(0.0, |sum, (_, share)| sum + share).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_gives_the_exact_odds() {
        for (text, wanted) in [
            ("d6 > d6", 15.0 / 36.0),
            ("d6>=d6", 21.0 / 36.0),
            ("d6 = d6", 6.0 / 36.0),
            ("d6 != d6", 30.0 / 36.0),
            ("2d6 ≤ 4", 6.0 / 36.0),
            ("d20+5 < 7", 0.05),
            ("2d6cs>=5 > 1", 1.0 / 9.0),
            ("1 < 2d6cs>=5", 1.0 / 9.0),
            ("d4 > 9", 0.0),
        ] {
            let found = Comparison::parse(text).unwrap().unwrap().probability().unwrap();
            assert!((found - wanted).abs() < 1e-12, "{text}: {found}");
        }
    }

    #[test]
    fn a_fault_is_placed_in_the_whole_text() {
        assert!(Comparison::parse("2d6+3").is_none());
        assert!(Comparison::parse("d20 > 2d").unwrap().err().unwrap().within.unwrap().start >= 5);
    }
}
