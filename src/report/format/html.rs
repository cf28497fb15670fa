//! HTML: a fragment to paste into a post, and the report's own page.

use super::PageWriter;
use crate::report::Style;
use crate::report::chart::Picture;
use crate::report::page::{Block, Page, Placing};
use crate::text::printable;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::{Serde, Value};
use minijinja::{Environment, context};

pub(super) struct Fragment;

impl PageWriter for Fragment {
    fn text(&self, page: &Page, _: &Style) -> String {
        let left_out = [Placing::Appendix, Placing::TextChart];
        render("fragment.html", page, &left_out).expect("the template is fixed, and tested") + "\n"
    }
}

/// One file, with the charts in it.
pub(in crate::report) fn document(page: &Page) -> Result<String, minijinja::Error> {
    render("report.html", page, &[Placing::TextChart])
}

fn render(template: &str, page: &Page, left_out: &[Placing]) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.add_filter("text", |text: String| printable(&text));
    environment.add_template("parts.html", include_str!("parts.html"))?;
    environment.add_template("fragment.html", include_str!("fragment.html"))?;
    environment.add_template("report.html", include_str!("report.html"))?;
    let source =
        |svg: &str| Value::from_safe_string(format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg)));
    let picture =
        |it: &Picture| context!(wide => source(&it.svg), narrow => source(&it.narrow_svg), alt => it.alt.clone());
    let pictures: Vec<Value> = page.pictures.iter().map(picture).collect();
    let blocks: Vec<&Block> = page.blocks_without(left_out).collect();
    let values = context!(page => Value::from(Serde(page)), pictures, blocks => Value::from(Serde(&blocks)));
    environment.get_template(template)?.render(values)
}
