//! Finds good tactics for a unit or a side.

mod ground;
mod mutate;
mod policy;
mod search;
mod vocabulary;

use super::compare::{Sample, fixed_plan};
use super::measure;
use super::objective::{Direction, Objective};
use super::seat::Seat;
use crate::chance::Seed;
use crate::engine::{Plan, Progress, Role};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::scenario::{Node, Scenario};
use crate::stats::{Difference, Metric};
use ground::Ground;
use indexmap::{IndexMap, IndexSet};
use mutate::Mutator;
use policy::{MAX_TACTICS, Policy, Tactic};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use search::Search;
use serde::Serialize;
use vocabulary::Vocabulary;

/// How many policies are tried, unless the user says.
pub(crate) const TRIES: usize = 12_000;

/// The result of [`train`]. Its figures are from fights that the search did not see.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Training {
    /// The policy that was found, as a scenario has it.
    pub tactics: serde_json::Value,
    /// The metric with the scenario's own tactics, and with the new ones.
    #[serde(flatten)]
    pub result: Improvement,
    /// For each tactic, the metric less what it would be without that one.
    pub worth: Vec<Difference>,
    /// The result against each opponent, if some were named.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub against: IndexMap<String, Improvement>,
    #[serde(rename = "for")]
    pub(crate) unit: String,
    #[serde(flatten)]
    pub(crate) objective: Objective,
    /// The policy's id in `scenario`.
    pub(crate) policy: String,
    /// The user's own actions that only other units' tactics name.
    pub(crate) actions_left_out: Vec<String>,
    pub(crate) policies_tried: usize,
    pub(crate) fights: u64,
    pub(crate) confirmation_seed: u64,
    #[serde(skip)]
    pub(crate) seat: Seat,
    /// With the new policy in place.
    #[serde(skip)]
    pub(crate) scenario: Scenario,
    #[serde(skip)]
    pub(crate) confirmation: Plan,
}

/// What new tactics do to a metric.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Improvement {
    /// With the scenario's own tactics.
    pub before: Estimate,
    /// With the new ones.
    pub after: Estimate,
    /// `after` less `before`.
    pub gain: Difference,
}

pub(crate) struct Request {
    pub unit: String,
    /// The foes' policies. With none, they keep their own.
    pub against: Vec<String>,
    /// With none, any may be used that is not another unit's own.
    pub actions: Vec<String>,
    /// The default is the wins of the unit's side.
    pub objective: Option<(Direction, String)>,
    pub tries: usize,
}

/// Finds tactics with which a unit or a side wins most, on average over the foes' policies in `against` if any.
pub fn train(
    scenario: &Scenario,
    unit: &str,
    against: &[impl AsRef<str>],
    progress: &Progress,
) -> Result<Training, Error> {
    let against = against.iter().map(|policy| policy.as_ref().to_owned()).collect();
    let request = Request { unit: unit.to_owned(), against, actions: Vec::new(), objective: None, tries: TRIES };
    request.answer(scenario, progress)
}

impl Request {
    pub fn answer(&self, scenario: &Scenario, progress: &Progress) -> Result<Training, Error> {
        let seat = Seat::find(scenario, &self.unit)?;
        let objective = match &self.objective {
            Some((direction, name)) => Objective::parse(*direction, name, scenario)?,
            None => Objective::new(Direction::Maximise, Metric::Win { side: seat.side }, scenario),
        };
        if let Metric::Fired { .. } = objective.metric {
            return Err(Error::input(format!("`{}` counts a tactic, and training replaces those", objective.name)));
        }
        let against: Vec<String> = Vec::from_iter(self.against.iter().cloned().collect::<IndexSet<_>>());
        let ground = Ground::new(scenario, &seat, &objective, &against)?;
        let starts = self.starts(scenario, &seat);
        let vocabulary = Vocabulary::new(&ground, &starts, &self.actions)?;

        // This comes first, so that a fault in the scenario is told before the long search.
        let plan = fixed_plan(scenario, progress)?;
        let confirmation = Plan { seed: Seed::unrelated_to(plan.seed), ..plan };
        let judge = Judge { name: &objective.name, plan: confirmation, progress };
        let before = judge.samples(&ground.as_written)?;

        let mutator = Mutator { vocabulary: &vocabulary, random: Xoshiro256PlusPlus::seed_from_u64(plan.seed) };
        let mut search = Search { ground: &ground, mutator, plan, progress, tried: Default::default() };
        let policy = search.best(&starts, self.tries).ok_or_else(|| Error::input("no policy could be played"))?;

        let after = judge.samples(&ground.scenarios(&policy)?)?;
        let worth_of = |tactic| judge.improvement(&judge.samples(&ground.scenarios(&policy.without(tactic))?)?, &after);
        let worth: Vec<Difference> =
            (0..policy.0.len()).map(|tactic| Ok(worth_of(tactic)?.gain)).collect::<Result<_, Error>>()?;
        let against_each = against.into_iter().enumerate().map(|(index, policy)| {
            judge.improvement(&before[index..=index], &after[index..=index]).map(|result| (policy, result))
        });
        let mut trained = scenario.draft();
        ground.put(&policy, &mut trained)?;
        Ok(Training {
            tactics: policy.to_node().to_json(),
            result: judge.improvement(&before, &after)?,
            worth,
            against: against_each.collect::<Result<_, _>>()?,
            unit: self.unit.clone(),
            policy: ground.id.clone(),
            actions_left_out: vocabulary.left_to_others.clone(),
            policies_tried: search.tried.len(),
            fights: measure::fixed_fights(confirmation),
            confirmation_seed: confirmation.seed,
            scenario: trained.check()?,
            confirmation,
            objective,
            seat,
        })
    }

    /// The seat's own policies, as far as they keep to the limits.
    fn starts(&self, scenario: &Scenario, seat: &Seat) -> Vec<Policy> {
        let is_allowed = |tactic: &Tactic| self.actions.is_empty() || self.actions.contains(&tactic.action);
        let start = |tactics: &[Node]| {
            Policy(tactics.iter().map(Tactic::written).filter(is_allowed).take(MAX_TACTICS).collect())
        };
        Vec::from_iter(seat.keys.iter().map(|key| start(scenario.policy_at(key))).collect::<IndexSet<_>>())
    }
}

/// Measures the metric on fresh fights.
struct Judge<'a> {
    name: &'a String,
    plan: Plan,
    progress: &'a Progress,
}

impl Judge<'_> {
    fn samples(&self, scenarios: &[Scenario]) -> Result<Vec<Sample>, Error> {
        let take =
            |scenario| Sample::take(scenario, self.plan, std::slice::from_ref(self.name), Role::Part(self.progress));
        let samples: Vec<Sample> = scenarios.iter().map(take).collect::<Result<_, _>>()?;
        self.mean(&samples).map(|_| samples)
    }

    fn mean(&self, samples: &[Sample]) -> Result<Estimate, Error> {
        let estimates: Option<Vec<Estimate>> = samples.iter().map(|sample| sample.estimate(0)).collect();
        Ok(Estimate::mean_of(estimates.ok_or_else(|| measure::not_exact(self.name))?))
    }

    /// Each has one sample for each opponent.
    fn improvement(&self, before: &[Sample], after: &[Sample]) -> Result<Improvement, Error> {
        let gains = after.iter().zip(before).filter_map(|(after, before)| after.minus(before, 0));
        let gain = Difference::of(Estimate::mean_of(gains.map(|gain| gain.estimate)));
        Ok(Improvement { before: self.mean(before)?, after: self.mean(after)?, gain })
    }
}

impl Training {
    /// The tactics, as they are written.
    pub(crate) fn written(&self) -> &[Node] {
        self.scenario.as_draft().written(&crate::key_path::KeyPath::of(["tactics", &self.policy])).items()
    }

    /// Whether the new tactics are clearly worse than the scenario's own, as when a side's units each have their own.
    pub(crate) fn is_worse(&self) -> bool {
        self.result.gain.clear && self.objective.merit(self.result.gain.estimate.value) < 0.0
    }
}
