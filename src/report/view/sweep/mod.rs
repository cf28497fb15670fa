//! An odds table, laid out in rows, columns and panels.

mod charts;
mod frames;
mod layout;
mod notes;
mod tables;

pub(super) use frames::axis_columns;
pub(crate) use layout::ChartKind;
pub(crate) use layout::{Layout, Wishes};

use super::Words;
use crate::chart_data::Chart;
use crate::estimate::Estimate;
use crate::report::numbers::Notation;
use crate::report::parquet::Frame;
use crate::report::{Page, Report, Style, View};
use crate::scenario::Draft;
use crate::stats::Metric;
use crate::study::Sweep;
use layout::Plane;
use serde::{Serialize, Serializer};

/// Marks the figures of a cell that has a warning. It goes in front, so that a column's digits stay aligned.
const MARK: char = '*';

pub(crate) struct SweepView {
    pub sweep: Sweep,
    pub layout: Layout,
}

/// A sweep, with how it is to be shown.
struct OddsTable<'a> {
    sweep: &'a Sweep,
    layout: Layout,
    style: &'a Style,
    words: Words<'a>,
    measures: Vec<Measure<'a>>,
    /// For each axis, in the order that they are shown in.
    steps: Vec<Vec<Step>>,
}

/// A metric that is shown, and how it is written.
struct Measure<'a> {
    name: &'a str,
    metric: Metric,
    words: String,
    notation: Notation,
}

/// One value of an axis.
struct Step {
    words: String,
    /// Among the axis's steps as they were given.
    index: usize,
    /// A cell's number is the sum of its steps' offsets.
    offset: usize,
}

/// The cells that share a value on each axis outside a [`Plane`].
#[derive(Default)]
struct Slice {
    /// The axes and those values, in words.
    steps: Vec<(String, String)>,
    first_cell: usize,
}

impl SweepView {
    /// The indices of an axis's steps. Sorted rows go by their mean of the first metric, the highest first.
    fn order(&self, axis: usize) -> Vec<usize> {
        let Sweep { grid, cells, shown, .. } = &self.sweep;
        let mut order = Vec::from_iter(0..grid.axes[axis].steps.len());
        if self.layout.is_sorted && axis == self.layout.table.main {
            let mut sums = vec![(0.0, 0.0); order.len()];
            for (cell, estimate) in cells.iter().filter_map(|cell| Some((cell, cell.metrics.get(&shown[0].name)?))) {
                let (sum, count) = &mut sums[grid.step(cell.number, axis)];
                (*sum, *count) = (*sum + estimate.value, *count + 1.0);
            }
            let mean = |step: usize| if sums[step].1 > 0.0 { sums[step].0 / sums[step].1 } else { f64::MIN };
            order.sort_by(|&a, &b| mean(b).total_cmp(&mean(a)));
        }
        order
    }

    fn table<'a>(&'a self, style: &'a Style) -> OddsTable<'a> {
        let Self { sweep, layout } = self;
        let words = Words::new(&sweep.scenario, style);
        let measures = sweep.shown.iter().map(|shown| Measure {
            name: &shown.name,
            metric: shown.metric,
            words: Words::new(&shown.scenario, style).metric(shown.metric),
            notation: style.numbers.for_metric(shown.metric, estimates(sweep, &shown.name)),
        });
        let steps = sweep.grid.axes.iter().enumerate().map(|(number, axis)| {
            let stride = sweep.grid.stride(number);
            let step = |index| Step { words: words.step(axis, &axis.steps[index]), index, offset: index * stride };
            self.order(number).into_iter().map(step).collect()
        });
        OddsTable { sweep, layout: *layout, style, words, measures: measures.collect(), steps: steps.collect() }
    }
}

fn estimates(sweep: &Sweep, name: &str) -> impl Iterator<Item = Estimate> {
    sweep.cells.iter().filter_map(move |cell| cell.metrics.get(name))
}

impl OddsTable<'_> {
    fn estimate(&self, cell: usize, measure: &Measure) -> Option<Estimate> {
        self.sweep.cell(cell)?.metrics.get(measure.name)
    }

    fn is_marked(&self, cell: usize) -> bool {
        self.sweep.cell(cell).is_some_and(|cell| !cell.warnings.is_empty())
    }

    fn marked_figure(&self, cell: usize, measure: &Measure) -> Option<String> {
        let figure = measure.notation.value(self.estimate(cell, measure)?);
        Some(if self.is_marked(cell) { format!("{MARK} {figure}") } else { figure })
    }

    fn axis_words(&self, axis: usize) -> String {
        self.words.axis(&self.sweep.grid.axes[axis])
    }

    /// Its step on each axis.
    fn cell_words(&self, cell: usize) -> String {
        let steps = self.sweep.grid.values(cell);
        let steps = steps.map(|(axis, step)| format!("{}: {}", self.words.axis(axis), self.words.step(axis, step)));
        steps.collect::<Vec<_>>().join(", ")
    }

    /// The cells of each panel.
    fn slices(&self, plane: Plane) -> Vec<Slice> {
        let mut slices = vec![Slice::default()];
        for axis in (0..self.steps.len()).filter(|&axis| !plane.has(axis)) {
            let name = self.axis_words(axis);
            let narrowed = |slice: &Slice, step: &Step| Slice {
                steps: slice.steps.iter().cloned().chain([(name.clone(), step.words.clone())]).collect(),
                first_cell: slice.first_cell + step.offset,
            };
            let narrowed = &narrowed;
            slices = slices.iter().flat_map(|it| self.steps[axis].iter().map(move |step| narrowed(it, step))).collect();
        }
        slices
    }
}

impl Slice {
    fn title(&self, measure: Option<&Measure>) -> String {
        let steps = self.steps.iter().map(|(axis, step)| format!("{axis}: {step}"));
        measure.map(|measure| measure.words.clone()).into_iter().chain(steps).collect::<Vec<_>>().join(", ")
    }
}

impl Serialize for SweepView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cells = Vec::from_iter(&self.sweep.cells);
        if self.layout.is_sorted {
            let rows = self.layout.table.main;
            let mut ranks = Vec::from_iter(self.order(rows).into_iter().zip(0..));
            ranks.sort();
            cells.sort_by_key(|cell| ranks[self.sweep.grid.step(cell.number, rows)].1);
        }
        self.sweep.serialize_with(&cells, serializer)
    }
}

impl View for SweepView {
    fn page(&self, style: &Style) -> Page {
        self.table(style).page()
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        vec![self.table(style).chart()]
    }
}

impl Report for SweepView {
    fn source(&self) -> (Draft, u64) {
        (self.sweep.grid.draft.pinned_to(self.sweep.plan), self.sweep.plan.seed)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        vec![frames::frame(&self.sweep)]
    }
}
