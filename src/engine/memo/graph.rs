//! The remembered graph: a node for each pending draw, with a link for each of its results. Each link is a pure
//! function of the state and the draws, so the order of discovery cannot show.

use super::LANES;
use super::probe::{Probe, Samplers, Wanted};
use crate::chance::Nobody;
use crate::engine::{Finite, Next, Outcome, StateKey, StoredKey};
use rustc_hash::FxHashMap;

/// Each thread's graph stops growing here, which also keeps its indices within their bits. The likeliest states
/// come early, so little is lost.
const MAX_BYTES: usize = 24 << 20;
/// About what a state's own allocations and its key take.
const BYTES_PER_STATE: usize = 320;
/// Steps without a draw that are followed in a row before the general path is left to do it.
const MAX_STEPS_WITHOUT_DRAW: usize = 8;

/// Where a draw leads, and the time that passes on the way: a kind, a time and an index, from the high bits down.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Link(u32);

impl Link {
    const INDEX_BITS: u32 = 26;
    const MAX_TIME: u32 = 15;
    const DRAW: u32 = 2 << 30;
    const OUTCOME: u32 = 1 << 30;
    pub const UNKNOWN: Self = Self(0);
    /// The graph has no way on from here.
    const OFF_GRAPH: Self = Self(1);

    #[inline(always)]
    pub fn is_draw(self) -> bool {
        self.0 >= Self::DRAW
    }

    #[inline(always)]
    pub fn time(self) -> u32 {
        (self.0 >> Self::INDEX_BITS) & Self::MAX_TIME
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0 & ((1 << Self::INDEX_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub fn outcome(self) -> Option<usize> {
        (self.0 >> 30 == 1).then_some(self.index())
    }

    fn after(self, time: u32) -> Self {
        let fits = self != Self::OFF_GRAPH && time <= Self::MAX_TIME - self.time();
        if fits { Self(self.0 + (time << Self::INDEX_BITS)) } else { Self::OFF_GRAPH }
    }
}

/// How a node was reached from the start of its step.
struct Origin {
    /// `None` for the start of the fight.
    state: Option<u32>,
    sampler: u32,
    places: Box<[u32]>,
}

/// A node in `cells` is a word with its sampler's first column, multiplier and shift, then its origin, then its links.
const HEADER: usize = 2;

pub(super) struct Graph<'a, G: Finite> {
    game: &'a G,
    cells: Vec<u32>,
    samplers: Samplers,
    origins: Vec<Origin>,
    states: Vec<G::State>,
    known: FxHashMap<StoredKey, Link>,
    outcomes: Vec<Outcome>,
    start: Link,
    working: G::State,
    places: Vec<u32>,
    key: StateKey,
}

impl<'a, G: Finite> Graph<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let (cells, samplers, origins, states, known, outcomes, working, places, key) = Default::default();
        let mut graph = Self {
            game,
            cells,
            samplers,
            origins,
            states,
            known,
            outcomes,
            start: Link::UNKNOWN,
            working,
            places,
            key,
        };
        graph.start = graph.run(None, 0);
        graph
    }

    pub fn start(&self) -> Link {
        self.start
    }

    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Moves each link, which must be a draw, on by the word for its place. The loads that may miss the cache have
    /// short loops of their own, so that many are under way at once.
    #[inline(always)]
    pub fn follow(&mut self, links: &mut [Link], mut word_for: impl FnMut(usize) -> u32) {
        let (cells, columns) = (self.cells.as_slice(), self.samplers.columns.as_slice());
        let (mut chosen, mut found) = ([0_u32; LANES], [0_u32; LANES]);
        found.iter_mut().zip(&*links).for_each(|(header, link)| *header = cells[link.index()]);
        for (place, ((cell, &header), link)) in chosen.iter_mut().zip(&found).zip(&*links).enumerate() {
            let word = word_for(place).wrapping_mul(header >> 5 & 31);
            let column = &columns[((header >> 10) + word.wrapping_shr(header)) as usize];
            *cell = (link.index() + HEADER) as u32 + u32::from(column.branches[usize::from(word >= column.cut)]);
        }
        found.iter_mut().zip(&chosen[..links.len()]).for_each(|(link, &cell)| *link = cells[cell as usize]);
        for ((link, &cell), &found) in links.iter_mut().zip(&chosen).zip(&found) {
            *link = if Link(found) == Link::UNKNOWN { self.discover(link.index(), cell as usize) } else { Link(found) };
        }
    }

    #[cold]
    #[inline(never)]
    fn discover(&mut self, node: usize, cell: usize) -> Link {
        let (origin, branch) = (&self.origins[self.cells[node + 1] as usize], cell - node - HEADER);
        self.places.clear();
        self.places.extend(&origin.places);
        self.places.push(self.samplers.list[origin.sampler as usize].places[branch]);
        let link = self.run(origin.state, 0);
        self.cells[cell] = link.0;
        link
    }

    /// Runs a step from `state` with the draws in `self.places`, up to its next draw or its end.
    fn run(&mut self, state: Option<u32>, steps_without_draw: usize) -> Link {
        let mut probe = Probe { places: &self.places, samplers: &mut self.samplers, wanted: Wanted::Nothing };
        let next = match state {
            None => self.game.start(&mut self.working, &mut probe, &mut Nobody),
            Some(state) => {
                self.working.clone_from(&self.states[state as usize]);
                self.game.step(&mut self.working, &mut probe, &mut Nobody)
            }
        };
        match (probe.wanted, next) {
            (Wanted::Unsupported, _) => Link::OFF_GRAPH,
            (Wanted::Sampler(sampler), _) => self.add_node(state, sampler),
            (Wanted::Nothing, Next::Wait(time)) => self.enter(false, steps_without_draw).after(time),
            (Wanted::Nothing, next) => self.enter(next == Next::Finish, steps_without_draw),
        }
    }

    /// The link to the working state.
    fn enter(&mut self, is_over: bool, steps_without_draw: usize) -> Link {
        if let Some(&link) = self.known.get(self.key.of(self.game, &self.working, is_over)) {
            return link;
        }
        if self.is_full() || steps_without_draw == MAX_STEPS_WITHOUT_DRAW {
            return Link::OFF_GRAPH;
        }
        let key = self.key.0.as_slice().into();
        let link = if is_over {
            self.add_outcome()
        } else {
            self.states.push(self.working.clone());
            self.places.clear();
            self.run(Some(self.states.len() as u32 - 1), steps_without_draw + 1)
        };
        self.known.insert(key, link);
        link
    }

    fn add_outcome(&mut self) -> Link {
        let mut outcome = Outcome::blank(self.game.outline());
        let mut probe = Probe { places: &[], samplers: &mut self.samplers, wanted: Wanted::Nothing };
        self.game.finish(&self.working, false, &mut probe, &mut Nobody, &mut outcome);
        if probe.wanted != Wanted::Nothing {
            return Link::OFF_GRAPH;
        }
        self.outcomes.push(outcome);
        Link(Link::OUTCOME | (self.outcomes.len() as u32 - 1))
    }

    fn add_node(&mut self, state: Option<u32>, number: u32) -> Link {
        if self.is_full() {
            return Link::OFF_GRAPH;
        }
        let (node, sampler) = (self.cells.len(), &self.samplers.list[number as usize]);
        self.cells
            .extend([sampler.first_column << 10 | sampler.multiplier << 5 | sampler.shift, self.origins.len() as u32]);
        self.cells.resize(node + HEADER + sampler.places.len(), Link::UNKNOWN.0);
        self.origins.push(Origin { state, sampler: number, places: self.places.as_slice().into() });
        Link(Link::DRAW | node as u32)
    }

    fn is_full(&self) -> bool {
        let state_bytes = BYTES_PER_STATE + 32 * self.game.outline().member_count();
        let bytes = 4 * self.cells.len() + 8 * self.samplers.columns.len() + 64 * self.origins.len();
        bytes + self.known.len() * state_bytes > MAX_BYTES
    }
}
