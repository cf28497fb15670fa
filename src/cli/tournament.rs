use super::Ended;
use super::console::Console;
use crate::study;
use std::path::PathBuf;

/// Play every policy, or every kind, against every other, from both seats
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith tournament duel.toml --units knight,raider --tactics reckless,careful,none"
)]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// The two units or sides whose tactics are set [default: the first two sides]
    #[arg(long, value_name = "U,V", value_delimiter = ',')]
    units: Vec<String>,
    /// The policies; `none` is the default one [default: all in the scenario]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    tactics: Vec<String>,
    /// Play these entries of [kinds], or units, one against one; with no list, all of them
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', num_args = 0..=1, conflicts_with_all = ["units", "tactics"])]
    kinds: Option<Vec<String>>,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let scenario = console.scenario(&self.file)?;
        let folder = console.folder(&self.file, "tournament")?;
        let tournament = console.working(|progress| match &self.kinds {
            Some(kinds) => study::tournament_of_kinds(&scenario, kinds, progress),
            None => study::tournament(&scenario, &self.units, &self.tactics, progress),
        })?;
        console.deliver(&tournament, folder)
    }
}
