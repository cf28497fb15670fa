//! Integer counts of outcomes. Merging is exact, and so free of order.

use super::histogram::{Histogram, SignedHistogram};
use super::outline::{EncounterResult, Fate, MAX_MARKS, Marks, Outcome, Outline};
use serde::{Deserialize, Serialize};

/// Each bit as a number, so that all of a member's marks are counted with one vector addition.
static BITS_OF_A_BYTE: [[u16; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 8 * 256 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u16;
        at += 1;
    }
    table
};

/// The sum, over fights, of a quantity and of its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub sum: u128,
    pub squares: u128,
}

impl Moments {
    #[inline(always)]
    fn add(&mut self, value: u64, times: u64) {
        let sum = u128::from(value) * u128::from(times);
        self.sum += sum;
        // Only the weights of exact odds can overflow this, and those have no use for squares.
        self.squares = self.squares.wrapping_add(sum.wrapping_mul(value.into()));
    }

    fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares = self.squares.wrapping_add(other.squares);
    }

    pub fn of(histogram: &Histogram) -> Self {
        let mut moments = Self::default();
        histogram.counts().for_each(|(value, count)| moments.add(value, count));
        moments
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct UnitTally {
    /// One count for each member in each fight.
    pub damage: Histogram,
    /// How many members got each mark.
    pub marks: [u64; MAX_MARKS],
    /// Members' fates are not independent, so a group also has the moments of each fight's totals.
    pub group_damage: Moments,
    pub group_mark_squares: [u64; MAX_MARKS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SideTally {
    pub wiped: u64,
    pub any_out: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DeathTally {
    pub all_dead: u64,
    pub any_dead: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct HarmTally {
    /// One count for each member in each fight.
    pub values: Histogram,
    /// Of each fight's total over the members.
    pub totals: Moments,
}

impl HarmTally {
    /// For a unit of one member.
    pub fn add_lone(&mut self, harm: u64, times: u64) {
        self.values.add(harm, times);
        self.totals.add(harm, times);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EncounterTally {
    pub reached: u64,
    pub won: u64,
    /// This and the next are of the party at the end of those that it won.
    pub members_out: Moments,
    pub harm: Moments,
}

impl EncounterTally {
    pub fn add(&mut self, result: EncounterResult, times: u64) {
        let wins = u64::from(result.is_won) * times;
        self.reached += times;
        self.won += wins;
        self.members_out.add(result.members_out, wins);
        self.harm.add(result.harm, wins);
    }

    fn merge(&mut self, other: &Self) {
        self.reached += other.reached;
        self.won += other.won;
        self.members_out.merge(other.members_out);
        self.harm.merge(other.harm);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub fights: u64,
    /// For each winner, the draw last, and within that for each ending.
    lengths: Vec<Vec<Histogram>>,
    pub units: Vec<UnitTally>,
    pub sides: Vec<SideTally>,
    /// For each side. Empty if the rules know no death, or if an older shard did not count it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deaths: Vec<DeathTally>,
    /// For each unit, if harm is counted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub harm: Vec<HarmTally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<EncounterTally>,
    pub counters: Vec<Moments>,
    /// The values of each of the scenario's own metrics.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own: Vec<SignedHistogram>,
    /// For each tactic, if they were watched.
    pub fired: Vec<u64>,
    #[serde(skip)]
    side_marks: SideMarks,
}

/// Working space: for each side, the marks of all its members that arrived, and those of any.
#[derive(Clone, Debug, Default)]
struct SideMarks(Vec<(u16, u16)>);

const NO_MEMBER_YET: (u16, u16) = (u16::MAX, 0);

impl PartialEq for SideMarks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Tally {
    pub fn new(outline: &Outline) -> Self {
        Self {
            fights: 0,
            lengths: vec![vec![Histogram::default(); outline.endings.len()]; outline.sides.len() + 1],
            units: vec![UnitTally::default(); outline.units.len()],
            sides: vec![SideTally::default(); outline.sides.len()],
            deaths: vec![DeathTally::default(); if outline.dead == Marks::NONE { 0 } else { outline.sides.len() }],
            harm: vec![HarmTally::default(); if outline.reports_harm() { outline.units.len() } else { 0 }],
            encounters: vec![EncounterTally::default(); outline.encounters.len()],
            counters: vec![Moments::default(); outline.counters.len()],
            own: vec![SignedHistogram::default(); outline.own_metrics.len()],
            fired: Vec::new(),
            side_marks: SideMarks(vec![NO_MEMBER_YET; outline.sides.len()]),
        }
    }

    /// Makes it count harm, if the rules know it, even where it is not reported unasked.
    pub fn count_harm(&mut self, outline: &Outline) {
        if outline.knows_harm {
            self.harm.resize(outline.units.len(), HarmTally::default());
        }
    }

    #[inline(always)]
    pub fn add(&mut self, outline: &Outline, outcome: &Outcome, times: u64) {
        self.add_ending(outcome.ending, outcome.winner, outcome.length, times);
        self.add_fates(outline, outcome, times);
    }

    /// The part of [`Self::add`] that counts the fight.
    #[inline(always)]
    pub fn add_ending(&mut self, ending: usize, winner: Option<usize>, length: u32, times: u64) {
        self.fights += times;
        self.lengths[winner.unwrap_or(self.sides.len())][ending].add(length.into(), times);
    }

    /// The rest of [`Self::add`].
    #[inline(always)]
    pub fn add_fates(&mut self, outline: &Outline, outcome: &Outcome, times: u64) {
        for ((_, fates), tally) in outline.fates_by_unit(&outcome.fates).zip(&mut self.units) {
            fates.iter().for_each(|fate| tally.damage.add(fate.damage, times));
            if fates.len() > 1 {
                tally.group_damage.add(fates.iter().map(|fate| fate.damage).sum(), times);
            }
        }
        self.add_marks(outline, &outcome.fates, times);
        self.counters.iter_mut().zip(&outcome.counters).for_each(|(moments, &count)| moments.add(count, times));
        self.own.iter_mut().zip(&outcome.own).for_each(|(values, &value)| values.add(value, times));
        if !self.harm.is_empty() {
            self.add_harm(outline, &outcome.fates, times);
        }
        self.encounters.iter_mut().zip(&outcome.encounters).for_each(|(tally, &result)| tally.add(result, times));
    }

    #[inline(never)]
    fn add_harm(&mut self, outline: &Outline, fates: &[Fate], times: u64) {
        for ((_, fates), tally) in outline.fates_by_unit(fates).zip(&mut self.harm) {
            fates.iter().for_each(|fate| tally.values.add(fate.harm.into(), times));
            tally.totals.add(fates.iter().map(|fate| u64::from(fate.harm)).sum(), times);
        }
    }

    #[inline(always)]
    pub fn add_marks(&mut self, outline: &Outline, fates: &[Fate], times: u64) {
        for ((unit, fates), tally) in outline.fates_by_unit(fates).zip(&mut self.units) {
            let mut marked = [0_u16; MAX_MARKS];
            let (of_all, of_any) = &mut self.side_marks.0[unit.side];
            for fate in fates {
                *of_all &= if fate.is_absent { u16::MAX } else { fate.marks.0 };
                *of_any |= fate.marks.when(!fate.is_absent).0;
                let bits = fate.marks.0.to_le_bytes().map(|byte| BITS_OF_A_BYTE[usize::from(byte)]);
                marked.iter_mut().zip(bits.as_flattened()).for_each(|(marked, bit)| *marked += bit);
            }
            (0..MAX_MARKS).for_each(|bit| tally.marks[bit] += u64::from(marked[bit]) * times);
            if fates.len() > 1 {
                for (squares, marked) in tally.group_mark_squares.iter_mut().zip(marked) {
                    *squares = squares.wrapping_add(u64::from(u32::from(marked).pow(2)).wrapping_mul(times));
                }
            }
        }
        for (deaths, &(of_all, of_any)) in self.deaths.iter_mut().zip(&self.side_marks.0) {
            deaths.all_dead += u64::from(Marks(of_all & of_any).has(outline.dead)) * times;
            deaths.any_dead += u64::from(Marks(of_any).has(outline.dead)) * times;
        }
        for (side, marks) in self.sides.iter_mut().zip(&mut self.side_marks.0) {
            let (of_all, of_any) = std::mem::replace(marks, NO_MEMBER_YET);
            side.wiped += u64::from(Marks(of_all & of_any).has(Marks::OUT)) * times;
            side.any_out += u64::from(Marks(of_any).has(Marks::OUT)) * times;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        let add =
            |ours: &mut [u64], theirs: &[u64]| ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
        self.fights += other.fights;
        self.lengths
            .iter_mut()
            .flatten()
            .zip(other.lengths.iter().flatten())
            .for_each(|(ours, theirs)| ours.merge(theirs));
        for (ours, theirs) in self.units.iter_mut().zip(&other.units) {
            ours.damage.merge(&theirs.damage);
            ours.group_damage.merge(theirs.group_damage);
            add(&mut ours.marks, &theirs.marks);
            add(&mut ours.group_mark_squares, &theirs.group_mark_squares);
        }
        for (ours, theirs) in self.sides.iter_mut().zip(&other.sides) {
            ours.wiped += theirs.wiped;
            ours.any_out += theirs.any_out;
        }
        self.deaths.truncate(other.deaths.len());
        for (ours, theirs) in self.deaths.iter_mut().zip(&other.deaths) {
            ours.all_dead += theirs.all_dead;
            ours.any_dead += theirs.any_dead;
        }
        self.harm.resize(self.harm.len().max(other.harm.len()), HarmTally::default());
        for (ours, theirs) in self.harm.iter_mut().zip(&other.harm) {
            ours.values.merge(&theirs.values);
            ours.totals.merge(theirs.totals);
        }
        self.encounters.iter_mut().zip(&other.encounters).for_each(|(ours, theirs)| ours.merge(theirs));
        self.counters.iter_mut().zip(&other.counters).for_each(|(ours, theirs)| ours.merge(*theirs));
        self.own.iter_mut().zip(&other.own).for_each(|(ours, theirs)| ours.merge(theirs));
        self.fired.resize(self.fired.len().max(other.fired.len()), 0);
        add(&mut self.fired, &other.fired);
    }

    /// Each winner and ending, with the lengths of those fights.
    pub fn results(&self) -> impl Iterator<Item = (Option<usize>, usize, &Histogram)> {
        self.lengths.iter().enumerate().flat_map(move |(side, endings)| {
            let winner = (side < self.sides.len()).then_some(side);
            endings.iter().enumerate().map(move |(ending, lengths)| (winner, ending, lengths))
        })
    }

    /// The lengths of the fights with a winner and ending that are `wanted`.
    pub fn lengths(&self, wanted: impl Fn(Option<usize>, usize) -> bool) -> Histogram {
        let mut all = Histogram::default();
        self.results().filter(|result| wanted(result.0, result.1)).for_each(|result| all.merge(result.2));
        all
    }

    /// Whether a tally that was read from a file could have come from this outline.
    pub fn fits(&self, outline: &Outline) -> bool {
        use super::outline::{OwnKind, OwnMetric};
        let sizes = |tally: &Self| {
            (
                tally.lengths.iter().map(Vec::len).collect::<Vec<_>>(),
                tally.units.len(),
                tally.sides.len(),
                tally.counters.len(),
                tally.own.len(),
                tally.encounters.len(),
            )
        };
        let total = |histogram: &Histogram| histogram.counts().map(|entry| u128::from(entry.1)).sum::<u128>();
        let unit_fits = |(tally, unit): (&UnitTally, &super::Unit)| {
            let members = u128::from(self.fights) * unit.count as u128;
            total(&tally.damage) == members && tally.marks.iter().all(|&count| u128::from(count) <= members)
        };
        let own_fits = |(values, metric): (&SignedHistogram, &OwnMetric)| {
            values.counts().map(|entry| u128::from(entry.1)).sum::<u128>() == u128::from(self.fights)
                && (metric.kind == OwnKind::Whole || values.counts().all(|entry| matches!(entry.0, 0 | 1)))
        };
        let harm_fits = |(tally, unit): (&HarmTally, &super::Unit)| {
            total(&tally.values) == u128::from(self.fights) * unit.count as u128
        };
        sizes(self) == sizes(&Self::new(outline))
            && self.results().map(|result| total(result.2)).sum::<u128>() == u128::from(self.fights)
            && self.units.iter().zip(&outline.units).all(unit_fits)
            && self.own.iter().zip(&outline.own_metrics).all(own_fits)
            && self.sides.iter().all(|side| side.wiped <= side.any_out && side.any_out <= self.fights)
            && [0, self.sides.len()].contains(&self.deaths.len())
            && self.deaths.iter().all(|side| side.all_dead <= side.any_dead && side.any_dead <= self.fights)
            && (self.harm.len() == self.units.len() || self.harm.is_empty() && !outline.reports_harm())
            && self.harm.iter().zip(&outline.units).all(harm_fits)
            && self.encounters.iter().all(|it| it.won <= it.reached && it.reached <= self.fights)
            && self.fired.iter().all(|&count| count <= self.fights)
    }
}
