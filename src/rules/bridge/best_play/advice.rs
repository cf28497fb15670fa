//! Best play as advice: its figures, and spends in a player's words.

use super::Solution;
use super::chart::chart;
use super::mistakes::mistakes;
use crate::chance::{Paths, Watcher};
use crate::diagnostic::Diagnostic;
use crate::engine::{BestPlay, Progress};
use crate::language::{Phrase, phrase};
use crate::rules::bridge::CREW;
use crate::rules::bridge::fight::Fight;
use crate::rules::bridge::spending::{Action, Remaining};
use crate::rules::bridge::state::State;
use crate::rules::bridge::story::Event;

pub fn against_written(fight: &Fight, all_manoeuvres: bool, progress: &Progress) -> Result<BestPlay, Diagnostic> {
    let found;
    let solution = match &fight.best_play {
        Some(known) if !all_manoeuvres => known,
        _ => {
            found = Solution::find(fight, all_manoeuvres, progress)?;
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
pub struct Allocation {
    pub points: [i64; Action::PURPOSES.len()],
    tried: Option<usize>,
}

impl Watcher<Event> for Allocation {
    fn see(&mut self, event: Event) {
        match event {
            Event::Spends { action, spent, .. } => self.points[action.purpose()] += spent,
            Event::Tries { kind, .. } => self.tried = self.tried.or(Some(kind)),
            _ => {}
        }
    }
}

impl Allocation {
    /// What best play does at a position. `after` is the index in `by_rounds_left` of what follows the round.
    pub fn best(
        fight: &Fight,
        solution: &Solution,
        (position, after): (usize, usize),
        mut left: Remaining,
        state: &mut State,
    ) -> Self {
        let mut spend = Self::default();
        state.clone_from(&solution.graph.states[position]);
        solution.spend_by(solution.choices(after), fight, state, &mut left, &mut Paths::default(), &mut spend);
        spend
    }

    /// Each purpose that got points.
    pub fn parts(self) -> impl Iterator<Item = (Phrase, i64)> {
        let parts = Action::PURPOSES.iter().zip(self.points).filter(|part| part.1 > 0);
        parts.map(|(purpose, points)| (Phrase::word("do", purpose), points))
    }

    pub fn words(self, fight: &Fight) -> Phrase {
        let spends = self.parts().map(|(purpose, points)| phrase!("solve-spend", points = points, purpose = purpose));
        let tried = self.tried.map(|kind| Phrase::word("kind", &fight.manoeuvres[kind].name));
        let parts: Vec<Phrase> = spends.chain(tried.map(|kind| phrase!("solve-try", manoeuvre = kind))).collect();
        if parts.is_empty() { phrase!("solve-nothing") } else { Phrase::list(parts) }
    }
}
