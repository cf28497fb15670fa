//! `fights.parquet`: a row for each fight. A column's mean is the metric that it is named for.

use crate::engine::{Fate, Marks, Outcome, Outline, OwnKind, Runner};
use crate::key_path::KeyPath;
use crate::report::parquet::{Columns, Frame, Values};
use crate::stats::Metric;
use crate::study::Run;
use rayon::prelude::*;
use std::ops::Range;

/// The values in one piece of the file, which bounds its memory.
const VALUES_IN_A_PIECE: usize = 1 << 20;
/// The fights that a thread takes at a time. Their rows stay in the cache until they are in the columns.
const FIGHTS_IN_A_PART: u64 = 4096;

struct Column {
    name: String,
    source: Source,
}

/// A range is of a unit's members.
enum Source {
    Winner,
    Ending,
    Length,
    Damage(Range<usize>),
    Harm(Range<usize>),
    Mark(Range<usize>, Marks),
    Reached { encounter: usize },
    Won { encounter: usize },
    Own { metric: usize },
}

/// The outcomes of some fights that follow one another, end to end.
struct Rows {
    /// The winner, or -1, the ending and the length.
    results: Vec<[i64; 3]>,
    fates: Vec<Fate>,
    own: Vec<i64>,
    /// For each encounter, whether it was won, if it was reached.
    encounters: Vec<Option<bool>>,
}

impl Rows {
    fn of(run: &Run, runner: &Runner, fights: Range<u64>) -> Self {
        let (outline, count) = (run.scenario.outline(), (fights.end - fights.start) as usize);
        let (members, metrics, encounters) =
            (outline.member_count(), outline.own_metrics.len(), outline.encounters.len());
        let mut rows = Self {
            results: vec![[0; 3]; count],
            fates: vec![Fate::default(); count * members],
            own: vec![0; count * metrics],
            encounters: vec![None; count * encounters],
        };
        runner.show(fights.clone(), run.span.end - run.span.start, &mut |fight, outcome: &Outcome| {
            let row = (fight - fights.start) as usize;
            let winner = outcome.winner.map_or(-1, |side| side as i64);
            rows.results[row] = [winner, outcome.ending as i64, outcome.length.into()];
            rows.fates[row * members..][..members].copy_from_slice(&outcome.fates);
            rows.own[row * metrics..].iter_mut().zip(&outcome.own).for_each(|(own, value)| *own = *value);
            let results = rows.encounters[row * encounters..].iter_mut().zip(&outcome.encounters);
            results.for_each(|(is_won, result)| *is_won = Some(result.is_won));
        });
        rows
    }

    /// Adds its rows to a column.
    fn append_to(&self, values: &mut Values, source: &Source) {
        let results = |index: usize| self.results.iter().map(move |result| result[index]);
        match *source {
            Source::Winner => append(values, results(0), 1),
            Source::Ending => append(values, results(1), 1),
            Source::Length => append(values, results(2), 1),
            Source::Damage(ref members) => self.append_totals(values, members, |fate| fate.damage as i64),
            Source::Harm(ref members) => self.append_totals(values, members, |fate| fate.harm.into()),
            Source::Mark(ref members, mark) => self.append_totals(values, members, |fate| fate.marks.has(mark).into()),
            Source::Reached { encounter } => {
                append(values, self.each(&self.encounters).map(|row| row[encounter].is_some().into()), 1);
            }
            Source::Won { encounter } => {
                append(values, self.each(&self.encounters).map(|row| (row[encounter] == Some(true)).into()), 1);
            }
            Source::Own { metric } => append(values, self.each(&self.own).map(|row| row[metric]), 1),
        }
    }

    /// Each fight's part of a list.
    fn each<'a, T>(&self, all: &'a [T]) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
        all.chunks_exact(all.len() / self.results.len())
    }

    fn append_totals(&self, values: &mut Values, members: &Range<usize>, read: impl Fn(&Fate) -> i64) {
        match members.len() {
            1 => append(values, self.each(&self.fates).map(|row| read(&row[members.start])), 1),
            count => {
                append(values, self.each(&self.fates).map(|row| row[members.clone()].iter().map(&read).sum()), count)
            }
        }
    }
}

/// Each number is a total over this many `members`.
fn append(values: &mut Values, numbers: impl Iterator<Item = i64>, members: usize) {
    match values {
        Values::Whole(wholes) | Values::Named { indices: wholes, .. } => wholes.extend(numbers),
        Values::Flag(flags) => flags.extend(numbers.map(|number| number != 0)),
        Values::Number(averages) => averages.extend(numbers.map(|total| total as f64 / members as f64)),
        Values::Text(_) | Values::WholeOrNull(_) => unreachable!("no column of fights is of this kind"),
    }
}

impl Source {
    /// An empty column with room for this many. A group's has its average member.
    fn column<'a>(&self, outline: &'a Outline, rows: usize) -> Values<'a> {
        match *self {
            Self::Winner => Values::Named { names: &outline.sides, indices: Vec::with_capacity(rows) },
            Self::Ending => Values::Named { names: &outline.endings, indices: Vec::with_capacity(rows) },
            Self::Damage(ref group) | Self::Harm(ref group) | Self::Mark(ref group, _) if group.len() != 1 => {
                Values::Number(Vec::with_capacity(rows))
            }
            Self::Own { metric } if outline.own_metrics[metric].kind != OwnKind::Truth => {
                Values::Whole(Vec::with_capacity(rows))
            }
            Self::Length | Self::Damage(_) | Self::Harm(_) => Values::Whole(Vec::with_capacity(rows)),
            Self::Mark(..) | Self::Reached { .. } | Self::Won { .. } | Self::Own { .. } => {
                Values::Flag(Vec::with_capacity(rows))
            }
        }
    }
}

pub(super) fn frame(run: &Run) -> Frame<'_> {
    let (columns, runner) = (columns(run.scenario.outline()), run.replayer());
    let rows = (VALUES_IN_A_PIECE / (1 + columns.len())).max(1);
    let starts = run.span.clone().step_by(rows);
    let pieces = starts.map(move |start| piece(run, &runner, &columns, start..run.span.end.min(start + rows as u64)));
    Frame { name: "fights", pieces: Box::new(pieces) }
}

fn columns(outline: &Outline) -> Vec<Column> {
    let results = [("winner", Source::Winner), ("ending", Source::Ending), ("length", Source::Length)];
    let mut columns = Vec::from(results.map(|(name, source)| Column { name: name.to_owned(), source }));
    columns.extend(for_units(outline, "damage", None, Source::Damage));
    if outline.knows_harm {
        columns.extend(for_units(outline, "harm", None, Source::Harm));
    }
    for (bit, name) in outline.marks.iter().enumerate() {
        let mark = Marks(1 << bit);
        columns.extend(for_units(outline, name, Some(mark), |members| Source::Mark(members, mark)));
    }
    for encounter in 0..outline.encounters.len() {
        columns
            .push(Column { name: Metric::Reached { encounter }.name(outline), source: Source::Reached { encounter } });
        columns.push(Column { name: Metric::Won { encounter }.name(outline), source: Source::Won { encounter } });
    }
    for (metric, own) in outline.own_metrics.iter().enumerate() {
        columns.push(Column { name: KeyPath::of(["own", &own.id]).to_string(), source: Source::Own { metric } });
    }
    columns
}

/// A column for each unit, or for each that can get the `mark`.
fn for_units(
    outline: &Outline,
    family: &str,
    mark: Option<Marks>,
    source: impl Fn(Range<usize>) -> Source,
) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut first = 0;
    for unit in &outline.units {
        let members = first..first + unit.count;
        first = members.end;
        if mark.is_none_or(|mark| unit.marks.has(mark)) {
            columns.push(Column { name: format!("{}.{}", KeyPath::of([family]), unit.key), source: source(members) });
        }
    }
    columns
}

fn piece<'a>(run: &'a Run, runner: &Runner, columns: &[Column], fights: Range<u64>) -> Columns<'a> {
    let count = (fights.end - fights.start) as usize;
    let mut all: Columns =
        columns.iter().map(|it| (it.name.clone(), it.source.column(run.scenario.outline(), count))).collect();
    let firsts: Vec<u64> = fights.clone().step_by(FIGHTS_IN_A_PART as usize).collect();
    for firsts in firsts.chunks(rayon::current_num_threads()) {
        let part = |&first: &u64| Rows::of(run, runner, first..fights.end.min(first + FIGHTS_IN_A_PART));
        for rows in firsts.par_iter().map(part).collect::<Vec<_>>() {
            all.iter_mut().zip(columns).for_each(|((_, values), column)| rows.append_to(values, &column.source));
        }
    }
    all.insert(0, ("fight".to_owned(), Values::Whole(fights.map(|fight| fight as i64).collect())));
    all
}
