//! Charts as SVG and PNG, with a font of their own.

mod axis;
mod bars;
mod bitmap;
mod canvas;
mod curves;
mod font;
mod heat;
mod layout;
mod panel;

use super::{Numbers, Page, Style};
use crate::chart_data::{Chart, Panel, Plot};
use crate::language::say;
use crate::text::clip;
use bars::MOST_BARS;
use layout::Layout;

/// In points. A wider chart could not be read when a phone shrinks it.
const WIDTH: u32 = 600;
const PHONE_WIDTH: u32 = 380;
const PNG_SCALE: u32 = 2;
const MOST_PANELS: usize = 12;
/// A taller PNG gets one pixel to a point, or less.
const MOST_PIXELS_HIGH: u32 = 16_000;

/// `--size`, in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size(u32, u32);

impl Size {
    pub fn parse(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|pixels| (200..=8000).contains(pixels));
        let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Self(side(width)?, side(height)?)));
        size.ok_or_else(|| "write it like 1200x630, with each side from 200 to 8000".to_owned())
    }
}

/// A chart that stands alone, with its page's title and footer.
pub(super) struct Files {
    pub svg: String,
    pub png: Vec<u8>,
}

/// A chart as part of its page.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Picture {
    /// The stem of its files.
    pub name: &'static str,
    pub svg: String,
    /// Laid out anew for a phone.
    pub narrow_svg: String,
    pub alt: String,
}

/// Panels with all the text around them.
struct Captioned<'a> {
    title: String,
    subtitle: String,
    panels: &'a [Panel],
    notes: Vec<String>,
    credit: String,
    numbers: Numbers,
}

impl<'a> Captioned<'a> {
    fn in_a_page(chart: &'a Chart, style: &Style) -> Self {
        let panels = &chart.panels[..chart.panels.len().min(MOST_PANELS)];
        let bars = panels.iter().map(|panel| match &panel.plot {
            Plot::Bars(bars) => bars.len(),
            Plot::Groups(groups) => groups.len(),
            _ => 0,
        });
        let (bars, all_panels) = (bars.max().unwrap_or(0), chart.panels.len());
        let left_out = [
            (all_panels > MOST_PANELS)
                .then(|| say!(style, "chart-first-panels", shown = MOST_PANELS, all = all_panels)),
            (bars > MOST_BARS).then(|| say!(style, "chart-first-bars", shown = MOST_BARS, all = bars)),
        ];
        Self {
            title: chart.heading.clone(),
            subtitle: chart.subtitle.clone(),
            panels,
            notes: chart.notes.iter().cloned().chain(left_out.into_iter().flatten()).collect(),
            credit: String::new(),
            numbers: style.numbers,
        }
    }

    fn alone(chart: &'a Chart, page: &Page, style: &Style) -> Self {
        let mut captioned = Self { credit: page.credit.clone(), ..Self::in_a_page(chart, style) };
        captioned.title =
            if chart.heading.is_empty() { page.title.clone() } else { format!("{}: {}", page.title, chart.heading) };
        if let Some(subtitle) = &style.subtitle {
            // The chart's own still says what is drawn.
            captioned.notes.insert(0, std::mem::replace(&mut captioned.subtitle, subtitle.clone()));
        }
        captioned
    }
}

pub(super) fn files(chart: &Chart, page: &Page, style: &Style) -> Result<Files, String> {
    let chart = Captioned::alone(chart, page, style);
    let Some(Size(wide, high)) = style.size else {
        let layout = Layout::new(&chart, WIDTH);
        let (wide, high) = (layout.width, layout.height());
        let pixels_high = (PNG_SCALE * high).min(MOST_PIXELS_HIGH);
        let png =
            layout.png(((u64::from(wide) * u64::from(pixels_high) / u64::from(high)).max(1) as u32, pixels_high))?;
        return Ok(Files { svg: layout.svg((wide, high))?, png });
    };
    // In a given size, the letters shrink as far as is needed for the chart to fit.
    let mut layout = Layout::new(&chart, WIDTH.min(wide));
    while u64::from(layout.height()) * u64::from(wide) * 9 > u64::from(layout.width) * u64::from(high) * 10 {
        layout = Layout::new(&chart, layout.width + layout.width / 10);
    }
    Ok(Files { svg: layout.svg((wide, high))?, png: layout.png((wide, high))? })
}

pub(super) fn picture(chart: &Chart, style: &Style) -> Result<Picture, String> {
    let captioned = Captioned::in_a_page(chart, style);
    let [svg, narrow_svg] = [WIDTH, PHONE_WIDTH].map(|width| {
        let layout = Layout::new(&captioned, width);
        layout.svg((layout.width, layout.height()))
    });
    Ok(Picture { name: chart.name, svg: svg?, narrow_svg: narrow_svg?, alt: alt_text(chart, style) })
}

fn alt_text(chart: &Chart, style: &Style) -> String {
    let describe = |Panel { x_label, y_label, plot, .. }: &Panel| match plot {
        Plot::Bars(bars) => {
            let bars: Vec<String> = bars.iter().map(|bar| format!("{} {}", bar.label, bar.text)).collect();
            say!(style, "alt-bars", bars = bars.join(", "))
        }
        Plot::Groups(_) => say!(style, "alt-groups", x = x_label, y = y_label),
        Plot::Stacks { .. } => say!(style, "alt-histogram", x = x_label, y = y_label),
        Plot::Lines { .. } => say!(style, "alt-lines", x = x_label, y = y_label),
        Plot::Heat(_) => say!(style, "alt-heat-map", x = x_label, y = y_label),
    };
    let panels = chart.panels.iter().take(3).flat_map(|panel| [panel.title.clone(), describe(panel)]);
    let parts = [chart.heading.clone(), chart.subtitle.clone()].into_iter().chain(panels);
    clip(&parts.filter(|part| !part.is_empty()).map(|part| part + ".").collect::<Vec<_>>().join(" "), 600)
}
