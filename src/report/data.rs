//! A result as plain data, for a web page to show.

use super::page::{Block, Placing};
use super::{Format, Style, View, chart, print, styled_page};
use crate::problem::Error;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};
use strum::VariantArray;

/// Its page, with the blocks that `report.html` has.
pub(crate) fn as_data(view: &impl View, style: &Style, with_pictures: bool) -> Result<Value, Error> {
    let page = styled_page(view, style);
    let charts = if with_pictures { view.charts(style) } else { Vec::new() };
    let pictures: Result<Vec<_>, _> = charts.iter().map(|chart| chart::picture(chart, style)).collect();
    let blocks: Vec<&Block> = page.blocks_without(&[Placing::TextChart]).collect();
    let mut data = json!(page);
    (data["blocks"], data["pictures"]) = (json!(blocks), json!(pictures.map_err(Error::input)?));
    Ok(data)
}

/// The text of each format, and each chart's files in base 64.
pub(crate) fn exports(view: &impl View, style: &Style) -> Result<Value, Error> {
    let mut texts = Map::new();
    for &format in Format::VARIANTS.iter().filter(|&&format| format != Format::Table) {
        let mut text = Vec::new();
        print(view, format, style, &mut text).map_err(|cause| Error::input(cause.to_string()))?;
        texts.insert(<&str>::from(format).to_owned(), String::from_utf8_lossy(&text).into());
    }
    let (page, mut files) = (styled_page(view, style), Map::new());
    for chart in view.charts(style) {
        let chart::Files { svg, png } = chart::files(&chart, &page, style).map_err(Error::input)?;
        files.insert(format!("{}.svg", chart.name), BASE64_STANDARD.encode(svg).into());
        files.insert(format!("{}.png", chart.name), BASE64_STANDARD.encode(png).into());
    }
    Ok(json!({ "texts": texts, "files": files }))
}
