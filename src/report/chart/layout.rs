//! A whole chart laid out for one width: the text above, the panels, and the text below.

use super::Captioned;
use super::bitmap::Bitmap;
use super::canvas::{Bounds, Canvas, Drawn, INK, Lettering, MUTED, Paragraph};
use super::font::Font;
use super::panel::PanelLayout;
use crate::chart_data::Plot;
use crate::report::Numbers;
use plotters::coord::Shift;
use plotters::prelude::*;
use std::cell::RefCell;

const MARGIN: f64 = 14.0;
const GAP: f64 = 10.0;
/// However many columns a heat map has.
const MOST_WIDTH: f64 = 1400.0;
const MOST_PIXELS_SMOOTHED: u32 = 8_000_000;

pub struct Layout<'a> {
    head: Vec<Paragraph>,
    panels: Vec<PanelLayout<'a>>,
    foot: Vec<Paragraph>,
    /// In points.
    pub width: u32,
    has_slanted_lines: bool,
    numbers: Numbers,
}

fn height_of(paragraphs: &[Paragraph]) -> f64 {
    paragraphs.iter().map(Paragraph::height).sum()
}

impl<'a> Layout<'a> {
    /// Wider than `width` if it could not be read otherwise.
    pub fn new(chart: &Captioned<'a>, width: u32) -> Self {
        let layout = Self::exactly(chart, width);
        let least = layout.panels.iter().map(PanelLayout::least_width).fold(0.0, f64::max) + 2.0 * MARGIN;
        let least = least.min(MOST_WIDTH).ceil() as u32;
        if least > width { Self::exactly(chart, least) } else { layout }
    }

    fn exactly(chart: &Captioned<'a>, width: u32) -> Self {
        let room = f64::from(width) - 2.0 * MARGIN;
        let notes = chart.notes.iter().map(|note| Paragraph::new(note, Font::new(11.0, MUTED), room));
        Self {
            head: vec![
                Paragraph::new(&chart.title, Font::new(18.0, INK).bold(), room),
                Paragraph::new(&chart.subtitle, Font::new(13.0, MUTED), room),
            ],
            panels: chart.panels.iter().map(|panel| PanelLayout::new(panel, room, chart.panels.len() == 1)).collect(),
            foot: notes.chain([Paragraph::new(&chart.credit, Font::new(10.0, MUTED), room)]).collect(),
            width,
            has_slanted_lines: chart.panels.iter().any(|panel| matches!(panel.plot, Plot::Lines { .. })),
            numbers: chart.numbers,
        }
    }

    fn text_height(&self) -> f64 {
        height_of(&self.head) + height_of(&self.foot) + MARGIN + 2.0 * GAP
    }

    pub fn height(&self) -> u32 {
        (self.text_height() + self.panels.iter().map(PanelLayout::height).sum::<f64>()).ceil() as u32
    }

    fn draw<B: DrawingBackend>(
        &self,
        area: DrawingArea<B, Shift>,
        letterings: Option<&RefCell<Vec<Lettering>>>,
    ) -> Drawn<B> {
        let (pixels_wide, pixels_high) = area.dim_in_pixel();
        let scale = f64::from(pixels_wide) / f64::from(self.width);
        let canvas = Canvas { area: &area, scale, numbers: self.numbers, letterings };
        area.fill(&WHITE)?;
        let room = (f64::from(pixels_high) / scale - self.text_height()).max(1.0);
        let stretch = room / self.panels.iter().map(PanelLayout::height).sum::<f64>();
        let write = |paragraphs: &[Paragraph], top: f64| {
            paragraphs.iter().try_fold(top, |top, paragraph| canvas.paragraph(paragraph, MARGIN, top))
        };
        let mut top = write(&self.head, MARGIN)? + GAP;
        for panel in &self.panels {
            let bottom = top + panel.height() * stretch;
            panel.draw(&canvas, Bounds { left: MARGIN, right: f64::from(self.width) - MARGIN, top, bottom })?;
            top = bottom;
        }
        write(&self.foot, top)?;
        area.present()
    }

    pub fn svg(&self, pixels: (u32, u32)) -> Result<String, String> {
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, pixels).into_drawing_area(), None).map_err(|it| it.to_string())?;
        Ok(svg)
    }

    pub fn png(&self, pixels: (u32, u32)) -> Result<Vec<u8>, String> {
        let is_smoothed = self.has_slanted_lines && pixels.0 * pixels.1 <= MOST_PIXELS_SMOOTHED;
        let drawn = if is_smoothed { (2 * pixels.0, 2 * pixels.1) } else { pixels };
        let mut bitmap = Bitmap { width: drawn.0 as usize, rgb: vec![0; 3 * drawn.0 as usize * drawn.1 as usize] };
        let letterings = RefCell::default();
        let area = BitMapBackend::with_buffer(&mut bitmap.rgb, drawn).into_drawing_area();
        self.draw(area, Some(&letterings)).map_err(|cause| cause.to_string())?;
        let mut bitmap = if is_smoothed { bitmap.halved() } else { bitmap };
        for lettering in letterings.into_inner() {
            bitmap.write(&lettering, f64::from(pixels.0) / f64::from(self.width));
        }
        bitmap.to_png().map_err(|cause| cause.to_string())
    }
}
