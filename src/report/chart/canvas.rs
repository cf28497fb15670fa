//! Draws text, lines and boxes. Sizes are in points, which the canvas scales to pixels.

use super::font::Font;
use crate::chart_data::Colour;
use crate::report::Numbers;
use crate::text::printable;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};
use std::cell::RefCell;

/// The first is the one that is built in. The others are about as wide, for an SVG on a machine without it.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// plotters takes a line height where CSS takes a font size. This is their ratio.
const LINE_PER_SIZE: f64 = 1.24;

pub const INK: RGBColor = RGBColor(0x1f, 0x23, 0x28);
pub const MUTED: RGBColor = RGBColor(0x57, 0x60, 0x6a);
pub const GRIDLINE: RGBColor = RGBColor(0xe3, 0xe6, 0xea);
/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart. Their yellow is darkened,
/// to show as a line.
pub const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(190, 180, 40),
];

pub const LABEL: Font = Font::new(13.0, INK);
pub const AXIS_LABEL: Font = Font::new(12.0, MUTED);

pub type Drawn<B, T = ()> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// After the palette come darker shades of it.
pub fn rgb_of(colour: Colour) -> RGBColor {
    let Some(index) = colour else { return RGBColor(0xa8, 0xae, 0xb6) };
    let RGBColor(red, green, blue) = PALETTE[index % PALETTE.len()];
    let divisor = 1 + (index / PALETTE.len() % 2) as u8;
    RGBColor(red / divisor, green / divisor, blue / divisor)
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Bounds {
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }
}

/// Text, already broken into lines.
pub struct Paragraph {
    pub lines: Vec<String>,
    pub font: Font,
}

impl Paragraph {
    pub fn new(text: &str, font: Font, room: f64) -> Self {
        Self { lines: font.wrap(text, room), font }
    }

    pub fn width(&self) -> f64 {
        self.font.widest(self.lines.iter().map(String::as_str))
    }

    pub fn height(&self) -> f64 {
        self.font.line_height() * self.lines.len() as f64
    }
}

/// A line of text that is yet to be painted.
pub struct Lettering {
    pub text: String,
    pub at: (f64, f64),
    pub font: Font,
}

pub struct Canvas<'a, B: DrawingBackend> {
    pub area: &'a DrawingArea<B, Shift>,
    /// Pixels to a point.
    pub scale: f64,
    pub numbers: Numbers,
    /// Takes the text in place of the backend.
    pub letterings: Option<&'a RefCell<Vec<Lettering>>>,
}

impl<B: DrawingBackend> Canvas<'_, B> {
    pub fn pixel(&self, (x, y): (f64, f64)) -> (i32, i32) {
        ((x * self.scale).round() as i32, (y * self.scale).round() as i32)
    }

    pub fn stroke(&self, colour: RGBColor, width: f64) -> ShapeStyle {
        colour.stroke_width((width * self.scale).round().max(1.0) as u32)
    }

    /// `at` is at the height of the line's middle.
    pub fn text(&self, text: &str, at: (f64, f64), font: Font) -> Drawn<B> {
        let text = printable(text);
        if let Some(letterings) = self.letterings {
            letterings.borrow_mut().push(Lettering { text, at, font });
        } else if !text.is_empty() {
            let weight = if font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
            let turn = if font.is_turned { FontTransform::Rotate270 } else { FontTransform::None };
            let face = FontDesc::new(FAMILY.into(), font.size * LINE_PER_SIZE * self.scale, weight).transform(turn);
            let style = face.color(&font.colour).pos(Pos::new(font.anchor, VPos::Center));
            self.area.draw_text(&text, &style, self.pixel(at))?;
        }
        Ok(())
    }

    /// Returns its bottom.
    pub fn paragraph(&self, paragraph: &Paragraph, x: f64, top: f64) -> Drawn<B, f64> {
        for (index, line) in paragraph.lines.iter().enumerate() {
            self.text(line, (x, top + paragraph.font.line_height() * (index as f64 + 0.5)), paragraph.font)?;
        }
        Ok(top + paragraph.height())
    }

    pub fn fill(&self, bounds: Bounds, colour: RGBColor) -> Drawn<B> {
        self.area.draw(&Rectangle::new(
            [self.pixel((bounds.left, bounds.top)), self.pixel((bounds.right, bounds.bottom))],
            colour.filled(),
        ))
    }

    pub fn line(&self, points: impl IntoIterator<Item = (f64, f64)>, stroke: ShapeStyle) -> Drawn<B> {
        self.area.draw(&PathElement::new(points.into_iter().map(|point| self.pixel(point)).collect::<Vec<_>>(), stroke))
    }

    pub fn dot(&self, at: (f64, f64), radius: f64, colour: RGBColor) -> Drawn<B> {
        self.area.draw(&Circle::new(self.pixel(at), radius * self.scale, colour.filled()))
    }
}
