use super::console::{Console, warn};
use super::flags::ObjectiveFlags;
use super::{Ended, Verdict, save};
use crate::key_path::KeyPath;
use crate::study::save::Answer;
use crate::study::train::{Request, TRIES};
use std::path::PathBuf;

/// Find good tactics for a unit, a side or the crew
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith train boss.toml --for crew --write trained.toml")]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// A unit, or a side whose units all get the one policy
    #[arg(long = "for", value_name = "UNIT")]
    unit: String,
    /// Train against each of these policies of the foes; `none` is the default one [default: those they have]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    against: Vec<String>,
    /// The actions that the tactics may use [default: all, but for your own that only other units' tactics name]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    actions: Vec<String>,
    #[command(flatten)]
    objective: ObjectiveFlags,
    /// About how many policies to try
    #[arg(long, value_name = "N", default_value_t = TRIES as u32, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    tries: u32,
    /// Save the scenario with the new tactics, keeping its comments and layout
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        save::check_source(&self.file, self.write.as_deref())?;
        let scenario = console.scenario(&self.file)?;
        let folder = console.folder(&self.file, "train")?;
        let request = Request {
            unit: self.unit,
            against: self.against,
            actions: self.actions,
            objective: self.objective.chosen(),
            tries: self.tries as usize,
        };
        let training = console.working(|progress| request.answer(&scenario, progress))?;
        console.deliver(&training, folder)?;
        let Some(destination) = &self.write else { return Ok(Verdict::Fine) };
        if training.is_worse() {
            warn(&format!("{} is not written, as the scenario's own tactics do better", destination.display()));
            return Ok(Verdict::Unmet);
        }
        let definition = KeyPath::of(["tactics", &training.policy]);
        let changed = [definition].into_iter().chain(training.seat.keys.iter().cloned()).collect();
        let answer = Answer { step: None, scenario: &training.scenario, changed, across: Vec::new() };
        save::answers(&self.file, destination, &[answer], console)?;
        Ok(Verdict::Fine)
    }
}
