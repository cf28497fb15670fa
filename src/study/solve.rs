//! Best play, and what the written tactics lose against it.

use super::measure::exactly;
use crate::diagnostic::Diagnostic;
use crate::engine::{Effort, LateChart, Mistake, Progress};
use crate::problem::Error;
use crate::scenario::Scenario;
use crate::stats::Metric;
use serde::Serialize;

/// The result of [`solve`].
#[derive(Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// The side whose play was solved.
    pub side: String,
    /// Its share of wins with best play.
    pub best: f64,
    /// Its share of wins with the written tactics.
    pub written: f64,
    pub(crate) losses: BestAndWritten,
    pub(crate) draws: BestAndWritten,
    pub(crate) mistakes: Vec<Mistake>,
    #[serde(skip)]
    pub(crate) chart: LateChart,
    #[serde(skip)]
    pub(crate) scenario: Scenario,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct BestAndWritten {
    pub best: f64,
    pub written: f64,
}

/// Finds best play, with the manoeuvres that the scenario names or with all of them.
pub fn solve(scenario: &Scenario, all_manoeuvres: bool) -> Result<Solved, Error> {
    solve_showing(scenario, all_manoeuvres, &Progress::default())
}

pub(crate) fn solve_showing(scenario: &Scenario, all_manoeuvres: bool, progress: &Progress) -> Result<Solved, Error> {
    let unsolvable = || {
        Diagnostic::new(format!("there is no solver for `{}` rules", scenario.system().name()))
            .hint("`train` finds good tactics under any rules")
    };
    let best = scenario.compiled().analysis.best_play(all_manoeuvres, progress).ok_or_else(unsolvable)??;
    let written = exactly(scenario, Effort::MEANS)?;
    let outline = scenario.outline();
    let [wins, draws] =
        [Metric::Win { side: best.side }, Metric::Draw].map(|metric| written.value(metric, outline).unwrap_or(0.0));
    // The solver's tie-breakers can take up to 1e-9 off its figure.
    let best_wins = if wins - best.wins < 1e-9 { best.wins.max(wins) } else { best.wins };
    Ok(Solved {
        side: outline.sides[best.side].clone(),
        best: best_wins,
        written: wins,
        losses: BestAndWritten { best: best.losses, written: (1.0 - wins - draws).max(0.0) },
        draws: BestAndWritten { best: (1.0 - best_wins - best.losses).max(0.0), written: draws },
        mistakes: best.mistakes,
        chart: best.chart,
        scenario: scenario.clone(),
    })
}
