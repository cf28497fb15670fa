//! Horizontal bars with their intervals, alone or in groups.

use super::axis::{Axis, TICKS_HEIGHT, row_names, tick_text};
use super::canvas::{AXIS_LABEL, Bounds, Canvas, Drawn, GRIDLINE, INK, LABEL, MUTED, Paragraph, rgb_of};
use crate::chart_data::{Bar, Panel};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

pub const MOST_BARS: usize = 200;
const BAR_PITCH: f64 = 18.0;
const ROW_GAP: f64 = 8.0;

pub struct Bars<'a> {
    rows: Vec<(Paragraph, &'a [Bar])>,
}

impl<'a> Bars<'a> {
    pub fn new(rows: impl Iterator<Item = (&'a str, &'a [Bar])>, width: f64) -> Self {
        let (names, bars): (Vec<&str>, Vec<&[Bar]>) = rows.take(MOST_BARS).unzip();
        Self { rows: row_names(names.into_iter(), width, 0.36).into_iter().zip(bars).collect() }
    }

    fn row_heights(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().map(|(name, bars)| name.height().max(BAR_PITCH * bars.len() as f64) + ROW_GAP)
    }

    pub fn height(&self) -> f64 {
        self.row_heights().sum::<f64>().max(BAR_PITCH) + TICKS_HEIGHT
    }

    /// Returns the bounds between the names and the figures.
    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>, panel: &Panel, bounds: Bounds) -> Drawn<B, Bounds> {
        let all = || self.rows.iter().flat_map(|row| row.1);
        let bounds = Bounds {
            left: bounds.left + self.rows.iter().map(|row| row.0.width()).fold(0.0, f64::max) + 10.0,
            right: bounds.right - LABEL.widest(all().map(|bar| bar.text.as_str())) - 10.0,
            bottom: bounds.bottom - TICKS_HEIGHT,
            ..bounds
        };
        let ends = all().flat_map(|bar| [bar.estimate.low, bar.estimate.high]);
        let x = Axis::spanning(ends.chain([0.0, panel.reach]), bounds.left, bounds.right);
        for value in x.ticks(52.0) {
            canvas.line([(x.at(value), bounds.top), (x.at(value), bounds.bottom)], canvas.stroke(GRIDLINE, 1.0))?;
            let text = tick_text(value, panel.scale, canvas.numbers);
            canvas.text(&text, (x.at(value), bounds.bottom + 13.0), AXIS_LABEL.aligned(HPos::Center))?;
        }
        let stretch = bounds.height() / (self.height() - TICKS_HEIGHT);
        let mut top = bounds.top;
        for ((name, bars), height) in self.rows.iter().zip(self.row_heights()) {
            let (middle, pitch) = (top + stretch * height / 2.0, (stretch * BAR_PITCH).min(40.0));
            canvas.paragraph(name, bounds.left - 10.0, middle - name.height() / 2.0)?;
            for (index, bar) in bars.iter().enumerate() {
                draw_bar(canvas, bar, x, middle + pitch * (index as f64 + 0.5 - bars.len() as f64 / 2.0), pitch)?;
            }
            top += stretch * height;
        }
        canvas.line([(x.at(0.0), bounds.top), (x.at(0.0), bounds.bottom)], canvas.stroke(MUTED, 1.0))?;
        Ok(bounds)
    }
}

fn draw_bar<B: DrawingBackend>(canvas: &Canvas<B>, bar: &Bar, x: Axis, y: f64, pitch: f64) -> Drawn<B> {
    let Bar { estimate, text, colour, .. } = bar;
    let half_height = pitch / 2.0 - 1.0;
    let (left, right) = (x.at(estimate.value.min(0.0)), x.at(estimate.value.max(0.0)));
    canvas.fill(Bounds { left, right, top: y - half_height, bottom: y + half_height }, rgb_of(*colour))?;
    let (low, high, cap) = (x.at(estimate.low), x.at(estimate.high), 0.45 * half_height);
    // Exact odds have an interval too, far thinner than a line.
    if high - low > 0.01 {
        for line in [[(low, y), (high, y)], [(low, y - cap), (low, y + cap)], [(high, y - cap), (high, y + cap)]] {
            canvas.line(line, canvas.stroke(INK, 1.0))?;
        }
    }
    canvas.text(text, (x.at(estimate.high.max(0.0)) + 7.0, y), LABEL)
}
