//! Histograms and lines, which share their axes.

use super::axis::{Axis, ColumnNames, TICKS_HEIGHT, tick_text};
use super::canvas::{AXIS_LABEL, Bounds, Canvas, Drawn, GRIDLINE, INK, MUTED, rgb_of};
use crate::chart_data::{Layer, Line, Panel, Point, Scale};
use crate::estimate::Estimate;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// About what the vertical axis takes.
const AXIS_WIDTH: f64 = 56.0;
/// A line with more points than this has no dots.
const MOST_DOTS: usize = 30;

/// Draws the vertical axis with its gridlines. Returns it, and the bounds beside it.
fn draw_grid<B: DrawingBackend>(
    canvas: &Canvas<B>,
    panel: &Panel,
    values: impl Iterator<Item = f64>,
    bounds: Bounds,
) -> Drawn<B, (Axis, Bounds)> {
    let most = if panel.scale == Scale::Share { 1.0 } else { f64::MAX };
    let values = values.chain([0.0, panel.reach]).map(|value| (1.05 * value).min(most));
    let y = Axis::spanning(values, bounds.bottom, bounds.top + 6.0);
    let ticks =
        Vec::from_iter(y.ticks(26.0).into_iter().map(|it| (y.at(it), tick_text(it, panel.scale, canvas.numbers))));
    let left = bounds.left + 8.0 + AXIS_LABEL.widest(ticks.iter().map(|tick| tick.1.as_str())).max(24.0);
    let bounds = Bounds { left, right: bounds.right - 10.0, ..bounds };
    for (at, text) in ticks {
        canvas.line([(bounds.left, at), (bounds.right, at)], canvas.stroke(GRIDLINE, 1.0))?;
        canvas.text(&text, (bounds.left - 8.0, at), AXIS_LABEL.aligned(HPos::Right))?;
    }
    canvas.line([(bounds.left, bounds.bottom), (bounds.right, bounds.bottom)], canvas.stroke(MUTED, 1.0))?;
    Ok((y, bounds))
}

fn draw_numbers<B: DrawingBackend>(canvas: &Canvas<B>, xs: &[f64], bounds: Bounds) -> Drawn<B, Axis> {
    let x = Axis::spanning(xs.iter().copied(), bounds.left, bounds.right);
    // The edges of a histogram's bins lie halfway between whole numbers.
    let counts_wholes = xs.iter().all(|x| (2.0 * x).fract() == 0.0);
    let deserves_a_tick = |value: &f64| !counts_wholes || (value - value.round()).abs() < 1e-9;
    for value in x.ticks(36.0 + 6.0 * x.most.abs().max(1.0).log10()).into_iter().filter(deserves_a_tick) {
        let at = x.at(value);
        canvas.line([(at, bounds.bottom), (at, bounds.bottom + 4.0)], canvas.stroke(MUTED, 1.0))?;
        canvas.text(&canvas.numbers.plain(value), (at, bounds.bottom + 13.0), AXIS_LABEL.aligned(HPos::Center))?;
    }
    Ok(x)
}

pub struct Stacks<'a> {
    pub start: f64,
    pub width: f64,
    pub layers: &'a [Layer],
    pub intervals: &'a [Estimate],
}

impl Stacks<'_> {
    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>, panel: &Panel, bounds: Bounds) -> Drawn<B, Bounds> {
        let Self { start, width, layers, intervals } = *self;
        let count = layers.iter().map(|layer| layer.heights.len()).max().unwrap_or(0);
        let edge = |index: usize| start - 0.5 + width * index as f64;
        let tops = (0..count).map(|index| layers.iter().map(|layer| layer.heights[index]).sum::<f64>());
        let values = tops.chain(intervals.iter().map(|it| it.high));
        let (y, bounds) = draw_grid(canvas, panel, values, Bounds { bottom: bounds.bottom - TICKS_HEIGHT, ..bounds })?;
        let x = draw_numbers(canvas, &[edge(0), edge(count)], bounds)?;
        for index in 0..count {
            let gap = (0.1 * (x.at(edge(1)) - x.at(edge(0)))).clamp(0.5, 6.0);
            let (left, right) = (x.at(edge(index)) + gap, x.at(edge(index + 1)) - gap);
            let mut below = 0.0;
            for layer in layers.iter().filter(|layer| layer.heights[index] > 0.0) {
                let (bottom, top) = (y.at(below), y.at(below + layer.heights[index]));
                if bottom - top >= 0.2 {
                    canvas.fill(Bounds { left, right, top, bottom }, rgb_of(layer.colour))?;
                }
                below += layer.heights[index];
            }
            if let Some(interval) = intervals.get(index).filter(|it| it.high > it.low && it.value > 0.0) {
                let ends = [interval.low, interval.high].map(|end| (left.midpoint(right), y.at(end)));
                canvas.line(ends, canvas.stroke(INK, 1.0))?;
            }
        }
        Ok(bounds)
    }
}

pub struct Lines<'a> {
    lines: &'a [Line],
    /// With how many there are.
    names: Option<(ColumnNames, usize)>,
}

impl<'a> Lines<'a> {
    pub fn new(lines: &'a [Line], names: &[String], width: f64) -> Self {
        let column_width = (width - AXIS_WIDTH) / names.len() as f64;
        Self { lines, names: (!names.is_empty()).then(|| (ColumnNames::new(names, column_width), names.len())) }
    }

    /// Of what is under the plot.
    pub fn foot_height(&self) -> f64 {
        self.names.as_ref().map_or(TICKS_HEIGHT, |names| names.0.height())
    }

    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>, panel: &Panel, bounds: Bounds) -> Drawn<B, Bounds> {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let values = points().flat_map(|point| [point.estimate.high, point.estimate.value]);
        let bounds = Bounds { bottom: bounds.bottom - self.foot_height(), ..bounds };
        let (y, bounds) = draw_grid(canvas, panel, values, bounds)?;
        let x = match &self.names {
            Some((names, count)) => {
                let x = Axis::spanning([-0.5, *count as f64 - 0.5], bounds.left, bounds.right);
                names.draw(canvas, |index| x.at(index as f64), bounds.bottom)?;
                x
            }
            None => draw_numbers(canvas, &Vec::from_iter(points().map(|point| point.x)), bounds)?,
        };
        for Line { colour, points, .. } in self.lines {
            let colour = rgb_of(*colour);
            let along = |end: fn(&Estimate) -> f64| points.iter().map(move |it| (x.at(it.x), y.at(end(&it.estimate))));
            let band = along(|it| it.high).chain(along(|it| it.low).rev()).map(|point| canvas.pixel(point));
            canvas.area.draw(&Polygon::new(Vec::from_iter(band), colour.mix(0.25)))?;
            // One stroke for each stretch, as plotters draws a sharp corner as a spike.
            for (from, to) in along(|it| it.value).zip(along(|it| it.value).skip(1)) {
                canvas.line([from, to], canvas.stroke(colour, 2.0))?;
            }
            for (&Point { is_marked, .. }, at) in points.iter().zip(along(|it| it.value)) {
                if is_marked {
                    canvas.dot(at, 5.0, colour)?;
                    canvas.dot(at, 3.0, WHITE)?;
                } else if points.len() <= MOST_DOTS {
                    canvas.dot(at, 3.0, colour)?;
                }
            }
        }
        Ok(bounds)
    }
}
