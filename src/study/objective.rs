//! A metric that a search pushes as far as it can.

use crate::problem::{Error, Span};
use crate::scenario::Scenario;
use crate::stats::Metric;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    Maximise,
    Minimise,
}

#[derive(Serialize)]
pub(crate) struct Objective {
    #[serde(rename = "metric")]
    pub name: String,
    pub direction: Direction,
    #[serde(skip)]
    pub metric: Metric,
}

impl Objective {
    pub fn new(direction: Direction, metric: Metric, scenario: &Scenario) -> Self {
        Self { direction, metric, name: metric.name(scenario.outline()) }
    }

    pub fn parse(direction: Direction, name: &str, scenario: &Scenario) -> Result<Self, Error> {
        let flag = if direction == Direction::Maximise { "--maximise" } else { "--minimise" };
        let metric = Metric::parse(name.trim(), scenario.outline())
            .map_err(|diagnostic| Error::at(Some(&Span::all_of(flag, name)), diagnostic))?;
        Ok(Self::new(direction, metric, scenario))
    }

    /// The metric's value, turned so that more is better.
    pub fn merit(&self, value: f64) -> f64 {
        if self.direction == Direction::Maximise { value } else { -value }
    }
}
