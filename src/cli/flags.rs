//! The flags that commands share. [`super::usage`] says which command takes which.

use crate::diagnostic::Diagnostic;
use crate::key_path::{KeyPath, split_assignment};
use crate::problem::{Error, Span};
use crate::report::{Format, Size};
use crate::scenario::{Draft, Node, Value, fight_count, number_in};
use crate::study::objective::Direction;
use crate::study::shard::Shard;
use crate::text::composed;
use std::path::PathBuf;

const MAX_THREADS: u16 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared flags")]
pub(super) struct Flags {
    /// How many fights: 50000, 1e6, 1_000_000 or 10M
    #[arg(short = 'n', long, global = true, value_name = "N", value_parser = fights, conflicts_with_all = ["precision", "exact"])]
    pub fights: Option<u64>,
    /// Stop when each win share is known within ±P
    #[arg(long, global = true, value_name = "P", value_parser = precision, conflicts_with = "exact")]
    pub precision: Option<f64>,
    /// Compute the odds in place of sampling, where the fight is small enough
    #[arg(long, global = true)]
    pub exact: bool,
    /// The same seed gives the same fights [default: 1]
    #[arg(long, global = true, value_name = "S")]
    pub seed: Option<u64>,
    /// Change one value of the scenario (repeatable)
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Take one step of a variant axis (repeatable)
    #[arg(long, global = true, value_name = "AXIS=NAME")]
    pub variant: Vec<String>,
    /// A metric to show or to study, such as length.p90 (repeatable)
    #[arg(long, global = true, value_name = "M")]
    pub metric: Vec<String>,
    /// How fights are played [default: auto]
    #[arg(long, global = true, ignore_case = true, hide_possible_values = true, value_name = "auto|reference", value_parser = ["auto", "reference"])]
    pub engine: Option<String>,
    /// The number of threads, which changes no result [default: all cores]
    #[arg(long, global = true, value_name = "T", value_parser = threads)]
    pub threads: Option<u16>,
    /// Do part I of N of a run, a sweep or a check
    #[arg(long, global = true, value_name = "I/N", value_parser = Shard::parse)]
    pub shard: Option<Shard>,
    /// The report's folder [default: reports/<file stem>/]
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write no report; a shard still writes its shard.json
    #[arg(long, global = true)]
    pub no_report: bool,
    /// The form of standard output
    #[arg(long, global = true, ignore_case = true, default_value = "table")]
    pub format: Format,
    /// Short for --format json
    #[arg(long, global = true, conflicts_with = "format")]
    pub json: bool,
    /// Digits after the decimal point [default: as many as the fights support]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=12))]
    pub decimals: Option<u8>,
    /// Write 55,7% for 55.7%; CSV then has semicolons
    #[arg(long, global = true)]
    pub decimal_comma: bool,
    /// The title of tables and charts
    #[arg(long, global = true)]
    pub title: Option<String>,
    /// A line under the title
    #[arg(long, global = true)]
    pub subtitle: Option<String>,
    /// Leave out the line with the version, the seed, the margin of error and the command
    #[arg(long, global = true)]
    pub no_footer: bool,
    /// The language of tables and charts: en, nb, da, or a file like `oddsmith show en.ftl` [default: the scenario's `lang`]
    #[arg(long, global = true, value_name = "CODE|FILE")]
    pub lang: Option<String>,
    /// The size of charts in pixels, such as 1200x630
    #[arg(long, global = true, value_name = "WxH", value_parser = Size::parse)]
    pub size: Option<Size>,
    /// Show no progress and no speed
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(clap::Args)]
pub(super) struct ObjectiveFlags {
    /// Make this metric as high as it can be
    #[arg(long, alias = "maximize", value_name = "METRIC", conflicts_with = "minimise")]
    maximise: Option<String>,
    /// Make this metric as low as it can be
    #[arg(long, alias = "minimize", value_name = "METRIC")]
    minimise: Option<String>,
}

impl ObjectiveFlags {
    pub fn chosen(&self) -> Option<(Direction, String)> {
        let maximised = self.maximise.clone().map(|name| (Direction::Maximise, name));
        maximised.or(self.minimise.clone().map(|name| (Direction::Minimise, name)))
    }
}

fn one_line(diagnostic: Diagnostic) -> String {
    diagnostic.hint.map_or(diagnostic.message.clone(), |hint| format!("{}; {hint}", diagnostic.message))
}

pub(super) fn fights(text: &str) -> Result<u64, String> {
    fight_count(text).map_err(one_line)
}

/// A number or a percentage within a range, which `limits` puts in words.
pub(super) fn number_within(text: &str, range: std::ops::RangeInclusive<f64>, limits: &str) -> Result<f64, String> {
    number_in(text)
        .map_err(one_line)?
        .filter(|number| range.contains(number))
        .ok_or_else(|| format!("it must be a number {limits}"))
}

fn precision(text: &str) -> Result<f64, String> {
    number_within(text, 1e-6..=1.0, "from the limit of 1e-6 up to 1")
}

fn threads(text: &str) -> Result<u16, String> {
    text.parse()
        .ok()
        .filter(|threads| (1..=MAX_THREADS).contains(threads))
        .ok_or_else(|| "it must be from 1 to the limit of 1,024 threads".to_owned())
}

pub(super) fn assignment<'a>(flag: &str, text: &'a str, example: &str) -> Result<(&'a str, &'a str), Error> {
    let malformed = || {
        Error::at(
            Some(&Span::all_of(flag, text)),
            Diagnostic::new("this needs `=` and a value").hint(format!("write it like {example}")),
        )
    };
    split_assignment(text).ok_or_else(malformed)
}

/// Variants first, so that a single value wins over them.
pub(super) fn change(draft: &mut Draft, variants: &[String], sets: &[String]) -> Result<(), Error> {
    for text in variants {
        let (axis, step) = assignment("--variant", text, "foe=boss")?;
        draft.variant(axis.trim_start_matches('@'), step)?;
    }
    sets.iter()
        .try_for_each(|text| assignment("--set", text, "enemy.hp=24").and_then(|(path, value)| draft.set(path, value)))
}

impl Flags {
    pub fn output_format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    /// Overrides the scenario's `[run]` table with the flags that were given.
    pub fn override_run(&self, draft: &mut Draft) -> Result<(), Error> {
        let metric = |name: &String| Node::at(Value::Text(composed(name)), Some(Span::all_of("--metric", name)));
        let entries = [
            ("fights", self.fights.map(|fights| Value::Whole(fights as i64))),
            ("precision", self.precision.map(Value::Number)),
            ("exact", self.exact.then_some(Value::Flag(true))),
            ("seed", self.seed.map(|seed| Value::Text(seed.to_string()))),
            ("engine", self.engine.as_ref().map(|engine| Value::Text(engine.to_lowercase()))),
            ("metrics", (!self.metric.is_empty()).then(|| Value::List(self.metric.iter().map(metric).collect()))),
        ];
        entries
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .try_for_each(|(key, value)| draft.put(&KeyPath::of(["run", key]), value.into()))
    }

    /// Applies again the flags that win over variants, after a command has taken a variant of its own.
    pub fn overrule_variants(&self, draft: &mut Draft) -> Result<(), Error> {
        change(draft, &[], &self.set)?;
        self.override_run(draft)
    }
}

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        <Self as strum::VariantArray>::VARIANTS
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        let value = clap::builder::PossibleValue::new(<&str>::from(self));
        Some(if *self == Self::Md { value.alias("markdown") } else { value })
    }
}
