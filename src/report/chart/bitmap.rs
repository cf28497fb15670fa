//! A chart's pixels, and its PNG file.

use super::canvas::Lettering;
use super::font::Font;

/// Three bytes for each pixel, row by row.
pub struct Bitmap {
    pub width: usize,
    pub rgb: Vec<u8>,
}

impl Bitmap {
    /// Averages each square of four pixels into one, which smooths slanted lines.
    pub fn halved(&self) -> Self {
        let mut rgb = Vec::with_capacity(self.rgb.len() / 4);
        for rows in self.rgb.chunks_exact(6 * self.width) {
            let (upper, lower) = rows.split_at(3 * self.width);
            for (upper, lower) in upper.chunks_exact(6).zip(lower.chunks_exact(6)) {
                let sum = |at: usize| [upper[at], upper[at + 3], lower[at], lower[at + 3]].map(u16::from).iter().sum();
                rgb.extend([0, 1, 2].map(sum).map(|sum: u16| (sum / 4) as u8));
            }
        }
        Self { width: self.width / 2, rgb }
    }

    /// `scale` is in pixels to a point.
    pub fn write(&mut self, Lettering { text, at, font }: &Lettering, scale: f64) {
        let colour = [font.colour.0, font.colour.1, font.colour.2];
        Font { size: font.size * scale, ..*font }.paint(text, (at.0 * scale, at.1 * scale), |x, y, share| {
            let is_inside = y >= 0 && (0..self.width as i64).contains(&x);
            let start = is_inside.then(|| 3 * (y as usize * self.width + x as usize));
            let pixel = start.and_then(|start| self.rgb.get_mut(start..start + 3)).unwrap_or_default();
            for (channel, ink) in pixel.iter_mut().zip(colour) {
                *channel =
                    (f32::from(*channel) + (f32::from(ink) - f32::from(*channel)) * share.min(1.0)).round() as u8;
            }
        });
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, (self.rgb.len() / 3 / self.width) as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        writer.finish()?;
        Ok(file)
    }
}
