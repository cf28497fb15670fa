use super::console::Console;
use super::sweep::LayoutFlags;
use super::{Ended, run, sweep};
use crate::report::view::sweep::SweepView;
use crate::study::merge::{Merged, merge};
use std::path::{Path, PathBuf};

/// Join the shards of a run or a sweep
///
/// --metric chooses what is shown. The flags that set up fights, such as --seed, must agree with the shards.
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
        let folder = || console.folder(Path::new("merged"), "");
        match merge(console.systems, &self.shards, |draft| console.changed(draft))? {
            Merged::Run(merged) => {
                self.layout.refuse("and these are the shards of a run")?;
                run::deliver(*merged, false, folder()?, console)
            }
            Merged::Sweep(merged) => {
                let view = SweepView { layout: self.layout.of(&merged, console)?, sweep: *merged };
                sweep::deliver(&view, folder()?, console)
            }
        }
    }
}
