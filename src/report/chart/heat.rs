//! A heat map with its values printed.

use super::axis::{ColumnNames, row_names};
use super::canvas::{Bounds, Canvas, Drawn, INK, LABEL, PALETTE, Paragraph};
use super::font::Font;
use crate::chart_data::{Heat, Square};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

const ROW_HEIGHT: f64 = 27.0;
const MOST_ROWS_AT_FULL_HEIGHT: usize = 200;
const NAME_GAP: f64 = 8.0;
/// A chart is made wider, to keep its figures this large.
const SMALL_FONT: f64 = 10.0;
/// Smaller figures are left out.
const SMALLEST_FONT: f64 = 5.0;
const GREY: RGBColor = RGBColor(0xc4, 0xc8, 0xce);

pub struct HeatMap<'a> {
    heat: &'a Heat,
    rows: Vec<Paragraph>,
    columns: ColumnNames,
}

/// From orange through near white to blue.
fn shade(tone: f64) -> RGBColor {
    let (RGBColor(red, green, blue), most_strength) = if tone < 0.0 { (PALETTE[5], 0.75) } else { (PALETTE[0], 1.0) };
    let strength = tone.abs().min(1.0) * most_strength;
    let mixed = |full: u8| (247.0 + (f64::from(full) - 247.0) * strength) as u8;
    RGBColor(mixed(red), mixed(green), mixed(blue))
}

/// A huge map is judged by its first figures.
fn widest_figure(heat: &Heat) -> f64 {
    LABEL.widest(heat.cells.iter().flatten().take(2000).map(|square| square.text.as_str())).max(1.0)
}

fn names_width(rows: &[Paragraph]) -> f64 {
    rows.iter().map(Paragraph::width).fold(0.0, f64::max) + NAME_GAP
}

impl<'a> HeatMap<'a> {
    pub fn new(heat: &'a Heat, width: f64) -> Self {
        let rows = row_names(heat.rows.iter().map(String::as_str), width, 0.28);
        let columns = ColumnNames::new(&heat.columns, (width - names_width(&rows)) / heat.columns.len() as f64);
        Self { heat, rows, columns }
    }

    /// The width at which its figures can be read.
    pub fn least_width(&self) -> f64 {
        let column = widest_figure(self.heat) * SMALL_FONT / LABEL.size + 6.0;
        names_width(&self.rows) + column * self.heat.columns.len() as f64
    }

    pub fn height(&self) -> f64 {
        let row = self.rows.iter().map(|name| name.height() + 6.0).fold(ROW_HEIGHT, f64::max);
        row * self.rows.len().min(MOST_ROWS_AT_FULL_HEIGHT) as f64 + self.columns.height()
    }

    /// Returns the bounds of the cells.
    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>, bounds: Bounds) -> Drawn<B, Bounds> {
        let heat = self.heat;
        let (left, bottom) = (bounds.left + names_width(&self.rows), bounds.bottom - self.columns.height());
        let bounds = Bounds { left, bottom, ..bounds };
        let cell_width = bounds.width() / heat.columns.len() as f64;
        let cell_height = bounds.height() / heat.rows.len() as f64;

        let size = (LABEL.size * (cell_width - 6.0) / widest_figure(heat)).min(LABEL.size).min(0.7 * cell_height);
        let is_legible = size >= SMALLEST_FONT;
        let gap = if is_legible { 2.0 } else { 0.0 };
        for (index, cell) in heat.cells.iter().enumerate() {
            let Some(Square { tone, text }) = cell else { continue };
            let left = bounds.left + cell_width * (index % heat.columns.len()) as f64;
            let top = bounds.top + cell_height * (index / heat.columns.len()) as f64;
            let square = Bounds { left, right: left + cell_width - gap, top, bottom: top + cell_height - gap };
            canvas.fill(square, tone.map_or(GREY, shade))?;
            if is_legible {
                let font = Font::new(size, if *tone > Some(0.75) { WHITE } else { INK }).aligned(HPos::Center);
                canvas.text(text, (left + cell_width / 2.0 - 1.0, top + cell_height / 2.0 - 1.0), font)?;
            }
        }

        // Where cells are small, only every few rows are named.
        let rows_per_name = (LABEL.size / cell_height).ceil().max(1.0);
        for (row, name) in self.rows.iter().enumerate().step_by(rows_per_name as usize) {
            let middle = bounds.top + cell_height * (row as f64 + 0.5) - 1.0;
            canvas.paragraph(name, bounds.left - NAME_GAP, middle - name.height() / 2.0)?;
        }
        self.columns.draw(canvas, |column| bounds.left + cell_width * (column as f64 + 0.5) - 1.0, bounds.bottom)?;
        Ok(bounds)
    }
}
