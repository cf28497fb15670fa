//! Sweeps a game's ranks downwards with no clock, for fights of many short steps. Each state is expanded once, and
//! only the edges within one rank are ever held.
//!
//! This is sound only if the time limit is all but never reached. So beside each probability goes the same sum with
//! every fight weighted by `growth^length`, and Markov's inequality bounds the fights that would have timed out.

use super::chain::{Chain, Row, StateId};
use super::{NEGLIGIBLE, Odds, Stop};
use crate::engine::Finite;
use std::collections::BTreeMap;

/// `growth^limit`, as a power of e.
const LOG_GROWTH_AT_LIMIT: f64 = 36.0;
const MAX_DOUBT: f64 = 1e-13;
/// Fights that stay in one rank for more sweeps than this are going nowhere.
const MAX_SWEEPS: usize = 3000;

#[derive(Clone, Copy, Default)]
struct Mass {
    plain: f64,
    grown: f64,
}

impl Mass {
    #[inline]
    fn gain(&mut self, from: Self, share: f64, growth: f64) {
        self.plain += from.plain * share;
        self.grown += from.grown * share * growth;
    }
}

struct Sweep<'a, G: Finite> {
    chain: Chain<'a, G>,
    /// What has flowed into each state and not yet out.
    inflow: Vec<Mass>,
    waiting: BTreeMap<i64, Vec<StateId>>,
    /// `growth^time`, up to one past the limit.
    growth: Vec<f64>,
    mean_length: f64,
    /// The grown mass of all that has ended or been cut off.
    settled: f64,
}

/// A state of the rank in hand.
struct Member {
    id: StateId,
    /// With the edges that leave the rank.
    row: Row,
    mean_time: f64,
    /// About what it takes, with its lists' spare room.
    bytes: usize,
    /// The edges that stay in the rank: where to, how likely, and the growth on the way.
    inner: Vec<(StateId, f64, f64)>,
    visits: Mass,
}

pub(super) fn solve<G: Finite>(chain: Chain<G>) -> Result<Odds, Stop> {
    let limit = chain.game.outline().time_limit;
    let mut sweep = Sweep {
        chain,
        inflow: vec![Mass { plain: 1.0, grown: 1.0 }],
        waiting: BTreeMap::from([(i64::MAX, vec![Chain::<G>::START])]),
        growth: (0..=limit + 1).map(|time| (LOG_GROWTH_AT_LIMIT * f64::from(time) / f64::from(limit)).exp()).collect(),
        mean_length: 0.0,
        settled: 0.0,
    };
    let doubt = |grown: f64| grown / LOG_GROWTH_AT_LIMIT.exp();
    while let Some(&rank) = sweep.waiting.keys().next_back() {
        let members = sweep.settle(rank)?;
        sweep.pass_on(&members);
        sweep.chain.leave_rank(rank);
        if doubt(members.iter().map(|member| member.visits.grown).fold(0.0, f64::max)) > MAX_DOUBT {
            return Err(Stop::NeedsClock);
        }
    }
    for (id, mass) in sweep.inflow.iter().enumerate() {
        sweep.settled += mass.grown;
        if sweep.chain.entries[id].is_over {
            sweep.chain.finish(id, false, 0, mass.plain)?;
        }
    }
    let doubt = doubt(sweep.settled);
    if doubt <= MAX_DOUBT { Ok(sweep.chain.into_odds(Some(sweep.mean_length), doubt)) } else { Err(Stop::NeedsClock) }
}

impl<G: Finite> Sweep<'_, G> {
    fn growth(&self, time: u32) -> f64 {
        self.growth[(time as usize).min(self.growth.len() - 1)]
    }

    fn stays(&self, state: StateId, rank: i64) -> bool {
        let entry = &self.chain.entries[state];
        !entry.is_over && entry.rank == Some(rank)
    }

    fn expand(&mut self, id: StateId, rank: i64) -> Result<Member, Stop> {
        let mut row = self.chain.expand(id)?;
        self.chain.forget(id);
        let bytes = 2 * (size_of::<Member>() + row.bytes());
        self.chain.hold(bytes)?;
        for (new, entry) in self.chain.entries.iter().enumerate().skip(self.inflow.len()) {
            let new_rank = entry.rank.filter(|&new_rank| new_rank <= rank).ok_or(Stop::NeedsClock)?;
            if !entry.is_over {
                self.waiting.entry(new_rank).or_default().push(new);
            }
        }
        self.inflow.resize(self.chain.entries.len(), Mass::default());
        let mean_time = row.edges.iter().map(|edge| edge.share * f64::from(edge.time)).sum();
        let inner = row.edges.extract_if(.., |edge| self.stays(edge.to as usize, rank));
        let inner = inner.map(|edge| (edge.to as usize, edge.share, self.growth(edge.time))).collect();
        Ok(Member { id, row, mean_time, bytes, inner, visits: Mass::default() })
    }

    /// Lets the mass in a rank go round until all of it has left, counting the visits to each state.
    fn settle(&mut self, rank: i64) -> Result<Vec<Member>, Stop> {
        let (mut members, mut unexpanded) = (Vec::<Member>::new(), Vec::new());
        for _ in 0..MAX_SWEEPS {
            unexpanded.extend(self.waiting.remove(&rank).unwrap_or_default());
            let likely: Vec<StateId> = unexpanded.extract_if(.., |id| self.inflow[*id].plain >= NEGLIGIBLE).collect();
            for id in likely {
                members.push(self.expand(id, rank)?);
            }
            let mut moved = false;
            for member in &mut members {
                if self.inflow[member.id].grown >= NEGLIGIBLE {
                    let mass = std::mem::take(&mut self.inflow[member.id]);
                    member.visits.gain(mass, 1.0, 1.0);
                    member.inner.iter().for_each(|&(to, share, growth)| self.inflow[to].gain(mass, share, growth));
                    moved = true;
                }
            }
            self.chain.spend(members.len() as u64 / 20)?;
            if !moved {
                self.waiting.remove(&rank);
                return Ok(members);
            }
        }
        Err(Stop::NeedsClock)
    }

    fn pass_on(&mut self, members: &[Member]) {
        for member in members {
            self.chain.release(member.bytes);
            self.chain.visit(&member.row, member.visits.plain);
            self.mean_length += member.visits.plain * member.mean_time;
            for edge in &member.row.edges {
                let growth = self.growth(edge.time);
                self.inflow[edge.to as usize].gain(member.visits, edge.share, growth);
            }
        }
    }
}
