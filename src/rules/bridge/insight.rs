//! A chart of where the crew's points go.

use super::fight::Fight;
use super::spending::Action;
use super::story::Event;
use crate::chance::{Seed, Watcher};
use crate::chart_data::{Chart, Layer, Panel, Plot, Scale, Speaker};
use crate::engine::{TimedWatcher, watch};
use crate::language::{Phrase, say};

const MOST_ROUNDS: usize = 30;
/// A round that fewer of the fights reach is too noisy to show.
const LEAST_REACHED: f64 = 0.01;
const OWN_ACTIONS: usize = Action::PURPOSES.len();
const UNSPENT: usize = OWN_ACTIONS + 1;

#[derive(Clone, Copy, Default)]
struct Round {
    reached: u64,
    points: [i64; UNSPENT + 1],
}

#[derive(Default)]
struct PointsByRound {
    rounds: Vec<Round>,
    /// The index of the round being played.
    now: usize,
}

impl Watcher<Event> for PointsByRound {
    fn see(&mut self, event: Event) {
        let Some(round) = self.rounds.get_mut(self.now) else { return };
        match event {
            Event::Rolled { .. } | Event::Ready { .. } => round.reached += 1,
            Event::Spends { action, spent, .. } => round.points[action.purpose()] += spent,
            Event::Pays { cost } => round.points[OWN_ACTIONS] += cost,
            Event::Unspent { points } => round.points[UNSPENT] += points,
            _ => {}
        }
    }
}

impl TimedWatcher<Event> for PointsByRound {
    fn set_time(&mut self, round: Option<u32>) {
        self.now = round.map_or(0, |round| round as usize - 1);
    }
}

pub(super) fn chart(fight: &Fight, seed: Seed, fights: u64, speaker: &dyn Speaker) -> Chart {
    let mut log = PointsByRound { rounds: vec![Round::default(); MOST_ROUNDS], now: 0 };
    watch(fight, seed, fights, &mut log);
    log.rounds.retain(|round| round.reached as f64 >= LEAST_REACHED * fights as f64);
    let layer = |(purpose, name): (usize, &str)| Layer {
        name: speaker.say(&Phrase::word("do", name)),
        colour: (purpose != UNSPENT).then_some(purpose),
        heights: log.rounds.iter().map(|round| round.points[purpose] as f64 / round.reached as f64).collect(),
    };
    let layers = Action::PURPOSES.iter().copied().chain(["actions", "unspent"]).enumerate().map(layer);
    let layers = layers.filter(|layer| layer.heights.iter().any(|&height| height > 0.0)).collect();
    let stacks = Plot::Stacks { start: 1, width: 1, layers, intervals: Vec::new() };
    let panel = Panel::new(Scale::Plain, say!(speaker, "points-round"), stacks).against(say!(speaker, "points"));
    Chart::new("points", say!(speaker, "points-subtitle", fights = fights), vec![panel])
        .headed(say!(speaker, "points-heading"))
}
