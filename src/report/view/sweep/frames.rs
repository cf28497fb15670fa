//! A sweep's Parquet file.

use crate::report::parquet::{Columns, Frame, Values};
use crate::report::view::{estimate_columns, joined, named};
use crate::scenario::{Node, Value};
use crate::study::Sweep;
use crate::study::axis::{Axis, Grid};

const CELLS_IN_A_PIECE: usize = 4096;

pub(super) fn frame(sweep: &Sweep) -> Frame<'_> {
    // A shard may have no cells, and still gets one empty piece.
    let pieces = (0..sweep.cells.len().max(1)).step_by(CELLS_IN_A_PIECE).map(|first| {
        let piece = sweep.cells.iter().skip(first).take(CELLS_IN_A_PIECE);
        let rows: Vec<_> =
            piece.flat_map(|cell| cell.metrics.iter().map(move |(name, estimate)| (cell, name, estimate))).collect();
        joined([
            axis_columns(&sweep.grid, rows.iter().map(|(cell, ..)| cell.number)),
            named([("metric", Values::text(rows.iter().map(|&(_, name, _)| name)))]),
            estimate_columns(rows.iter().map(|&(.., estimate)| estimate)),
            named([("fights", Values::Whole(rows.iter().map(|(cell, ..)| cell.fights as i64).collect()))]),
        ])
    });
    Frame { name: "sweep", pieces: Box::new(pieces) }
}

/// A Parquet column for each varied path, with its value in each of these cells.
pub(in crate::report::view) fn axis_columns<'a>(
    grid: &Grid,
    cells: impl Iterator<Item = usize> + Clone,
) -> Columns<'a> {
    let mut columns = Vec::new();
    for (index, axis) in grid.axes.iter().enumerate() {
        let values = cells.clone().map(|cell| &axis.steps[grid.step(cell, index)]);
        columns.extend(axis.keys().into_iter().map(|key| (key, in_narrowest_type(axis, values.clone()))));
    }
    columns
}

/// The type is chosen from all the steps of the axis, so that every piece of a file has the same one.
fn in_narrowest_type<'a, 'n>(axis: &Axis, values: impl Iterator<Item = &'n Node>) -> Values<'a> {
    let all = |test: fn(&Value) -> bool| axis.steps.iter().all(|step| test(&step.value));
    if all(|value| matches!(value, Value::Whole(_))) {
        Values::Whole(values.map(|value| value.whole()).collect())
    } else if all(|value| matches!(value, Value::Whole(_) | Value::Number(_))) {
        Values::Number(values.map(|value| value.number()).collect())
    } else if all(|value| matches!(value, Value::Flag(_))) {
        Values::Flag(values.map(|value| value.flag()).collect())
    } else {
        Values::text(values.map(|value| value.shown()))
    }
}
