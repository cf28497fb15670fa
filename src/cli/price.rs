use super::Ended;
use super::console::Console;
use super::flags::number_within;
use crate::study::price::{FIGHTS, Request};
use std::path::PathBuf;

/// Fit point costs, so that line-ups of equal points are even
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith price fleet.toml --kinds fighter,cruiser,dreadnought")]
pub(super) struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Entries of [kinds], or units [default: all the kinds, or else all the units]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Price this gear too, or with no list all that the files define or the kinds carry
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', num_args = 0..=1)]
    gear: Option<Vec<String>>,
    /// About what a line-up costs, where the kinds cost 100 on average [default: four of the dearest]
    #[arg(long, value_name = "N", value_parser = |text: &str| number_within(text, 100.0..=20_000.0, "from 100 to 20000"))]
    points: Option<f64>,
}

impl Args {
    pub fn run(self, console: &Console) -> Ended {
        let scenario = console.scenario(&self.file)?;
        let folder = console.folder(&self.file, "price")?;
        // A file's own number of fights is meant for one run, and not for each of thousands of matches.
        let fights = console.flags.fights.unwrap_or(FIGHTS);
        let request = Request { kinds: self.kinds, gear: self.gear, points: self.points, fights };
        console.deliver(&console.working(|progress| request.answer(&scenario, progress))?, folder)
    }
}
