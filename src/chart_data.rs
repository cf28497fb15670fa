//! Tables and charts as plain data. Rule systems and studies make them, and `report` draws them.

use crate::estimate::Estimate;
use crate::language::Phrase;

/// The derived figures of one unit, as `validate` shows them.
#[derive(Clone, Debug, Default)]
pub(crate) struct StatBlock {
    pub unit: String,
    pub figures: Vec<(String, Phrase)>,
}

impl StatBlock {
    pub fn new<'a>(unit: &str, figures: impl IntoIterator<Item = (&'a str, Phrase)>) -> Self {
        let figures = figures.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self { unit: unit.to_owned(), figures }
    }
}

/// Puts a phrase in the reader's language, with the scenario's labels.
pub(crate) trait Speaker {
    fn say(&self, phrase: &Phrase) -> String;
}

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// The stem of its files.
    pub name: &'static str,
    /// What tells it from the other charts of its page, whose title it shares.
    pub heading: String,
    pub subtitle: String,
    pub panels: Vec<Panel>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub scale: Scale,
    /// The axis of values goes at least this far, so that panels can be compared.
    pub reach: f64,
    pub plot: Plot,
}

/// Whether an axis is marked in percent or in plain numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    Share,
    Plain,
}

#[derive(Clone, Debug)]
pub(crate) enum Plot {
    /// Horizontal bars, each with its interval.
    Bars(Vec<Bar>),
    /// Bars under the names of their groups. The bars' own labels make the legend.
    Groups(Vec<(String, Vec<Bar>)>),
    /// A stacked histogram whose bins begin at `start` and are `width` wide. `intervals` are for each bin's total.
    Stacks {
        start: i64,
        width: i64,
        layers: Vec<Layer>,
        intervals: Vec<Estimate>,
    },
    /// If there are `names`, a point's `x` is an index among them.
    Lines {
        lines: Vec<Line>,
        names: Vec<String>,
    },
    Heat(Heat),
}

/// An index into the palette, or `None` for grey.
pub(crate) type Colour = Option<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub label: String,
    pub estimate: Estimate,
    pub text: String,
    pub colour: Colour,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub name: String,
    pub colour: Colour,
    pub heights: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: f64,
    pub estimate: Estimate,
    /// Drawn hollow, as one that a note is about.
    pub is_marked: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Heat {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub cells: Vec<Option<Square>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Square {
    /// From -1 to 1 with 0 as neutral, or `None` for grey.
    pub tone: Option<f64>,
    pub text: String,
}

impl Chart {
    pub fn new(name: &'static str, subtitle: String, panels: Vec<Panel>) -> Self {
        Self { name, heading: String::new(), subtitle, panels, notes: Vec::new() }
    }

    pub fn headed(self, heading: String) -> Self {
        Self { heading, ..self }
    }
}

impl Panel {
    pub fn new(scale: Scale, x_label: impl Into<String>, plot: Plot) -> Self {
        Self { title: String::new(), x_label: x_label.into(), y_label: String::new(), scale, reach: 0.0, plot }
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Names the vertical axis.
    pub fn against(self, y_label: impl Into<String>) -> Self {
        Self { y_label: y_label.into(), ..self }
    }
}

impl Point {
    pub fn new(x: f64, estimate: Estimate) -> Self {
        Self { x, estimate, is_marked: false }
    }
}
