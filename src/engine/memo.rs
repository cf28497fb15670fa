//! A kernel for any finite game whose draws come from tables. It remembers where each draw leads from each state, so
//! that the rules run once for a transition and a fight becomes a walk through an array. The draws are those of the
//! general path, and any fight that leaves the remembered graph is handed to that path.

mod graph;
mod probe;
mod totals;

use super::game::Finite;
use super::general::General;
use super::tally::Tally;
use super::{Kernel, Worker};
use crate::chance::Seed;
use crate::lanes::{Draws, FIGHTS_AT_ONCE, Fields, InstructionSet, Job, Lanes, Mask, for_each};
use graph::{Graph, INDEX, SAMPLER, SHED, TIME, TO_NODE, TO_OUTCOME, UNKNOWN};
use probe::{MULTIPLIER, SHIFT};
use std::ops::Range;
use std::sync::Arc;
use totals::{Recent, Totals};

/// The fields of a fight, after its generator's.
const LINK: usize = 4;
const CLOCK: usize = 5;
const TOTALS: [usize; 2] = [6, 7];
/// Its number, counted from the first of the batch.
const NUMBER: usize = 8;
const BESIDE_LINK: usize = 9;
/// So that those numbers fit.
const LARGEST_BATCH: u64 = 1 << 30;

/// The fields of a draw that is under way.
const WORD: usize = 0;
const COLUMN: usize = 1;
const CELL: usize = 2;
const NEXT_LINK: usize = 3;

pub(crate) struct Memoised<G>(pub Arc<G>);

impl<G: Finite> Kernel for Memoised<G> {
    fn worker(&self, seed: Seed, instructions: InstructionSet) -> Box<dyn Worker + '_> {
        Box::new(Walker {
            game: &*self.0,
            seed,
            instructions,
            graph: Graph::new(&*self.0),
            general: General::new(&*self.0, seed),
            recent: Recent::new(self.0.outline()),
            live: Fields::default(),
            drawing: Fields::default(),
            ended: Fields::default(),
        })
    }
}

struct Walker<'a, G: Finite> {
    game: &'a G,
    seed: Seed,
    instructions: InstructionSet,
    graph: Graph<'a, G>,
    general: General<'a, G>,
    recent: Recent<'a>,
    live: Fields<10>,
    drawing: Fields<4>,
    /// With no generators.
    ended: Fields<9>,
}

impl<G: Finite> Walker<'_, G> {
    #[inline(always)]
    fn start<L: Lanes>(&mut self, batch: u64, number: usize, places: Range<usize>) {
        self.live.seed(self.seed, batch + number as u64, places.clone());
        let (link, totals) = (self.graph.start.link, self.graph.start.shed.halves());
        for at in places.clone().step_by(L::WIDTH) {
            self.live.store(LINK, at, L::from(link));
            self.live.store(BESIDE_LINK, at, L::from(self.graph.start.sampler));
            self.live.store(CLOCK, at, L::from(TIME.of(link)));
            for_each!(half in [0 1] self.live.store(TOTALS[half], at, L::from(totals[half])));
            self.live.store(NUMBER, at, L::numbers() + (number + at - places.start) as i32);
        }
    }

    /// Each load that depends on the one before has a loop of its own, so that many are under way at once.
    #[inline(always)]
    fn draw<L: Lanes>(&mut self, count: usize) {
        let Self { graph, live, drawing, .. } = self;
        for at in (0..count).step_by(L::WIDTH) {
            let [first_column, reading] = graph.samplers.readings.at(live.load::<L>(BESIDE_LINK, at).get(SAMPLER));
            let mut words = live.words::<L>(at);
            let word = words.next() * reading.get(MULTIPLIER);
            for_each!(part in [0 1 2 3] live.store(part, at, words.0[part]));
            drawing.store(WORD, at, word);
            drawing.store(COLUMN, at, first_column + (word >> reading.get(SHIFT)));
        }
        for at in (0..count).step_by(L::WIDTH) {
            let column = drawing.load::<L>(COLUMN, at).gather(&graph.samplers.columns);
            let branch = Draws::code(column, drawing.load(WORD, at));
            drawing.store(CELL, at, live.load::<L>(LINK, at).get(INDEX) + branch + 1);
        }
        let mut unknown = L::everywhere(false);
        for at in (0..count).step_by(L::WIDTH) {
            let [link, beside] = drawing.load::<L>(CELL, at).gather(&graph.cells);
            drawing.store(NEXT_LINK, at, link);
            live.store(BESIDE_LINK, at, beside);
            unknown = unknown | link.is(UNKNOWN) & L::first(count - at);
        }
        if unknown.any() {
            self.discover(count);
        }
    }

    #[inline(never)]
    fn discover(&mut self, count: usize) {
        let [_, _, cells, links] = &mut self.drawing.0;
        for at in 0..count {
            if links[at] == UNKNOWN {
                [links[at], self.live.0[BESIDE_LINK][at]] =
                    self.graph.discover(INDEX.of(self.live.0[LINK][at]) as usize, cells[at] as usize);
            }
        }
    }

    /// Follows the links that were drawn, and packs the fights. Returns how many go on.
    #[inline(always)]
    fn follow<L: Lanes>(&mut self, count: usize) -> usize {
        let (limit, [spare_bits, _]) = (self.game.outline().time_limit as i32, self.graph.spare_bits.halves());
        let (mut kept, mut ended) = (0, 0);
        for at in (0..count).step_by(L::WIDTH) {
            let mut fight = for_each!(field in [0 1 2 3 4 5 6 7 8 9] self.live.load::<L>(field, at));
            let shed = self.graph.sheds.at(fight[BESIDE_LINK].get(SHED));
            for_each!(half in [0 1] fight[TOTALS[half]] = fight[TOTALS[half]] + shed[half]);
            let link = self.drawing.load::<L>(NEXT_LINK, at);
            fight[CLOCK] = fight[CLOCK] + link.get(TIME);
            let is_off_graph = fight[CLOCK].above(limit) | (fight[TOTALS[0]] | fight[TOTALS[1]]).has(spare_bits);
            fight[LINK] = link.only(!is_off_graph);

            let (real, draws) = (L::first(count - at), fight[LINK].has(TO_NODE));
            let (keep, end) = (L::packing(real & draws), L::packing(real & !draws));
            for_each!(field in [0 1 2 3 4 5 6 7 8 9] self.live.store(field, kept, fight[field].packed(keep)));
            for_each!(field in [4 5 6 7 8] self.ended.store(field, ended, fight[field].packed(end)));
            (kept, ended) = (kept + (real & draws).count(), ended + (real & !draws).count());
        }
        kept
    }

    #[inline(never)]
    fn count_ended(&mut self, batch: u64, count: usize) {
        let (ended, outcomes) = (&self.ended.0, self.graph.outcomes.as_slice());
        for at in 0..count.min(FIGHTS_AT_ONCE) {
            if ended[LINK][at] & TO_OUTCOME == 0 {
                let fight = batch + ended[NUMBER][at] as u64;
                self.general.play(fight..fight + 1);
                continue;
            }
            let (number, tally) = (INDEX.of(ended[LINK][at]) as usize, &mut self.general.tally);
            tally.add_ending(outcomes[number].ending, outcomes[number].winner, ended[CLOCK][at] as u32, 1);
            self.recent.count(number, Totals::of_halves(TOTALS.map(|half| ended[half][at])), outcomes, tally);
        }
    }
}

struct Batch<'w, 'a, G: Finite> {
    walker: &'w mut Walker<'a, G>,
    first: u64,
    count: usize,
}

impl<G: Finite> Job for Batch<'_, '_, G> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (Self { walker, first, count }, mut started, mut live) = (self, 0, 0);
        while started < count || live > 0 {
            let fresh = (FIGHTS_AT_ONCE - live).min(count - started);
            walker.start::<L>(first, started, live..live + fresh);
            (started, live) = (started + fresh, live + fresh);
            walker.draw::<L>(live);
            let kept = walker.follow::<L>(live);
            walker.count_ended(first, live - kept);
            live = kept;
        }
    }
}

impl<G: Finite> Worker for Walker<'_, G> {
    fn play(&mut self, fights: Range<u64>) {
        if self.graph.start.link & TO_NODE == 0 {
            return self.general.play(fights);
        }
        for first in fights.clone().step_by(LARGEST_BATCH as usize) {
            let count = (fights.end - first).min(LARGEST_BATCH) as usize;
            self.instructions.run(Batch { walker: self, first, count });
        }
    }

    fn take_tally(&mut self) -> Tally {
        self.recent.pass_all_on(&self.graph.outcomes, &mut self.general.tally);
        self.general.take_tally()
    }
}
