//! A panel: its title, its legend and the names of its axes, around a plot.

use super::axis::TICKS_HEIGHT;
use super::bars::Bars;
use super::canvas::{AXIS_LABEL, Bounds, Canvas, Drawn, LABEL, Paragraph, rgb_of};
use super::curves::{Lines, Stacks};
use super::heat::HeatMap;
use crate::chart_data::{Colour, Panel, Plot};
use indexmap::IndexMap;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

const MOST_KEYS: usize = 40;
const SWATCH: f64 = 11.0;
/// Under the title, and under the legend.
const GAP: f64 = 5.0;
const PANEL_GAP: f64 = 14.0;

enum Fitted<'a> {
    Bars(Bars<'a>),
    Stacks(Stacks<'a>),
    Lines(Lines<'a>),
    Heat(HeatMap<'a>),
}

/// One entry of a legend, with its place from the legend's corner.
struct Key {
    name: Paragraph,
    colour: Colour,
    at: (f64, f64),
}

/// A panel laid out for one width.
pub struct PanelLayout<'a> {
    panel: &'a Panel,
    title: Paragraph,
    keys: Vec<Key>,
    y_label: Paragraph,
    plot: Fitted<'a>,
    /// Of a histogram or lines, whose data give them none.
    curve_height: f64,
    x_label: Paragraph,
}

impl<'a> PanelLayout<'a> {
    pub fn new(panel: &'a Panel, width: f64, is_alone: bool) -> Self {
        let plot = match &panel.plot {
            Plot::Bars(bars) => {
                Fitted::Bars(Bars::new(bars.iter().map(|bar| (bar.label.as_str(), std::slice::from_ref(bar))), width))
            }
            Plot::Groups(groups) => Fitted::Bars(Bars::new(groups.iter().map(|it| (it.0.as_str(), &it.1[..])), width)),
            Plot::Stacks { start, width, layers, intervals } => {
                Fitted::Stacks(Stacks { start: *start as f64, width: *width as f64, layers, intervals })
            }
            Plot::Lines { lines, names } => Fitted::Lines(Lines::new(lines, names, width)),
            Plot::Heat(heat) => Fitted::Heat(HeatMap::new(heat, width)),
        };
        Self {
            panel,
            title: Paragraph::new(&panel.title, LABEL.bold(), width),
            keys: legend(&panel.plot, width),
            y_label: Paragraph::new(&panel.y_label, AXIS_LABEL, width),
            curve_height: if is_alone && matches!(plot, Fitted::Lines(_)) { 270.0 } else { 170.0 },
            x_label: Paragraph::new(&panel.x_label, AXIS_LABEL.aligned(HPos::Center), width),
            plot,
        }
    }

    pub fn least_width(&self) -> f64 {
        if let Fitted::Heat(heat) = &self.plot { heat.least_width() } else { 0.0 }
    }

    /// Of the title, the legend and the name of the vertical axis.
    fn head_heights(&self) -> [f64; 3] {
        let legend = self.keys.iter().map(|key| key.at.1 + key.name.height()).fold(0.0, f64::max);
        [self.title.height(), legend, self.y_label.height()].map(|height| if height > 0.0 { height + GAP } else { 0.0 })
    }

    pub fn height(&self) -> f64 {
        let plot = match &self.plot {
            Fitted::Bars(bars) => bars.height(),
            Fitted::Stacks(_) => self.curve_height + TICKS_HEIGHT,
            Fitted::Lines(lines) => self.curve_height + lines.foot_height(),
            Fitted::Heat(heat) => heat.height(),
        };
        self.head_heights().iter().sum::<f64>() + plot + self.x_label.height() + PANEL_GAP
    }

    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>, bounds: Bounds) -> Drawn<B> {
        let [title, legend, y_label] = self.head_heights();
        canvas.paragraph(&self.title, bounds.left, bounds.top)?;
        for Key { name, colour, at } in &self.keys {
            let (left, top) = (bounds.left + at.0, bounds.top + title + at.1);
            canvas.fill(
                Bounds { left, right: left + SWATCH, top: top + 3.0, bottom: top + 3.0 + SWATCH },
                rgb_of(*colour),
            )?;
            canvas.paragraph(name, left + SWATCH + GAP, top)?;
        }
        canvas.paragraph(&self.y_label, bounds.left, bounds.top + title + legend)?;

        let top = bounds.top + title + legend + y_label;
        let inner =
            Bounds { top, bottom: (bounds.bottom - self.x_label.height() - PANEL_GAP).max(top + 1.0), ..bounds };
        let plotted = match &self.plot {
            Fitted::Bars(bars) => bars.draw(canvas, self.panel, inner)?,
            Fitted::Stacks(stacks) => stacks.draw(canvas, self.panel, inner)?,
            Fitted::Lines(lines) => lines.draw(canvas, self.panel, inner)?,
            Fitted::Heat(heat) => heat.draw(canvas, inner)?,
        };
        let half = self.x_label.width() / 2.0;
        let middle = plotted.left.midpoint(plotted.right).min(bounds.right - half).max(bounds.left + half);
        canvas.paragraph(&self.x_label, middle, inner.bottom).map(drop)
    }
}

/// Empty if there is only one colour to name.
fn legend(plot: &Plot, width: f64) -> Vec<Key> {
    let names: Vec<(&str, Colour)> = match plot {
        Plot::Stacks { layers, .. } => layers.iter().map(|layer| (layer.name.as_str(), layer.colour)).collect(),
        Plot::Lines { lines, .. } => lines.iter().map(|line| (line.name.as_str(), line.colour)).collect(),
        Plot::Groups(groups) => {
            let coloured = groups.iter().flat_map(|group| &group.1).filter(|bar| bar.colour.is_some());
            Vec::from_iter(coloured.map(|bar| (bar.label.as_str(), bar.colour)).collect::<IndexMap<_, _>>())
        }
        Plot::Bars(_) | Plot::Heat(_) => Vec::new(),
    };
    let (mut keys, mut at, mut line_height) = (Vec::new(), (0.0, 0.0), 0.0);
    for &(name, colour) in names.iter().take(if names.len() > 1 { MOST_KEYS } else { 0 }) {
        let name = Paragraph::new(name, LABEL, width - SWATCH - GAP);
        let key_width = SWATCH + GAP + name.width();
        if at.0 + key_width > width {
            at = (0.0, at.1 + std::mem::take(&mut line_height));
        }
        line_height = name.height().max(line_height);
        keys.push(Key { name, colour, at });
        at.0 += key_width + PANEL_GAP;
    }
    keys
}
