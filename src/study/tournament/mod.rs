//! Every policy against every other, or every kind.

mod policies;

use super::catalogue::{Build, Catalogue, LineUp};
use super::measure;
use crate::engine::{Plan, Progress, Role};
use crate::estimate::Estimate;
use crate::problem::Error;
use crate::scenario::Scenario;
use crate::stats::{Confidence, Metric};
use policies::Arena;
use serde::Serialize;
use std::collections::VecDeque;

/// The result of [`tournament`].
#[derive(Serialize)]
#[non_exhaustive]
pub struct Tournament {
    pub(crate) entrants: Entrants,
    pub(crate) units: [String; 2],
    /// The entrants of each seat.
    pub(crate) policies: [Vec<String>; 2],
    pub(crate) matches: Vec<Match>,
    pub(crate) standings: Vec<Standing>,
    /// The policies or kinds that clearly do better than all the others of their seat.
    pub dominant: Vec<String>,
    /// Those of which each clearly beats the next, and the last the first.
    pub cycles: Vec<Vec<String>>,
    #[serde(skip)]
    pub(crate) scenario: Scenario,
    #[serde(skip)]
    pub(crate) plan: Plan,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Entrants {
    Policies,
    Kinds,
}

#[derive(Serialize)]
pub(crate) struct Match {
    pub tactics: [String; 2],
    pub fights: u64,
    pub wins: [Estimate; 2],
    pub draw: Estimate,
    /// The wins, with intervals that hold for all the matches together.
    #[serde(skip)]
    strict: [Estimate; 2],
}

#[derive(Serialize)]
pub(crate) struct Standing {
    pub tactics: String,
    /// The unit whose policy it is, where the seats differ.
    pub seat: Option<String>,
    /// The mean over all its matches.
    pub wins: Estimate,
    pub beats: Vec<String>,
}

/// Plays each of `tactics` against each, in both seats. `units` are two units or sides, by default the first two
/// sides; `tactics` are by default all that the scenario has, and `none` is the rule system's default.
pub fn tournament(
    scenario: &Scenario,
    units: &[impl AsRef<str>],
    tactics: &[impl AsRef<str>],
    progress: &Progress,
) -> Result<Tournament, Error> {
    let mut arena = Arena::new(scenario, &Vec::from_iter(units.iter().map(AsRef::as_ref)))?;
    let field = Field {
        entrants: Entrants::Policies,
        names: arena.policies(&Vec::from_iter(tactics.iter().map(AsRef::as_ref)))?,
        seats: arena.seats.each_ref().map(|seat| (seat.name.clone(), seat.side)),
    };
    field.play(scenario, |pair| arena.scenario(pair), progress)
}

/// Plays one of each of `kinds` against one of each, on both sides. They are entries of `[kinds]` or units, by default
/// all.
pub fn tournament_of_kinds(
    scenario: &Scenario,
    kinds: &[impl AsRef<str>],
    progress: &Progress,
) -> Result<Tournament, Error> {
    let catalogue = Catalogue::new(scenario, &Vec::from_iter(kinds.iter().map(AsRef::as_ref)))?;
    let ids: Vec<String> = catalogue.kinds.iter().map(|kind| kind.id.clone()).collect();
    if ids.len() < 2 {
        return Err(Error::input("a tournament takes two kinds or more"));
    }
    let alone = |id: &str| -> LineUp {
        ids.iter().position(|known| known == id).map(|kind| (Build::plain(kind), 1)).into_iter().collect()
    };
    let field = Field {
        entrants: Entrants::Kinds,
        names: [ids.clone(), ids.clone()],
        seats: [0, 1].map(|side| (catalogue.sides[side].clone(), side)),
    };
    field.play(scenario, |pair| catalogue.scenario(pair.map(alone).each_ref()), progress)
}

/// Who plays.
struct Field {
    entrants: Entrants,
    /// For each seat.
    names: [Vec<String>; 2],
    /// The name and the side of each.
    seats: [(String, usize); 2],
}

impl Field {
    fn play(
        self,
        scenario: &Scenario,
        scenario_of: impl Fn([&str; 2]) -> Result<Scenario, Error> + Sync,
        progress: &Progress,
    ) -> Result<Tournament, Error> {
        let [ours, theirs] = &self.names;
        let pairs: Vec<[&str; 2]> =
            ours.iter().flat_map(|one| theirs.iter().map(move |other| [one.as_str(), other])).collect();
        let plan = measure::plan_or(scenario, measure::FOR_A_CELL);
        let strict = Confidence::with_miss_rate(0.05 / (2 * pairs.len()) as f64);
        progress.expect(pairs.len() as u64);
        let matches = measure::each_case(&pairs, plan.amount, progress, |&pair, role| {
            self.play_match(pair, &scenario_of(pair)?, (plan, strict), role)
        })?;
        let mut tournament = Tournament {
            entrants: self.entrants,
            units: self.seats.map(|(name, _)| name),
            policies: self.names,
            matches,
            standings: Vec::new(),
            dominant: Vec::new(),
            cycles: Vec::new(),
            scenario: scenario.clone(),
            plan,
        };
        tournament.rank(0);
        if scenario.outline().seats_differ {
            tournament.rank(1);
        }
        Ok(tournament)
    }

    fn play_match(
        &self,
        pair: [&str; 2],
        scenario: &Scenario,
        (plan, strict): (Plan, Confidence),
        role: Role,
    ) -> Result<Match, Error> {
        let evidence = measure::measure(scenario, plan, &[], role)?;
        let estimate = |confidence, metric| {
            evidence.estimate_with(confidence, metric, scenario.outline()).unwrap_or(Estimate::around(0.0, 0.0))
        };
        let wins = |confidence| self.seats.each_ref().map(|&(_, side)| estimate(confidence, Metric::Win { side }));
        Ok(Match {
            tactics: pair.map(str::to_owned),
            fights: evidence.fights().unwrap_or(0),
            wins: wins(Confidence::USUAL),
            draw: estimate(Confidence::USUAL, Metric::Draw),
            strict: wins(strict),
        })
    }
}

impl Tournament {
    /// The match in which `seat` has policy `ours`, and the other seat `theirs`.
    pub(crate) fn match_of(&self, seat: usize, ours: usize, theirs: usize) -> &Match {
        let (row, column) = if seat == 0 { (ours, theirs) } else { (theirs, ours) };
        &self.matches[row * self.policies[1].len() + column]
    }

    /// Head to head over both seats; where the seats differ, clearly better against some foe and worse against none.
    fn beats(&self, seat: usize, one: usize, other: usize) -> bool {
        if !self.scenario.outline().seats_differ {
            let wins =
                |ours, theirs| Estimate::mean_of((0..2).map(|seat| self.match_of(seat, ours, theirs).strict[seat]));
            return wins(one, other).low > wins(other, one).high;
        }
        let is_ever_better = |ours, rival| {
            (0..self.policies[1 - seat].len()).any(|foe| {
                self.match_of(seat, ours, foe).strict[seat].low > self.match_of(seat, rival, foe).strict[seat].high
            })
        };
        is_ever_better(one, other) && !is_ever_better(other, one)
    }

    /// Adds the standings, the dominant policy and the cycles of one seat; of both, where the seats are alike.
    fn rank(&mut self, seat: usize) {
        let seats_differ = self.scenario.outline().seats_differ;
        let names = &self.policies[seat];
        let beaten: Vec<Vec<usize>> = (0..names.len())
            .map(|one| (0..names.len()).filter(|&other| self.beats(seat, one, other)).collect())
            .collect();
        let named = |indices: &[usize]| indices.iter().map(|&index| names[index].clone()).collect::<Vec<_>>();
        let mut standings = Vec::new();
        for (policy, name) in names.iter().enumerate() {
            let seats = if seats_differ { seat..seat + 1 } else { 0..2 };
            let played = seats.flat_map(|seat| (0..self.policies[1 - seat].len()).map(move |foe| (seat, foe)));
            standings.push(Standing {
                tactics: name.clone(),
                seat: seats_differ.then(|| self.units[seat].clone()),
                wins: Estimate::mean_of(played.map(|(seat, foe)| self.match_of(seat, policy, foe).wins[seat])),
                beats: named(&beaten[policy]),
            });
            if names.len() > 1 && beaten[policy].len() == names.len() - 1 {
                self.dominant.push(name.clone());
            }
            self.cycles.extend(cycle_from(policy, &beaten).map(|cycle| named(&cycle)));
        }
        standings.sort_by(|a, b| b.wins.value.total_cmp(&a.wins.value));
        self.standings.extend(standings);
    }
}

/// The shortest cycle in which `start` is the earliest policy.
fn cycle_from(start: usize, beaten: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut ways = VecDeque::from([vec![start]]);
    let mut seen = vec![false; beaten.len()];
    while let Some(way) = ways.pop_front() {
        for &next in &beaten[way[way.len() - 1]] {
            if next == start {
                return Some(way);
            } else if next > start && !std::mem::replace(&mut seen[next], true) {
                ways.push_back([way.as_slice(), &[next]].concat());
            }
        }
    }
    None
}

#[cfg(test)]
#[test]
fn a_cycle_is_found_once_and_a_ladder_has_none() {
    let circle = [vec![2], vec![0], vec![1], vec![0, 1, 2]];
    assert_eq!((0..4).filter_map(|start| cycle_from(start, &circle)).collect::<Vec<_>>(), [[0, 2, 1]]);
    assert!((0..3).all(|start| cycle_from(start, &[vec![1, 2], vec![2], vec![]]).is_none()));
}
