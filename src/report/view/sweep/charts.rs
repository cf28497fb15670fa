//! A sweep's chart: lines, bars or heat maps.

use super::layout::ChartKind;
use super::{Measure, OddsTable, Step, estimates};
use crate::chart_data::{Bar, Chart, Heat, Line, Panel, Plot, Point, Square};
use crate::language::say;
use crate::report::view::scale_of;

/// What one panel shows: for each series, a figure at each step of the chart's main axis.
struct Block<'a> {
    title: String,
    /// What its figures are.
    quantity: String,
    series: Vec<Series<'a>>,
}

/// A line, the bars of one colour, or a heat map's column.
struct Series<'a> {
    name: String,
    measure: &'a Measure<'a>,
    /// Its cell at a step is this plus the step's offset.
    first_cell: usize,
}

impl OddsTable<'_> {
    pub(super) fn chart(&self) -> Chart {
        let Self { sweep, style, measures, layout, .. } = self;
        let panel = |block: Block| {
            let measure = block.series[0].measure;
            let (main, scale) = (self.axis_words(layout.chart.main), scale_of(measure.metric));
            let cross = layout.chart.cross.map(|axis| self.axis_words(axis));
            let panel = match layout.kind {
                ChartKind::Line => Panel::new(scale, main, self.lines(&block)).against(&block.quantity),
                ChartKind::Bar => Panel::new(scale, &block.quantity, self.bars(&block)).against(main),
                ChartKind::Heat => Panel::new(scale, cross.unwrap_or_default(), self.heat_map(&block)).against(main),
            };
            let reach = estimates(sweep, measure.name).map(|estimate| estimate.high).filter(|high| high.is_finite());
            Panel { reach: reach.fold(0.0, f64::max), ..panel.titled(block.title) }
        };
        let what = measures.iter().map(|measure| measure.words.as_str()).collect::<Vec<_>>().join("; ");
        let subtitle = match layout.kind {
            ChartKind::Heat if measures.iter().all(|it| it.metric.is_share()) => {
                format!("{what}. {}", say!(style, "heat-colours"))
            }
            ChartKind::Line | ChartKind::Bar if sweep.cells.iter().any(|cell| cell.fights > 0) => {
                say!(style, "with-intervals", what = what)
            }
            _ => what,
        };
        let key = match layout.kind {
            ChartKind::Line => {
                sweep.cells.iter().any(|it| self.is_marked(it.number)).then(|| say!(style, "sweep-hollow"))
            }
            _ => sweep.cells.iter().any(|cell| cell.has_mostly_timed_out()).then(|| say!(style, "sweep-grey")),
        };
        let panels = self.blocks().into_iter().map(panel).collect();
        Chart { notes: key.into_iter().chain(self.notes()).collect(), ..Chart::new("sweep", subtitle, panels) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let Some(cross) = self.layout.chart.cross else { return self.blocks_of_metrics() };
        let is_heat = self.layout.kind == ChartKind::Heat;
        // A legend has no heading, and a bare number says nothing.
        let needs_axis = !is_heat && self.sweep.grid.axes[cross].numbers().is_some();
        let name = |step: &Step| match needs_axis {
            true => format!("{} {}", self.axis_words(cross), step.words),
            false => step.words.clone(),
        };
        let mut blocks = Vec::new();
        for measure in &self.measures {
            for slice in self.slices(self.layout.chart) {
                let steps = self.steps[cross].iter();
                let series =
                    steps.map(|it| Series { name: name(it), measure, first_cell: slice.first_cell + it.offset });
                let title = slice.title((is_heat && self.measures.len() > 1).then_some(measure));
                blocks.push(Block { title, quantity: measure.words.clone(), series: series.collect() });
            }
        }
        blocks
    }

    /// For one axis: a panel for all the shares, since they have one scale, and one for each other metric.
    fn blocks_of_metrics(&self) -> Vec<Block<'_>> {
        let (shares, others): (Vec<&Measure>, Vec<&Measure>) =
            self.measures.iter().partition(|it| it.metric.is_share());
        let groups = shares.chunks(shares.len().max(1)).chain(others.chunks(1));
        let blocks = groups.map(|measures| Block {
            title: String::new(),
            quantity: if measures.len() > 1 { say!(self.style, "chance") } else { measures[0].words.clone() },
            series: measures
                .iter()
                .map(|&measure| Series { name: measure.words.clone(), measure, first_cell: 0 })
                .collect(),
        });
        blocks.collect()
    }

    fn main_steps(&self) -> &[Step] {
        &self.steps[self.layout.chart.main]
    }

    /// Its figure would look like a defeat, so it gets no colour.
    fn is_grey(&self, cell: usize) -> bool {
        self.sweep.cell(cell).is_some_and(|cell| cell.has_mostly_timed_out())
    }

    fn lines(&self, block: &Block) -> Plot {
        let numbers = self.sweep.grid.axes[self.layout.chart.main].numbers().filter(|numbers| numbers.len() > 1);
        let line = |(colour, series): (usize, &Series)| {
            let point = |(place, step): (usize, &Step)| {
                let (cell, x) =
                    (series.first_cell + step.offset, numbers.as_ref().map_or(place as f64, |it| it[step.index]));
                Some(Point { x, estimate: self.estimate(cell, series.measure)?, is_marked: self.is_marked(cell) })
            };
            let mut points = Vec::from_iter(self.main_steps().iter().enumerate().filter_map(point));
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            Line { name: series.name.clone(), colour: Some(colour), points }
        };
        let names = self.main_steps().iter().filter(|_| numbers.is_none()).map(|step| step.words.clone()).collect();
        Plot::Lines { lines: block.series.iter().enumerate().map(line).collect(), names }
    }

    fn bars(&self, block: &Block) -> Plot {
        let bars_at = |step: &Step| {
            let bar = |(colour, series): (usize, &Series)| {
                let cell = series.first_cell + step.offset;
                Some(Bar {
                    label: if block.series.len() > 1 { &series.name } else { &step.words }.clone(),
                    estimate: self.estimate(cell, series.measure)?,
                    text: self.marked_figure(cell, series.measure)?,
                    colour: (!self.is_grey(cell)).then_some(colour),
                })
            };
            Vec::from_iter(block.series.iter().enumerate().filter_map(bar))
        };
        match block.series.len() {
            1 => Plot::Bars(self.main_steps().iter().flat_map(bars_at).collect()),
            _ => Plot::Groups(self.main_steps().iter().map(|step| (step.words.clone(), bars_at(step))).collect()),
        }
    }

    fn heat_map(&self, block: &Block) -> Plot {
        let first = block.series[0].measure;
        let values = || estimates(self.sweep, first.name).map(|estimate| estimate.value);
        let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let tone = |value: f64| match first.metric.is_share() {
            true => 2.0 * value - 1.0,
            false => (value - least) / (most - least).max(f64::MIN_POSITIVE),
        };
        let square = |step: &Step, series: &Series| {
            let cell = series.first_cell + step.offset;
            let tone = tone(self.estimate(cell, series.measure)?.value);
            Some(Square {
                tone: (!self.is_grey(cell)).then_some(tone),
                text: self.marked_figure(cell, series.measure)?,
            })
        };
        let rows = self.main_steps().iter();
        Plot::Heat(Heat {
            cells: rows.clone().flat_map(|step| block.series.iter().map(|series| square(step, series))).collect(),
            rows: rows.map(|step| step.words.clone()).collect(),
            columns: block.series.iter().map(|series| series.name.clone()).collect(),
        })
    }
}
