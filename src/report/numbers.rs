//! Numbers as text, with no more digits than are known.

use crate::estimate::Estimate;
use crate::language::{Language, Phrase, say};
use crate::stats::Metric;

/// The digits shown for exact odds, which support more than anyone reads: of a percentage, and of another number.
const EXACT_SHARE_DECIMALS: usize = 1;
const EXACT_DECIMALS: usize = 2;
const MOST_DECIMALS: usize = 6;
/// An interval this narrow comes from exact odds.
const EXACT_MARGIN: f64 = 1e-9;

#[derive(Clone, Copy, Default)]
pub(crate) struct Numbers {
    pub decimals: Option<usize>,
    pub language: Language,
}

/// How the figures of one kind are written.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    numbers: Numbers,
    is_share: bool,
    decimals: usize,
}

fn is_exact(margin: f64) -> bool {
    margin < 1e3 * EXACT_MARGIN
}

fn widest_margin(estimates: impl IntoIterator<Item = Estimate>) -> f64 {
    estimates.into_iter().map(|estimate| estimate.margin()).fold(0.0, f64::max)
}

impl Numbers {
    /// Shows digits up to about the first that is uncertain, given an interval of ±`margin`.
    pub fn notation(self, is_share: bool, margin: f64) -> Notation {
        let width = 1.2 * margin * if is_share { 100.0 } else { 1.0 };
        let supported = match (is_exact(margin), is_share) {
            (true, true) => EXACT_SHARE_DECIMALS,
            (true, false) => EXACT_DECIMALS,
            (false, _) => ((-width.log10()).ceil().max(0.0) as usize).min(MOST_DECIMALS),
        };
        Notation { numbers: self, is_share, decimals: self.decimals.unwrap_or(supported) }
    }

    /// One notation for a column of estimates, set by the least certain.
    pub fn for_all(self, is_share: bool, estimates: impl IntoIterator<Item = Estimate>) -> Notation {
        self.notation(is_share, widest_margin(estimates))
    }

    /// Differences are small, and are shown with their intervals, so they may have one digit more.
    pub fn for_changes(self, is_share: bool, estimates: impl IntoIterator<Item = Estimate>) -> Notation {
        let margin = widest_margin(estimates);
        self.notation(is_share, if is_exact(margin) { 1e-4 } else { margin / 3.0 })
    }

    pub fn for_metric(self, metric: Metric, estimates: impl IntoIterator<Item = Estimate>) -> Notation {
        let notation = self.for_all(metric.is_share(), estimates);
        if metric.is_percentile() { Notation { decimals: 0, ..notation } } else { notation }
    }

    /// With a digit at most after the point, as the tables have the rest.
    pub fn for_headline(self, metric: Metric, estimate: Estimate) -> Notation {
        let least_margin = if metric.is_share() { 0.001 } else { 0.1 };
        self.for_metric(metric, [Estimate::around(estimate.value, estimate.margin().max(least_margin))])
    }

    /// `±0.5 points`, rounded up, whatever `--decimals` says.
    pub fn margin(self, is_share: bool, margin: f64) -> String {
        if margin.is_infinite() {
            return say!(self, "number-unknown");
        }
        let notation = Self { decimals: None, ..self }.notation(is_share, margin / 2.0);
        let margin = format!("±{}", notation.digits(notation.outwards(Estimate::around(0.0, margin))[1]));
        if is_share { say!(self, "number-points", number = margin) } else { margin }
    }

    pub fn fixed(self, value: f64, decimals: usize) -> String {
        let text = format!("{value:.decimals$}");
        let rounds_to_zero = text.chars().all(|c| "-0.".contains(c));
        self.language.localised(if rounds_to_zero { text.trim_start_matches('-') } else { &text })
    }

    /// As short as it can be written.
    pub fn plain(self, value: f64) -> String {
        self.in_full((value * 1e9).round() / 1e9 + 0.0)
    }

    pub fn in_full(self, value: f64) -> String {
        self.language.localised(&value.to_string())
    }

    pub fn percent(self, digits: &str) -> String {
        say!(self, "number-percent", number = digits)
    }

    /// A share, rounded to a whole percentage.
    pub fn whole_percent(self, share: f64) -> String {
        self.percent(&self.fixed(100.0 * share, 0))
    }

    /// The whole numbers of one bin.
    pub fn span(self, first: i64, last: i64) -> String {
        if first == last {
            first.to_string()
        } else {
            say!(self, "number-range", low = first.to_string(), high = last.to_string())
        }
    }

    fn say(self, phrase: &Phrase) -> String {
        self.language.say(phrase)
    }
}

impl Notation {
    fn digits(self, value: f64) -> String {
        self.numbers.fixed(if self.is_share { value * 100.0 } else { value }, self.decimals)
    }

    pub fn number(self, value: f64) -> String {
        if self.is_share { self.numbers.percent(&self.digits(value)) } else { self.digits(value) }
    }

    /// A share that may be above 0 is never written as 0%, nor one that may be below 1 as 100%.
    pub fn value(self, estimate: Estimate) -> String {
        let step = 10_f64.powi(-(self.decimals as i32)) / 100.0;
        match estimate {
            _ if !self.is_share => self.number(estimate.value),
            Estimate { value, high, .. }
                if self.digits(value) == self.digits(0.0) && (value > 0.0 || high > EXACT_MARGIN) =>
            {
                format!("<{}", self.number(step))
            }
            Estimate { value, low, .. }
                if self.digits(value) == self.digits(1.0) && (value < 1.0 || low < 1.0 - EXACT_MARGIN) =>
            {
                format!(">{}", self.number(1.0 - step))
            }
            Estimate { value, .. } => self.number(value),
        }
    }

    /// As [`Self::value`], but a share of exactly 0 or 1 is the word `none` or `all`.
    pub fn seen(self, estimate: Estimate) -> String {
        match estimate.value {
            0.0 if self.is_share => say!(self.numbers, "number-none"),
            1.0 if self.is_share => say!(self.numbers, "number-all"),
            _ => self.value(estimate),
        }
    }

    /// Rounded outwards.
    pub fn interval(self, estimate: Estimate) -> String {
        self.range(estimate, |end| self.digits(end), |end| self.number(end))
    }

    /// With more digits for a share near 0 or 1, whose interval is far narrower than others in its column.
    pub fn sharpened_for(self, estimate: Estimate) -> Self {
        let to_the_end = estimate.value.min(1.0 - estimate.value);
        // Of exact odds, this keeps about two digits.
        let margin = if is_exact(estimate.margin()) { (to_the_end / 12.0).max(1e-6) } else { estimate.margin() };
        if self.is_share && to_the_end < 0.01 { self.numbers.notation(true, margin) } else { self }
    }

    fn outwards(self, estimate: Estimate) -> [f64; 2] {
        let scale = 10_f64.powi(self.decimals as i32) * if self.is_share { 100.0 } else { 1.0 };
        [(estimate.low * scale + 1e-4).floor() / scale, (estimate.high * scale - 1e-4).ceil() / scale]
    }

    /// A difference; of shares, in percentage points.
    pub fn change(self, value: f64) -> String {
        let digits = self.digits(value);
        if value > 0.0 && digits != self.digits(0.0) { format!("+{digits}") } else { digits }
    }

    pub fn change_interval(self, estimate: Estimate) -> String {
        self.range(estimate, |end| self.change(end), |end| self.change(end))
    }

    /// `first` writes an end that another follows.
    fn range(self, estimate: Estimate, first: impl Fn(f64) -> String, last: impl Fn(f64) -> String) -> String {
        let [low, high] = self.outwards(estimate);
        match (low.is_finite(), high.is_finite()) {
            (true, true) => say!(self.numbers, "number-range", low = first(low), high = last(high)),
            (true, false) => say!(self.numbers, "number-or-more", low = last(low)),
            (false, true) => say!(self.numbers, "number-or-less", high = last(high)),
            (false, false) => say!(self.numbers, "number-unknown"),
        }
    }
}
