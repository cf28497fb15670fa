//! Point costs with which line-ups of equal points are as even as they can be.

mod draw;
pub(crate) mod fairness;
mod model;

use super::catalogue::{Build, Catalogue, LineUp};
use super::measure;
use crate::chance::Seed;
use crate::diagnostic::Diagnostic;
use crate::engine::{Amount, Plan, Progress, Role};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::scenario::Scenario;
use crate::stats::{Confidence, Metric};
use draw::Drawer;
use fairness::{Bargain, Fairness};
use indexmap::IndexMap;
use model::{Played, Prices};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::Serialize;

/// In each seat of a match that shows how fair the prices are. The fit gains more from many matches than from many
/// fights in each, so its matches have a part of these.
pub(crate) const FIGHTS: u64 = 1000;
const MOST_ROUGH_FITS: usize = 14;
/// The rough fits end once no build's price moves by more than this share.
const SETTLED: f64 = 0.08;
/// The last fit is made again without each of this many groups of matches, for its intervals.
const GROUPS: usize = 20;
/// With less, twice the points would not even win 55% of fights.
const LEAST_STEEPNESS: f64 = 0.3;

/// The result of [`price`].
#[derive(Serialize)]
#[non_exhaustive]
pub struct Pricing {
    /// By id. The kinds cost 100 on average, with the gear that they are written with.
    pub prices: IndexMap<String, Estimate>,
    /// What each of `prices` is for.
    pub(crate) priced_as: IndexMap<String, Priced>,
    /// About what a line-up costs.
    pub(crate) points: f64,
    pub(crate) fairness: Option<Fairness>,
    pub(crate) bargains: Vec<Bargain>,
    /// Whether the rough fits came to rest. If not, some price may lie far outside its interval.
    pub(crate) settled: bool,
    /// In each match of `fairness`.
    pub(crate) fights: u64,
    #[serde(skip)]
    pub(crate) scenario: Scenario,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Priced {
    Kind,
    AddedGear,
    SwappedGear,
}

pub(crate) struct Request {
    pub kinds: Vec<String>,
    /// `None` to price no gear, and no ids for all of it.
    pub gear: Option<Vec<String>>,
    pub points: Option<f64>,
    pub fights: u64,
}

/// Prices entries of `[kinds]` or units, by default all, and the `gear` that is named.
pub fn price(
    scenario: &Scenario,
    kinds: &[impl AsRef<str>],
    gear: &[impl AsRef<str>],
    progress: &Progress,
) -> Result<Pricing, Error> {
    let kinds = kinds.iter().map(|id| id.as_ref().to_owned()).collect();
    let gear = (!gear.is_empty()).then(|| gear.iter().map(|id| id.as_ref().to_owned()).collect());
    Request { kinds, gear, points: None, fights: FIGHTS }.answer(scenario, progress)
}

impl Request {
    pub fn answer(&self, scenario: &Scenario, progress: &Progress) -> Result<Pricing, Error> {
        let catalogue = self.catalogue(scenario)?;
        let originals = (0..catalogue.kinds.len()).filter(|&kind| catalogue.kinds[kind].twin == kind);
        let builds: Vec<Vec<Build>> = originals.map(|kind| catalogue.builds_of(kind)).collect();
        let is_used = |piece| {
            builds.iter().flatten().any(|&build| [build.gear, catalogue.given_up(build)].contains(&Some(piece)))
        };
        let gear: Vec<usize> = (0..catalogue.gear.len()).filter(|&piece| is_used(piece)).collect();
        let is_priced = |id: &String| id == "all" || gear.iter().any(|&piece| catalogue.gear[piece].id == *id);
        if let Some(id) = self.gear.iter().flatten().find(|id| !is_priced(id)) {
            return Err(Error::input(format!("`{id}` has no price, as none of these kinds can take it or give it up")));
        }

        let plan = scenario.plan();
        let drawer =
            |seed| Drawer { builds: &builds, points: self.points, random: Xoshiro256PlusPlus::seed_from_u64(seed) };
        let mut pricer =
            Pricer { catalogue: &catalogue, drawer: drawer(plan.seed), plan, fights: self.fights, progress };
        let (rough, settled) = pricer.rough_prices()?;
        let (prices, without_each_group) = pricer.last_fit(&rough)?;
        if prices.steepness() < LEAST_STEEPNESS {
            let diagnostic = Diagnostic::new("no prices fit, as more units hardly win more fights here");
            return Err(diagnostic.hint("`run` shows whether the fights end in draws").into());
        }

        let estimate = |price: &dyn Fn(&Prices) -> f64| jackknife(price(&prices), without_each_group.iter().map(price));
        let mut rows: IndexMap<String, (Estimate, Priced)> = IndexMap::new();
        for (index, kind) in catalogue.kinds.iter().enumerate() {
            rows.insert(
                kind.id.clone(),
                (estimate(&|prices| prices.of_kind(index)).clamped(0.0, f64::MAX), Priced::Kind),
            );
        }
        for (index, piece) in gear.into_iter().map(|index| (index, &catalogue.gear[index])) {
            let id =
                if rows.contains_key(&piece.id) { format!("{}.{}", piece.slot, piece.id) } else { piece.id.clone() };
            let priced = if piece.is_added { Priced::AddedGear } else { Priced::SwappedGear };
            rows.insert(id, (estimate(&|prices| prices.of_gear(index)), priced));
        }

        pricer.drawer = drawer(Seed::unrelated_to(plan.seed));
        Ok(Pricing {
            prices: rows.iter().map(|(id, row)| (id.clone(), row.0)).collect(),
            priced_as: rows.iter().map(|(id, row)| (id.clone(), row.1)).collect(),
            points: pricer.drawer.usual_points(&prices),
            fairness: pricer.fairness(&prices)?,
            bargains: pricer.bargains(&prices)?,
            settled,
            fights: 2 * self.fights,
            scenario: scenario.clone(),
        })
    }

    fn catalogue(&self, scenario: &Scenario) -> Result<Catalogue, Error> {
        let mut catalogue = Catalogue::new(scenario, &Vec::from_iter(self.kinds.iter().map(String::as_str)))?;
        match &self.gear {
            Some(ids) => catalogue.add_gear(scenario, &Vec::from_iter(ids.iter().map(String::as_str)))?,
            None if catalogue.kinds.len() < 2 => return Err(Error::input("prices need two kinds or more, or --gear")),
            None => {}
        }
        Ok(catalogue)
    }
}

/// The interval of a figure, from what it would be without each group of its data.
fn jackknife(value: f64, without_each: impl Iterator<Item = f64> + Clone) -> Estimate {
    let groups = GROUPS as f64;
    let mean = without_each.clone().sum::<f64>() / groups;
    let variance = without_each.map(|other| (other - mean).powi(2)).sum::<f64>() * (groups - 1.0) / groups;
    Estimate::around(value, Confidence::USUAL.t(groups - 1.0) * variance.sqrt())
}

struct Pricer<'a> {
    catalogue: &'a Catalogue,
    drawer: Drawer<'a>,
    plan: Plan,
    fights: u64,
    progress: &'a Progress,
}

impl<'a> Pricer<'a> {
    fn unknowns(&self) -> usize {
        self.drawer.builds.len() + self.catalogue.gear.len()
    }

    /// Only near matches tell much, so each fit draws its matches by the prices of the one before.
    fn rough_prices(&mut self) -> Result<(Prices<'a>, bool), Error> {
        let mut prices = Prices::all_equal(self.catalogue);
        for _ in 0..MOST_ROUGH_FITS {
            let matches = (0..60 + 20 * self.unknowns()).map(|_| self.drawer.uneven_match(&prices, 0.4)).collect();
            let played = self.play_each(matches, self.fights.div_ceil(32))?;
            let earlier = prices.clone();
            prices = earlier.fitted(&Vec::from_iter(&played), 1.0);
            let has_settled =
                |builds: &Vec<Build>| (prices.of_build(builds[0]) / earlier.of_build(builds[0])).ln().abs() < SETTLED;
            if self.drawer.builds.iter().all(has_settled) {
                return Ok((prices, true));
            }
        }
        Ok((prices, false))
    }

    /// With the same fit less each group of matches.
    fn last_fit(&mut self, rough: &Prices<'a>) -> Result<(Prices<'a>, Vec<Prices<'a>>), Error> {
        // Wide enough for the favourite to score about 75%, which shows how steep the curve is.
        let spread = (1.0 / rough.steepness()).min(0.4);
        let mut sets = Vec::new();
        for _ in 0..300 + 80 * self.unknowns() {
            let line_ups = self.drawer.uneven_match(rough, spread);
            sets.push(self.drawer.rotations(rough, &line_ups));
        }
        let fights = (self.fights / 8).div_ceil(sets[0].len() as u64).max(self.fights.div_ceil(40));
        let played = self.play(sets, fights)?;
        let fit_without = |start: &Prices<'a>, group: Option<usize>| {
            let kept = played.iter().enumerate().filter(|(set, _)| Some(set % GROUPS) != group);
            start.fitted(&Vec::from_iter(kept.flat_map(|(_, set)| set)), 1e-3)
        };
        let prices = fit_without(rough, None);
        let without_each = (0..GROUPS).into_par_iter().map(|group| fit_without(&prices, Some(group))).collect();
        Ok((prices, without_each))
    }

    fn play_each(&mut self, matches: Vec<[LineUp; 2]>, fights: u64) -> Result<Vec<Played>, Error> {
        let sets = matches.into_iter().map(|line_ups| vec![line_ups]).collect();
        Ok(self.play(sets, fights)?.into_iter().flatten().collect())
    }

    /// The matches of a set meet the same dice. Each is played from both seats, with `fights` in each.
    fn play(&mut self, sets: Vec<Vec<[LineUp; 2]>>, fights: u64) -> Result<Vec<Vec<Played>>, Error> {
        let amount = Amount::Fights(fights);
        let plan = |seed: u32| Plan { seed: seed.into(), amount, ..self.plan };
        let sets: Vec<_> = sets.into_iter().map(|set| (set, plan(self.drawer.random.random()))).collect();
        self.progress.expect_more(sets.len() as u64);
        measure::each_case(&sets, amount, self.progress, |(set, plan), role| {
            let play = |[ours, theirs]: &[LineUp; 2]| {
                let [first, second] =
                    [self.score([ours, theirs], *plan, role)?, self.score([theirs, ours], *plan, role)?];
                Ok(Played { line_ups: [ours.clone(), theirs.clone()], score: (first + 1.0 - second) / 2.0 })
            };
            set.iter().map(play).collect()
        })
    }

    fn score(&self, line_ups: [&LineUp; 2], plan: Plan, role: Role) -> Result<f64, Error> {
        let scenario = self.catalogue.scenario(line_ups)?;
        let evidence = measure::measure(&scenario, plan, &[], role)?;
        Ok(evidence.value(Metric::Score { side: 0 }, scenario.outline()).unwrap_or(0.5))
    }
}
