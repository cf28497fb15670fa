//! The library's way in to pages and charts.

use super::view::replay::Replay;
use super::view::run::RunView;
use super::view::sweep::{Layout, SweepView, Wishes};
use super::view::tune::TuneView;
use super::view::validate::Validated;
use super::{Destination, Format, Report, Style, View};
use crate::chance::Detail;
use crate::problem::Error;
use crate::scenario::{Draft, Scenario};
use crate::study::replay::tell;
use crate::study::{Attack, Audit, Comparison, Pricing, Run, Solved, Sweep, Tournament, Training, Tuning, Weights};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

/// A scenario, a replay or the result of a study, as the command shows it, in the scenario's `lang`. Make one with `From`.
///
/// ```
/// use oddsmith::report::{Document, Format};
///
/// let scenario = oddsmith::Scenario::parse(
///     r#"
///     rules = "melee"
///     run.fights = 1000
///     fighters.knight = { side = "heroes", hp = 30, weapon = "longsword" }
///     fighters.bandit = { side = "bandits", hp = 20, weapon = "club" }
///     "#,
/// )?;
/// let document = Document::from(scenario.run()?);
/// assert!(document.text(Format::Md).contains("heroes"));
/// let files = document.files()?;
/// assert!(files["outcomes.svg"].starts_with(b"<svg") && files.contains_key("report.html"));
/// assert_eq!(files.contains_key("summary.parquet"), cfg!(feature = "parquet"));
/// assert!(document.tables()["summary"].contains("win.heroes,"));
/// assert!(Document::replay(&scenario, 7).text(Format::Md).contains("fight 7"));
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub struct Document(Content);

enum Content {
    /// A result that has only a page.
    Page(Box<dyn AnyView>),
    Report(Box<dyn AnyReport>),
}

impl Document {
    /// One of the fights that a run of the scenario counts, told roll by roll. The first is number 0.
    pub fn replay(scenario: &Scenario, fight: u64) -> Self {
        Self(Content::Page(Box::new(Replay {
            story: tell(scenario, fight, Detail::Story),
            scenario: scenario.clone(),
        })))
    }

    /// What the command prints with this `--format`.
    pub fn text(&self, format: Format) -> String {
        match &self.0 {
            Content::Page(view) => view.text(format, &Style::default()),
            Content::Report(report) => report.text(format, &report.style()),
        }
    }

    /// The files of the report folder, by name: `report.html`, each chart as SVG and PNG, and, with the `parquet`
    /// feature, the Parquet files. A scenario and a replay have none.
    pub fn files(&self) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        self.report().map_or_else(|| Ok(BTreeMap::new()), |report| Ok(report.files()?.0))
    }

    /// The rows of each Parquet file as CSV, by the file's stem. These need no feature.
    pub fn tables(&self) -> BTreeMap<&'static str, String> {
        self.report().map(AnyReport::tables).unwrap_or_default()
    }

    /// A scenario that gives a study's result again, with its seed and its number of fights written in.
    pub fn source(&self) -> Option<Draft> {
        self.report().map(AnyReport::draft)
    }

    fn report(&self) -> Option<&dyn AnyReport> {
        match &self.0 {
            Content::Page(_) => None,
            Content::Report(report) => Some(&**report),
        }
    }
}

/// [`View`] in a form that can be boxed.
trait AnyView: Send {
    fn text(&self, format: Format, style: &Style) -> String;
}

impl<V: View + Send> AnyView for V {
    fn text(&self, format: Format, style: &Style) -> String {
        let mut text = Vec::new();
        super::print(self, format, style, &mut text).expect("memory can be written");
        String::from_utf8(text).expect("every format is UTF-8")
    }
}

/// [`Report`] in a form that can be boxed.
trait AnyReport: AnyView {
    fn style(&self) -> Style;
    fn files(&self) -> Result<Memory, Error>;
    fn tables(&self) -> BTreeMap<&'static str, String>;
    fn draft(&self) -> Draft;
}

impl<R: Report + Send> AnyReport for R {
    fn style(&self) -> Style {
        Style::default().in_language(self.language())
    }

    fn files(&self) -> Result<Memory, Error> {
        let mut memory = Memory::default();
        super::stage(self, &self.style(), &mut memory)?;
        Ok(memory)
    }

    fn tables(&self) -> BTreeMap<&'static str, String> {
        self.frames().into_iter().map(|frame| (frame.name, frame.into_csv())).collect()
    }

    fn draft(&self) -> Draft {
        self.source().0
    }
}

#[derive(Default)]
struct Memory(BTreeMap<String, Vec<u8>>);

impl Destination for Memory {
    fn stage(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        write(self.0.entry(name.to_owned()).or_default()).map_err(|cause| Error::unwritable(Path::new(name), cause))
    }
}

/// Its stat blocks and the options in force, as `validate` shows them.
impl From<Scenario> for Document {
    fn from(scenario: Scenario) -> Self {
        Self(Content::Page(Box::new(Validated(vec![("scenario".to_owned(), scenario)]))))
    }
}

macro_rules! documents_from {
    ($($result:ty: $view:expr;)*) => {
        $(impl From<$result> for Document {
            fn from(result: $result) -> Self {
                Self(Content::Report(Box::new($view(result))))
            }
        })*
    };
}

documents_from! {
    Run: |run| RunView { run, per_fight: false };
    Sweep: |sweep: Sweep| SweepView { layout: Layout::new(&sweep.grid, &Wishes::default()).expect("no axis is named"), sweep };
    Tuning: |tuning| TuneView { each: None, tunings: vec![(String::new(), tuning)] };
    Attack: std::convert::identity;
    Audit: std::convert::identity;
    Comparison: std::convert::identity;
    Pricing: std::convert::identity;
    Training: std::convert::identity;
    Solved: std::convert::identity;
    Tournament: std::convert::identity;
    Weights: std::convert::identity;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duel() -> Scenario {
        let fighters = "a = { side = 'a', hp = 9, weapon = 'club' }, b = { side = 'b', hp = 9, weapon = 'club' }";
        Scenario::parse(&format!("rules = 'melee'\nrun.fights = 500\nfighters = {{ {fighters} }}")).unwrap()
    }

    #[test]
    fn a_run_has_a_page_charts_and_tables_whatever_the_features() {
        let run = duel().run().unwrap();
        let wins = run.metric("win.a").unwrap().value;
        let document = Document::from(run);
        let files = document.files().unwrap();
        assert!(files["outcomes.svg"].starts_with(b"<svg") && files.contains_key("report.html"));
        assert_eq!(files.contains_key("summary.parquet"), cfg!(feature = "parquet"));
        assert!(document.tables()["summary"].contains(&format!("\nwin.a,{wins},")), "{:?}", document.tables());
    }

    #[test]
    fn the_source_of_a_run_gives_it_again() {
        let document = Document::from(duel().run().unwrap());
        let again = Document::from(document.source().unwrap().check().unwrap().run().unwrap());
        assert_eq!(again.text(Format::Json), document.text(Format::Json));
    }

    #[test]
    fn a_scenario_and_a_replay_have_a_page() {
        assert!(Document::from(duel()).text(Format::Md).contains("Options in force"));
        assert!(Document::replay(&duel(), 7).text(Format::Md).contains("fight 7"));
    }
}
