//! A picture of the best policy.

use super::Solution;
use super::advice::Allocation;
use super::graph::Opening;
use crate::chart_data::{Chart, Heat, Panel, Plot, Scale, Speaker, Square};
use crate::engine::LateChart;
use crate::language::{Phrase, say};
use crate::rules::bridge::fight::Fight;
use crate::rules::bridge::spending::{Action, Remaining};
use crate::rules::bridge::state::State;
use indexmap::IndexMap;

const MOST_LINES: usize = 12;

/// At most [`MOST_LINES`] of them, evenly spread, with the first.
fn spread<T: Copy>(all: Vec<T>) -> Vec<T> {
    all.iter().copied().step_by(all.len().div_ceil(MOST_LINES).max(1)).collect()
}

/// The best spend by the enemy's hit points and the crew's points, for the crew as it starts and the likeliest roll.
pub fn chart(fight: &Fight, solution: &Solution) -> LateChart {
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
            .entry(start.state.battle.enemy_hp)
            .or_insert((start.state.battle.round, start.openings.iter().max_by(|a, b| a.share.total_cmp(&b.share))));
    }
    by_hp.sort_by(|a, _, b, _| b.cmp(a));
    let rows = spread(by_hp.into_iter().filter_map(|(hp, (round, opening))| Some((hp, round, opening?))).collect());
    let likely = |dice: &crate::dice::Dice, least: f64| {
        dice.costly_table()
            .map_or(Vec::new(), |table| table.outcomes().iter().filter(|it| it.1 >= least).map(|it| it.0).collect())
    };
    let first = &starts[0].openings[0].exchange;
    let columns = spread(likely(&first.points, 0.02));
    let incoming = first.incoming.mean().unwrap_or(0.0).round() as i64;
    let cell = |&(_, round, opening): &(_, u32, &Opening), points: i64| {
        let most = solution.graph.positions[opening.position as usize].most;
        (points <= most.points && incoming <= most.incoming).then(|| {
            Allocation::best(
                fight,
                solution,
                (opening.position as usize, solution.after(fight, round)),
                Remaining { incoming, points },
                &mut State::default(),
            )
        })
    };
    let table = SpendTable {
        cells: rows.iter().flat_map(|row| columns.iter().map(|&points| cell(row, points))).collect(),
        hit_points: rows.iter().map(|row| row.0.to_string()).collect(),
        points: columns,
        incoming,
    };
    Box::new(move |speaker| table.chart(speaker))
}

struct SpendTable {
    /// Row by row.
    cells: Vec<Option<Allocation>>,
    hit_points: Vec<String>,
    points: Vec<i64>,
    incoming: i64,
}

impl SpendTable {
    fn chart(&self, speaker: &dyn Speaker) -> Chart {
        let letter = |purpose: &Phrase| speaker.say(purpose).chars().take(1).collect::<String>().to_uppercase();
        let square = |(spend, &points): (&Option<Allocation>, &i64)| {
            let parts = (*spend)?.parts().map(|(purpose, points)| format!("{}{points}", letter(&purpose)));
            let negated = (*spend)?.points[Action::Negate.purpose()];
            let tone = (2 * negated - points) as f64 / points.max(1) as f64;
            Some(Square { tone: Some(tone), text: parts.collect::<Vec<_>>().join(" ") })
        };
        let heat = Heat {
            cells: self.cells.iter().zip(self.points.iter().cycle()).map(square).collect(),
            rows: self.hit_points.clone(),
            columns: self.points.iter().map(i64::to_string).collect(),
        };
        let purposes = Action::PURPOSES.iter().map(|purpose| Phrase::word("do", purpose));
        let key = Phrase::list(purposes.map(|purpose| format!("{}: {}", letter(&purpose), speaker.say(&purpose))));
        let panel = Panel::new(Scale::Plain, say!(speaker, "policy-points"), Plot::Heat(heat));
        let panel = panel.against(say!(speaker, "policy-hit-points"));
        Chart::new("policy", say!(speaker, "policy-subtitle", key = key), vec![panel]).headed(say!(
            speaker,
            "policy-heading",
            incoming = self.incoming
        ))
    }
}
