//! Walks many fights through the graph at once. A step has three parts, each a loop over all the fights: read the link
//! that the last draw chose, make the draw of the node that it leads to, and follow the link.

use super::Transitions;
use super::cell::{HAS_TIMEOUT, INDEX, RESULT, SAMPLER, SHED, TIME, TO_NODE, TO_OUTCOME, UNKNOWN};
use super::graph::{Graph, MAX_RESULTS};
use super::probe::{MULTIPLIER, SHIFT};
use super::totals::{FateCounts, Totals};
use crate::chance::Seed;
use crate::engine::{FaultyFight, Finite, FiredSet, General, Kernel, Tally, Watch, Witness, Worker};
use crate::simd::{Draws, FIGHTS_AT_ONCE, Fields, InstructionSet, Job, LEAST_CHUNK, Lanes, Mask, for_each};
use std::ops::Range;

// The fields of a live fight. Its generator takes the first four.
/// The index in [`Graph::cells`] that its last draw chose.
const CELL: usize = 4;
const CLOCK: usize = 5;
/// Its number, counted from the first of the batch.
const NUMBER: usize = 6;
/// Its [`FiredSet`], if tactics are watched.
const FIRED: usize = 7;
/// The first of the four words of its [`Totals`].
const TOTALS: usize = 8;

// An ended fight has no generator, and has these instead of its cell and its clock.
const LAST_LINK: usize = CELL;
/// An index in [`Walker::lengths`].
const LENGTH: usize = CLOCK;

// The fields that pass from one part of a step to the next.
const LINK: usize = 0;
/// The other half of the link's cell.
const DETAILS: usize = 1;
/// The random word of the next draw.
const WORD: usize = 2;
/// The column of an alias table that this word falls in.
const COLUMN: usize = 3;

/// So that a fight's [`NUMBER`] fits a lane, and the list of those that leave the graph stays short.
const LARGEST_BATCH: u64 = 1 << 20;
/// Finding a link is mostly waiting for memory, so several are found together.
const LINKS_AT_ONCE: usize = 32;
/// The general path takes some times as long as a successor does, so with more strays than this the successor wins.
const MAX_SHARE_OF_STRAYS: f64 = 0.2;

pub(super) struct Walker<'a, G: Finite> {
    game: &'a G,
    seed: Seed,
    instructions: InstructionSet,
    graph: Graph<'a, G>,
    /// Holds the tally, and plays the fights that leave the graph.
    general: General<'a, G>,
    /// The numbers of the batch's fights that have left the graph.
    strays: Vec<u64>,
    successor: Option<&'a dyn Kernel>,
    /// The successor's worker, once it has taken over.
    relief: Option<Box<dyn Worker + 'a>>,
    faulty: Option<FaultyFight>,
    fate_counts: FateCounts<'a>,
    /// For each length, a count for each of the graph's results.
    lengths: Vec<u64>,
    live: Fields<12>,
    passing: Fields<4>,
    ended: Fields<12>,
    /// The fields of fights whose link is not yet known.
    waiting: Vec<[i32; 12]>,
    /// Working space: the indices in `live` of those that are about to wait.
    at_unknown: Vec<usize>,
}

impl<'a, G: Finite> Walker<'a, G> {
    pub fn new(kernel: &'a Transitions<G>, seed: Seed, instructions: InstructionSet, watch: Watch) -> Self {
        let game = &*kernel.game;
        Self {
            game,
            seed,
            instructions,
            graph: Graph::new(kernel, watch),
            general: General::new(game, seed, watch),
            strays: Vec::new(),
            successor: kernel.successor.as_deref(),
            relief: None,
            faulty: None,
            fate_counts: FateCounts::new(game.outline()),
            lengths: vec![0; (game.outline().time_limit as usize + 1) * MAX_RESULTS],
            live: Fields::default(),
            passing: Fields::default(),
            ended: Fields::default(),
            waiting: Vec::new(),
            at_unknown: Vec::new(),
        }
    }

    /// Makes the next draw of these fights, in the nodes that their links lead to. The second table read needs the first, so
    /// each has a short loop of its own, in which the processor can overlap many reads.
    #[inline(always)]
    fn draw<L: Lanes>(&mut self, slots: Range<usize>) {
        let Self { graph, live, passing, .. } = self;
        for at in slots.clone().step_by(L::WIDTH) {
            let [first_column, reading] = graph.samplers.readings.at(passing.load::<L>(DETAILS, at).get(SAMPLER));
            let mut words = live.words::<L>(at);
            let word = words.next() * reading.get(MULTIPLIER);
            for_each!(part in [0 1 2 3] live.store(part, at, words.0[part]));
            passing.store(WORD, at, word);
            passing.store(COLUMN, at, first_column + (word >> reading.get(SHIFT)));
        }
        for at in slots.step_by(L::WIDTH) {
            let column = passing.load::<L>(COLUMN, at);
            let column = graph.samplers.columns.at(column);
            let branch = Draws::code(column, passing.load(WORD, at));
            live.store(CELL, at, passing.load::<L>(LINK, at).get(INDEX) + branch);
        }
    }

    /// Puts new fights in these slots, from the one with this `number` in the batch.
    #[inline(always)]
    fn start<L: Lanes>(&mut self, batch: u64, number: usize, slots: Range<usize>) {
        self.live.seed(self.seed, batch + number as u64, slots.clone());
        let start = self.graph.start;
        let totals = start.shed.pairs();
        for at in slots.clone().step_by(L::WIDTH) {
            self.passing.store(LINK, at, L::from(start.link));
            self.passing.store(DETAILS, at, L::from(start.sampler));
            self.live.store(CLOCK, at, L::from(TIME.of(start.link)));
            for_each!(word in [0 1 2 3] self.live.store(TOTALS + word, at, L::from(totals[word / 2][word % 2])));
            self.live.store(FIRED, at, L::from(start.fired.0));
            self.live.store(NUMBER, at, L::numbers() + (number + at - slots.start) as i32);
        }
        self.draw::<L>(slots);
    }

    /// Reads the link in each live fight's cell. Those whose link is not yet known wait. Returns how many are left.
    #[inline(always)]
    fn read_cells<L: Lanes>(&mut self, count: usize) -> usize {
        let Self { graph, live, passing, at_unknown, .. } = self;
        for at in (0..count).step_by(L::WIDTH) {
            let [link, details] = live.load::<L>(CELL, at).gather(&graph.cells);
            passing.store(LINK, at, link);
            passing.store(DETAILS, at, details);
            for lane in (link.is(UNKNOWN) & L::first(count - at)).lanes() {
                at_unknown.push(at + lane);
            }
        }
        if at_unknown.is_empty() { count } else { self.set_aside(count) }
    }

    #[inline(never)]
    fn set_aside(&mut self, mut count: usize) -> usize {
        // From the back, so that the fight which fills a gap is never one that has to wait.
        while let Some(at) = self.at_unknown.pop() {
            count -= 1;
            self.waiting.push(self.live.swap_remove(at, count));
            self.passing.swap_remove(at, count);
        }
        count
    }

    /// Runs the rules for the links that fights wait for, and puts those fights after the first `count` live ones.
    #[inline(never)]
    fn take_up_waiting(&mut self, mut count: usize) -> usize {
        self.graph.discover(self.waiting.iter().map(|fight| fight[CELL] as usize));
        for fight in self.waiting.drain(..) {
            self.live.put(count, fight);
            count += 1;
        }
        count
    }

    /// Moves each live fight along its link. Those that go on are packed to the front of `live`, and the others into
    /// `ended`. Returns how many go on.
    #[inline(always)]
    fn follow<L: Lanes>(&mut self, count: usize) -> usize {
        let last_time = self.graph.last_time() as i32;
        let [[spare_bits, _], _] = self.graph.spare_bits.pairs();
        let (pairs, prefetches) = (self.graph.pairs_of_totals(), self.graph.outgrows_the_cache());
        let watches_tactics = self.general.ledger.watch.tactics;
        let mut kept = 0;
        let mut ended = 0;
        for at in (0..count).step_by(L::WIDTH) {
            let link = self.passing.load::<L>(LINK, at);
            let details = self.passing.load::<L>(DETAILS, at);
            let cell = self.live.load::<L>(CELL, at);
            let [a, b, c, d] = self.live.words::<L>(at).0;
            if prefetches {
                // The next step reads this cell.
                cell.prefetch(&self.graph.cells);
            }

            let totals = for_each!(pair in [0 1] if pair < pairs {
                let shed = self.graph.sheds[pair].at(details.get(SHED));
                for_each!(half in [0 1] self.live.load::<L>(TOTALS + 2 * pair + half, at) + shed[half])
            } else {
                [L::from(0); 2]
            });
            let overflows = (totals[0][0] | totals[0][1] | totals[1][0] | totals[1][1]).has(spare_bits);
            let clock = self.live.load::<L>(CLOCK, at) + link.get(TIME);
            let number = self.live.load::<L>(NUMBER, at);

            // A link of 0 leads nowhere, so these fights end here and the general path plays them again.
            let times_out = clock.above(last_time);
            let leaves_graph = times_out & !link.has(HAS_TIMEOUT) | overflows;
            let link = link.only(!leaves_graph);

            // The last vector may reach past the live fights.
            let is_live = L::first(count - at);
            let goes_on = is_live & link.has(TO_NODE) & !times_out;
            let ends = is_live & !goes_on;
            let keeping = L::packing(goes_on);
            let ending = L::packing(ends);

            let mut fields = [a, b, c, d, cell, clock, number];
            for_each!(field in [0 1 2 3 4 5 6] self.live.store(field, kept, fields[field].packed(keeping)));
            fields[LAST_LINK] = link;
            fields[LENGTH] = clock * MAX_RESULTS as i32 + details.get(RESULT);
            for_each!(field in [4 5 6] self.ended.store(field, ended, fields[field].packed(ending)));
            for_each!(word in [0 1 2 3] if word / 2 < pairs {
                self.live.store(TOTALS + word, kept, totals[word / 2][word % 2].packed(keeping));
                self.ended.store(TOTALS + word, ended, totals[word / 2][word % 2].packed(ending));
            });
            if watches_tactics {
                let fired = self.live.load::<L>(FIRED, at) | details.get(SHED).gather(&self.graph.fired)[0];
                self.live.store(FIRED, kept, fired.packed(keeping));
                self.ended.store(FIRED, ended, fired.packed(ending));
            }
            kept += goes_on.count();
            ended += ends.count();
        }
        kept
    }

    /// Tallies the first `count` of `ended`. `batch` is the number of the batch's first fight.
    #[inline(never)]
    fn count_ended(&mut self, batch: u64, count: usize, witness: &mut Witness) {
        self.fate_counts.count_deferred(&self.graph.outcomes, &mut self.general.ledger.tally);
        let ended = &self.ended.0;
        let lengths = self.lengths.as_mut_slice();
        let time_limit = self.game.outline().time_limit as usize;
        for (at, &link) in ended[LAST_LINK][..count.min(FIGHTS_AT_ONCE)].iter().enumerate() {
            let totals = Totals::of_words(for_each!(word in [0 1 2 3] ended[TOTALS + word][at]));
            let (length, outcome, totals) = if link & TO_OUTCOME != 0 {
                (ended[LENGTH][at] as usize, INDEX.of(link) as usize, totals)
            } else if link & TO_NODE != 0 {
                let timeout = self.graph.timeouts[&INDEX.of(link)];
                let length = time_limit * MAX_RESULTS + timeout.result as usize;
                (length, timeout.outcome as usize, Totals(totals.0 - timeout.shed_later.0))
            } else {
                self.strays.push(batch + ended[NUMBER][at] as u64);
                continue;
            };
            if let Some(witness) = witness {
                let outcome = self.fate_counts.with_totals(&self.graph.outcomes[outcome], totals);
                outcome.length = (length / MAX_RESULTS) as u32;
                witness(batch + ended[NUMBER][at] as u64, outcome);
                continue;
            }
            lengths[length] += 1;
            self.fate_counts.count(outcome, totals, &self.graph.outcomes, &mut self.general.ledger.tally);
            self.general.ledger.count_fired(FiredSet(ended[FIRED][at]));
        }
    }

    fn play_batch(&mut self, fights: Range<u64>, mut witness: Witness) {
        let count = (fights.end - fights.start) as usize;
        self.graph.merge_if_large();
        self.fate_counts.grow_if_crowded(&self.graph.outcomes, &mut self.general.ledger.tally);
        if let Some(relief) = &mut self.relief {
            return relief.play(fights, witness);
        } else if self.graph.start.link & TO_NODE == 0 {
            self.strays.extend(fights);
        } else {
            self.instructions.run(Batch { walker: self, first: fights.start, count, witness: witness.as_deref_mut() });
        }
        if count as u64 >= LEAST_CHUNK && self.strays.len() as f64 > MAX_SHARE_OF_STRAYS * count as f64 {
            self.relief =
                self.successor.map(|kernel| kernel.worker(self.seed, self.instructions, self.general.ledger.watch));
        }
        self.general.play_each(&mut self.strays, witness);
    }
}

struct Batch<'w, 'a, 's, G: Finite> {
    walker: &'w mut Walker<'a, G>,
    first: u64,
    count: usize,
    witness: Witness<'w, 's>,
}

impl<G: Finite> Job for Batch<'_, '_, '_, G> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { walker, first, count, mut witness } = self;
        let mut started = 0;
        let mut live = 0;
        while started < count || live > 0 || !walker.waiting.is_empty() {
            if walker.waiting.len() >= if started < count { LINKS_AT_ONCE } else { 1 } {
                live = walker.take_up_waiting(live);
            }
            let fresh = (FIGHTS_AT_ONCE - live - walker.waiting.len()).min(count - started);
            walker.start::<L>(first, started, live..live + fresh);
            started += fresh;
            live = walker.read_cells::<L>(live + fresh);
            walker.draw::<L>(0..live);
            let kept = walker.follow::<L>(live);
            walker.count_ended(first, live - kept, &mut witness);
            live = kept;
        }
    }
}

impl<G: Finite> Worker for Walker<'_, G> {
    fn play(&mut self, fights: Range<u64>, mut witness: Witness) {
        for first in fights.clone().step_by(LARGEST_BATCH as usize) {
            self.play_batch(first..fights.end.min(first + LARGEST_BATCH), witness.as_deref_mut());
            self.faulty = self.general.take_fault().or_else(|| self.relief.as_mut()?.take_fault());
            if self.faulty.is_some() {
                return;
            }
        }
    }

    fn take_fault(&mut self) -> Option<FaultyFight> {
        self.faulty.take()
    }

    fn least_chunk(&self) -> u64 {
        LEAST_CHUNK
    }

    fn is_chunk_efficient(&self, fights: u64) -> bool {
        self.relief.as_ref().is_none_or(|relief| relief.is_chunk_efficient(fights))
    }

    fn take_tally(&mut self) -> Tally {
        self.fate_counts.flush_all(&self.graph.outcomes, &mut self.general.ledger.tally);
        for (index, times) in self.lengths.iter_mut().enumerate().filter(|entry| *entry.1 > 0) {
            let (ending, winner) = self.graph.results[index % MAX_RESULTS];
            self.general.ledger.tally.add_ending(ending, winner, (index / MAX_RESULTS) as u32, std::mem::take(times));
        }
        if let Some(relief) = &mut self.relief {
            self.general.ledger.tally.merge(&relief.take_tally());
        }
        self.general.take_tally()
    }
}
