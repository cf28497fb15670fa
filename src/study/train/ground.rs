//! The fights in which policies are tried.

use super::policy::{Policy, Tactic};
use crate::diagnostic::Diagnostic;
use crate::engine::{Outline, Plan, Role, Tally};
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Scenario};
use crate::stats::{Confidence, Evidence, Metric, Statistic};
use crate::study::measure::{self, Sampler};
use crate::study::objective::Objective;
use crate::study::seat::{Seat, without_idle_policies};

pub(super) struct Ground<'a> {
    pub scenario: &'a Scenario,
    pub seat: &'a Seat,
    pub objective: &'a Objective,
    /// The scenario against each opponent, with the seat's own policy still in place.
    pub as_written: Vec<Scenario>,
    /// The id under which a policy is tried.
    pub id: String,
    drafts: Vec<Draft>,
}

/// How a policy did in the first so many fights against each opponent.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Showing {
    pub merit: f64,
    /// The standard error of `merit`.
    pub error: f64,
    /// Policies with the same merit and the same mean length almost surely play alike.
    pub length: f64,
}

/// The fights that one policy has played so far.
pub(super) struct Trial<'a> {
    objective: &'a Objective,
    bouts: Vec<Bout<'a>>,
}

/// The part of a trial that is against one opponent.
struct Bout<'a> {
    outline: &'a Outline,
    metric: Metric,
    sampler: Sampler<'a>,
    evidence: Evidence,
}

impl<'a> Ground<'a> {
    /// With none to train `against`, the foes keep their own policies.
    pub fn new(
        scenario: &'a Scenario,
        seat: &'a Seat,
        objective: &'a Objective,
        against: &[String],
    ) -> Result<Self, Error> {
        let foes = seat.foes(scenario).ok_or_else(|| Error::input("there is nobody to train against"))?;
        let with_foes_on = |policy: &String| {
            let mut draft = measure::without_variants(scenario);
            foes.give(policy, &mut draft)?;
            draft.check().map_err(|error| error.during(&format!("--against {policy}")))
        };
        let as_written: Vec<Scenario> = match against {
            [] => vec![scenario.clone()],
            _ => against.iter().map(with_foes_on).collect::<Result<_, _>>()?,
        };
        as_written.iter().try_for_each(|scenario| refuse_solved_play(scenario, &foes))?;
        let drafts = as_written.iter().map(without_idle_policies).collect();
        Ok(Self {
            scenario,
            seat,
            objective,
            as_written,
            id: scenario.as_draft().unused_id("tactics", "trained"),
            drafts,
        })
    }

    pub fn put(&self, policy: &Policy, draft: &mut Draft) -> Result<(), Error> {
        draft.put(&KeyPath::of(["tactics", &self.id]), policy.to_node())?;
        self.seat.give(&self.id, draft)
    }

    /// One for each opponent.
    pub fn scenarios(&self, policy: &Policy) -> Result<Vec<Scenario>, Error> {
        self.drafts.iter().map(|draft| self.checked(policy, draft.clone())).collect()
    }

    fn checked(&self, policy: &Policy, mut draft: Draft) -> Result<Scenario, Error> {
        self.put(policy, &mut draft)?;
        draft.check()
    }

    pub fn allows(&self, tactic: Tactic) -> bool {
        self.checked(&Policy(vec![tactic]), self.drafts[0].clone()).is_ok()
    }

    /// `scenarios` are those of one policy.
    pub fn trial<'t>(&'t self, scenarios: &'t [Scenario], plan: Plan, role: Role<'t>) -> Option<Trial<'t>> {
        let bout = |scenario: &'t Scenario| {
            let outline = scenario.outline();
            let metric = Metric::parse(&self.objective.name, outline).ok()?;
            let sampler = Sampler::new(scenario, plan, &[metric], role);
            Some(Bout { outline, metric, sampler, evidence: Tally::new(outline).into() })
        };
        Some(Trial { objective: self.objective, bouts: scenarios.iter().map(bout).collect::<Option<_>>()? })
    }
}

impl Trial<'_> {
    /// Plays on to this many fights against each opponent. `None` if the policy makes a script fail.
    pub fn play_to(&mut self, fights: u64) -> Option<Showing> {
        let share = 1.0 / self.bouts.len() as f64;
        let mut showing = Showing { merit: 0.0, error: 0.0, length: 0.0 };
        for Bout { outline, metric, sampler, evidence } in &mut self.bouts {
            sampler.extend(evidence, fights).ok()?;
            let estimate = evidence.estimate(*metric, outline)?;
            showing.merit += share * self.objective.merit(estimate.value);
            showing.error += share * estimate.margin() / Confidence::USUAL.z();
            showing.length += evidence.value(Metric::Length(Statistic::Mean), outline)?;
        }
        Some(showing)
    }
}

/// Best play would be solved again for every policy that is tried.
fn refuse_solved_play(scenario: &Scenario, foes: &Seat) -> Result<(), Diagnostic> {
    let is_solved = |key: &&KeyPath| {
        key.find(scenario.values()).shown() == "best" && !scenario.as_draft().ids("tactics").contains(&"best")
    };
    match foes.keys.iter().find(is_solved) {
        Some(key) => Err(Diagnostic::new(format!("`{key}` is \"best\", which takes too long to train against"))
            .hint("name written policies with --against")),
        None => Ok(()),
    }
}
