//! The Parquet files of a run.

use super::per_fight;
use crate::report::parquet::{Columns, Frame, Values};
use crate::report::view::{estimate_columns, joined, named};
use crate::study::Run;
use std::borrow::Cow;

pub(super) fn all(run: &Run, per_fight: bool) -> Vec<Frame<'_>> {
    let metrics = run.metrics();
    let summary = joined([
        named([("metric", Values::text(metrics.names.to_vec()))]),
        estimate_columns(metrics.values.iter().copied()),
    ]);
    let mut frames = vec![Frame::new("summary", summary), Frame::new("damage", damage(run))];
    frames.extend(run.evidence.has_lengths().then(|| Frame::new("lengths", lengths(run))));
    let outline = run.scenario.outline();
    frames.extend((!outline.own_metrics.is_empty()).then(|| Frame::new("own", own(run))));
    frames.extend(per_fight.then(|| per_fight::frame(run)));
    frames
}

/// The columns `fights` and `share`, from pairs of a count and its total.
fn count_columns<'a>(run: &Run, counts: impl Iterator<Item = (u64, u64)>) -> Columns<'a> {
    let (fights, shares) =
        counts.map(|(count, of)| (run.fights().map(|_| count as i64), count as f64 / of as f64)).unzip();
    named([("fights", Values::WholeOrNull(fights)), ("share", Values::Number(shares))])
}

fn winners<'a>(run: &'a Run, winners: impl Iterator<Item = Option<usize>>) -> Values<'a> {
    Values::Text(winners.map(|winner| winner.map(|side| Cow::from(&run.scenario.outline().sides[side]))).collect())
}

fn lengths(run: &Run) -> Columns<'_> {
    let tally = &run.evidence.tally;
    let outline = run.scenario.outline();
    let mut rows: Vec<_> = tally
        .results()
        .flat_map(|(winner, ending, lengths)| {
            lengths.counts().map(move |(length, count)| (length, ending, winner, count))
        })
        .collect();
    rows.sort_unstable();
    let keys = named([
        ("length", Values::Whole(rows.iter().map(|row| row.0 as i64).collect())),
        ("ending", Values::text(rows.iter().map(|row| &outline.endings[row.1]))),
        ("winner", winners(run, rows.iter().map(|row| row.2))),
    ]);
    joined([keys, count_columns(run, rows.iter().map(|row| (row.3, tally.fights)))])
}

fn damage(run: &Run) -> Columns<'_> {
    let tally = &run.evidence.tally;
    let outline = run.scenario.outline();
    let units = outline
        .units
        .iter()
        .zip(&tally.units)
        .enumerate()
        .filter(|(index, _)| run.evidence.has_damage(outline, *index));
    let rows: Vec<_> = units
        .flat_map(|(_, (unit, counted))| counted.damage.counts().map(move |(damage, count)| (unit, damage, count)))
        .collect();
    let keys = named([
        ("unit", Values::text(rows.iter().map(|row| &row.0.id))),
        ("damage", Values::Whole(rows.iter().map(|row| row.1 as i64).collect())),
    ]);
    joined([keys, count_columns(run, rows.iter().map(|row| (row.2, tally.fights * row.0.count as u64)))])
}

fn own(run: &Run) -> Columns<'_> {
    let tally = &run.evidence.tally;
    let mut rows = Vec::new();
    for (metric, values) in run.scenario.outline().own_metrics.iter().zip(&tally.own) {
        let (origin, values) = values.above_origin();
        rows.extend(values.counts().map(|(above, count)| (&metric.id, origin + above as i64, count)));
    }
    let keys = named([
        ("id", Values::text(rows.iter().map(|row| row.0))),
        ("value", Values::Whole(rows.iter().map(|row| row.1).collect())),
    ]);
    joined([keys, count_columns(run, rows.iter().map(|row| (row.2, tally.fights)))])
}
