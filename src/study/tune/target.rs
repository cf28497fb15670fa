//! `--target`: a band that a metric should lie in.

use crate::diagnostic::Diagnostic;
use crate::engine::Outline;
use crate::estimate::Estimate;
use crate::key_path::split_outside_quotes;
use crate::problem::{Error, Span};
use crate::scenario::{Scenario, number_in};
use crate::stats::{Band, Confidence, Evidence, Metric, Verdict};

/// How often one look may give a wrong verdict. It is well under 5%, since a candidate is looked at many times.
const MISS_RATE: f64 = 0.003;

#[derive(Clone)]
pub(crate) struct Target {
    /// As it was typed.
    pub text: String,
    pub metric: Metric,
    /// The metric's name, by which it is found in each candidate.
    pub name: String,
    band: Band,
}

impl Target {
    pub fn parse(text: &str, tolerance: f64, scenario: &Scenario) -> Result<Self, Error> {
        Self::read(text, tolerance, scenario)
            .map_err(|diagnostic| Error::at(Some(&Span::all_of("--target", text)), diagnostic))
    }

    fn read(text: &str, tolerance: f64, scenario: &Scenario) -> Result<Self, Diagnostic> {
        let malformed = || {
            Diagnostic::new("this is not a target").hint(match parts(text).2.contains(',') {
                true => "a list has a value for each step of --each or --across",
                false => "write it like win.crew=0.6, win.crew=55%..65% or 'length.p95<=6'",
            })
        };
        let number = |text: &str| number_in(text)?.filter(|number| number.is_finite()).ok_or_else(malformed);
        let (name, sign, bound) = parts(text);
        let (least, most) = match (sign, bound.split_once("..")) {
            ("=" | "==", Some((least, most))) => (number(least)?, number(most)?),
            ("=" | "==", None) => (number(bound)? - tolerance, number(bound)? + tolerance),
            ("<=", _) => (f64::NEG_INFINITY, number(bound)?),
            ("<", _) => (f64::NEG_INFINITY, number(bound)?.next_down()),
            (">=", _) => (number(bound)?, f64::INFINITY),
            (">", _) => (number(bound)?.next_up(), f64::INFINITY),
            _ => return Err(malformed()),
        };
        let metric = Metric::parse(name.trim(), scenario.outline())?;
        let band = Band { least, most };
        if least > most {
            return Err(Diagnostic::new("this band is empty").hint("write the lower end first"));
        } else if metric.is_share() && band.has_an_end_above(1.0 + tolerance) {
            return Err(Diagnostic::new("a share is from 0 to 1").hint("write 0.6 or 60%"));
        }
        Ok(Self { text: text.to_owned(), name: metric.name(scenario.outline()), metric, band })
    }

    /// How far a value is above the band, or below it: as a share, or else as a part of the nearer end.
    fn excess(&self, value: f64) -> f64 {
        let nearest = value.clamp(self.band.least, self.band.most);
        (value - nearest) / if self.metric.is_share() { 1.0 } else { nearest.abs().max(1.0) }
    }

    /// `None` if the evidence does not give the metric.
    pub(super) fn fit(&self, evidence: &Evidence, outline: &Outline) -> Option<Fit> {
        let metric = Metric::parse(&self.name, outline).ok()?;
        let estimate = evidence.cautious_estimate(Confidence::with_miss_rate(MISS_RATE), metric, outline)?;
        // What exact odds cut off is too small to leave a target unsure.
        let judged = if evidence.fights().is_some() { estimate } else { Estimate::around(estimate.value, 0.0) };
        Some(Fit { verdict: self.band.verdict(judged), excess: self.excess(estimate.value) })
    }
}

/// The metric, the sign and the bound.
fn parts(text: &str) -> (&str, &str, &str) {
    let name_length = ['=', '<', '>'].map(|sign| split_outside_quotes(text, sign)[0].len());
    let (name, rest) = text.split_at(name_length.into_iter().min().unwrap_or(0));
    let bound = rest.trim_start_matches(['=', '<', '>']);
    (name, &rest[..rest.len() - bound.len()], bound)
}

/// The target for one of `steps`, out of one that may list a bound for each.
pub(crate) fn at_step(text: &str, step: usize, steps: usize) -> Result<String, Error> {
    let (name, sign, bounds) = parts(text);
    let bounds: Vec<&str> = bounds.split(',').collect();
    match bounds.len() {
        listed if listed == 1 || steps == 1 => Ok(text.to_owned()),
        listed if listed == steps => Ok(format!("{name}{sign}{}", bounds[step].trim())),
        listed => {
            let diagnostic = Diagnostic::new(format!("this lists {listed} values for {steps} steps"))
                .hint("give one for each step, or one for all; a decimal takes a point, as in 0.5");
            Err(Error::at(Some(&Span::all_of("--target", text)), diagnostic))
        }
    }
}

/// How well a candidate meets one target.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    pub verdict: Verdict,
    /// 0 inside the band, and negative below it.
    pub excess: f64,
}

impl Fit {
    pub fn miss(self) -> f64 {
        self.excess.abs()
    }

    pub fn worst_with(self, other: Self) -> Self {
        let excess = if other.miss() > self.miss() { other.excess } else { self.excess };
        Self { verdict: self.verdict.min(other.verdict), excess }
    }
}
