//! From results to what people and programs read. Only this module knows polars and plotters, and it knows no game.

mod chart;
#[cfg(any(test, feature = "playground"))]
mod data;
mod document;
#[cfg(feature = "cli")]
mod file;
#[cfg(feature = "cli")]
mod folder;
mod format;
#[cfg(feature = "cli")]
mod junit;
mod numbers;
mod page;
mod parquet;
pub(crate) mod view;

pub(crate) use chart::Size;
#[cfg(any(test, feature = "playground"))]
pub(crate) use data::{as_data, exports};
pub use document::Document;
#[cfg(feature = "cli")]
pub(crate) use file::{hold_writes, write_whole};
#[cfg(feature = "cli")]
pub(crate) use folder::{Folder, expected_files};
pub use format::Format;
#[cfg(feature = "cli")]
pub(crate) use junit::junit;
pub(crate) use numbers::Numbers;
pub(crate) use page::Page;

use crate::chart_data::Chart;
use crate::language::{Language, Phrase, say};
use crate::problem::Error;
use crate::scenario::Draft;
use parquet::Frame;
use rayon::prelude::*;
use serde::Serialize;
use std::io::{self, Write};

/// How results are to look.
#[derive(Clone, Default)]
pub(crate) struct Style {
    /// With the language.
    pub numbers: Numbers,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub has_no_footer: bool,
    pub size: Option<Size>,
    /// The command that gives these results, for the footer.
    pub command: String,
}

impl Style {
    pub fn in_language(&self, language: Language) -> Self {
        Self { numbers: Numbers { language, ..self.numbers }, ..self.clone() }
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        self.numbers.language.say(phrase)
    }
}

/// A result that can be printed.
pub(crate) trait View: Serialize {
    fn page(&self, style: &Style) -> Page;

    fn charts(&self, _: &Style) -> Vec<Chart> {
        Vec::new()
    }
}

/// The result of a study, which also has Parquet files.
pub(crate) trait Report: View {
    /// A scenario that reproduces the result, with its `[run]` table filled in, and the seed.
    fn source(&self) -> (Draft, u64);
    /// One for each Parquet file.
    fn frames(&self) -> Vec<Frame<'_>>;

    /// The one that its scenario asks for.
    fn language(&self) -> Language {
        self.source().0.language()
    }
}

fn styled_page(view: &impl View, style: &Style) -> Page {
    let mut page = view.page(style);
    page.title = style.title.clone().unwrap_or(page.title);
    page.lead.splice(0..0, style.subtitle.clone());
    page.language = say!(style, "language-tag");
    if style.has_no_footer {
        (page.credit, page.command) = Default::default();
    }
    page
}

pub(crate) fn print(view: &impl View, format: Format, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let Some(writer) = format.writer() else {
        serde_json::to_writer_pretty(&mut *out, view)?;
        return writeln!(out);
    };
    let mut page = styled_page(view, style);
    if format == Format::Html {
        let pictures = view.charts(style).into_iter().map(|chart| chart::picture(&chart, style));
        page.pictures = pictures.collect::<Result<_, _>>().map_err(io::Error::other)?;
    }
    out.write_all(writer.text(&page, style).as_bytes())
}

/// Where a report's files go.
pub(crate) trait Destination {
    fn stage(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error>;
}

/// Adds a report's files to a folder, to be committed by the caller.
pub(crate) fn stage(report: &impl Report, style: &Style, folder: &mut impl Destination) -> Result<(), Error> {
    #[cfg(feature = "parquet")]
    parquet::stage(report, folder)?;
    stage_page(report, style, folder)
}

/// The charts and `report.html`.
pub(crate) fn stage_page(view: &impl View, style: &Style, folder: &mut impl Destination) -> Result<(), Error> {
    let mut page = styled_page(view, style);
    let draw = |chart: &Chart| Ok::<_, String>((chart::files(chart, &page, style)?, chart::picture(chart, style)?));
    let drawn: Vec<_> = view.charts(style).par_iter().map(|chart| (chart.name, draw(chart))).collect();
    for (name, drawn) in drawn {
        let (files, picture) = drawn.map_err(|cause| Error::unwritable(format!("{name}.png").as_ref(), cause))?;
        folder.stage(&format!("{name}.svg"), |file| file.write_all(files.svg.as_bytes()))?;
        folder.stage(&format!("{name}.png"), |file| file.write_all(&files.png))?;
        page.pictures.push(picture);
    }
    folder.stage("report.html", |file| {
        file.write_all(format::html::document(&page).map_err(io::Error::other)?.as_bytes())
    })
}
