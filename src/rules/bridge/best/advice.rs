//! What the written tactics lose against best play, and where.
//!
//! The whole loss is the sum, over the rounds of fights played as written, of what each written spend gives up against
//! the best one, if best play were to follow both.

use super::Solution;
use super::graph::{After, Graph, Landing, Opening};
use super::values::{Prospect, Sheet};
use crate::chance::{Paths, Watcher};
use crate::engine::{BestPlay, Mistake, StateKey};
use crate::exhibit::{Chart, Heat, Panel, Plot, Scale};
use crate::rules::bridge::CREW;
use crate::rules::bridge::fight::Fight;
use crate::rules::bridge::spending::{Deed, Spending};
use crate::rules::bridge::state::State;
use crate::rules::bridge::story::Event;
use crate::text::{Flaw, counted};
use indexmap::IndexMap;
use std::cmp::Ordering;

/// Starts that are less likely than this are left out of the search for mistakes.
const RARE: f64 = 1e-8;
/// A smaller loss is a tie.
const TIE: f64 = 1e-9;
const MOST_LINES: usize = 12;

pub fn against_written(fight: &Fight, all_manoeuvres: bool) -> Result<BestPlay, Flaw> {
    let found;
    let solution = match &fight.best_play {
        Some(known) if !all_manoeuvres => known,
        _ => {
            found = Solution::find(fight, all_manoeuvres)?;
            &found
        }
    };
    let best = solution.by_rounds_left[solution.after(fight, 0)][0];
    let mistakes = if fight.best_play.is_some() { Vec::new() } else { mistakes(fight, solution) };
    Ok(BestPlay {
        side: CREW,
        wins: best.score.clamp(0.0, 1.0),
        losses: best.losses.clamp(0.0, 1.0),
        mistakes,
        chart: chart(fight, solution),
    })
}

/// The points that went to each purpose, and the manoeuvre that was tried first.
#[derive(Clone, Copy, Default)]
struct Spend {
    points: [i64; Deed::PURPOSES.len()],
    tried: Option<usize>,
}

impl Watcher<Event> for Spend {
    fn see(&mut self, event: Event) {
        match event {
            Event::Spends { deed, spent, .. } => self.points[deed.purpose()] += spent,
            Event::Tries { kind, .. } => self.tried = self.tried.or(Some(kind)),
            _ => {}
        }
    }
}

impl Spend {
    fn best(
        fight: &Fight,
        solution: &Solution,
        (spot, round): (usize, u32),
        mut left: Spending,
        state: &mut State,
    ) -> Self {
        let mut spend = Self::default();
        state.clone_from(&solution.graph.states[spot]);
        state.field.round = round;
        solution.spend(fight, state, &mut left, &mut Paths::default(), &mut spend);
        spend
    }

    fn words(&self, fight: &Fight) -> String {
        let parts = Deed::PURPOSES
            .iter()
            .zip(self.points)
            .filter(|part| part.1 > 0)
            .map(|(purpose, points)| format!("{points} to {purpose}"));
        let parts: Vec<String> =
            parts.chain(self.tried.map(|kind| format!("try {}", fight.manoeuvres[kind].name))).collect();
        if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
    }
}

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
    working: State,
    kinds: IndexMap<(bool, [Ordering; Deed::PURPOSES.len()]), Kind>,
}

fn mistakes(fight: &Fight, solution: &Solution) -> Vec<Mistake> {
    let graph = &solution.graph;
    let mut search =
        Search { fight, solution, sheet: Sheet::new(graph), working: State::default(), kinds: IndexMap::new() };
    let (mut shares, mut sheet_round) = (vec![1.0], 0);
    let later = |round: u32| &solution.by_rounds_left[solution.after(fight, round)];
    for round in 1..=fight.outline.time_limit {
        if shares.iter().all(|&share| share < RARE) {
            break;
        }
        // A sheet serves for as long as the last round is too far off to matter.
        if round == 1
            || later(round).iter().zip(later(sheet_round)).any(|(now, then)| (now.score - then.score).abs() > TIE)
        {
            sheet_round = round;
            search.sheet.fill(graph, later(round), |_, _| {});
        }
        let mut next = vec![0.0; graph.starts.len()];
        for (start, &share) in graph.starts.iter().zip(&shares).filter(|entry| *entry.1 >= RARE) {
            for opening in &start.openings {
                opening
                    .for_each_roll(|left, rolled| search.weigh(opening, left, sheet_round, share * rolled, &mut next));
            }
        }
        shares = next;
    }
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
    /// Plays one roll as written, passes its `share` of the fights on to `next`, and notes what it loses.
    fn weigh(&mut self, opening: &Opening, left: Spending, round: u32, share: f64, next: &mut [f64]) {
        let (fight, graph, spot) = (self.fight, &self.solution.graph, opening.spot as usize);
        let later = &self.solution.by_rounds_left[self.solution.after(fight, round)];
        let (mut paths, mut key, mut worth, mut written) = (Paths::default(), StateKey::default(), 0.0, None);
        loop {
            let (mut after, mut spend) = (left, Spend::default());
            self.working.clone_from(&graph.states[spot]);
            fight.spend_as_written(&mut self.working, &mut after, &mut paths, &mut spend);
            written.get_or_insert(spend);
            if let Some(landing) =
                graph.spot_of(fight, &self.working, &mut key).map(|end| landing(graph, end, after.incoming))
            {
                worth += paths.share() * Prospect::of(landing, later).score;
                if let After::Start(start) = landing.after {
                    next[start as usize] += share * paths.share();
                }
            }
            if !paths.advance() {
                break;
            }
        }
        let loss = self.sheet.cells[graph.cell(spot, left)].score - worth;
        if let Some(written) = written.filter(|_| loss > TIE && share * loss > RARE * TIE) {
            let better = Spend::best(fight, self.solution, (spot, round), left, &mut self.working);
            let change = std::array::from_fn(|purpose| better.points[purpose].cmp(&written.points[purpose]));
            let kind = self.kinds.entry((graph.states[spot].field.is_fleeing, change)).or_default();
            (kind.times, kind.loss) = (kind.times + share, kind.loss + share * loss);
            if share * loss > kind.worst.0 {
                kind.worst = (share * loss, spot, left, written, better);
            }
        }
    }
}

fn landing(graph: &Graph, spot: usize, incoming: i64) -> Landing {
    graph.landings[graph.spots[spot].first_landing + incoming as usize]
}

fn situation(fight: &Fight, state: &State, left: Spending) -> String {
    let field = &state.field;
    let pool = if field.pool == 0 { String::new() } else { format!(", pool {}", field.pool) };
    let crew = match state.active().map(|(_, member)| fight.options.harm.level(member.harm)).max() {
        Some(harm @ 1..) => format!("harm {harm}"),
        _ => "unhurt".to_owned(),
    };
    let (aboard, deed) = (state.active().count(), if field.is_fleeing { "flees" } else { "attacks" });
    format!(
        "Enemy {deed} at {} hp{pool}; {aboard} aboard, {crew}; {} incoming, {}",
        field.enemy_hp,
        left.incoming,
        counted(left.points, "point")
    )
}

/// At most [`MOST_LINES`] of them, evenly spread, with the first.
fn spread<T: Copy>(all: Vec<T>) -> Vec<T> {
    all.iter().copied().step_by(all.len().div_ceil(MOST_LINES).max(1)).collect()
}

/// The best spend by the enemy's hit points and the crew's points, for the crew as it starts and the likeliest roll.
fn chart(fight: &Fight, solution: &Solution) -> Chart {
    let starts = &solution.graph.starts;
    let is_as_at_first = |state: &State| {
        state
            .crew
            .iter()
            .zip(&starts[0].state.crew)
            .all(|(now, first)| (now.harm, now.marks) == (first.harm, first.marks))
    };
    let mut by_hp = IndexMap::new();
    for start in starts.iter().filter(|start| is_as_at_first(&start.state)) {
        by_hp
            .entry(start.state.field.enemy_hp)
            .or_insert((start.state.field.round, start.openings.iter().max_by(|a, b| a.share.total_cmp(&b.share))));
    }
    by_hp.sort_by(|a, _, b, _| b.cmp(a));
    let rows = spread(by_hp.into_iter().filter_map(|(hp, (round, opening))| Some((hp, round, opening?))).collect());
    let likely = |dice: &crate::dice::Dice, least: f64| {
        dice.table()
            .map_or(Vec::new(), |table| table.outcomes().iter().filter(|it| it.1 >= least).map(|it| it.0).collect())
    };
    let first = &starts[0].openings[0].exchange;
    let (columns, incoming) =
        (spread(likely(&first.points, 0.02)), first.incoming.mean().unwrap_or(0.0).round() as i64);
    let cell = |&(_, round, opening): &(_, u32, &Opening), points: i64| {
        let most = solution.graph.spots[opening.spot as usize].most;
        let spend = (points <= most.points && incoming <= most.incoming).then(|| {
            Spend::best(
                fight,
                solution,
                (opening.spot as usize, round),
                Spending { incoming, points },
                &mut State::default(),
            )
        })?;
        let letters = ["N", "A", "E", "C", "M"]
            .iter()
            .zip(spend.points)
            .filter(|part| part.1 > 0)
            .map(|(letter, points)| format!("{letter}{points}"));
        let guarded = spend.points[Deed::Negate.purpose()];
        Some(((2 * guarded - points) as f64 / points.max(1) as f64, letters.collect::<Vec<_>>().join(" ")))
    };
    let heat = Heat {
        cells: rows.iter().flat_map(|row| columns.iter().map(|&points| cell(row, points))).collect(),
        rows: rows.iter().map(|row| row.0.to_string()).collect(),
        columns: columns.iter().map(i64::to_string).collect(),
    };
    Chart {
        name: "policy",
        title: format!("The best spend with {incoming} damage incoming"),
        subtitle: "For the crew as it starts. N: negate (blue), A: attack, C: chase, M: manoeuvre, E: evacuate"
            .to_owned(),
        panels: vec![Panel::new(Scale::Plain, "The crew's points", Plot::Heat(heat)).against("Enemy hit points")],
    }
}
