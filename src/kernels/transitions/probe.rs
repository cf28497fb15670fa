//! A source of chance that finds out what a step draws next.

use crate::chance::{Chance, Folded, Nobody, Rule, Stream, TacticIndex, Watcher};
use crate::dice::{Dice, Table};
use crate::engine::FiredSet;
use crate::simd::{Draws, Field, Lookup};
use rustc_hash::FxHashMap;

/// How a sampler reads a word: it is multiplied, and then shifted down to a column counted from its first.
pub(super) const SHIFT: Field = Field::first(5);
pub(super) const MULTIPLIER: Field = SHIFT.then(5);

/// A sampler turns a random word into a branch of a node, as an alias table does. These are all that have been met.
#[derive(Default)]
pub(super) struct Samplers {
    /// For each sampler and branch, the index of its outcome in the table. The likeliest branches come first, so that
    /// their cells share cache lines.
    pub outcome_indices: Vec<Vec<u32>>,
    /// For each sampler, its first column and how it reads a word.
    pub readings: Lookup,
    /// The columns of all their alias tables, as [`Draws::column`] packs them.
    pub columns: Lookup,
    pub column_count: usize,
    known: FxHashMap<Identity, u32>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// A table's address; the game keeps it alive, and never moves it.
    Table(usize),
    /// A table whose outcomes are merged: for each, the branch of its verdict.
    Judged(usize, Vec<u16>),
    /// Another sampler, and for each of its branches the one that stands for it.
    Merged(u32, Vec<u16>),
    /// A plain die with this many sides.
    Die(u32),
    /// A yes or no, with yes for the words under this.
    Cut(u32),
    Certain,
}

/// `branch_of` has an entry for each of the table's outcomes.
fn columns_of<T: Copy>(table: &Table<T>, branch_of: &[u16]) -> Vec<[i32; 2]> {
    let columns = table.alias().widened(table.alias().bits());
    columns.map(|column| Draws::column(column.cut, column.indices.map(|index| branch_of[index as usize]))).collect()
}

impl Samplers {
    fn of_table<T: Copy>(&mut self, table: &Table<T>, multiplier: u32) -> Option<u32> {
        u16::try_from(table.outcomes().len()).ok()?;
        let share = |index: u32| table.outcomes()[index as usize].1;
        Some(self.index_of(Identity::Table(std::ptr::from_ref(table).addr()), multiplier, || {
            let mut indices: Vec<u32> = (0..table.outcomes().len() as u32).collect();
            indices.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
            let mut branch_of = vec![0; indices.len()];
            (0..).zip(&indices).for_each(|(branch, &index)| branch_of[index as usize] = branch);
            (columns_of(table, &branch_of), indices)
        }))
    }

    /// A branch for each verdict.
    fn of_verdicts<T: PartialEq>(&mut self, table: &Table<i64>, verdict: impl Fn(i64) -> T) -> Option<u32> {
        u16::try_from(table.outcomes().len()).ok()?;
        let mut firsts: Vec<(T, u32)> = Vec::new();
        let mut branch_of = Vec::new();
        for (index, &(total, _)) in (0..).zip(table.outcomes()) {
            let verdict = verdict(total);
            let known = firsts.iter().position(|first| first.0 == verdict);
            branch_of.push(known.unwrap_or(firsts.len()) as u16);
            firsts.extend(known.is_none().then_some((verdict, index)));
        }
        Some(self.index_of(Identity::Judged(std::ptr::from_ref(table).addr(), branch_of.clone()), 1, || {
            (columns_of(table, &branch_of), firsts.iter().map(|first| first.1).collect())
        }))
    }

    /// Reads a word as `sampler` does, and then takes the branch that `branch_of` gives for that sampler's. These must
    /// be numbered as they first appear.
    pub fn merged(&mut self, sampler: u32, branch_of: Vec<u16>) -> u32 {
        let mut indices = Vec::new();
        for (&branch, &index) in branch_of.iter().zip(&self.outcome_indices[sampler as usize]) {
            indices.extend((usize::from(branch) == indices.len()).then_some(index));
        }
        if indices.len() == branch_of.len() {
            return sampler;
        }
        let [first_column, reading] = self.readings.pair(sampler as usize);
        let columns = (0..1 << (32 - SHIFT.of(reading))).map(|column| {
            let [cut, branches] = self.columns.pair(first_column as usize + column).map(i32::cast_unsigned);
            Draws::column(cut, [branches & 0xffff, branches >> 16].map(|branch| branch_of[branch as usize]))
        });
        let columns = columns.collect();
        self.index_of(Identity::Merged(sampler, branch_of), MULTIPLIER.of(reading) as u32, || (columns, indices))
    }

    /// As [`Stream::die`] reads a word. No column is wider than a face, so at most two faces meet in it.
    fn of_die(&mut self, sides: u32) -> Option<u32> {
        u16::try_from(sides).ok()?;
        Some(self.index_of(Identity::Die(sides), 1, || {
            let (bits, sides) = (sides.next_power_of_two().ilog2().max(1), u64::from(sides));
            let columns = (0..1_u64 << bits).map(|column| {
                let [first, last] = [column << (32 - bits), ((column + 1) << (32 - bits)) - 1];
                let [low, high] = [first, last].map(|word| (word * sides) >> 32);
                Draws::column((high << 32).div_ceil(sides) as u32, [low as u16, high as u16])
            });
            (columns.collect(), (0..sides as u32).collect())
        }))
    }

    fn of_chance(&mut self, probability: f64) -> u32 {
        let cut = u32::try_from(Stream::cut(probability)).ok();
        let column = cut.map_or(Draws::column(0, [1, 1]), |cut| Draws::column(cut, [1, 0]));
        self.index_of(cut.map_or(Identity::Certain, Identity::Cut), 1, || (vec![column; 2], vec![0, 1]))
    }

    /// The sampler's index. For a new one, `make` gives its columns and its outcomes' indices.
    fn index_of(
        &mut self,
        identity: Identity,
        multiplier: u32,
        make: impl FnOnce() -> (Vec<[i32; 2]>, Vec<u32>),
    ) -> u32 {
        *self.known.entry(identity).or_insert_with(|| {
            let (columns, indices) = make();
            let reading = MULTIPLIER.holding(multiplier as i32) | SHIFT.holding(32 - columns.len().ilog2() as i32);
            self.readings.put(self.outcome_indices.len(), [self.column_count as i32, reading]);
            self.outcome_indices.push(indices);
            for column in columns {
                self.columns.put(self.column_count, column);
                self.column_count += 1;
            }
            self.outcome_indices.len() as u32 - 1
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Nothing,
    Sampler(u32),
    /// A draw that is not one word on one table.
    Unsupported,
}

/// Answers the first draws from `draws`, and notes what the next one wants. If there is a next one, the step
/// runs on with made-up answers, and its result must be thrown away.
pub(super) struct Probe<'a> {
    draws: &'a [u32],
    samplers: &'a mut Samplers,
    pub wanted: Wanted,
}

impl<'a> Probe<'a> {
    pub fn new(draws: &'a [u32], samplers: &'a mut Samplers) -> Self {
        Self { draws, samplers, wanted: Wanted::Nothing }
    }

    fn draw(&mut self, sampler: impl FnOnce(&mut Samplers) -> Option<u32>) -> usize {
        if self.wanted != Wanted::Nothing {
            return 0;
        }
        let known = self.draws.split_off_first().copied();
        if known.is_none() {
            self.wanted = sampler(self.samplers).map_or(Wanted::Unsupported, Wanted::Sampler);
        }
        known.unwrap_or(0) as usize
    }
}

impl Chance for Probe<'_> {
    fn roll(&mut self, dice: &Dice) -> i64 {
        let index = self.draw(|samplers| samplers.of_table(dice.table()?, 1));
        dice.table().map_or(1, |table| table.outcomes()[index].0)
    }

    fn judge<T: PartialEq>(&mut self, dice: &Dice, verdict: impl Fn(i64) -> T) -> T {
        let index = self.draw(|samplers| samplers.of_verdicts(dice.table()?, &verdict));
        verdict(dice.table().map_or(1, |table| table.outcomes()[index].0))
    }

    fn die(&mut self, sides: u32) -> u32 {
        self.draw(|samplers| samplers.of_die(sides)) as u32 + 1
    }

    /// A stream may take this die from the word of an earlier draw.
    fn following_d20(&mut self, _needed: bool) -> u32 {
        self.draw(|_| None);
        1
    }

    fn happens(&mut self, probability: f64) -> bool {
        self.draw(|samplers| Some(samplers.of_chance(probability))) == 1
    }

    fn resolve<R: Rule>(
        &mut self,
        folded: &Folded<R::Outcome>,
        rule: impl FnOnce() -> R,
        _: &mut impl Watcher<R::Event>,
    ) -> R::Outcome {
        match folded.table_of(rule) {
            Ok(table) => table.outcomes()[self.draw(|samplers| samplers.of_table(table, Stream::SPLIT))].0,
            Err(rule) => rule.play(self, &mut Nobody),
        }
    }
}

/// Notes the tactics that fire in a step, but for some that are known to come first.
pub(super) struct Firings {
    known: u32,
    pub count: u32,
    pub new: FiredSet,
}

impl Firings {
    pub fn after(known: u32) -> Self {
        Self { known, count: 0, new: FiredSet::default() }
    }
}

impl<Event> Watcher<Event> for Firings {
    fn fired(&mut self, tactic: TacticIndex) {
        self.count += 1;
        self.new.0 |= FiredSet::of((self.count > self.known).then_some(tactic)).0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::conformance::{Draw, cases, stream};
    use crate::simd::{Lanes, Single};

    /// Answers each draw with a word of the stream, as the walker does. `None` if the probe declines one.
    fn probed(case: &Draw, samplers: &mut Samplers, mut stream: Stream) -> Option<i64> {
        let mut draws = Vec::new();
        loop {
            let mut probe = Probe::new(&draws, samplers);
            let result = case.play(&mut probe, &mut Nobody);
            let sampler = match probe.wanted {
                Wanted::Nothing => return Some(result),
                Wanted::Unsupported => return None,
                Wanted::Sampler(sampler) => sampler as usize,
            };
            let [first_column, reading] = samplers.readings.pair(sampler);
            let word = stream.word().wrapping_mul(MULTIPLIER.of(reading) as u32);
            let column = samplers.columns.pair(first_column as usize + (word >> SHIFT.of(reading)) as usize);
            let branch = Draws::code(column.map(Single::from), Single::from(word as i32)).lane(0);
            draws.push(samplers.outcome_indices[sampler][branch as usize]);
        }
    }

    #[test]
    fn a_probe_draws_as_a_stream_does_or_declines() {
        let mut compared = 0;
        for case in cases() {
            let mut samplers = Samplers::default();
            for fight in 0..100 {
                if let Some(result) = probed(&case, &mut samplers, stream(fight)) {
                    assert_eq!(result, case.play(&mut stream(fight), &mut Nobody), "fight {fight} of {case:?}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 5000, "{compared}");
    }
}
