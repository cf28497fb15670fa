//! A game as a Markov chain, found state by state.

use super::{CERTAINTY, Exactness, MAX_BYTES, MAX_STATES, Odds, Stop};
use crate::chance::{Nobody, Paths};
use crate::engine::{Finite, KeyMap, Marks, Next, Outcome, SETTLED_DAMAGE, StateKey, Tally};
use rustc_hash::FxHashMap;

/// An allowance for the rounding of floating point, and for the far tails of endless dice.
const ROUNDING: f64 = 1e-12;
/// One step with more paths than this is a sign of a fight far past the limits.
const MAX_PATHS_IN_A_STEP: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Totals {
    Kept,
    Shed,
}

pub(super) type StateId = usize;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub time: u32,
    pub share: f64,
}

/// Where a step leads.
#[derive(Default)]
pub(super) struct Row {
    pub edges: Vec<Edge>,
    /// What it sheds on average: damage for each member, then the counters. Empty if nothing.
    shed: Vec<f64>,
    /// Members whose damage it settles, each with an amount and its probability.
    settled: Vec<(usize, u64, f64)>,
}

pub(super) struct Entry {
    /// Its place in [`Chain::states`], until it is forgotten.
    state: Option<u32>,
    pub is_over: bool,
    pub rank: Option<i64>,
}

struct Working<S> {
    before: S,
    after: S,
    paths: Paths,
    key: StateKey,
    shed: Outcome,
    edges: Vec<Edge>,
}

pub(super) struct Chain<'a, G: Finite> {
    pub game: &'a G,
    totals: Totals,
    /// The first is the moment before the fight starts.
    pub entries: Vec<Entry>,
    states: Vec<G::State>,
    /// A map for each rank keeps the look-ups from one state near those from the next.
    ranked: FxHashMap<i64, KeyMap<u32>>,
    /// With the fights that have ended.
    unranked: KeyMap<u32>,
    shed_marks: Marks,
    /// Kept from step to step, with its room and its caches.
    working: Option<Box<Working<G::State>>>,
    /// The places of states that have been forgotten, whose room serves again.
    spare: Vec<u32>,
    paths: u64,
    most_paths: u64,
    bytes: usize,
    tally: Tally,
    shed: Vec<f64>,
    /// The probability of each member's settled damage.
    settled: FxHashMap<(usize, u64), f64>,
}

impl<'a, G: Finite> Chain<'a, G> {
    pub const START: StateId = 0;

    pub fn new(game: &'a G, totals: Totals, most_paths: u64) -> Self {
        let outline = game.outline();
        Self {
            game,
            totals,
            entries: vec![Entry { state: None, is_over: false, rank: Some(i64::MAX) }],
            ranked: FxHashMap::default(),
            unranked: KeyMap::default(),
            shed_marks: Marks::NONE,
            working: None,
            states: Vec::new(),
            spare: Vec::new(),
            paths: 0,
            most_paths,
            bytes: 0,
            tally: Tally::new(outline),
            settled: FxHashMap::default(),
            shed: vec![0.0; outline.member_count() + outline.counters.len()],
        }
    }

    pub fn spend(&mut self, paths: u64) -> Result<(), Stop> {
        self.paths += paths;
        if self.paths > self.most_paths { Err(Stop::TooLarge) } else { Ok(()) }
    }

    /// Follows every path through the step from a state.
    pub fn expand(&mut self, from: StateId) -> Result<Row, Stop> {
        let mut working = self.working.take().unwrap_or_else(|| {
            let (before, after, paths, key, edges) = Default::default();
            Box::new(Working { before, after, paths, key, shed: Outcome::blank(self.game.outline()), edges })
        });
        let (Working { before, after, paths, key, shed, edges }, mut row) = (&mut *working, Row::default());
        self.entries[from].state.inspect(|&place| before.clone_from(&self.states[place as usize]));
        edges.clear();
        for _ in 0..MAX_PATHS_IN_A_STEP {
            self.spend(1)?;
            let next = if from == Self::START {
                self.game.start(after, paths, &mut Nobody)
            } else {
                after.clone_from(before);
                self.game.step_finely(after, paths)
            };
            if paths.met_untabulated_dice() {
                return Err(Stop::UntabulatedDice);
            } else if next == Next::Step && paths.drew_nothing() && from != Self::START {
                // What is sure to follow at once needs no state of its own.
                std::mem::swap(before, after);
                continue;
            }
            if self.totals == Totals::Shed {
                self.game.shed(after, shed);
                row.take_shed(shed, paths.share());
            }
            while let Some((member, damage)) = self.game.settle_damage(after) {
                row.settled.push((member, damage, paths.share()));
            }
            let to = self.intern(after, next == Next::Finish, key)?;
            edges.push(Edge { to, time: if let Next::Wait(time) = next { time } else { 0 }, share: paths.share() });
            if !paths.advance() {
                row.edges = merged(edges).to_vec();
                shed.fates.iter().for_each(|fate| self.shed_marks |= fate.marks);
                self.working = Some(working);
                return Ok(row);
            }
        }
        Err(Stop::TooLarge)
    }

    #[inline(always)]
    fn intern(&mut self, state: &G::State, is_over: bool, key: &mut StateKey) -> Result<u32, Stop> {
        let (key, rank) = (key.of(self.game, state, is_over), self.game.rank(state));
        let known = match rank.filter(|_| !is_over) {
            Some(rank) => self.ranked.entry(rank).or_default(),
            None => &mut self.unranked,
        };
        if let Some(id) = known.get(key) {
            return Ok(id);
        }
        known.insert(key, self.entries.len() as u32);
        self.hold(size_of::<Entry>() + key.bytes() + 100 + self.state_bytes())?;
        if self.entries.len() == MAX_STATES {
            return Err(Stop::TooLarge);
        }
        let place = self.spare.pop().unwrap_or_else(|| {
            self.states.push(G::State::default());
            self.states.len() as u32 - 1
        });
        self.states[place as usize].clone_from(state);
        self.entries.push(Entry { state: Some(place), is_over, rank });
        Ok(self.entries.len() as u32 - 1)
    }

    /// A state's own allocations are unknown here, so they are taken to grow with its members.
    fn state_bytes(&self) -> usize {
        size_of::<G::State>() + 100 + 64 * self.shed.len()
    }

    /// Frees a state that will not be expanded or finished again.
    pub fn forget(&mut self, state: StateId) {
        if let Some(place) = self.entries[state].state.take() {
            self.spare.push(place);
            self.release(self.state_bytes());
        }
    }

    /// Frees the keys of a rank that no step will lead to again.
    pub fn leave_rank(&mut self, rank: i64) {
        self.ranked.remove(&rank);
    }

    /// Counts memory towards the limit.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES { Err(Stop::TooLarge) } else { Ok(()) }
    }

    pub fn release(&mut self, bytes: usize) {
        self.bytes -= bytes;
    }

    /// Counts what a row sheds in this many `visits`.
    pub fn visit(&mut self, row: &Row, visits: f64) {
        self.shed.iter_mut().zip(&row.shed).for_each(|(sum, shed)| *sum += shed * visits);
        for &(member, damage, share) in &row.settled {
            *self.settled.entry((member, damage)).or_default() += share * visits;
        }
    }

    /// Ends this `share` of all fights in a state.
    pub fn finish(&mut self, at: StateId, timed_out: bool, length: u32, share: f64) -> Result<(), Stop> {
        let (outline, mut paths) = (self.game.outline(), Paths::default());
        let mut outcome = Outcome::blank(outline);
        loop {
            self.spend(1)?;
            let Some(place) = self.entries[at].state else { return Ok(()) };
            self.game.finish(&self.states[place as usize], timed_out, &mut paths, &mut Nobody, &mut outcome);
            outcome.length = length;
            self.tally.add(outline, &outcome, in_fights(share * paths.share()));
            if !paths.advance() {
                return if paths.met_untabulated_dice() { Err(Stop::UntabulatedDice) } else { Ok(()) };
            }
        }
    }

    /// `doubt` is the probability of fights that were counted, but perhaps wrongly.
    pub fn into_odds(mut self, mean_length: Option<f64>, doubt: f64) -> Odds {
        let cut_off = (1.0 - self.tally.fights as f64 / CERTAINTY as f64).abs() + doubt + ROUNDING;
        let unit_of = self.game.outline().unit_of_each_member();
        self.tally.units.iter_mut().for_each(|unit| unit.damage.remove(SETTLED_DAMAGE));
        for ((member, damage), share) in self.settled {
            self.tally.units[unit_of[member]].damage.add(damage, in_fights(share));
        }
        let shed_counters = self.shed.split_off(self.game.outline().member_count());
        let shed_damage = self.shed.iter().any(|&mean| mean > 0.0).then_some(self.shed);
        Odds {
            paths: self.paths,
            tally: self.tally,
            exactness: Exactness { cut_off, mean_length, shed_damage, shed_counters, shed_marks: self.shed_marks },
        }
    }
}

fn in_fights(share: f64) -> u64 {
    (share * CERTAINTY as f64).round() as u64
}

impl Row {
    pub fn bytes(&self) -> usize {
        size_of_val(self.edges.as_slice()) + size_of_val(self.settled.as_slice())
    }

    #[inline]
    fn take_shed(&mut self, shed: &mut Outcome, share: f64) {
        let (members, size) = (shed.fates.len(), shed.fates.len() + shed.counters.len());
        for place in 0..size {
            let amount =
                if place < members { &mut shed.fates[place].damage } else { &mut shed.counters[place - members] };
            if *amount > 0 {
                self.shed.resize(size, 0.0);
                self.shed[place] += std::mem::take(amount) as f64 * share;
            }
        }
    }
}

/// In order of time, with one for each time and state.
fn merged(edges: &mut Vec<Edge>) -> &[Edge] {
    edges.dedup_by(Edge::joins);
    edges.sort_unstable_by_key(|edge| u64::from(edge.time) << 32 | u64::from(edge.to));
    edges.dedup_by(Edge::joins);
    edges
}

impl Edge {
    fn joins(later: &mut Self, kept: &mut Self) -> bool {
        let is_same = (later.time, later.to) == (kept.time, kept.to);
        kept.share += if is_same { later.share } else { 0.0 };
        is_same
    }
}
