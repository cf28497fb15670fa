use super::Ended;
use super::console::{Console, warn};
use super::run::stage_shard;
use crate::problem::Error;
use crate::report::Folder;
use crate::report::view::sweep::{Layout, SweepView};
use crate::study::Sweep;
use crate::study::shard::{Shard, ShardFile};
use std::path::PathBuf;

/// Make an odds table over one or more axes
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith sweep duel.toml --vary fighters.guard.weapon=all --vary fighters.goblin.armour=all --format md"
)]
pub(super) struct Args {
    /// The scenario
    file: PathBuf,
    /// An axis: PATH=1..10, PATH=0..40:5, PATH=a,b,c, PATH=all, PATH,PATH=VALUES or @variants (repeatable)
    #[arg(long, required = true, num_args = 1.., value_name = "PATH=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    layout: LayoutFlags,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let mut sweep = Sweep::prepare(&console.draft(&self.file)?, &self.vary)?;
        console.show_warnings(&sweep.scenario);
        let (layout, mut folder) = (self.layout.of(&sweep)?, console.folder(&self.file, "sweep")?);
        console.working(|progress| sweep.play(console.flags.shard.unwrap_or(Shard::WHOLE), progress))?;
        if let Some(shard) = console.flags.shard {
            stage_shard(&ShardFile::of_sweep(&sweep, &self.vary, shard), &mut folder)?;
        }
        deliver(SweepView { sweep, layout }, folder, console)
    }
}

#[derive(clap::Args)]
pub(super) struct LayoutFlags {
    /// The axis down the side of a sweep [default: the first]
    #[arg(long, value_name = "PATH")]
    rows: Option<String>,
    /// The axis along the top [default: the second]; further axes become panels
    #[arg(long, value_name = "PATH")]
    cols: Option<String>,
}

impl LayoutFlags {
    pub fn of(&self, sweep: &Sweep) -> Result<Layout, Error> {
        Layout::new(&sweep.grid, self.rows.as_deref(), self.cols.as_deref())
    }
}

pub(super) fn deliver(view: SweepView, folder: Option<Folder>, console: &Console) -> Ended {
    view.sweep.warnings().iter().for_each(|warning| warn(warning));
    console.deliver(&view, folder)
}
