//! The built-in font: how wide text is, where its lines break, and its pixels.
//!
//! plotters puts each letter on a whole pixel, which spaces text unevenly, so a PNG's text is painted here.

use crate::text::{clip, printable};
use ab_glyph::{Font as _, FontRef, GlyphId, PxScale, PxScaleFont, ScaleFont, point};
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;
use std::sync::LazyLock;

/// Past this, a text is no label.
const MOST_LETTERS: usize = 400;
/// How far the middle of a small letter is above the baseline, as a part of the size.
const MIDDLE: f64 = 0.27;

/// Sizes are in points.
#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub colour: RGBColor,
    pub is_bold: bool,
    pub anchor: HPos,
    /// Whether it reads from the bottom up.
    pub is_turned: bool,
}

impl Font {
    pub const fn new(size: f64, colour: RGBColor) -> Self {
        Self { size, colour, is_bold: false, anchor: HPos::Left, is_turned: false }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn aligned(self, anchor: HPos) -> Self {
        Self { anchor, ..self }
    }

    pub fn line_height(self) -> f64 {
        (1.3 * self.size).round()
    }

    fn face(self) -> PxScaleFont<&'static FontRef<'static>> {
        static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            [dejavu::sans::regular(), dejavu::sans::bold()]
                .map(|bytes| FontRef::try_from_slice(bytes).expect("the font is built in"))
        });
        let face = &FACES[usize::from(self.is_bold)];
        let height_per_size = face.height_unscaled() / face.units_per_em().unwrap_or(1.0);
        face.as_scaled(PxScale::from(self.size as f32 * height_per_size))
    }

    /// Each glyph with where it ends.
    fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let face = self.face();
        text.chars().scan(0.0, move |end, letter| {
            let glyph = face.glyph_id(letter);
            *end += face.h_advance(glyph);
            Some((glyph, *end))
        })
    }

    pub fn width_of(self, text: &str) -> f64 {
        self.glyphs(text).take(MOST_LETTERS).last().map_or(0.0, |(_, end)| end.into())
    }

    pub fn widest<'a>(self, texts: impl IntoIterator<Item = &'a str>) -> f64 {
        texts.into_iter().map(|text| self.width_of(text)).fold(0.0, f64::max)
    }

    /// Lines that are no wider than `room`. A word is broken only if it is wider alone.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let fits = |line: &str| self.width_of(line) <= room + 0.5;
        let mut lines = Vec::<String>::new();
        for word in printable(&clip(text, MOST_LETTERS)).split(' ').filter(|word| !word.is_empty()) {
            if let Some(line) = lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
                line.extend([" ", word]);
                continue;
            }
            lines.push(String::new());
            for letter in word.chars() {
                match lines.last_mut().filter(|line| line.is_empty() || fits(&format!("{line}{letter}"))) {
                    Some(line) => line.push(letter),
                    None => lines.push(letter.into()),
                }
            }
        }
        lines
    }

    /// Calls `cover` with each pixel that the text touches, and how much of it. Here sizes are in pixels.
    pub fn paint(self, text: &str, (x, y): (f64, f64), mut cover: impl FnMut(i64, i64, f32)) {
        let face = self.face();
        let share_before = match self.anchor {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let (along, across) = if self.is_turned { (-y, x) } else { (x, y) };
        let start = (along - share_before * self.width_of(text)) as f32;
        let baseline = (across + MIDDLE * self.size).round() as f32;
        for (glyph, end) in self.glyphs(text) {
            let at = point(start + end - face.h_advance(glyph), baseline);
            let Some(outline) = face.outline_glyph(glyph.with_scale_and_position(face.scale(), at)) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, share| {
                let (along, across) = (corner.x as i64 + i64::from(right), corner.y as i64 + i64::from(down));
                if self.is_turned { cover(across, -along, share) } else { cover(along, across, share) }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FONT: Font = Font::new(13.0, RGBColor(0, 0, 0));

    #[test]
    fn wrapping_keeps_every_letter_and_every_line_fits() {
        let text = "Tohåndssverd med en usedvanlig lang beskrivelse, 55,7\u{a0}%";
        for room in [30.0, 60.0, 150.0, 1000.0] {
            let lines = FONT.wrap(text, room);
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(lines.iter().all(|line| FONT.width_of(line) <= room + 0.5), "{lines:?}");
        }
        assert_eq!(FONT.wrap("vinner 55,7\u{a0}%", 80.0), ["vinner", "55,7\u{a0}%"]);
    }

    #[test]
    fn letters_are_evenly_spaced_to_a_small_part_of_a_pixel() {
        let middle_of_last = |letters: usize| {
            let [with, without] = [letters, letters - 1].map(|count| {
                let (mut ink, mut moment) = (0.0, 0.0);
                FONT.paint(&"o".repeat(count), (0.0, 20.0), |x, _, share| {
                    ink += f64::from(share);
                    moment += f64::from(share) * x as f64;
                });
                [ink, moment]
            });
            (with[1] - without[1]) / (with[0] - without[0])
        };
        for letters in 1..12 {
            assert!((middle_of_last(letters + 1) - middle_of_last(letters) - FONT.width_of("o")).abs() < 0.1);
        }
    }
}
