//! One choice of stats against the targets, at every step of `--across`.

use super::aim::{Aim, Standing};
use super::target::Target;
use crate::engine::{Amount, Plan, Role, Tally};
use crate::problem::Error;
use crate::scenario::Scenario;
use crate::stats::{Evidence, Metric};
use crate::study::axis::Grid;
use crate::study::measure::{self, Sampler};

pub(super) struct Contest<'a> {
    aim: &'a Aim,
    plan: Plan,
    pub steps: Vec<Step>,
}

pub(super) struct Step {
    pub cell: usize,
    pub scenario: Scenario,
    /// All that must be measured.
    pub metrics: Vec<Metric>,
}

/// What the fights so far say.
pub(super) struct Played {
    /// One for each step.
    pub steps: Vec<(Evidence, Standing)>,
    pub worst: Standing,
}

impl Played {
    /// At all the steps together.
    pub fn fights(&self) -> u64 {
        self.steps.iter().filter_map(|(evidence, _)| evidence.fights()).sum()
    }
}

impl<'a> Contest<'a> {
    /// `None` if the choice is no valid scenario at some step, or lacks a metric, as when a unit has been left out.
    /// The axes of `--across` are the grid's last, so a choice's cells lie together.
    pub fn new(grid: &Grid, aim: &'a Aim, plan: Plan, choice: usize) -> Option<Self> {
        let step = |cell| {
            let scenario = grid.scenario(cell).ok()?;
            let metrics = aim.metrics().map(|(name, _)| Metric::parse(name, scenario.outline()).ok());
            Some(Step { cell, metrics: metrics.collect::<Option<_>>()?, scenario })
        };
        let cells = choice * aim.steps()..(choice + 1) * aim.steps();
        Some(Self { aim, plan, steps: cells.map(step).collect::<Option<_>>()? })
    }

    /// Doubles the fights from `least` up to `most`, until the standing `is_known`.
    pub fn play(&self, least: u64, most: u64, is_known: fn(&Standing) -> bool, role: Role) -> Result<Played, Error> {
        if self.plan.amount == Amount::Exact {
            let exact = self.steps.iter().map(|step| measure::measure(&step.scenario, self.plan, &step.metrics, role));
            return self.judge(exact.collect::<Result<_, _>>()?);
        }
        let samplers: Vec<Sampler> =
            self.steps.iter().map(|step| Sampler::new(&step.scenario, self.plan, &step.metrics, role)).collect();
        let mut evidence: Vec<Evidence> =
            self.steps.iter().map(|step| Tally::new(step.scenario.outline()).into()).collect();
        let mut fights = least.min(most);
        loop {
            samplers.iter().zip(&mut evidence).try_for_each(|(sampler, so_far)| sampler.extend(so_far, fights))?;
            let played = self.judge(evidence)?;
            if fights == most || is_known(&played.worst) {
                return Ok(played);
            }
            evidence = played.steps.into_iter().map(|(evidence, _)| evidence).collect();
            fights = (2 * fights).min(most);
        }
    }

    fn judge(&self, evidence: Vec<Evidence>) -> Result<Played, Error> {
        let mut steps = Vec::new();
        for ((step, targets), evidence) in self.steps.iter().zip(&self.aim.targets).zip(evidence) {
            let standing = self.standing(step, targets, &evidence)?;
            steps.push((evidence, standing));
        }
        let others = steps[1..].iter().map(|(_, standing)| standing.clone());
        Ok(Played { worst: others.fold(steps[0].1.clone(), Standing::worst_with), steps })
    }

    fn standing(&self, step: &Step, targets: &[Target], evidence: &Evidence) -> Result<Standing, Error> {
        let outline = step.scenario.outline();
        let fit = |target: &Target| target.fit(evidence, outline).ok_or_else(|| measure::not_exact(&target.name));
        let merit = self.aim.objective.as_ref().map(|objective| {
            let value = evidence.value(Metric::parse(&objective.name, outline)?, outline);
            value.map(|value| objective.merit(value)).ok_or_else(|| measure::not_exact(&objective.name))
        });
        Ok(Standing { fits: targets.iter().map(fit).collect::<Result<_, _>>()?, merit: merit.unwrap_or(Ok(0.0))? })
    }
}
