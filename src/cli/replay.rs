use super::console::{Console, say, warn};
use super::{Ended, Verdict};
use crate::chance::Detail;
use crate::report::view::replay::Replay;
use crate::study::fault;
use crate::study::replay::{find_fight, tell};
use crate::text::printable;
use std::path::PathBuf;

/// Tell one of a run's fights, roll by roll
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith replay duel.toml --fight 7\n  oddsmith replay duel.toml --find ending.mutual"
)]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// The fight's number, from 0
    #[arg(long, value_name = "I", default_value_t = 0)]
    fight: u64,
    /// Tell the first fight with this result, such as win.raiders or dead.knight
    #[arg(long, value_name = "METRIC", conflicts_with = "fight")]
    find: Option<String>,
    /// Also show each line of a script as it runs
    #[arg(long)]
    trace: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let scenario = console.scenario(&self.file)?;
        if self.trace && !scenario.compiled().analysis.has_scripts() {
            warn("--trace has no effect, as this scenario has no scripts");
        }
        let found = self
            .find
            .as_ref()
            .map(|name| console.working(|progress| find_fight(&scenario, name, progress)))
            .transpose()?;
        let Some(fight) = found.unwrap_or(Some(self.fight)) else {
            say(&format!(
                "no fight has {} within the limit of 100,000,000 fights",
                printable(&self.find.unwrap_or_default())
            ));
            return Ok(Verdict::Unmet);
        };
        let story = tell(&scenario, fight, if self.trace { Detail::Trace } else { Detail::Story });
        let stopped = story.outcome.fault.as_ref().map(|fault| fault::in_fight(fault, fight, scenario.plan().seed));
        let printed = console.print(&Replay { story, scenario });
        stopped.map_or(printed, Err)
    }
}
