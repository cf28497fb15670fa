use super::Ended;
use super::console::Console;
use super::sweep::LayoutFlags;
use crate::report::view::sweep::SweepView;
use crate::study::shard::{Merged, merge};
use std::path::{Path, PathBuf};

/// Join the shards of a run or a sweep
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith run duel.toml -n 1e9 --shard 1/2 --out one\n  oddsmith run duel.toml -n 1e9 --shard 2/2 --out two\n  oddsmith merge one two --out whole"
)]
pub(super) struct Args {
    /// The shards' folders, or a folder that holds them
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    layout: LayoutFlags,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let merged = merge(console.systems, &self.shards)?;
        let folder = console.folder(Path::new("merged"), "")?;
        match merged {
            Merged::Run(run) => super::run::deliver(*run, false, folder, console),
            Merged::Sweep(sweep) => {
                super::sweep::deliver(SweepView { layout: self.layout.of(&sweep)?, sweep: *sweep }, folder, console)
            }
        }
    }
}
