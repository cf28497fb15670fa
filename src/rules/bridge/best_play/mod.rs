//! Best play for the crew, by backward induction over the rounds that are left.

mod advice;
mod chart;
mod graph;
mod mistakes;
mod values;

pub(crate) use advice::against_written;

use super::fight::Fight;
use super::spending::{Action, Remaining};
use super::state::State;
use super::story::Event;
use crate::chance::{Chance, Watcher};
use crate::diagnostic::Diagnostic;
use crate::engine::{Progress, StateKey};
use graph::Graph;
use std::sync::OnceLock;
use values::{Choice, Value, ValueTable};

/// Values that move less than this from one round to the next have settled.
const SETTLED: f64 = 1e-12;
/// In cells, over all rounds. It takes a few minutes.
const MAX_WORK: u64 = 20_000_000_000;
const MAX_STORED_VALUES: usize = 40_000_000;
/// Finding the mistakes and the chart takes about as long as solving this many more rounds.
const ROUNDS_OF_ADVICE: u64 = 5;
/// What is left costs about this share of its forecast, since the values settle ever faster.
const LATER_COST: f64 = 0.3;

pub(crate) struct Solution {
    graph: Graph,
    /// The value of each start, with 0, 1, 2… rounds left to play. The last serves for any more rounds.
    by_rounds_left: Vec<Vec<Value>>,
    /// For each entry of `by_rounds_left`, the best choice in each cell of the round before. Made when first needed.
    choices: Vec<OnceLock<Vec<Choice>>>,
}

/// If the values go on settling as they did in the last round.
fn rounds_to_settle(last_movement: f64, movement: f64) -> f64 {
    if movement < last_movement { (SETTLED / movement).log(movement / last_movement).max(0.0) } else { f64::INFINITY }
}

impl Solution {
    /// With `all_manoeuvres`, as if the option of that name were set.
    pub fn find(fight: &Fight, all_manoeuvres: bool, progress: &Progress) -> Result<Self, Diagnostic> {
        if fight.scripts.is_some() {
            let reason = "no best play: this scenario has scripts, and the solver knows only the built-in rules";
            return Err(Diagnostic::new(reason).hint("`train --for crew` finds good tactics with scripts too"));
        }
        let too_large = || {
            let diagnostic =
                Diagnostic::new("no best play: the crew's choices are past the limit of 20 million states or 2 GB");
            diagnostic.hint(
                "`train --for crew` finds good tactics at any size; or try fewer manoeuvres, members or hit points",
            )
        };
        let all_manoeuvres = all_manoeuvres || fight.options.best_play_has_all_manoeuvres;
        let graph = Graph::explore(fight, all_manoeuvres).ok_or_else(too_large)?;
        let mut table = ValueTable::new(&graph);
        let mut by_rounds_left = vec![vec![Value::default(); graph.starts.len()]];
        let time_limit = fight.outline.time_limit as usize;
        let mut last_movement = 0.0;
        for rounds in 1..=time_limit {
            if rounds as u64 * graph.cells as u64 > MAX_WORK || rounds * graph.starts.len() > MAX_STORED_VALUES {
                return Err(too_large());
            }
            let later = &by_rounds_left[rounds - 1];
            table.fill(&graph, later, |_, _| {});
            let mut now = later.clone();
            table.update_starts(&graph, &mut now);
            let movement = now.iter().zip(later).map(|(now, later)| now.distance(*later)).fold(0.0, f64::max);
            let rounds_left = rounds_to_settle(last_movement, movement).min((time_limit - rounds) as f64);
            progress.expect(rounds as u64 + (LATER_COST * rounds_left) as u64 + ROUNDS_OF_ADVICE);
            progress.advance(1);
            last_movement = movement;
            by_rounds_left.push(now);
            if movement < SETTLED {
                break;
            }
        }
        Ok(Self { graph, choices: by_rounds_left.iter().map(|_| OnceLock::new()).collect(), by_rounds_left })
    }

    /// The index in `by_rounds_left` of what follows a round.
    fn after(&self, fight: &Fight, round: u32) -> usize {
        (fight.outline.time_limit.saturating_sub(round) as usize).min(self.by_rounds_left.len() - 1)
    }

    fn choices(&self, after: usize) -> &[Choice] {
        self.choices[after].get_or_init(|| {
            let mut choices = vec![Choice::STOP; self.graph.cells];
            ValueTable::new(&self.graph)
                .fill(&self.graph, &self.by_rounds_left[after], |cell, choice| choices[cell] = choice);
            choices
        })
    }

    /// Spends the points in the best way, through the same rules that written tactics use.
    pub fn spend(
        &self,
        fight: &Fight,
        state: &mut State,
        left: &mut Remaining,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        self.spend_by(self.choices(self.after(fight, state.battle.round)), fight, state, left, chance, watcher);
    }

    fn spend_by(
        &self,
        choices: &[Choice],
        fight: &Fight,
        state: &mut State,
        left: &mut Remaining,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) {
        let mut key = StateKey::default();
        while let Some(position) = self.graph.position_of(fight, state, &mut key)
            && let Some((action, points)) = self.next_action(choices, position, *left)
        {
            fight.spend(state, left, action, points, chance, watcher);
        }
    }

    /// The next action and its points. Choices are made a point at a time, so a run of like ones is added up.
    fn next_action(&self, choices: &[Choice], mut position: usize, mut left: Remaining) -> Option<(Action, i64)> {
        let mut found: Option<(Action, i64)> = None;
        loop {
            let choice = choices[self.graph.cell(position, left)];
            let chosen = choice.as_move().map(|index| &self.graph.moves_of(position)[index]);
            let (action, cost) = chosen.map_or((Action::Negate, 1), |chosen| (chosen.action, chosen.cost.into()));
            let spent = match found {
                _ if choice == Choice::STOP => return found,
                Some((earlier, spent)) if earlier.purpose() == action.purpose() => spent,
                Some(_) => return found,
                None => 0,
            };
            found = Some((action, spent + cost));
            left.points -= cost;
            match chosen {
                None => left.incoming -= 1,
                Some(chosen) if chosen.can_repeat => position = chosen.to[0] as usize,
                Some(_) => return found,
            }
        }
    }
}
