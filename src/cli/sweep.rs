use super::console::{Console, warn};
use super::{Ended, signals};
use crate::problem::Error;
use crate::report::view::sweep::{ChartKind, Layout, SweepView, Wishes};
use crate::report::{Folder, Format};
use crate::study::Sweep;
use crate::study::journal::Journal;
use crate::study::shard::{Shard, ShardFile};
use crate::study::sweep::CheckedCell;
use crate::text::counted;
use std::path::PathBuf;

const RESUME_ADVICE: &str = "finished cells are kept, and the same command with --resume goes on from them";

/// Make an odds table over one or more axes
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith sweep duel.toml --vary fighters.guard.weapon=all --vary fighters.goblin.armour=all --format md"
)]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// An axis: PATH=1..10, PATH=0..40:5, PATH=a,b,c, PATH=all, PATH,PATH=VALUES or the name of a variant axis (repeatable)
    #[arg(long, required = true, num_args = 1.., value_name = "PATH=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    layout: LayoutFlags,
    /// Skip the cells that an interrupted or failed sweep finished in the same folder
    #[arg(long)]
    resume: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let shard = console.flags.shard.unwrap_or(Shard::WHOLE);
        let mut sweep = Sweep::prepare(&console.draft(&self.file)?, &self.vary)?;
        console.show_warnings(&sweep.scenario);
        let layout = self.layout.of(&sweep, console)?;
        let cells = sweep.check_cells(|number| shard.has(number))?;
        let folder = console.folder(&self.file, "sweep")?;
        let mut journal = folder.as_ref().map(|folder| Journal::new(folder.path(), &sweep, shard));
        if self.resume {
            resume(journal.as_mut(), &sweep, &cells, console)?;
        }
        if journal.is_some() {
            signals::advise(RESUME_ADVICE);
        }
        let advise_resuming = |_: &Error| {
            if journal.as_ref().is_some_and(Journal::exists) {
                console.tell(RESUME_ADVICE);
            }
        };

        let store = journal.as_ref().map(|journal| journal as _);
        console.working(|progress| sweep.play(&cells, store, progress)).inspect_err(advise_resuming)?;
        let view = SweepView { sweep, layout };
        let saved = console.save_shard(folder.as_ref(), |shard| ShardFile::of_sweep(&view.sweep, &self.vary, shard));
        let verdict = saved.and_then(|()| deliver(&view, folder, console)).inspect_err(advise_resuming)?;
        journal.map_or(Ok(()), |journal| journal.finish(&view.sweep))?;
        Ok(verdict)
    }
}

fn resume(journal: Option<&mut Journal>, sweep: &Sweep, cells: &[CheckedCell], console: &Console) -> Result<(), Error> {
    let journal = journal
        .ok_or_else(|| Error::input("--resume cannot go with --no-report: cells are kept in the report's folder"))?;
    if journal.exists() {
        journal.resume()?;
        let finished = cells.iter().filter(|cell| journal.finished(sweep, cell.number).is_some()).count();
        console.tell(&format!("resuming with {} of {} finished", counted(finished, "cell"), cells.len()));
    } else {
        warn("--resume found no finished cells of this scenario, seed and number of fights, so all are played");
    }
    Ok(())
}

#[derive(clap::Args)]
pub(super) struct LayoutFlags {
    /// The axis down the side of a sweep [default: the first]
    #[arg(long, value_name = "PATH")]
    rows: Option<String>,
    /// The axis along the top [default: the second]; further axes become panels
    #[arg(long, value_name = "PATH")]
    cols: Option<String>,
    /// The kind of chart [default: a heat map for two axes or more, and else lines for a range and bars for a list]
    #[arg(long, ignore_case = true)]
    chart: Option<ChartKind>,
    /// The axis that has a line, or a colour of bars, for each step
    #[arg(long, value_name = "PATH")]
    series: Option<String>,
    /// Rank the rows by the first metric, the highest first
    #[arg(long)]
    sort: bool,
}

impl LayoutFlags {
    /// Refuses any that is given, since `reason` is why there is no table to lay out.
    pub fn refuse(&self, reason: &str) -> Result<(), Error> {
        let given = [("--rows", &self.rows), ("--cols", &self.cols), ("--series", &self.series)];
        let given = given.map(|(name, value)| (name, value.is_some()));
        match given.into_iter().chain([("--chart", self.chart.is_some()), ("--sort", self.sort)]).find(|it| it.1) {
            Some((name, _)) => Err(Error::input(format!("{name} lays out a table, {reason}"))),
            None => Ok(()),
        }
    }

    pub fn of(&self, sweep: &Sweep, console: &Console) -> Result<Layout, Error> {
        if self.cols.is_some() && sweep.grid.axes.len() == 1 {
            warn("--cols has no effect on a sweep with one axis, whose columns are its metrics");
        }
        let draws_nothing = console.flags.no_report && console.flags.output_format() != Format::Html;
        for (name, is_given) in [("--chart", self.chart.is_some()), ("--series", self.series.is_some())] {
            if is_given && draws_nothing {
                warn(&format!("{name} has no effect with --no-report"));
            }
        }
        let [rows, columns, series] = [&self.rows, &self.cols, &self.series].map(Option::as_deref);
        Layout::new(&sweep.grid, &Wishes { rows, columns, series, chart: self.chart, sort: self.sort })
    }
}

pub(super) fn deliver(view: &SweepView, folder: Option<Folder>, console: &Console) -> Ended {
    view.sweep.warnings().iter().for_each(|warning| warn(warning));
    console.deliver(view, folder)
}
