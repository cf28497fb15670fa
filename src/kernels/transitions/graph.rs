//! The remembered graph: a node for each pending draw, with a link for each of its results. Each link is a pure
//! function of the state and the draws, so the order of discovery cannot show.
//!
//! Only the states between steps are kept. A node within a step is found again by playing its draws from there.

use super::Transitions;
use super::cell::{Edge, HAS_TIMEOUT, INDEX, SAMPLER, SHED, TIME, TO_NODE, TO_OUTCOME, UNKNOWN};
use super::horizon::Horizon;
use super::merging::{FirstPart, Merger};
use super::probe::{Firings, Probe, Samplers, Wanted};
use super::totals::{Layout, Totals};
use crate::chance::Nobody;
use crate::engine::{Finite, FiredSet, KeyMap, Next, Outcome, PackedMap, StateKey, Watch};
use crate::simd::Lookup;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The graphs of all threads stop growing here, which also keeps their indices within their bits. The likeliest
/// states come early, so little is lost.
const BYTES_FOR_ALL_THREADS: usize = 60 << 20;
const LEAST_BYTES: usize = 24 << 20;
/// About what a core has to itself.
const CACHE_BYTES: usize = 2 << 20;
/// About what an entry in a hash map takes, and the allocations of a state or an outcome.
const OVERHEAD: usize = 64;
/// Steps without a draw that are followed in a row before the general path is left to do it.
const MAX_STEPS_WITHOUT_DRAW: usize = 8;

/// Distinct pairs of an ending and a winner.
pub(super) const MAX_RESULTS: usize = 16;

pub(super) type Outcomes = IndexSet<Outcome, FxBuildHasher>;

/// A point within a step.
#[derive(Clone, Copy, Default)]
struct Trail {
    /// `None` for the start of the fight.
    state: Option<u32>,
    /// The step's last draw, if any: the index of its node, and that of its outcome.
    last_draw: Option<(u32, u32)>,
    /// What the step has shed and how many tactics it has fired, of which the links so far have taken account.
    shed: Totals,
    firings: u32,
}

struct Node {
    first_cell: u32,
    sampler: u32,
    /// One of the ways to it.
    trail: Trail,
}

/// How a fight ends if it has no time to reach a node.
#[derive(Clone, Copy)]
pub(super) struct Timeout {
    pub outcome: u32,
    pub result: u32,
    /// What the link sheds after the time has run out.
    pub shed_later: Totals,
}

/// Where a state leads.
#[derive(Clone, Copy)]
struct Onward {
    edge: Edge,
    /// Whether the node's timeout is this state's.
    owns_timeout: bool,
}

pub(super) struct Graph<'a, G: Finite> {
    game: &'a G,
    horizon: Option<&'a Horizon<G>>,
    /// Until the `merger` is made of it.
    first_part: Option<&'a FirstPart<G>>,
    merger: Option<Merger<'a, G>>,
    watch: Watch,
    /// A node has a cell for each result of its draw. While a link is unknown, its details are the node's index.
    pub cells: Lookup,
    cell_count: usize,
    pub samplers: Samplers,
    /// Each distinct [`Totals`] that a link adds to a fight's: a table for each pair of its words.
    pub sheds: [Lookup; 2],
    /// The [`FiredSet`] that goes with each.
    pub fired: Lookup,
    shed_indices: PackedMap<(Totals, FiredSet), i32>,
    layout: Option<Layout>,
    /// Totals with any of these bits set have overflowed.
    pub spare_bits: Totals,
    nodes: Vec<Node>,
    states: Vec<G::State>,
    /// The next of the `states`, if a node turns out to need it. One whose step makes no draw is not kept.
    newest: G::State,
    known: KeyMap<Onward>,
    /// By a node's first cell.
    pub timeouts: FxHashMap<i32, Timeout>,
    pub outcomes: Outcomes,
    /// Each an ending and a winner.
    pub results: IndexSet<(usize, Option<usize>)>,
    pub start: Edge,
    /// Of the states, keys and outcomes.
    bytes: usize,
    max_bytes: usize,
    // The rest is working space.
    working: G::State,
    shed: Outcome,
    draws: Vec<u32>,
    key: StateKey,
}

impl<'a, G: Finite> Graph<'a, G> {
    pub fn new(kernel: &'a Transitions<G>, watch: Watch) -> Self {
        let game = &*kernel.game;
        let layout = Layout::of(game.outline());
        let mut graph = Self {
            game,
            horizon: kernel.horizon.as_ref(),
            first_part: kernel.first_part.as_ref(),
            merger: None,
            watch,
            cells: Lookup::default(),
            cell_count: 0,
            samplers: Samplers::default(),
            sheds: Default::default(),
            fired: Lookup::default(),
            shed_indices: PackedMap::default(),
            layout,
            spare_bits: layout.map(Layout::spare_bits).unwrap_or_default(),
            nodes: Vec::new(),
            states: Vec::new(),
            newest: G::State::default(),
            known: KeyMap::default(),
            timeouts: FxHashMap::default(),
            outcomes: IndexSet::default(),
            results: IndexSet::new(),
            start: Edge::OFF_GRAPH,
            bytes: 0,
            max_bytes: (BYTES_FOR_ALL_THREADS / rayon::current_num_threads()).max(LEAST_BYTES),
            working: G::State::default(),
            shed: Outcome::blank(game.outline()),
            draws: Vec::new(),
            key: StateKey::default(),
        };
        graph.start = graph.run(Trail::default(), 0).unwrap_or(Edge::OFF_GRAPH);
        graph
    }

    /// Forgets every node, to find them again with fewer cells, if that is now worth it. No fight may be under way.
    pub fn merge_if_large(&mut self) {
        let bytes = self.all_bytes();
        let Some(part) = self.first_part.take_if(|part| bytes >= part.least_bytes) else { return };
        self.merger = Some(Merger::new(self.game, part, self.watch.tactics));
        // The outcomes stay, since the counts of ended fights refer to them.
        (self.cells, self.cell_count, self.nodes, self.states, self.known, self.timeouts) = Default::default();
        self.bytes = self.outcomes.len() * self.bytes_of_an_outcome();
        self.start = self.run(Trail::default(), 0).unwrap_or(Edge::OFF_GRAPH);
    }

    /// Fills in these cells. What they need is fetched in short loops, in which the processor can overlap many reads.
    pub fn discover(&mut self, cells: impl Iterator<Item = usize>) {
        let trails: Vec<_> = cells.map(|cell| (cell, self.trail_to(cell))).collect();
        for state in trails.iter().filter_map(|(_, trail)| trail.state) {
            self.working.clone_from(&self.states[state as usize]);
        }
        for (cell, trail) in trails {
            // Several fights may have come to one cell.
            if self.cells.pair(cell)[0] == UNKNOWN {
                let edge = self.run(trail, 0);
                let halves = edge.and_then(|edge| Some([edge.link, SHED.holding(self.index_of(edge)?) | edge.sampler]));
                self.cells.put(cell, halves.unwrap_or([Edge::OFF_GRAPH.link, 0]));
            }
        }
    }

    /// For a cell whose link is unknown.
    #[inline(always)]
    fn trail_to(&self, cell: usize) -> Trail {
        let [_, index] = self.cells.pair(cell);
        let Node { first_cell, sampler, trail } = self.nodes[index as usize];
        let drawn = self.samplers.outcome_indices[sampler as usize][cell - first_cell as usize];
        Trail { last_draw: Some((index as u32, drawn)), ..trail }
    }

    fn index_of(&mut self, Edge { shed, fired, .. }: Edge) -> Option<i32> {
        let unused = self.shed_indices.len() as i32;
        if !self.shed_indices.contains_key(&(shed, fired)) && unused <= SHED.most() {
            self.shed_indices.insert((shed, fired), unused);
            self.sheds.iter_mut().zip(shed.pairs()).for_each(|(sheds, pair)| sheds.put(unused as usize, pair));
            self.fired.put(unused as usize, [fired.0, 0]);
        }
        self.shed_indices.get(&(shed, fired)).copied()
    }

    /// Plays a step along the trail, and on to its next draw or its end. `None` if that leaves the graph.
    fn run(&mut self, trail: Trail, steps_without_draw: usize) -> Option<Edge> {
        let earlier = |&(node, _): &(u32, u32)| self.nodes[node as usize].trail.last_draw;
        self.draws.clear();
        self.draws.extend(std::iter::successors(trail.last_draw, earlier).map(|(_, drawn)| drawn));
        self.draws.reverse();
        let mut probe = Probe::new(&self.draws, &mut self.samplers);
        let mut firings = Firings::after(trail.firings);
        let next = match trail.state {
            None => self.game.start(&mut self.working, &mut probe, &mut firings),
            Some(state) => {
                self.working.clone_from(self.states.get(state as usize).unwrap_or(&self.newest));
                self.game.step_with_draws(&mut self.working, self.draws.len() as u32, &mut probe, &mut firings)
            }
        };
        match probe.wanted {
            Wanted::Unsupported => return None,
            Wanted::Sampler(mut sampler) => {
                if let (Some(merger), Some(_), None) = (&mut self.merger, trail.state, trail.last_draw) {
                    sampler = merger.sampler_for(&self.newest, sampler, &mut self.samplers);
                }
                return self.add_node(trail, sampler);
            }
            Wanted::Nothing => {}
        }
        self.horizon.inspect(|horizon| (horizon.rewind)(&mut self.working));
        let shed = self.take_shed()?;
        let rest = match self.game.is_mid_step(&self.working) {
            true => self.enter_mid_step(Trail { shed, firings: firings.count, ..trail })?,
            false => self.go_on(next, steps_without_draw)?,
        };
        let shed = Totals(shed.less(trail.shed, self.spare_bits)?.0 + rest.shed.0);
        let fired = FiredSet(if self.watch.tactics { firings.new.0 | rest.fired.0 } else { 0 });
        (shed.0 & self.spare_bits.0 == 0).then_some(Edge { shed, fired, ..rest })
    }

    /// Where the working state leads, if it is known. Its key is left in `self.key`.
    fn find(&mut self, is_over: bool) -> Option<Onward> {
        self.known.get(self.key.rewrite(|key| {
            key.push(is_over);
            self.game.identify(&self.working, key);
            if self.watch.harm {
                self.game.identify_harm(&self.working, key);
            }
        }))
    }

    fn take_shed(&mut self) -> Option<Totals> {
        let Some(layout) = self.layout else { return Some(Totals::default()) };
        self.game.shed(&mut self.working, &mut self.shed);
        layout.pack(&mut self.shed)
    }

    /// The edge to the node of a working state that has stopped short of a draw.
    fn enter_mid_step(&mut self, trail: Trail) -> Option<Edge> {
        if let Some(known) = self.find(false) {
            return Some(known.edge);
        }
        let mut probe = Probe::new(&[], &mut self.samplers);
        self.game.step_with_draws(&mut self.working, 1, &mut probe, &mut Firings::after(0));
        let Wanted::Sampler(sampler) = probe.wanted else { return None };
        let edge = self.add_node(trail, sampler)?;
        self.known.insert(&self.key, Onward { edge, owns_timeout: false });
        self.bytes += OVERHEAD + self.key.bytes();
        Some(edge)
    }

    /// The edge on from the end of a step, if its time fits its bits.
    fn go_on(&mut self, next: Next, steps_without_draw: usize) -> Option<Edge> {
        let Onward { edge, owns_timeout } = self.enter(next, steps_without_draw)?;
        let Next::Wait(time @ 1..) = next else { return Some(edge) };
        let time = i32::try_from(time).ok().filter(|&time| time <= TIME.most() - TIME.of(edge.link))?;
        let link = edge.link & !HAS_TIMEOUT | if owns_timeout { HAS_TIMEOUT } else { 0 };
        Some(Edge { link: link + TIME.holding(time), ..edge })
    }

    /// Where the working state leads.
    fn enter(&mut self, next: Next, steps_without_draw: usize) -> Option<Onward> {
        // A bridge round that opens with no draw is as new as the state before it, and a large graph's keys are slow.
        let is_surely_new = self.merger.is_some() && next == Next::Step && steps_without_draw > 0;
        if !is_surely_new && let Some(known) = self.find(next == Next::Finish) {
            return Some(known);
        }
        if self.is_full() || steps_without_draw == MAX_STEPS_WITHOUT_DRAW {
            return None;
        } else if is_surely_new {
            return Some(self.add_state(next, steps_without_draw));
        }
        let key = self.key.clone();
        self.bytes += OVERHEAD + key.bytes();
        let onward = if next == Next::Finish {
            let edge = self
                .add_outcome(false)
                .map(|(outcome, result)| Edge { sampler: result as i32, ..Edge::to(TO_OUTCOME | outcome as i32) });
            Onward { edge: edge.unwrap_or(Edge::OFF_GRAPH), owns_timeout: false }
        } else {
            self.add_state(next, steps_without_draw)
        };
        self.known.insert(&key, onward);
        Some(onward)
    }

    fn add_state(&mut self, next: Next, steps_without_draw: usize) -> Onward {
        let timeout =
            (matches!(next, Next::Wait(_)) && self.horizon.is_none()).then(|| self.add_outcome(true)).flatten();
        self.newest.clone_from(&self.working);
        let trail = Trail { state: Some(self.states.len() as u32), ..Trail::default() };
        let edge = self.run(trail, steps_without_draw + 1).unwrap_or(Edge::OFF_GRAPH);
        // A tactic that fires on the way to the node could not be taken back.
        let is_at_node = edge.link & TO_NODE != 0 && TIME.of(edge.link) == 0 && edge.fired == FiredSet::default();
        let owns_timeout = timeout.filter(|_| is_at_node).is_some_and(|(outcome, result)| {
            let own = Timeout { outcome, result, shed_later: edge.shed };
            // Several states may lead to one node.
            let first = *self.timeouts.entry(INDEX.of(edge.link)).or_insert(own);
            first.shed_later == edge.shed && first.outcome == outcome
        });
        Onward { edge, owns_timeout }
    }

    /// For the working state: the index of its outcome, and that of its result.
    fn add_outcome(&mut self, timed_out: bool) -> Option<(u32, u32)> {
        let mut outcome = Outcome::blank(self.game.outline());
        let mut probe = Probe::new(&[], &mut self.samplers);
        self.game.finish(&self.working, timed_out, &mut probe, &mut Nobody, &mut outcome);
        let result = (outcome.ending, outcome.winner);
        let has_room = self.results.len() < MAX_RESULTS || self.results.contains(&result);
        if probe.wanted != Wanted::Nothing || outcome.fault.is_some() || !has_room {
            return None;
        }
        if !self.watch.harm && !self.game.outline().reports_harm() {
            // Fewer distinct outcomes are quicker to tally.
            outcome.fates.iter_mut().for_each(|fate| fate.harm = 0);
        }
        let (index, is_new) = self.outcomes.insert_full(outcome);
        self.bytes += usize::from(is_new) * self.bytes_of_an_outcome();
        Some((index as u32, self.results.insert_full(result).0 as u32))
    }

    fn add_node(&mut self, trail: Trail, sampler: u32) -> Option<Edge> {
        if self.is_full() || sampler > SAMPLER.most() as u32 {
            return None;
        }
        if trail.state == Some(self.states.len() as u32) {
            self.bytes += self.bytes_of_members() + size_of::<G::State>() + self.game.state_bytes(&self.newest);
            self.states.push(self.newest.clone());
        }
        let first_cell = self.cell_count;
        self.cell_count += self.samplers.outcome_indices[sampler as usize].len();
        (first_cell..self.cell_count).for_each(|cell| self.cells.put(cell, [UNKNOWN, self.nodes.len() as i32]));
        self.nodes.push(Node { first_cell: first_cell as u32, sampler, trail });
        Some(Edge { sampler: sampler as i32, ..Edge::to(TO_NODE | first_cell as i32) })
    }

    pub fn last_time(&self) -> u32 {
        self.horizon.map_or(self.game.outline().time_limit, |horizon| horizon.time)
    }

    /// How many pairs of words a fight's totals take.
    pub fn pairs_of_totals(&self) -> usize {
        self.layout.map_or(0, |layout| layout.pairs)
    }

    /// If not, asking for its cells ahead of time costs more than it saves.
    pub fn outgrows_the_cache(&self) -> bool {
        size_of::<[i32; 2]>() * self.cell_count > CACHE_BYTES
    }

    fn bytes_of_members(&self) -> usize {
        OVERHEAD + 32 * self.game.outline().member_count()
    }

    fn bytes_of_an_outcome(&self) -> usize {
        self.bytes_of_members() + size_of::<Outcome>()
    }

    fn is_full(&self) -> bool {
        self.all_bytes() > self.max_bytes
    }

    fn all_bytes(&self) -> usize {
        let cells = size_of::<[i32; 2]>() * (self.cell_count + self.samplers.column_count);
        let merger = self.merger.as_ref().map_or(0, |merger| OVERHEAD * merger.premise_count());
        self.bytes + cells + merger + size_of::<Node>() * self.nodes.len()
    }
}
