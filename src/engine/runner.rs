//! Spreads fights over the cores. A fight depends on its number alone, so how they are shared out cannot show.

use super::fault::FaultyFight;
use super::tally::Tally;
use super::{Compiled, Engine, Outcome, Watch, Worker};
use crate::chance::Seed;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use web_time::Instant;

/// Chunks double in size until one takes this long, which keeps progress smooth and the cores evenly loaded.
const CHUNK_TIME: Duration = Duration::from_millis(4);
const LONGEST_CHUNK_TIME: Duration = Duration::from_millis(100);

/// How far some long work has come. Another thread may read it at any time.
#[derive(Debug, Default)]
pub struct Progress {
    fights: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
    /// For a browser's worker, which has no other thread to watch it.
    listener: Option<fn(&Progress)>,
}

impl Progress {
    pub(crate) const fn new() -> Self {
        Self { fights: AtomicU64::new(0), done: AtomicU64::new(0), total: AtomicU64::new(0), listener: None }
    }

    #[cfg(any(test, feature = "playground"))]
    pub(crate) fn heard_by(listener: fn(&Progress)) -> Self {
        Self { listener: Some(listener), ..Self::new() }
    }

    /// The fights played so far.
    pub fn fights(&self) -> u64 {
        self.fights.load(Relaxed)
    }

    /// The share of the work that is done, once its size is known.
    pub fn share(&self) -> Option<f64> {
        let total = self.total.load(Relaxed);
        (total > 0).then(|| (self.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    /// The size of the work, in whatever steps [`Self::advance`] is called with.
    pub(crate) fn expect(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    /// For work whose size is learnt a part at a time.
    pub(crate) fn expect_more(&self, steps: u64) {
        self.total.fetch_add(steps, Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
        self.listener.inspect(|listener| listener(self));
    }
}

/// Whether a runner is all of the work, or one of many cases that each count as a step.
#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    Whole(&'a Progress),
    /// Uses every core.
    Part(&'a Progress),
    /// Keeps to one core, since there are cases enough for the others.
    OneOfMany(&'a Progress),
}

impl Role<'_> {
    /// Tells the size of the work, if this is all of it.
    pub fn expect(self, fights: u64) {
        if let Self::Whole(progress) = self {
            progress.expect(fights);
        }
    }

    pub fn played(self, fights: u64) {
        let (Self::Whole(progress) | Self::Part(progress) | Self::OneOfMany(progress)) = self;
        progress.fights.fetch_add(fights, Relaxed);
        if let Self::Whole(_) = self {
            progress.advance(fights);
        }
    }

    fn threads(self) -> usize {
        if let Self::OneOfMany(_) = self { 1 } else { rayon::current_num_threads() }
    }
}

pub(crate) struct Runner<'a> {
    compiled: &'a Compiled,
    seed: Seed,
    engine: Engine,
    watch: Watch,
    role: Role<'a>,
    /// How many fights it has been asked to play, over all calls.
    asked: AtomicU64,
    /// Kept between calls, with all that they have learnt, and the size that their chunks have grown to.
    idle: Mutex<Vec<(Box<dyn Worker + 'a>, u64)>>,
}

impl<'a> Runner<'a> {
    pub fn new(compiled: &'a Compiled, seed: u64, engine: Engine, watch: Watch, role: Role<'a>) -> Self {
        Self { compiled, seed: Seed::new(seed), engine, watch, role, asked: AtomicU64::new(0), idle: Mutex::default() }
    }

    /// The error is the lowest-numbered fight with a fault.
    pub fn play(&self, fights: Range<u64>) -> Result<Tally, FaultyFight> {
        self.grow_by(fights.end - fights.start);
        let next = AtomicU64::new(fights.start);
        let share = |_| self.play_share(&next, &fights);
        let merged = (0..self.role.threads()).into_par_iter().filter_map(share).reduce_with(merged);
        merged.unwrap_or_else(|| Ok(Tally::new(self.compiled.outline())))
    }

    /// A run that goes on and on, as with `--precision`, comes to repay a kernel that its start did not.
    fn grow_by(&self, fights: u64) {
        let before = self.asked.fetch_add(fights, Relaxed);
        let kernel = |fights| {
            let kernel = self.compiled.kernel_for(self.engine, self.watch, fights);
            kernel.map(|kernel| std::ptr::from_ref(kernel).addr())
        };
        if before > 0 && kernel(before) != kernel(before + fights) {
            self.idle().clear();
        }
    }

    fn play_share(&self, next: &AtomicU64, fights: &Range<u64>) -> Option<Result<Tally, FaultyFight>> {
        let end = fights.end;
        if next.load(Relaxed) >= end {
            return None;
        }
        let (mut worker, mut size) = self.worker(self.asked.load(Relaxed));
        while let start = next.fetch_add(size, Relaxed)
            && start < end
        {
            let (began, chunk) = (Instant::now(), size.min(end - start));
            worker.play(start..start + chunk, None);
            if let Some(faulty) = worker.take_fault() {
                // Chunks go out in order, so every earlier fight is in hand already, and no later one is needed.
                next.fetch_max(end, Relaxed);
                return Some(Err(faulty));
            }
            self.role.played(chunk);
            let wanted_time = if worker.is_chunk_efficient(size) { CHUNK_TIME } else { LONGEST_CHUNK_TIME };
            if chunk == size && began.elapsed() < wanted_time {
                size *= 2;
            }
        }
        let tally = worker.take_tally();
        self.idle().push((worker, size));
        Some(Ok(tally))
    }

    /// Shows the number and the outcome of each of these fights, in any order, on this thread. They must have no
    /// fault, and are among `all` that it will be asked for.
    pub fn show(&self, fights: Range<u64>, all: u64, witness: &mut dyn FnMut(u64, &Outcome)) {
        let (mut worker, size) = self.worker(all);
        worker.play(fights, Some(witness));
        self.idle().push((worker, size));
    }

    /// With the size of its chunks.
    fn worker(&self, fights: u64) -> (Box<dyn Worker + 'a>, u64) {
        let kept = self.idle().pop();
        kept.unwrap_or_else(|| {
            let worker = self.compiled.worker(self.seed, self.engine, self.watch, fights);
            let size = worker.least_chunk();
            (worker, size)
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Box<dyn Worker + 'a>, u64)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn merged(one: Result<Tally, FaultyFight>, other: Result<Tally, FaultyFight>) -> Result<Tally, FaultyFight> {
    match (one, other) {
        (Ok(mut all), Ok(tally)) => {
            all.merge(&tally);
            Ok(all)
        }
        (Err(one), Err(other)) => Err(std::cmp::min_by_key(one, other, |faulty| faulty.fight)),
        (Err(faulty), Ok(_)) | (Ok(_), Err(faulty)) => Err(faulty),
    }
}
