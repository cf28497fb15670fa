use super::console::{Console, warn};
use super::flags::{fights, number_within};
use super::{Ended, Verdict};
use crate::problem::Error;
use crate::report::view::check::GateView;
use crate::report::{Folder, expected_files, junit, write_whole};
use crate::scenario::{Draft, Found, folder_of};
use crate::study::check::{self, Settings, Tolerance, Update};
use crate::study::shard::Shard;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// The balance gate for CI: check [[expect]] bands and a baseline
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith check scenarios --baseline balance.lock --update\n  oddsmith check scenarios --baseline balance.lock --format md\n\nIt writes a report only with --out."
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
    /// With `all`, store and check each step of each variant axis too
    #[arg(long, requires = "baseline", value_name = "all", value_parser = ["all"], hide_possible_values = true)]
    variants: Option<String>,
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
        let flags = &console.flags;
        let settings = Settings {
            baseline: self.baseline.clone(),
            updates: self.update,
            update_fights: flags.fights,
            has_variants: self.variants.is_some(),
            tolerances: self.tolerance.iter().map(|text| Tolerance::parse(text)).collect::<Result<_, Error>>()?,
            false_alarm: self.false_alarm,
            max_fights: flags.fights.filter(|_| !self.update).unwrap_or(self.max_fights),
            shard: flags.shard.unwrap_or(Shard::WHOLE),
        };
        let mut files = check::files(&self.paths, &self.exclude)?;
        if let Some(baseline) = self.baseline.as_ref().and_then(|path| path.canonicalize().ok()) {
            files.retain(|file| !file.canonicalize().is_ok_and(|file| file == baseline));
        }
        let load = |file: &Path| match Found::load(console.systems, file)? {
            Found::Scenario { draft, files } => Ok(Found::Scenario { draft: console.changed(draft)?, files }),
            fragment => Ok(fragment),
        };
        let overrides = |draft: &mut Draft| flags.overrule_variants(draft);
        // A gate runs in CI and in hooks, where it should leave nothing unasked.
        let out = flags.out.as_ref().filter(|_| !flags.no_report);
        let folder = out.map(|path| Folder::open(path, &expected_files("check"))).transpose()?;
        let gate = console.working(|progress| check::check(&files, load, &overrides, &settings, progress))?;
        if let Some((path, update)) = self.baseline.as_ref().zip(gate.update.as_ref()) {
            save(update, path)?;
            update.warning().inspect(|warning| warn(warning));
        }
        let given = [("--variant", &flags.variant[..]), ("--set", &flags.set), ("--engine", flags.engine.as_slice())];
        let words =
            given.iter().flat_map(|(flag, values)| values.iter().flat_map(|value| [flag.to_string(), value.clone()]));
        let view = GateView { gate, is_strict: self.strict, changes: words.collect() };
        let delivered = console.deliver(&view, folder);
        self.junit.iter().try_for_each(|path| write_whole(path, junit(&view, &console.style(Default::default()))))?;
        delivered.map(|_| if view.has_failed() { Verdict::Unmet } else { Verdict::Fine })
    }
}

/// Shards may update one baseline at once, so each reads and rewrites it under a lock. The lock is on the folder,
/// since the file is replaced. Where a folder cannot be locked, only shards that end in the same instant can clash.
fn save(update: &Update, baseline: &Path) -> Result<(), Error> {
    let target = baseline.canonicalize().unwrap_or_else(|_| baseline.to_owned());
    fs::create_dir_all(folder_of(&target)).map_err(|cause| Error::unwritable(baseline, cause))?;
    let _lock = File::open(folder_of(&target)).and_then(|folder| folder.lock().map(|()| folder));
    write_whole(baseline, &update.applied_to(baseline)?)
}
