//! Where the written tactics lose against best play.
//!
//! The whole loss is the sum, over the rounds of fights played as written, of what each written spend gives up against
//! the best one, if best play were to follow both.

use super::Solution;
use super::advice::Spend;
use super::graph::{After, Landing};
use super::values::{Prospect, Sheet};
use crate::chance::Paths;
use crate::engine::{Mistake, StateKey};
use crate::rules::bridge::fight::Fight;
use crate::rules::bridge::spending::{Deed, Spending};
use crate::rules::bridge::state::State;
use crate::text::counted;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// Starts that are less likely than this are left out of the search.
const RARE: f64 = 1e-8;
/// A smaller loss is a tie.
const TIE: f64 = 1e-9;

/// Mistakes of one kind: the same purposes get too much and too little.
#[derive(Default)]
struct Kind {
    times: f64,
    loss: f64,
    /// The one that loses most: its loss, spot, rolls, and the written and the better spend.
    worst: (f64, usize, Spending, Spend, Spend),
}

struct Search<'a> {
    fight: &'a Fight,
    solution: &'a Solution,
    sheet: Sheet,
    /// For each start that has been reached, the starts that the written tactics lead to, with their probabilities.
    leads: Vec<Option<Vec<(u32, f64)>>>,
    kinds: IndexMap<(bool, [Ordering; Deed::PURPOSES.len()]), Kind>,
    working: State,
    paths: Paths,
    key: StateKey,
}

/// The worst first.
pub fn mistakes(fight: &Fight, solution: &Solution) -> Vec<Mistake> {
    let (graph, (kinds, working, paths, key)) = (&solution.graph, Default::default());
    let (sheet, leads) = (Sheet::new(graph), vec![None; graph.starts.len()]);
    let mut search = Search { fight, solution, sheet, leads, kinds, working, paths, key };
    let (mut shares, mut visits, mut first_round) = (vec![1.0], vec![0.0; graph.starts.len()], 1);
    let later = |round: u32| &solution.by_rounds_left[solution.after(fight, round)];
    for round in 1..=fight.outline.time_limit {
        if shares.iter().all(|&share| share < RARE) {
            break;
        }
        // Rounds are weighed together for as long as the last one is too far off to tell them apart.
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
    let mistake = |Kind { times, loss, worst: (_, spot, left, written, better) }| Mistake {
        situation: situation(fight, &graph.states[spot], left),
        written: Spend::words(&written, fight),
        better: Spend::words(&better, fight),
        times_a_fight: times,
        loss,
    };
    search.kinds.into_values().map(mistake).collect()
}

impl Search<'_> {
    /// Shows each way in which the written spending of a roll can end, with its probability. Returns the first spend.
    fn play_as_written(&mut self, spot: usize, left: Spending, mut see: impl FnMut(Landing, f64)) -> Spend {
        let (graph, mut first) = (&self.solution.graph, None);
        loop {
            let (mut after, mut spend) = (left, Spend::default());
            self.working.clone_from(&graph.states[spot]);
            self.fight.spend_as_written(&mut self.working, &mut after, &mut self.paths, &mut spend);
            if let Some(end) = graph.spot_of(self.fight, &self.working, &mut self.key) {
                see(graph.landings_of(end)[after.incoming as usize], self.paths.share());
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
                    self.play_as_written(opening.spot as usize, left, |landing, share| {
                        if let After::Start(next) = landing.after {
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
        let (solution, after) = (self.solution, self.solution.after(self.fight, round));
        self.sheet.fill(&solution.graph, &solution.by_rounds_left[after], |_, _| {});
        for (start, visits) in solution.graph.starts.iter().zip(visits.iter_mut().map(std::mem::take)) {
            for opening in start.openings.iter().filter(|_| visits > 0.0) {
                opening.for_each_roll(|left, rolled| self.weigh(opening.spot as usize, left, after, visits * rolled));
            }
        }
    }

    /// One roll, which comes up this many `times` a fight.
    fn weigh(&mut self, spot: usize, left: Spending, after: usize, times: f64) {
        let (solution, graph) = (self.solution, &self.solution.graph);
        let mut loss = self.sheet.cells[graph.cell(spot, left)].score;
        let later = &solution.by_rounds_left[after];
        let written =
            self.play_as_written(spot, left, |landing, share| loss -= share * Prospect::of(landing, later).score);
        if loss > TIE && times * loss > RARE * TIE {
            let better = Spend::best(self.fight, solution, (spot, after), left, &mut self.working);
            let change = std::array::from_fn(|purpose| better.points[purpose].cmp(&written.points[purpose]));
            let kind = self.kinds.entry((graph.states[spot].field.is_fleeing, change)).or_default();
            (kind.times, kind.loss) = (kind.times + times, kind.loss + times * loss);
            if times * loss > kind.worst.0 {
                kind.worst = (times * loss, spot, left, written, better);
            }
        }
    }
}

fn situation(fight: &Fight, state: &State, left: Spending) -> String {
    let field = &state.field;
    let pool = if field.pool == 0 { String::new() } else { format!(", pool {}", field.pool) };
    let crew = match fight.most_harm(state) {
        0 => "unhurt".to_owned(),
        harm => format!("harm {harm}"),
    };
    let (aboard, deed) = (state.active().count(), if field.is_fleeing { "flees" } else { "attacks" });
    format!(
        "Enemy {deed} at {} hp{pool}; {aboard} aboard, {crew}; {} incoming, {}",
        field.enemy_hp,
        left.incoming,
        counted(left.points, "point")
    )
}
