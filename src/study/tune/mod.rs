//! Finds the stats that give the wanted odds.

mod aim;
mod confirm;
mod contest;
mod search;
mod target;

pub(crate) use target::at_step;

use super::axis::{Axis, Grid};
use super::measure::{self, Metrics};
use super::objective::{Direction, Objective};
use crate::chance::Seed;
use crate::engine::{Amount, Plan, Progress};
use crate::problem::Error;
use crate::scenario::{Draft, Scenario, Value};
use crate::stats::Confidence;
use aim::{Aim, Standing};
use confirm::Confirmation;
use indexmap::IndexMap;
use search::{LISTED, Search};
use serde::{Serialize, Serializer};

/// How near a target such as `win.crew=0.6` is near enough, unless the user says.
pub(crate) const TOLERANCE: f64 = 0.01;
/// Unless told otherwise, a share is measured to within this part of the tolerance.
const PRECISION_PER_TOLERANCE: f64 = 0.25;
const FINEST_DEFAULT_PRECISION: f64 = 0.0005;

/// The result of [`tune`].
pub struct Tuning {
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) aim: Aim,
    pub(crate) grid: Grid,
    /// How many of the grid's axes are tuned. The others are those of `--across`.
    pub(crate) tuned_axes: usize,
    /// The best candidate, at the step where it does worst.
    pub(crate) scenario: Scenario,
    /// Plays the fights that the best candidate's figures are from.
    pub(crate) confirmation: Plan,
    /// By the search and the confirmation together.
    pub(crate) fights_played: u64,
}

/// One choice of stats, measured on fights that the search did not see.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Whether it surely meets every target.
    pub reached: bool,
    /// Each varied path with its value.
    pub set: IndexMap<String, serde_json::Value>,
    /// The targets that it surely misses, the worst first.
    pub blocked_by: Vec<String>,
    /// The targets with an edge that it is too near to tell.
    pub unsure_of: Vec<String>,
    /// The usual metrics, and those of the targets. With `--across`, they are from the step where it does worst.
    pub metrics: Metrics,
    /// 0 for exact odds.
    pub fights: u64,
    #[serde(rename = "across", skip_serializing_if = "is_one_scenario")]
    pub(crate) steps: Vec<Measured>,
    /// The cell of the grid that `metrics` are from.
    #[serde(skip)]
    pub(crate) cell: usize,
    /// Its number among the combinations of the tuned axes.
    #[serde(skip)]
    choice: usize,
    #[serde(skip)]
    pub(crate) standing: Standing,
}

/// A candidate at one step of `--across`.
#[derive(Clone, Serialize)]
pub(crate) struct Measured {
    pub reached: bool,
    /// Each axis of `--across` with its value.
    pub set: IndexMap<String, serde_json::Value>,
    pub metrics: Metrics,
    #[serde(skip)]
    pub cell: usize,
    #[serde(skip)]
    pub standing: Standing,
}

fn is_one_scenario(steps: &[Measured]) -> bool {
    steps.iter().all(|step| step.set.is_empty())
}

/// What to tune and what for, written as for the flags with these names.
#[derive(Default)]
pub(crate) struct Request {
    pub vary: Vec<String>,
    pub across: Vec<String>,
    pub targets: Vec<String>,
    pub tolerance: f64,
    pub objective: Option<(Direction, String)>,
}

/// Searches the axes, written as for `--vary`, for stats that meet all `targets`, written as for `--target`.
pub fn tune(
    draft: &Draft,
    vary: &[impl AsRef<str>],
    targets: &[impl AsRef<str>],
    tolerance: f64,
    progress: &Progress,
) -> Result<Tuning, Error> {
    let vary = vary.iter().map(|text| text.as_ref().to_owned()).collect();
    let targets = targets.iter().map(|text| text.as_ref().to_owned()).collect();
    Request { vary, targets, tolerance, ..Request::default() }.answer(draft, progress)
}

impl Request {
    pub fn answer(&self, draft: &Draft, progress: &Progress) -> Result<Tuning, Error> {
        let mut axes = Axis::parse_all(draft, "--vary", &self.vary)?;
        axes.extend(Axis::parse_all(draft, "--across", &self.across)?);
        let grid = Grid::of(draft, axes)?;
        let tuned_axes = self.vary.len();
        let present = draft.clone().check();
        // A bad end of a range is the user's error, while a bad combination is only a candidate to pass over.
        let sample = grid.try_out()?.pop().map_or_else(|| present.clone(), Ok)?;
        let aim = self.aim(grid.axes[tuned_axes..].iter().map(|axis| axis.steps.len()).product(), &sample)?;
        let plan = fixed_plan(&sample, self.tolerance);

        let distances = distances(&grid, tuned_axes, aim.steps(), present.ok().as_ref());
        let mut search = Search { grid: &grid, aim: &aim, distances: &distances, plan, progress, played: 0 };
        let found = search.run()?;

        let plan = Plan { seed: Seed::unrelated_to(plan.seed), ..plan };
        let mut confirmation = Confirmation { grid: &grid, tuned_axes, aim: &aim, plan, progress, played: 0 };
        let mut candidates = confirmation.of_the_best(&found.ranked)?;
        // Were the fresh fights to choose among the best for an objective, the winner's figure would flatter it.
        let place = |choice: usize| match aim.objective {
            Some(_) => found.ranked.iter().take_while(|trial| trial.choice != choice).count() as f64,
            None => distances[choice],
        };
        candidates
            .sort_by(|a, b| a.standing.best_fit_first(&b.standing).then(place(a.choice).total_cmp(&place(b.choice))));
        candidates.truncate(LISTED);
        let is_unlisted = |choice: &usize| candidates.iter().all(|candidate| candidate.choice != *choice);
        let beyond = found.beyond.map(|trial| trial.choice).filter(is_unlisted);
        candidates.extend(confirmation.measure(Vec::from_iter(beyond), 1)?);

        let best = candidates.first().ok_or_else(|| Error::input("no candidate has the metrics of all the targets"))?;
        let amount = if plan.amount == Amount::Exact { Amount::Exact } else { Amount::Fights(best.fights) };
        Ok(Tuning {
            scenario: grid.scenario(best.cell)?,
            confirmation: Plan { amount, ..plan },
            fights_played: search.played + confirmation.played,
            candidates,
            aim,
            grid,
            tuned_axes,
        })
    }

    fn aim(&self, steps: usize, sample: &Scenario) -> Result<Aim, Error> {
        let objective = self.objective.as_ref().map(|(direction, name)| Objective::parse(*direction, name, sample));
        Ok(Aim {
            targets: Aim::targets_at_each(steps, &self.targets, self.tolerance, sample)?,
            objective: objective.transpose()?,
        })
    }
}

/// A precision becomes the number of fights that gives it for a share of one half, which needs the most.
fn fixed_plan(scenario: &Scenario, tolerance: f64) -> Plan {
    let default = Amount::Precision((tolerance * PRECISION_PER_TOLERANCE).max(FINEST_DEFAULT_PRECISION));
    let plan = measure::plan_or(scenario, default);
    let Amount::Precision(precision) = plan.amount else { return plan };
    let fights = (Confidence::USUAL.z() / 2.0 / precision).powi(2).ceil() as u64;
    Plan { amount: Amount::Fights(fights.max(measure::FIRST_LOOK)), ..plan }
}

/// How far each choice is from the present stats, with each tuned axis counting 1 from end to end.
fn distances(grid: &Grid, tuned_axes: usize, steps: usize, present: Option<&Scenario>) -> Vec<f64> {
    let by_axis: Vec<Vec<f64>> = grid.axes[..tuned_axes].iter().map(|axis| distances_along(axis, present)).collect();
    let distance = |cell| by_axis.iter().enumerate().map(|(axis, along)| along[grid.step(cell, axis)]).sum();
    (0..grid.len()).step_by(steps).map(distance).collect()
}

fn distances_along(axis: &Axis, present: Option<&Scenario>) -> Vec<f64> {
    let first_match = |(present, path): (&Scenario, _)| present.as_draft().expand(path).ok()?.into_iter().next();
    let path = present.zip(axis.paths().first()).and_then(first_match);
    let now = present.zip(path).and_then(|(present, path)| path.find(present.values()).given());
    let Some(now) = now.filter(|_| axis.steps.len() > 1) else { return vec![0.0; axis.steps.len()] };
    let Some(numbers) = axis.numbers() else {
        return axis.steps.iter().map(|step| f64::from(step.shown() != now.shown())).collect();
    };
    let width = numbers.iter().copied().fold(f64::MIN, f64::max) - numbers.iter().copied().fold(f64::MAX, f64::min);
    let now = if let Value::Dice(dice) = &now.value { dice.mean() } else { now.shown().parse().ok() }.unwrap_or(0.0);
    numbers.iter().map(|number| (number - now).abs() / width.max(f64::MIN_POSITIVE)).collect()
}

impl Tuning {
    /// The nearest to the present stats that surely meets every target, or else the one that comes closest.
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The best few, in order. If the best misses a target, they include the nearest on the other side of it.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    pub(crate) fn answer<'a>(&'a self, step: Option<super::save::Step<'a>>) -> Result<super::save::Answer<'a>, Error> {
        use super::axis::Varied;
        let mut changed = Vec::new();
        for (axis, value) in self.grid.values_along(..self.tuned_axes, self.best().cell) {
            match &axis.varied {
                Varied::Paths(paths) => changed.extend(paths.iter().cloned()),
                Varied::Variant(name) => changed.extend(self.grid.draft.paths_of_step(name, value.text())?),
            }
        }
        let across = |cell| Ok((self.grid.values_along(self.tuned_axes.., cell).collect(), self.grid.scenario(cell)?));
        let across = self.best().steps.iter().map(|step| across(step.cell)).collect::<Result<_, Error>>()?;
        Ok(super::save::Answer { step, scenario: &self.scenario, changed, across })
    }
}

impl Serialize for Tuning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            best: &'a Candidate,
            confirmation_seed: u64,
            fights_played: u64,
            candidates: &'a [Candidate],
        }
        Json {
            best: self.best(),
            confirmation_seed: self.confirmation.seed,
            fights_played: self.fights_played,
            candidates: &self.candidates,
        }
        .serialize(serializer)
    }
}
