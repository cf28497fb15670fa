use super::Ended;
use super::console::Console;
use crate::study::solve::solve_showing;
use std::path::PathBuf;

/// Find best play, and what the written tactics lose against it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith solve boss.toml")]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Let best play use every manoeuvre, and not only those that the scenario names
    #[arg(long, alias = "all-maneuvers")]
    all_manoeuvres: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let scenario = console.scenario(&self.file)?;
        let folder = console.folder(&self.file, "solve")?;
        console.deliver(&console.working(|progress| solve_showing(&scenario, self.all_manoeuvres, progress))?, folder)
    }
}
