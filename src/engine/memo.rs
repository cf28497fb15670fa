//! A kernel for any finite game whose draws come from tables. It remembers where each draw leads from each state, so
//! that the rules run once for a transition and a fight becomes a walk through an array. The draws are those of the
//! general path, and any fight that leaves the remembered graph is handed to that path.

mod graph;
mod probe;

use super::game::Finite;
use super::general::General;
use super::tally::Tally;
use super::{Kernel, Worker};
use crate::chance::{Seed, Stream};
use graph::{Graph, Link};
use std::ops::Range;
use std::sync::Arc;

/// Fights in flight at once, so that their loads from memory overlap.
const LANES: usize = 256;

pub(crate) struct Memoised<G>(pub Arc<G>);

impl<G: Finite> Kernel for Memoised<G> {
    fn worker(&self, seed: Seed) -> Box<dyn Worker + '_> {
        Box::new(Walker {
            game: &*self.0,
            seed,
            graph: Graph::new(&*self.0),
            general: General::new(&*self.0, seed),
            endings: Vec::new(),
        })
    }
}

struct Walker<'a, G: Finite> {
    game: &'a G,
    seed: Seed,
    graph: Graph<'a, G>,
    general: General<'a, G>,
    /// How many fights have reached each of the graph's outcomes.
    endings: Vec<u64>,
}

#[derive(Clone)]
struct Lane {
    stream: Stream,
    link: Link,
    clock: u32,
}

impl<G: Finite> Walker<'_, G> {
    /// Plays `count` fights in step. They are packed as they go, with no branch on who is left.
    fn play_batch(&mut self, first: u64, count: usize) {
        let start = self.graph.start();
        let limit = self.game.outline().time_limit;
        let mut lanes: [Lane; LANES] = std::array::from_fn(|lane| Lane {
            stream: Stream::new(self.seed, first + lane.min(count) as u64),
            link: start,
            clock: start.time(),
        });
        let mut active: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
        let mut left = if start.is_draw() { count } else { 0 };
        while left > 0 {
            let mut kept = 0;
            for place in 0..left {
                let number = active[place % LANES];
                let lane = &mut lanes[usize::from(number)];
                lane.link = self.graph.follow(lane.link, lane.stream.word());
                lane.clock += lane.link.time();
                active[kept % LANES] = number;
                kept += usize::from(lane.link.is_draw() & (lane.clock <= limit));
            }
            left = kept;
        }
        self.endings.resize(self.graph.outcomes().len(), 0);
        for (fight, lane) in (first..).zip(&lanes[..count]) {
            match lane.link.outcome().filter(|_| lane.clock <= limit) {
                Some(number) => {
                    let outcome = &self.graph.outcomes()[number];
                    self.endings[number] += 1;
                    self.general.tally.add_ending(outcome.ending, outcome.winner, lane.clock, 1);
                }
                None => self.general.play(fight..fight + 1),
            }
        }
    }
}

impl<G: Finite> Worker for Walker<'_, G> {
    fn play(&mut self, fights: Range<u64>) {
        for first in fights.clone().step_by(LANES) {
            self.play_batch(first, (fights.end - first).min(LANES as u64) as usize);
        }
    }

    fn take_tally(&mut self) -> Tally {
        let mut tally = self.general.take_tally();
        for (outcome, times) in self.graph.outcomes().iter().zip(&mut self.endings).filter(|(_, times)| **times > 0) {
            tally.add_fates(self.game.outline(), outcome, std::mem::take(times));
        }
        tally
    }
}
