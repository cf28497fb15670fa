use super::Ended;
use super::console::{Console, warn};
use crate::dice::Comparison;
use crate::problem::{Error, Span};
use crate::report::view::dice::{Answer, DiceView, Reading};
use crate::report::{self, Folder, Format};
use std::path::PathBuf;

const MAX_EXPRESSIONS: usize = 14;

/// Show the exact distributions of some dice, or the chance that one roll beats another
///
/// Several expressions, or --out, also give a chart.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith dice 2d6p+3\n  oddsmith dice 3d6 4d6kh3 --at-least\n  oddsmith dice 'd20p+5 > d20p+2'"
)]
pub(super) struct Args {
    /// Dice, or a comparison in quotes
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    dice: String,
    /// More of them; put `--` before any that start with a minus
    #[arg(value_name = "EXPR")]
    more: Vec<String>,
    /// Give the chance of each total or more
    #[arg(long)]
    at_least: bool,
    /// Give the chance of each total or less
    #[arg(long)]
    at_most: bool,
}

impl Args {
    /// A sign that stands alone joins its neighbours.
    fn expressions(&self) -> Vec<String> {
        let mut expressions = vec![self.dice.clone()];
        for (before, word) in [&self.dice].into_iter().chain(&self.more).zip(&self.more) {
            match expressions.last_mut().filter(|_| Comparison::is_sign(before) || Comparison::is_sign(word)) {
                Some(last) => last.extend([" ", word]),
                None => expressions.push(word.clone()),
            }
        }
        expressions
    }

    pub fn run(self, console: &Console) -> Ended {
        let (expressions, flags) = (self.expressions(), &console.flags);
        if expressions.len() > MAX_EXPRESSIONS {
            return Err(Error::input(format!("more than the limit of {MAX_EXPRESSIONS} expressions")));
        }
        let answer = |text: &String| Answer::new(text).map_err(|it| Error::at(Some(&Span::all_of("dice", text)), it));
        let answers: Vec<Answer> = expressions.iter().map(answer).collect::<Result<_, _>>()?;
        let tails = [(self.at_least, Reading::AtLeast), (self.at_most, Reading::AtMost)];
        let mut readings = Vec::from_iter(tails.into_iter().filter(|tail| tail.0).map(|tail| tail.1));
        if readings.is_empty() {
            readings.push(Reading::Exactly);
        } else if answers.iter().all(|answer| matches!(answer, Answer::Compared { .. })) {
            warn("--at-least and --at-most have no effect on a comparison");
        } else if flags.output_format() == Format::Json && flags.no_report {
            warn("--at-least and --at-most have no effect on JSON, which always has both");
        }

        let is_drawn = !flags.no_report && (answers.len() > 1 || flags.out.is_some());
        if flags.size.is_some() && !is_drawn && !flags.no_report {
            warn("--size has no effect on one expression without --out");
        }
        let path = flags.out.clone().unwrap_or_else(|| PathBuf::from("reports/dice"));
        let files = ["dice.svg", "dice.png", "report.html"].map(str::to_owned);
        let folder = is_drawn.then(|| Folder::open(&path, &files)).transpose()?;
        let style = console.style(Default::default());
        console.deliver_with(&DiceView { answers, readings }, &style, folder, report::stage_page)
    }
}
