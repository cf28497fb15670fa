//! One round of backward induction.

use super::graph::{After, Graph, Landing};
use crate::rules::bridge::spending::Spending;

/// What a casualty, and then a loss in place of a draw, take off a score. They are small enough only to break ties.
const CASUALTY: f64 = 1e-11;
const LOSS: f64 = 1e-13;
/// A later choice must be better by more than rounding could make it.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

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
    /// The spots that can have each number of points. Those with a free move come after all that it can lead to.
    by_points: Vec<Vec<u32>>,
}

impl Sheet {
    pub fn new(graph: &Graph) -> Self {
        let mut order: Vec<u32> = (0..graph.spots.len() as u32).collect();
        order.sort_by_cached_key(|&spot| graph.moves_of(spot as usize).iter().any(|it| it.cost == 0));
        let mut by_points = Vec::<Vec<u32>>::new();
        for spot in order {
            let layers = graph.spots[spot as usize].most.points as usize + 1;
            by_points.resize_with(by_points.len().max(layers), Vec::new);
            by_points[..layers].iter_mut().for_each(|spots| spots.push(spot));
        }
        Self { cells: vec![Prospect::default(); graph.cells], by_points }
    }

    /// Works out each cell from the worth of the `later` starts, and tells each choice that improves on stopping.
    pub fn fill(&mut self, graph: &Graph, later: &[Prospect], mut choose: impl FnMut(usize, Choice)) {
        let mut row = Vec::new();
        for (points, spots) in self.by_points.iter().enumerate() {
            for &id in spots {
                let (spot, moves) = (&graph.spots[id as usize], graph.moves_of(id as usize));
                let row_of = |spot: u32, points: usize| {
                    graph.cell(spot as usize, Spending { incoming: 0, points: points as i64 })
                };
                let (first, width) = (row_of(id, points), spot.width());
                // Which is better cannot be predicted, so there is no branch unless the choices are wanted.
                let mut offer = |best: &mut Prospect, incoming: usize, offered: Prospect, choice: Choice| {
                    let is_better = offered.beats(*best);
                    let kept = u64::from(is_better).wrapping_sub(1);
                    let either = |old: f64, new: f64| f64::from_bits(old.to_bits() & kept | new.to_bits() & !kept);
                    *best = Prospect {
                        score: either(best.score, offered.score),
                        losses: either(best.losses, offered.losses),
                    };
                    if is_better {
                        choose(first + incoming, choice);
                    }
                };
                row.clear();
                row.extend(
                    graph.landings[spot.first_landing..][..width].iter().map(|&landing| Prospect::of(landing, later)),
                );
                if spot.can_spend && points > 0 {
                    for (less, (best, &offered)) in
                        row[1..].iter_mut().zip(&self.cells[row_of(id, points - 1)..]).enumerate()
                    {
                        offer(best, less + 1, offered, Choice::NEGATE);
                    }
                }
                for (place, it) in moves.iter().enumerate().filter(|(_, it)| it.cost as usize <= points) {
                    let [one, other] = it.to.map(|to| &self.cells[row_of(to, points - it.cost as usize)..]);
                    for (incoming, ((best, &one), &other)) in row.iter_mut().zip(one).zip(other).enumerate() {
                        let offered = if it.share == 1.0 {
                            one
                        } else {
                            Prospect::default().plus(one, it.share).plus(other, 1.0 - it.share)
                        };
                        offer(best, incoming, offered, Choice(place as u8));
                    }
                }
                self.cells[first..first + width].copy_from_slice(&row);
            }
        }
    }

    /// The worth of each start, before its dice are rolled.
    pub fn starts(&self, graph: &Graph) -> Vec<Prospect> {
        let worth = |start: &super::graph::Start| {
            let mut sum = Prospect::default();
            for opening in &start.openings {
                opening.for_each_roll(|left, share| {
                    sum = sum.plus(self.cells[graph.cell(opening.spot as usize, left)], share)
                });
            }
            sum
        };
        graph.starts.iter().map(worth).collect()
    }
}
