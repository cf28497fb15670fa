//! A run in pieces: workers play stretches of its fights, and their tallies add up to what the command counts.

use super::project::{Look, Project};
use crate::engine::{Amount, Progress, Role, Tally};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::report::view::Words;
use crate::report::view::run::RunView;
use crate::report::{Report, Style};
use crate::scenario::Scenario;
use crate::stats::{Difference, Metric};
use crate::study::Run;
use crate::study::measure::{self, FIRST_LOOK, Sampler};
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

self_cell::self_cell! {
    /// It is kept from one stretch to the next, with all that its kernel has learnt.
    struct Player {
        owner: (Project, Scenario, Progress),
        #[not_covariant]
        dependent: Sampler,
    }
}

/// The tally goes as text, since JavaScript would round its sums.
pub(super) fn play(project: &Project, fights: Range<u64>) -> Result<Value, Error> {
    thread_local!(static LAST: Cell<Option<Player>> = const { Cell::new(None) });
    let player = match LAST.take().filter(|last| last.borrow_owner().0 == *project) {
        Some(player) => player,
        None => {
            Player::try_new((project.clone(), project.scenario()?, Progress::default()), |(_, scenario, progress)| {
                measure::requested(scenario)
                    .map(|it| Sampler::new(scenario, scenario.plan(), &it, Role::Part(progress)))
            })?
        }
    };
    let tally = player.with_dependent(|_, sampler| sampler.play(fights))?;
    LAST.set(Some(player));
    Ok(json!(json!(tally).to_string()))
}

/// How many fights to play before asking again.
pub(super) fn first_goal(amount: Amount) -> u64 {
    if let Amount::Fights(fights) = amount { fights } else { FIRST_LOOK }
}

#[derive(Deserialize)]
pub(super) struct Question {
    /// Of the first so many fights, with no gap. With none, the odds are exact.
    tallies: Vec<String>,
    /// As the last answer gave it.
    goal: u64,
    /// The `metrics` of an earlier answer, to compare with.
    #[serde(default)]
    pinned: HashMap<String, Pinned>,
    /// The metrics to give in words. The default is the report's headlines.
    #[serde(default)]
    figures: Vec<String>,
}

#[derive(Deserialize)]
struct Pinned {
    value: f64,
    low: Option<f64>,
    high: Option<f64>,
}

impl Question {
    pub fn answer(&self, project: &Project, look: &Look) -> Result<Value, Error> {
        let scenario = project.scenario()?;
        let mut tally = Tally::new(scenario.outline());
        for text in &self.tallies {
            let part = serde_json::from_str::<Tally>(text).ok().filter(|part| part.fits(scenario.outline()));
            tally.merge(&part.ok_or_else(|| Error::input("these fights are of another scenario"))?);
        }
        let run = if self.tallies.is_empty() { scenario.run()? } else { Run::new(&scenario, tally.clone().into(), 0)? };
        let goal = match scenario.plan().amount {
            Amount::Precision(precision) if tally.fights == self.goal => {
                measure::next_look(&run.evidence, scenario.outline(), precision).map_or(self.goal, |look| look.next)
            }
            _ => self.goal,
        };
        let view = RunView { run, per_fight: false };
        let amount = (tally.fights < goal && tally.fights > 0).then(|| ["-n".to_owned(), tally.fights.to_string()]);
        let arguments = ["run".to_owned(), project.main.clone()].into_iter().chain(amount.into_iter().flatten());
        let style = look.style(view.language(), arguments.collect());
        Ok(json!({
            "tally": json!(tally).to_string(),
            "fights": tally.fights,
            "goal": goal,
            "metrics": view.run.metrics(),
            "figures": self.figures(&view, &style),
            "warnings": Vec::from_iter(view.run.warnings()),
            "shown": look.show_in(&view, &style)?,
        }))
    }

    fn figures(&self, view: &RunView, style: &Style) -> Vec<Value> {
        let (run, outline) = (&view.run, view.run.scenario.outline());
        let chosen = self.figures.iter().filter_map(|name| Metric::parse(name, outline).ok());
        let metrics = if self.figures.is_empty() { view.headline_metrics(style) } else { chosen.collect() };
        let figure = |metric: Metric| {
            let (name, estimate) = (metric.name(outline), run.estimate(metric)?);
            let notation = style.numbers.for_headline(metric, estimate);
            let change = self.pinned.get(&name).map(|pinned| {
                let difference = pinned.change_to(estimate);
                let [before, change] = [notation.number(pinned.value), notation.change(difference.estimate.value)];
                json!({ "before": before, "change": change, "is_clear": difference.clear })
            });
            Some(json!({
                "name": name,
                "words": Words::new(&run.scenario, style).metric(metric),
                "figure": notation.value(estimate),
                "interval": run.fights().map(|_| notation.interval(run.evidence.with_open_ends(metric, estimate))),
                "side": if let Metric::Win { side } = metric { Some(side) } else { None },
                "pinned": change,
            }))
        };
        metrics.into_iter().filter_map(figure).collect()
    }
}

impl Pinned {
    /// The two runs may share their dice in part, so their margins are added in full.
    fn change_to(&self, after: Estimate) -> Difference {
        let (low, high) = (self.low.unwrap_or(f64::NEG_INFINITY), self.high.unwrap_or(f64::INFINITY));
        Difference::of(Difference::between(Estimate { value: self.value, low, high }, after).estimate)
    }
}
