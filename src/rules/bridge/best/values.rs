//! One round of backward induction.

use super::graph::{After, Graph, Landing, Start};
use std::cell::Cell;
use std::hint::select_unpredictable;

/// What a casualty, and then a loss in place of a draw, take off a score. They are small enough only to break ties.
const CASUALTY: f64 = 1e-11;
const LOSS: f64 = 1e-13;
/// A later choice must be better by more than rounding could make it.
const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// What leads only to starts that have moved less than this is not worked out again.
const DRIFT: f64 = 1e-14;

#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// The chance to win, less the tie-breakers.
    pub score: f64,
    pub losses: f64,
}

impl Prospect {
    pub fn distance(self, other: Self) -> f64 {
        // Near ties may swap back and forth, so the losses, which do not decide them, get more room.
        (self.score - other.score).abs().max((self.losses - other.losses).abs() / 100.0)
    }

    #[inline]
    fn plus(self, other: Self, share: f64) -> Self {
        Self { score: self.score + other.score * share, losses: self.losses + other.losses * share }
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self.score > other.score + other.score.abs() * ROUNDING
    }

    #[inline]
    pub fn of(landing: Landing, later: &[Self]) -> Self {
        let after = match landing.after {
            After::Start(start) => later[start as usize],
            After::Won => Self { score: 1.0, losses: 0.0 },
            After::Drawn => Self::default(),
            After::Lost => Self { score: -LOSS, losses: 1.0 },
        };
        Self { score: after.score - CASUALTY * f64::from(landing.casualties), ..after }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice(u8);

impl Choice {
    pub const STOP: Self = Self(u8::MAX);
    const NEGATE: Self = Self(u8::MAX - 1);

    /// Its place among the spot's moves.
    pub fn as_move(self) -> Option<usize> {
        (self.0 < Self::NEGATE.0).then_some(self.0.into())
    }
}

/// The worth of every cell in one round.
pub struct Sheet {
    pub cells: Vec<Prospect>,
    /// Of the later starts, as the cells have taken them. Empty before the first filling.
    known: Vec<Prospect>,
    /// For each spot, whether the last filling worked it out again.
    is_fresh: Vec<bool>,
    /// Working space: the worth of stopping, for each of a cluster's spots and each `incoming`.
    stops: Vec<Prospect>,
}

impl Sheet {
    pub fn new(graph: &Graph) -> Self {
        let (cells, is_fresh) = (vec![Prospect::default(); graph.cells], vec![false; graph.spots.len()]);
        Self { cells, known: Vec::new(), is_fresh, stops: Vec::new() }
    }

    /// Works out each cell from the worth of the `later` starts. A first filling tells each choice that improves on
    /// stopping.
    pub fn fill(&mut self, graph: &Graph, later: &[Prospect], mut choose: impl FnMut(usize, Choice)) {
        let is_first = self.known.is_empty();
        self.known.resize(later.len(), Prospect::default());
        let take_if_moved = |(known, &now): (&mut Prospect, &Prospect)| {
            let has_moved = known.distance(now) > DRIFT;
            *known = if has_moved { now } else { *known };
            has_moved
        };
        let has_moved: Vec<bool> = self.known.iter_mut().zip(later).map(take_if_moved).collect();
        self.is_fresh.fill(false);
        for cluster in &graph.clusters {
            let is_stale = |&spot: &u32| {
                let lands_on_moved =
                    |it: &Landing| matches!(it.after, After::Start(start) if has_moved[start as usize]);
                graph.moves_of(spot as usize).iter().flat_map(|it| it.to).any(|to| self.is_fresh[to as usize])
                    || graph.landings_of(spot as usize).iter().any(lands_on_moved)
            };
            if is_first || cluster.iter().any(is_stale) {
                cluster.iter().for_each(|&spot| self.is_fresh[spot as usize] = true);
                self.fill_cluster(graph, cluster, later, &mut choose);
            }
        }
    }

    fn fill_cluster(
        &mut self,
        graph: &Graph,
        cluster: &[u32],
        later: &[Prospect],
        choose: &mut impl FnMut(usize, Choice),
    ) {
        let landings = cluster.iter().flat_map(|&spot| graph.landings_of(spot as usize));
        self.stops.clear();
        self.stops.extend(landings.map(|&landing| Prospect::of(landing, later)));
        let most_points = cluster.iter().map(|&spot| graph.spots[spot as usize].most.points).max().unwrap_or(0);
        let cells = Cell::from_mut(self.cells.as_mut_slice()).as_slice_of_cells();
        for points in 0..=most_points as usize {
            let mut later_stops = self.stops.as_slice();
            for &id in cluster {
                let spot = &graph.spots[id as usize];
                let stops = later_stops.split_off(..spot.width()).unwrap_or_default();
                if points <= spot.most.points as usize {
                    cells[spot.row(points)..].iter().zip(stops).for_each(|(cell, &stop)| cell.set(stop));
                    improve_row(graph, cells, (id as usize, points), choose);
                }
            }
        }
    }

    /// Brings the worth of each start, before its dice are rolled, up to date with the last filling.
    pub fn update_starts(&self, graph: &Graph, worths: &mut [Prospect]) {
        let is_fresh = |start: &Start| start.openings.iter().any(|opening| self.is_fresh[opening.spot as usize]);
        for (start, worth) in graph.starts.iter().zip(worths).filter(|entry| is_fresh(entry.0)) {
            let mut sum = Prospect::default();
            for opening in &start.openings {
                opening.for_each_roll(|left, share| {
                    sum = sum.plus(self.cells[graph.cell(opening.spot as usize, left)], share)
                });
            }
            *worth = sum;
        }
    }
}

/// Offers each way to spend to the cells of a spot with this many points.
#[inline(always)]
fn improve_row(
    graph: &Graph,
    cells: &[Cell<Prospect>],
    (id, points): (usize, usize),
    choose: &mut impl FnMut(usize, Choice),
) {
    let spot = &graph.spots[id];
    let (first, row) = (spot.row(points), &cells[spot.row(points)..][..spot.width()]);
    // Which is better cannot be predicted, so there is no branch unless the choices are wanted.
    let mut offer = |best: &Cell<Prospect>, incoming: usize, offered: &Cell<Prospect>, choice: Choice| {
        let is_better = offered.get().beats(best.get());
        best.set(select_unpredictable(is_better, offered, best).get());
        if is_better {
            choose(first + incoming, choice);
        }
    };
    if spot.can_spend && points > 0 {
        for (less, (best, offered)) in row[1..].iter().zip(&cells[spot.row(points - 1)..]).enumerate() {
            offer(best, less + 1, offered, Choice::NEGATE);
        }
    }
    for (place, it) in graph.moves_of(id).iter().enumerate().filter(|(_, it)| it.cost as usize <= points) {
        let row_of = |to: u32| &cells[graph.spots[to as usize].row(points - it.cost as usize)..];
        let (offers, choice) = (row.iter().zip(row_of(it.to[0])).enumerate(), Choice(place as u8));
        if it.share == 1.0 {
            offers.for_each(|(incoming, (best, offered))| offer(best, incoming, offered, choice));
            continue;
        }
        for ((incoming, (best, one)), other) in offers.zip(row_of(it.to[1])) {
            let offered = Prospect::default().plus(one.get(), it.share).plus(other.get(), 1.0 - it.share);
            offer(best, incoming, &Cell::new(offered), choice);
        }
    }
}
