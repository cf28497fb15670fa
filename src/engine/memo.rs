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
            lanes: Box::new(Lanes {
                streams: std::array::from_fn(|_| Stream::new(seed, 0)),
                places: [(Link::UNKNOWN, 0); LANES],
            }),
        })
    }
}

struct Walker<'a, G: Finite> {
    game: &'a G,
    seed: Seed,
    graph: Graph<'a, G>,
    general: General<'a, G>,
    /// One for each of the graph's outcomes.
    endings: Vec<Ending>,
    lanes: Box<Lanes>,
}

struct Ending {
    /// How many fights have reached it.
    times: u64,
    ending: u16,
    winner: Option<u16>,
}

/// The fights of a batch, by their numbers in it.
struct Lanes {
    streams: [Stream; LANES],
    /// Where each has come to, and when.
    places: [(Link, u32); LANES],
}

impl<G: Finite> Walker<'_, G> {
    /// Plays `count` fights in step. They are packed as they go, with no branch on who is left.
    fn play_batch(&mut self, first: u64, count: usize) {
        let (start, limit, lanes) = (self.graph.start(), self.game.outline().time_limit, &mut *self.lanes);
        (first..).zip(&mut lanes.streams[..count]).for_each(|(fight, stream)| *stream = Stream::new(self.seed, fight));
        lanes.places[..count].fill((start, start.time()));
        let mut active: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
        let (mut links, mut left) = ([start; LANES], if start.is_draw() { count } else { 0 });
        while left > 0 {
            self.graph.follow(&mut links[..left], |place| lanes.streams[usize::from(active[place % LANES])].word());
            let mut kept = 0;
            for place in 0..left.min(LANES) {
                let (number, link) = (active[place], links[place]);
                let clock = lanes.places[usize::from(number)].1 + link.time();
                lanes.places[usize::from(number)] = (link, clock);
                (active[kept % LANES], links[kept % LANES]) = (number, link);
                kept += usize::from(link.is_draw() & (clock <= limit));
            }
            left = kept;
        }
        let outcomes = &self.graph.outcomes()[self.endings.len()..];
        self.endings.extend(outcomes.iter().map(|it| Ending {
            times: 0,
            ending: it.ending as u16,
            winner: it.winner.map(|side| side as u16),
        }));
        for (fight, &(link, clock)) in (first..).zip(&lanes.places[..count]) {
            match link.outcome().filter(|_| clock <= limit) {
                Some(number) => {
                    let reached = &mut self.endings[number];
                    reached.times += 1;
                    self.general.tally.add_ending(reached.ending.into(), reached.winner.map(usize::from), clock, 1);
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
        for (outcome, reached) in
            self.graph.outcomes().iter().zip(&mut self.endings).filter(|(_, reached)| reached.times > 0)
        {
            tally.add_fates(self.game.outline(), outcome, std::mem::take(&mut reached.times));
        }
        tally
    }
}
