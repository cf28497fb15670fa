use super::console::Console;
use super::flags::{fights, number_within};
use super::{Ended, Verdict};
use crate::problem::Error;
use crate::report::view::check::GateView;
use crate::report::{junit, write_whole};
use crate::scenario::Draft;
use crate::study::check::{self, Settings, Tolerance};
use crate::study::shard::Shard;
use std::path::{Path, PathBuf};

const BASELINE_FIGHTS: u64 = 1_000_000;

/// The balance gate for CI: check [[expect]] bands and a baseline
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith check scenarios --baseline balance.lock --update\n  oddsmith check scenarios --baseline balance.lock --format md"
)]
pub(super) struct Args {
    /// Scenarios, and folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Pass over files and folders that match (repeatable)
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Also hold wins, draws and mean length to the figures in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the baseline, from -n fights of each scenario; only figures that really moved are rewritten
    #[arg(long, requires = "baseline")]
    update: bool,
    /// How far a figure may move, such as 'win.*=0.02' or length.mean=5% (repeatable) [default: 0.01, and 2% for means]
    #[arg(long, value_name = "METRICS=AMOUNT")]
    tolerance: Vec<String>,
    /// The chance that an unchanged suite fails
    #[arg(long, value_name = "P", default_value = "1e-4", value_parser = |text: &str| number_within(text, 1e-15..=0.5, "from 1e-15 to 0.5"))]
    false_alarm: f64,
    /// The most fights for a borderline scenario, after which it is `unsure`
    #[arg(long, value_name = "N", default_value = "16M", value_parser = fights)]
    max_fights: u64,
    /// Fail on `unsure` too
    #[arg(long)]
    strict: bool,
    /// Write the checks as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let (flags, files) = (&console.flags, check::files(&self.paths, &self.exclude)?);
        if self.update && flags.fights.is_some_and(|fights| fights < BASELINE_FIGHTS / 4) {
            super::console::warn(
                "a baseline of so few fights is too rough for the usual tolerances, and its checks will be `unsure`",
            );
        }
        let settings = Settings {
            baseline: self.baseline.clone(),
            update_with: self.update.then(|| flags.fights.unwrap_or(BASELINE_FIGHTS)),
            tolerances: self.tolerance.iter().map(|text| Tolerance::parse(text)).collect::<Result<_, Error>>()?,
            false_alarm: self.false_alarm,
            max_fights: flags.fights.filter(|_| !self.update).unwrap_or(self.max_fights),
            shard: flags.shard.unwrap_or(Shard::WHOLE),
        };
        let is_baseline = |file: &Path| {
            self.baseline.as_ref().is_some_and(|baseline| baseline.canonicalize().ok() == file.canonicalize().ok())
        };
        let files: Vec<PathBuf> = files.into_iter().filter(|file| !is_baseline(file)).collect();
        let load = |file: &Path| {
            Draft::load_unless_fragment(console.systems, file)?.map(|draft| console.changed(draft)).transpose()
        };
        let gate = console.working(|progress| check::check(&files, load, &settings, progress))?;
        if let Some((path, baseline)) = self.baseline.as_ref().zip(gate.updated.as_ref()) {
            write_whole(path, &baseline.text())?;
        }
        let repeated = |flag: &str, values: &[String]| {
            values.iter().flat_map(|value| [flag.to_owned(), value.clone()]).collect::<Vec<_>>()
        };
        let view = GateView {
            gate,
            is_strict: self.strict,
            changes: [repeated("--variant", &flags.variant), repeated("--set", &flags.set)].concat(),
        };
        console.print(&view)?;
        self.junit.iter().try_for_each(|path| write_whole(path, &junit(&view, &console.style)))?;
        Ok(if view.has_failed() { Verdict::Unmet } else { Verdict::Fine })
    }
}
