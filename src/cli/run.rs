use super::Ended;
use super::console::{Console, warn};
use crate::engine::Amount;
use crate::problem::Error;
use crate::report::Folder;
use crate::report::view::run::RunView;
use crate::study::shard::ShardFile;
use crate::study::{self, Run};
use std::path::PathBuf;

/// Play a scenario, print a summary and write a report
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith run duel.toml -n 10M --set fighters.guard.hp=35")]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Also write fights.parquet, with a row for each fight
    #[arg(long)]
    per_fight: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let scenario = console.scenario(&self.file)?;
        if self.per_fight && scenario.plan().amount == Amount::Exact {
            return Err(Error::input("exact odds play no fights, so --per-fight cannot go with --exact"));
        }
        if self.per_fight && console.flags.no_report {
            warn("--per-fight has no effect with --no-report");
        }
        // A run does not use [[expect]], so a mistake there is only a warning.
        if let Some(slip) = study::check::first_bad_expectation(&scenario) {
            warn(&format!("`check` would refuse this scenario: {}", slip.message));
        }
        let folder = console.folder(&self.file, "")?;
        let run = console.working(|progress| match console.flags.shard {
            Some(shard) => study::shard::run_shard(&scenario, shard, progress),
            None => study::run(&scenario, progress),
        })?;
        console.save_shard(folder.as_ref(), |shard| ShardFile::of_run(&run, shard))?;
        deliver(run, self.per_fight, folder, console)
    }
}

pub(super) fn deliver(run: Run, per_fight: bool, folder: Option<Folder>, console: &Console) -> Ended {
    run.warnings().for_each(|warning| warn(&warning));
    console.deliver(&RunView { run, per_fight }, folder)
}
