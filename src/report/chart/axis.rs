//! Axes of numbers and of names.

use super::canvas::{AXIS_LABEL, Canvas, Drawn, LABEL, Paragraph};
use super::font::Font;
use crate::chart_data::Scale;
use crate::report::Numbers;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// What a line of numbers takes under a plot.
pub const TICKS_HEIGHT: f64 = 24.0;
const GAP: f64 = 6.0;

/// Maps the values from `least` to `most` onto the points from `from` to `to`.
#[derive(Clone, Copy)]
pub struct Axis {
    pub least: f64,
    pub most: f64,
    from: f64,
    to: f64,
}

impl Axis {
    pub fn spanning(values: impl IntoIterator<Item = f64>, from: f64, to: f64) -> Self {
        let (least, most) = values
            .into_iter()
            .filter(|it| it.is_finite())
            .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let least = if least > most { 0.0 } else { least };
        Self { least, most: if most > least + 1e-9 { most } else { least + 1.0 }, from, to }
    }

    pub fn at(self, value: f64) -> f64 {
        self.from + (self.to - self.from) * ((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0)
    }

    /// Round values, about `spacing` points apart.
    pub fn ticks(self, spacing: f64) -> Vec<f64> {
        RangedCoordf64::from(self.least..self.most)
            .key_points((((self.to - self.from).abs() / spacing) as usize).max(3))
    }
}

pub fn tick_text(value: f64, scale: Scale, numbers: Numbers) -> String {
    if scale == Scale::Share { numbers.percent(&numbers.plain(value * 100.0)) } else { numbers.plain(value) }
}

/// The names under columns of equal width. They are wrapped, made smaller or turned, and never cut.
pub struct ColumnNames {
    names: Vec<Paragraph>,
    /// Of a long run of numbers, or where a column is thinner than a line, only every few are shown.
    every: usize,
}

impl ColumnNames {
    pub fn new(names: &[String], column_width: f64) -> Self {
        let room = column_width - GAP;
        let font = |size: f64| Font { size, ..LABEL }.aligned(HPos::Center);
        let longest_word = LABEL.widest(names.iter().flat_map(|name| name.split(' ')));
        let size = (LABEL.size * room / longest_word.max(1.0)).min(LABEL.size).floor();
        let are_numbers = names.iter().all(|name| !name.contains(char::is_alphabetic));
        let (font, room, pitch) = if size >= 11.0 {
            (font(size), room, 0.0)
        } else if are_numbers {
            (font(AXIS_LABEL.size), f64::MAX, longest_word + GAP)
        } else {
            let turned = Font { is_turned: true, ..font(AXIS_LABEL.size) }.aligned(HPos::Right);
            (turned, f64::MAX, turned.size)
        };
        let every = (pitch / column_width).ceil().max(1.0) as usize;
        Self { names: names.iter().step_by(every).map(|name| Paragraph::new(name, font, room)).collect(), every }
    }

    pub fn height(&self) -> f64 {
        let height = |name: &Paragraph| if name.font.is_turned { name.width() } else { name.height() };
        2.0 * GAP + self.names.iter().map(height).fold(0.0, f64::max)
    }

    /// `middle` gives that of a column.
    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>, middle: impl Fn(usize) -> f64, top: f64) -> Drawn<B> {
        for (index, name) in self.names.iter().enumerate() {
            let rise = if name.font.is_turned { name.height() / 2.0 } else { 0.0 };
            canvas.paragraph(name, middle(index * self.every), top + GAP - rise)?;
        }
        Ok(())
    }
}

/// The names beside rows. They take `share` of the width, or up to half of it if a word would be broken.
pub fn row_names<'a>(names: impl Iterator<Item = &'a str> + Clone, width: f64, share: f64) -> Vec<Paragraph> {
    let longest_word = LABEL.widest(names.clone().flat_map(|name| name.split(' ')));
    let room = longest_word.clamp(share * width, 0.5 * width);
    names.map(|name| Paragraph::new(name, LABEL.aligned(HPos::Right), room)).collect()
}
