//! What one point of each stat is worth.

mod stats;

use super::compare::{Sample, fixed_plan};
use super::measure;
use super::switch::turned_off;
use crate::engine::{Plan, Progress, Role};
use crate::estimate::Estimate;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Node, Scenario, Shape, Value};
use crate::stats::{Difference, Metric, mark_clear};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use stats::Stat;
use std::sync::Arc;

/// A stat acts in steps if one point of it surely does this many times what the next does.
const UNEVEN: f64 = 10.0;
/// A stat whose nearest values change nothing is tried this many steps away, or half its size if that is more.
const FAR: f64 = 6.0;
/// A share this near to 0 or 1 cannot show what a step does.
const LEAST_ROOM: f64 = 1e-3;
/// Exact odds that differ by less are the same.
const ROUNDING: f64 = 1e-9;
/// The step of a stat that lies between 0 and 1.
const FINE_STEP: f64 = 0.1;

/// The result of [`weights`].
#[derive(Serialize)]
#[non_exhaustive]
pub struct Weights {
    /// The name of what is weighed.
    pub metric: String,
    /// For each side of each difference; 0 for exact odds.
    pub fights: u64,
    /// By path: clear effects first, and then by size.
    pub weights: IndexMap<String, Weight>,
    #[serde(skip)]
    pub(crate) scenario: Scenario,
    #[serde(skip)]
    pub(crate) kind: Metric,
}

/// The change in the metric for one `step` up in a stat.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Weight {
    /// The change, and whether it is clear.
    #[serde(flatten)]
    pub change: Difference,
    /// 1, or 0.1 for a stat between 0 and 1. An ability, house rule or circumstance goes from `off` to `on` in one.
    pub step: f64,
    /// The lower of the two values that were played.
    pub from: serde_json::Value,
    /// The higher.
    pub to: serde_json::Value,
    /// Whether some points of the stat do much more than others, so that `change` holds only from `from` to `to`.
    pub in_steps: bool,
    /// The units that it was changed for, if it is gear or an ability that they share with others.
    #[serde(rename = "for", skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) further: Option<Further>,
}

/// What a stat does at a value further off, if it does nothing near its own.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Further {
    pub at: serde_json::Value,
    /// From the metric as written.
    #[serde(flatten)]
    pub change: Estimate,
}

/// Weighs the first of `run.metrics`, or else the first side's wins. With no `stats`, it takes every number of the
/// units, of their gear and of `[params]`, and each ability, house rule and circumstance.
pub fn weights(scenario: &Scenario, stats: &[impl AsRef<str>], progress: &Progress) -> Result<Weights, Error> {
    let kind = measure::headline(scenario)?;
    let metric = kind.name(scenario.outline());
    let plan = fixed_plan(scenario, progress)?;
    let base = measure::without_variants(scenario).check()?;
    let stats = stats::find(&base, stats, kind.side(scenario.outline()).unwrap_or(0))?;
    let as_written = Arc::new(Sample::take(&base, plan, std::slice::from_ref(&metric), Role::Part(progress))?);
    progress.expect(stats.len() as u64);
    let found = measure::each_case(&stats, plan.amount, progress, |stat, role| {
        let (draft, path) = stat.set_apart(&base)?;
        Scales {
            scenario: &base,
            as_written: &as_written,
            stat,
            draft,
            path,
            metric: &metric,
            is_share: kind.is_share(),
            plan,
            role,
        }
        .weigh()
    })?;
    let mut weights: IndexMap<String, Weight> =
        stats.iter().zip(found).filter_map(|(stat, weight)| Some((stat.path.to_string(), weight?))).collect();
    if weights.is_empty() {
        return Err(Error::input("nothing to weigh: the rules allow none of these values to be changed"));
    }
    mark_clear(weights.values_mut().map(|weight| &mut weight.change));
    let size = |weight: &Weight| weight.change.estimate.value.abs();
    let rank = |weight: &Weight| (weight.change.clear, weight.further.is_some());
    weights.sort_by(|_, a, _, b| rank(b).cmp(&rank(a)).then(size(b).total_cmp(&size(a))));
    Ok(Weights { metric, fights: measure::fixed_fights(plan), weights, scenario: scenario.clone(), kind })
}

/// Weighs one stat.
struct Scales<'a> {
    scenario: &'a Scenario,
    as_written: &'a Arc<Sample>,
    stat: &'a Stat,
    draft: Draft,
    /// Where the stat is in `draft`.
    path: KeyPath,
    metric: &'a str,
    is_share: bool,
    plan: Plan,
    role: Role<'a>,
}

/// The fights with a stat moved by some steps.
struct Moved {
    steps: f64,
    value: serde_json::Value,
    sample: Arc<Sample>,
}

impl Scales<'_> {
    /// `None` if the stat cannot be changed.
    fn weigh(&self) -> Result<Option<Weight>, Error> {
        if stats::is_switched(&self.path) { self.off_against_on() } else { self.down_against_up() }
    }

    fn off_against_on(&self) -> Result<Option<Weight>, Error> {
        let Some(off) = turned_off(&self.draft, &self.path) else { return Ok(None) };
        let Some(off) = self.sample(off)? else { return Ok(None) };
        let off = Moved { steps: 0.0, value: "off".into(), sample: off };
        let on = Moved { steps: 1.0, value: "on".into(), sample: self.as_written.clone() };
        self.weight(&off, &on, 1.0).map(Some)
    }

    /// Plays a step down against a step up. Where one is not allowed, the stat stays.
    fn down_against_up(&self) -> Result<Option<Weight>, Error> {
        let step = step_of(self.scenario, &self.stat.path);
        let near = [self.moved(-1.0, step)?, self.moved(0.0, step)?, self.moved(1.0, step)?];
        let near: Vec<Moved> = near.into_iter().flatten().collect();
        let [low, .., high] = &near[..] else { return Ok(None) };
        let weight = self.weight(low, high, step)?;
        if self.changes(&Vec::from_iter(&near))?.iter().all(|change| change.estimate.value.abs() < ROUNDING) {
            let further = self.further(low, step)?;
            return Ok(Some(Weight { in_steps: further.is_some(), further, ..weight }));
        }
        let (lowest, highest) = (self.moved(-2.0, step)?, self.moved(2.0, step)?);
        let in_steps = self.are_uneven(&Vec::from_iter(lowest.iter().chain(&near).chain(&highest)))?;
        Ok(Some(Weight { in_steps, ..weight }))
    }

    /// A value further off that surely does something, for a stat whose nearest values do nothing.
    fn further(&self, near: &Moved, step: f64) -> Result<Option<Further>, Error> {
        let present = self.stat.path.find(self.scenario.values()).as_number().unwrap_or(0.0);
        let distances = [(present.abs() / step / 2.0).round().max(FAR), 4.0, 2.0];
        for sign in [1.0, -1.0] {
            let mut allowed = distances.iter().filter_map(|steps| self.moved(sign * steps, step).transpose());
            let Some(far) = allowed.next().transpose()? else { continue };
            let change = self.change(near, &far)?.estimate;
            if sure_size(change).0 > 0.0 {
                return Ok(Some(Further { at: far.value, change }));
            }
        }
        Ok(None)
    }

    /// Whether, among some values in order, one step surely does far more than the next, or the opposite.
    fn are_uneven(&self, values: &[&Moved]) -> Result<bool, Error> {
        // A share moves less as it nears 0 or 1, however evenly the stat acts, so each change is set against its room.
        let room = |pair: &[&Moved]| {
            let shares = [pair[0], pair[1]].map(|moved| moved.sample.estimate(0).map_or(0.5, |it| it.value));
            let nearest_to_even = 0.5_f64.clamp(shares[0].min(shares[1]), shares[0].max(shares[1]));
            if self.is_share { nearest_to_even * (1.0 - nearest_to_even) } else { 1.0 }
        };
        let mut changes = Vec::new();
        for (change, pair) in self.changes(values)?.iter().zip(values.windows(2)) {
            let room = room(pair);
            changes.push((room > LEAST_ROOM).then(|| change.estimate.scaled(1.0 / room)));
        }
        Ok(changes.windows(2).any(|pair| pair[0].zip(pair[1]).is_some_and(|(one, next)| differ_in_kind(one, next))))
    }

    /// From each value to the next.
    fn changes(&self, values: &[&Moved]) -> Result<Vec<Difference>, Error> {
        values.windows(2).map(|pair| self.change(pair[0], pair[1])).collect()
    }

    /// `None` if the rules do not allow the value.
    fn moved(&self, steps: f64, step: f64) -> Result<Option<Moved>, Error> {
        let present = self.stat.path.find(self.scenario.values());
        if steps == 0.0 {
            return Ok(Some(Moved { steps, value: present.to_json(), sample: self.as_written.clone() }));
        }
        let Some(value) = shifted(present, steps * step) else { return Ok(None) };
        Ok(self.sample(value.clone())?.map(|sample| Moved { steps, value: value.to_json(), sample }))
    }

    fn sample(&self, value: Node) -> Result<Option<Arc<Sample>>, Error> {
        let mut draft = self.draft.clone();
        let changed = draft.put(&self.path, value).and_then(|()| draft.check()).ok();
        let changed = changed.filter(|changed| Metric::parse(self.metric, changed.outline()).is_ok());
        let take = |changed| Sample::take(&changed, self.plan, &[self.metric.to_owned()], self.role).map(Arc::new);
        changed.map(take).transpose()
    }

    fn change(&self, from: &Moved, to: &Moved) -> Result<Difference, Error> {
        to.sample.minus(&from.sample, 0).ok_or_else(|| measure::not_exact(self.metric))
    }

    fn weight(&self, low: &Moved, high: &Moved, step: f64) -> Result<Weight, Error> {
        let units = &self.scenario.outline().units;
        let units: IndexSet<String> = self.stat.holders.iter().map(|holder| units[holder.unit].id.clone()).collect();
        Ok(Weight {
            change: self.change(low, high)?.scaled(1.0 / (high.steps - low.steps)),
            step,
            from: low.value.clone(),
            to: high.value.clone(),
            in_steps: false,
            further: None,
            units: Vec::from_iter(units),
        })
    }
}

/// The least and the most that a change can be, whatever its sign. Four standard errors allow for the many stats.
fn sure_size(change: Estimate) -> (f64, f64) {
    let (size, margin) = (change.value.abs(), 2.0 * change.margin() + ROUNDING);
    (size - margin, size + margin)
}

fn differ_in_kind(one: Estimate, next: Estimate) -> bool {
    let ((one_least, one_most), (next_least, next_most)) = (sure_size(one), sure_size(next));
    let turns_back = one.value * next.value < 0.0 && one_least.min(next_least) > 0.0;
    turns_back || one_least > UNEVEN * next_most || next_least > UNEVEN * one_most
}

fn step_of(scenario: &Scenario, path: &KeyPath) -> f64 {
    let is_a_share = matches!(scenario.as_draft().resolve(path), Ok((_, &Shape::Number(_, most))) if most <= 1.0);
    let number = path.find(scenario.values()).as_number().unwrap_or(0.0);
    if is_a_share || number != 0.0 && number.abs() < 1.0 { FINE_STEP } else { 1.0 }
}

fn shifted(node: &Node, by: f64) -> Option<Node> {
    Some(Node::from(match &node.value {
        Value::Whole(whole) => Value::Whole(whole + by as i64),
        Value::Number(number) => Value::Number(((number + by) * 1e9).round() / 1e9),
        Value::Dice(dice) => Value::Text(dice.plus(by as i64).to_string()),
        Value::Text(dice) => Value::Text(format!("{dice}{by:+}")),
        _ => return None,
    }))
}
