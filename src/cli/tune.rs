use super::console::{Console, warn};
use super::flags::{ObjectiveFlags, number_within};
use super::{Ended, Verdict, save};
use crate::problem::Error;
use crate::report::view::tune::TuneView;
use crate::scenario::Draft;
use crate::study::axis::Axis;
use crate::study::tune::{Request, at_step};
use std::path::PathBuf;

/// Find the stats that give the odds you want
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith tune boss.toml --vary enemy.hp=10..40 --vary enemy.attack=4..9 --target win.crew=55% --target 'length.p95<=8'"
)]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// An axis: PATH=1..10, PATH=0..40:5, PATH=a,b,c, PATH=all, PATH,PATH=VALUES or the name of a variant axis (repeatable)
    #[arg(long, required = true, num_args = 1.., value_name = "PATH=VALUES")]
    vary: Vec<String>,
    /// What is wanted: win.crew=0.6, win.crew=55%..65% or 'length.p95<=6'; with --each or --across, win.crew=90%,70%,50% has a value for each step. Earlier ones outrank later ones (repeatable)
    #[arg(long, required_unless_present_any = ["maximise", "minimise"], num_args = 1.., value_name = "T")]
    target: Vec<String>,
    #[command(flatten)]
    objective: ObjectiveFlags,
    /// Find one set of stats that meets the targets at every step of this axis, written as for --vary (repeatable)
    #[arg(long, value_name = "AXIS")]
    across: Vec<String>,
    /// How near a target with a single value must be met
    #[arg(long, default_value_t = crate::study::tune::TOLERANCE, value_parser = |text: &str| number_within(text, 0.0..=1e6, "that is not negative"))]
    tolerance: f64,
    /// Tune for each step of a variant axis in turn
    #[arg(long, value_name = "AXIS")]
    each: Option<String>,
    /// If the targets are reached, save the scenario with the best stats, keeping its comments and layout
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        save::check_source(&self.file, self.write.as_deref())?;
        let draft = console.draft(&self.file)?;
        let each = self.each.as_deref().map(|axis| axis.trim_start_matches('@'));
        let starts = match each {
            Some(axis) => draft_for_each_step(&draft, axis, console)?,
            None => vec![(String::new(), draft)],
        };
        let folder = console.folder(&self.file, "tune")?;
        let mut view = TuneView { each: each.map(|axis| axis_name(axis).to_owned()), tunings: Vec::new() };
        let steps = starts.len();
        for (index, (step, draft)) in starts.into_iter().enumerate() {
            let request = self.request(index, steps)?;
            view.tunings.push((step, console.working(|progress| request.answer(&draft, progress))?));
        }
        let (_, first) = &view.tunings[0];
        console.show_warnings(&first.scenario);
        first.grid.warnings().for_each(|warning| warn(warning));
        console.deliver(&view, folder)?;
        match &self.write {
            Some(destination) if view.is_reached() => {
                let answers =
                    view.tunings.iter().map(|(step, tuning)| tuning.answer(view.each.as_deref().zip(Some(step))));
                save::answers(&self.file, destination, &answers.collect::<Result<Vec<_>, _>>()?, console)?;
            }
            Some(destination) => warn(&format!("{} is not written, as a target is not reached", destination.display())),
            None => {}
        }
        Ok(if view.is_reached() { Verdict::Fine } else { Verdict::Unmet })
    }

    /// For one of the steps of `--each`.
    fn request(&self, step: usize, steps: usize) -> Result<Request, Error> {
        Ok(Request {
            vary: self.vary.clone(),
            across: self.across.clone(),
            targets: self.target.iter().map(|text| at_step(text, step, steps)).collect::<Result<_, _>>()?,
            tolerance: self.tolerance,
            objective: self.objective.chosen(),
        })
    }
}

/// `--each` may list some of the steps after its axis, as `--vary` does.
fn axis_name(each: &str) -> &str {
    each.split_once('=').map_or(each, |(name, _)| name).trim()
}

fn draft_for_each_step(draft: &Draft, each: &str, console: &Console) -> Result<Vec<(String, Draft)>, Error> {
    let mut drafts = Vec::new();
    for step in Axis::parse(draft, "--each", &format!("@{each}"))?.steps {
        let mut draft = draft.clone();
        draft.variant(axis_name(each), step.text())?;
        console.flags.overrule_variants(&mut draft)?;
        drafts.push((step.text().to_owned(), draft));
    }
    Ok(drafts)
}
