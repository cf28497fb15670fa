use super::Ended;
use super::console::Console;
use crate::study;
use std::path::PathBuf;

/// Show what one point of each stat is worth
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith weights duel.toml --metric win.town")]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Weigh only what is at or under this path; a unit's gear is then changed for it alone (repeatable) [default: all]
    #[arg(long, value_name = "PATH")]
    stat: Vec<String>,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let scenario = console.scenario(&self.file)?;
        let folder = console.folder(&self.file, "weights")?;
        console.deliver(&console.working(|progress| study::weights(&scenario, &self.stat, progress))?, folder)
    }
}
