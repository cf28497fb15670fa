use super::Ended;
use super::console::Console;
use crate::study;
use std::path::PathBuf;

/// Show which options, circumstances, house rules, abilities, tactics and targets matter, and which never fire
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith audit duel.toml")]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let scenario = console.scenario(&self.file)?;
        let folder = console.folder(&self.file, "audit")?;
        console.deliver(&console.working(|progress| study::audit(&scenario, progress))?, folder)
    }
}
