use super::Ended;
use super::console::Console;
use crate::study;
use std::path::PathBuf;

/// Find the bridge crew's best play, and what the written tactics lose against it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith solve boss.toml")]
pub(super) struct Args {
    /// The scenario
    file: PathBuf,
    /// Give the crew every manoeuvre, and not only those that the scenario names
    #[arg(long, alias = "all-maneuvers")]
    all_manoeuvres: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let (scenario, folder) = (console.scenario(&self.file)?, console.folder(&self.file, "solve")?);
        console.deliver(&console.working(|_| study::solve(&scenario, self.all_manoeuvres))?, folder)
    }
}
