//! Where the written tactics lose against best play.
//!
//! The whole loss is the sum, over the rounds of fights played as written, of what each written spend gives up against
//! the best one, if best play were to follow both.

use super::Solution;
use super::advice::Allocation;
use super::graph::{After, RoundEnd};
use super::values::{Value, ValueTable};
use crate::chance::Paths;
use crate::engine::{Mistake, StateKey};
use crate::language::{Phrase, phrase};
use crate::rules::bridge::fight::Fight;
use crate::rules::bridge::spending::{Action, Remaining};
use crate::rules::bridge::state::State;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// Starts that are less likely than this are left out of the search.
const RARE: f64 = 1e-8;
/// A smaller loss is a tie.
const TIE: f64 = 1e-9;

/// Mistakes of one kind: the same purposes get too much and too little.
#[derive(Default)]
struct MistakeKind {
    times: f64,
    loss: f64,
    /// The one that loses most.
    worst: Example,
}

#[derive(Default)]
struct Example {
    loss: f64,
    position: usize,
    rolled: Remaining,
    written: Allocation,
    better: Allocation,
}

struct Search<'a> {
    fight: &'a Fight,
    solution: &'a Solution,
    table: ValueTable,
    /// For each start that has been reached, the starts that the written tactics lead to, with their probabilities.
    leads: Vec<Option<Vec<(u32, f64)>>>,
    /// By whether the enemy flees, and by whether best play gives each purpose more or less.
    kinds: IndexMap<(bool, [Ordering; Action::PURPOSES.len()]), MistakeKind>,
    working: State,
    paths: Paths,
    key: StateKey,
}

/// The worst first.
pub fn mistakes(fight: &Fight, solution: &Solution) -> Vec<Mistake> {
    let graph = &solution.graph;
    let mut search = Search {
        fight,
        solution,
        table: ValueTable::new(graph),
        leads: vec![None; graph.starts.len()],
        kinds: IndexMap::new(),
        working: State::default(),
        paths: Paths::default(),
        key: StateKey::default(),
    };
    // The chance of being at each start in this round.
    let mut shares = vec![1.0];
    // The sum of those chances over the rounds since `first_round`, which have yet to be weighed.
    let mut visits = vec![0.0; graph.starts.len()];
    let mut first_round = 1;
    let later = |round: u32| &solution.by_rounds_left[solution.after(fight, round)];
    for round in 1..=fight.outline.time_limit {
        if shares.iter().all(|&share| share < RARE) {
            break;
        }
        // While the time limit is far off, rounds have the same values, and are weighed in one go.
        if later(round).iter().zip(later(first_round)).any(|(now, then)| (now.score - then.score).abs() > TIE) {
            search.weigh_all(&mut visits, std::mem::replace(&mut first_round, round));
        }
        let mut next = vec![0.0; graph.starts.len()];
        for (start, &share) in shares.iter().enumerate().filter(|entry| *entry.1 >= RARE) {
            visits[start] += share;
            search.leads_of(start).iter().for_each(|&(to, lead)| next[to as usize] += share * lead);
        }
        shares = next;
    }
    search.weigh_all(&mut visits, first_round);
    search.kinds.sort_by(|_, a, _, b| b.loss.total_cmp(&a.loss));
    let mistake = |MistakeKind { times, loss, worst }| Mistake {
        situation: situation(fight, &graph.states[worst.position], worst.rolled),
        written: worst.written.words(fight),
        better: worst.better.words(fight),
        times_a_fight: times,
        loss,
    };
    search.kinds.into_values().map(mistake).collect()
}

impl Search<'_> {
    /// Shows each way in which the written spending of a roll can end, with its probability. Returns the first spend.
    fn play_as_written(&mut self, position: usize, left: Remaining, mut see: impl FnMut(RoundEnd, f64)) -> Allocation {
        let graph = &self.solution.graph;
        let mut first = None;
        loop {
            let mut after = left;
            let mut spend = Allocation::default();
            self.working.clone_from(&graph.states[position]);
            self.fight.spend_as_written(&mut self.working, &mut after, &mut self.paths, &mut spend);
            if let Some(end) = graph.position_of(self.fight, &self.working, &mut self.key) {
                see(graph.round_ends_of(end)[after.incoming as usize], self.paths.share());
            }
            let written = *first.get_or_insert(spend);
            if !self.paths.advance() {
                return written;
            }
        }
    }

    fn leads_of(&mut self, start: usize) -> &[(u32, f64)] {
        let leads = self.leads[start].take().unwrap_or_else(|| {
            let mut leads = FxHashMap::<u32, f64>::default();
            for opening in &self.solution.graph.starts[start].openings {
                opening.for_each_roll(|left, rolled| {
                    self.play_as_written(opening.position as usize, left, |round_end, share| {
                        if let After::Start(next) = round_end.after {
                            *leads.entry(next).or_default() += rolled * share;
                        }
                    });
                });
            }
            leads.into_iter().collect()
        });
        self.leads[start].insert(leads)
    }

    /// Notes what is lost in these `visits` to each start, as in this `round`, and sets them back to 0.
    fn weigh_all(&mut self, visits: &mut [f64], round: u32) {
        let solution = self.solution;
        let after = solution.after(self.fight, round);
        self.table.fill(&solution.graph, &solution.by_rounds_left[after], |_, _| {});
        for (start, visits) in solution.graph.starts.iter().zip(visits.iter_mut().map(std::mem::take)) {
            for opening in start.openings.iter().filter(|_| visits > 0.0) {
                opening
                    .for_each_roll(|left, rolled| self.weigh(opening.position as usize, left, after, visits * rolled));
            }
        }
    }

    /// One roll, which comes up this many `times` a fight.
    fn weigh(&mut self, position: usize, left: Remaining, after: usize, times: f64) {
        let solution = self.solution;
        let graph = &solution.graph;
        let mut loss = self.table.cells[graph.cell(position, left)].score;
        let later = &solution.by_rounds_left[after];
        let written =
            self.play_as_written(position, left, |round_end, share| loss -= share * Value::of(round_end, later).score);
        if loss > TIE && times * loss > RARE * TIE {
            let better = Allocation::best(self.fight, solution, (position, after), left, &mut self.working);
            let change = std::array::from_fn(|purpose| better.points[purpose].cmp(&written.points[purpose]));
            let kind = self.kinds.entry((graph.states[position].battle.is_fleeing, change)).or_default();
            kind.times += times;
            kind.loss += times * loss;
            if times * loss > kind.worst.loss {
                kind.worst = Example { loss: times * loss, position, rolled: left, written, better };
            }
        }
    }
}

fn situation(fight: &Fight, state: &State, left: Remaining) -> Phrase {
    let battle = &state.battle;
    let hp = battle.enemy_hp.to_string();
    let enemy = if battle.is_fleeing { phrase!("solve-flees", hp = hp) } else { phrase!("solve-attacks", hp = hp) };
    let pool = (battle.pool != 0).then(|| phrase!("solve-pool", pool = battle.pool.to_string()));
    let harm = match fight.most_harm(state) {
        0 => phrase!("solve-unhurt"),
        harm => phrase!("solve-harm", harm = harm.to_string()),
    };
    phrase!(
        "solve-situation",
        enemy = Phrase::list([enemy].into_iter().chain(pool)),
        aboard = state.active().count(),
        harm = harm,
        incoming = left.incoming,
        points = left.points,
    )
}
