//! Joins the shards of a run or a sweep into the result that the unsplit command would give.

use super::check::unwalkable;
use super::measure;
use super::run::Run;
use super::shard::{Shard, ShardFile, is_shard_file};
use super::sweep::Sweep;
use crate::diagnostic::Diagnostic;
use crate::engine::{Amount, Tally};
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, RuleSystem};
use crate::stats::Metric;
use std::path::{Path, PathBuf};

const MOST_GAPS_NAMED: usize = 20;

pub(crate) enum Merged {
    Run(Box<Run>),
    Sweep(Box<Sweep>),
}

struct Input {
    path: PathBuf,
    file: ShardFile,
}

/// `change` applies the user's flags to the shards' scenario. It may ask for other metrics, but must leave all else as
/// it was played.
pub(crate) fn merge(
    systems: &[&'static dyn RuleSystem],
    paths: &[PathBuf],
    change: impl FnOnce(Draft) -> Result<Draft, Error>,
) -> Result<Merged, Error> {
    let mut inputs = Vec::new();
    for given in paths {
        for path in shard_files(given)? {
            inputs.push(Input { file: ShardFile::read(&path)?, path });
        }
    }
    inputs.sort_by_key(|input| input.file.shard.number);
    check_one_job(&inputs)?;
    check_each_shard_once(&inputs)?;
    let played = Draft::parse_under(systems, &inputs[0].file.scenario)?;
    let wanted = change(played.clone())?;
    Ok(if inputs[0].file.vary.is_empty() {
        Merged::Run(Box::new(merge_run(&inputs, played, wanted)?))
    } else {
        Merged::Sweep(Box::new(merge_sweep(&inputs, &played, &wanted)?))
    })
}

/// A file itself, or the shards in a folder, or else those in the folders under it.
fn shard_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    for depth in [1, 3] {
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(path).max_depth(depth).sort_by_file_name() {
            let entry = entry.map_err(|error| unwalkable(path, &error))?;
            if is_shard_file(&entry.file_name().to_string_lossy()) {
                files.push(entry.into_path());
            }
        }
        if !files.is_empty() {
            return Ok(files);
        }
    }
    let diagnostic = Diagnostic::new(format!("{} holds no shard", path.display()));
    Err(diagnostic.hint("give the --out folders of runs or sweeps with --shard").into())
}

fn check_one_job(inputs: &[Input]) -> Result<(), Error> {
    let first = &inputs[0].file;
    for Input { path, file } in inputs {
        let difference = if file.version != first.version {
            format!("versions ({} and {})", first.version, file.version)
        } else if file.seed != first.seed {
            format!("seeds ({} and {})", first.seed, file.seed)
        } else if file.vary != first.vary {
            "sweeps: their --vary differs".to_owned()
        } else if file.scenario != first.scenario {
            "scenarios, or numbers of fights".to_owned()
        } else if file.shard.count != first.shard.count {
            format!("splits ({} and {}), which overlap or leave a gap", first.shard, file.shard)
        } else {
            continue;
        };
        let [one, other] = [&inputs[0].path, path].map(|path| path.display());
        return Err(Error::input(format!("{one} and {other} are shards of different {difference}")));
    }
    Ok(())
}

/// `inputs` are sorted by their shards' numbers.
fn check_each_shard_once(inputs: &[Input]) -> Result<(), Error> {
    if let Some([a, b]) = inputs.array_windows().find(|[a, b]| a.file.shard == b.file.shard) {
        let [one, other] = [a, b].map(|input| input.path.display());
        return Err(Error::input(format!("an overlap: {one} and {other} are both shard {}", a.file.shard)));
    }
    let count = inputs[0].file.shard.count;
    let is_missing = |number: &u64| inputs.binary_search_by_key(number, |input| input.file.shard.number).is_err();
    let missing = (1..=count).filter(is_missing).take(MOST_GAPS_NAMED);
    let missing: Vec<String> = missing.map(|number| Shard { number, count }.to_string()).collect();
    if missing.is_empty() {
        Ok(())
    } else {
        Err(Error::input(format!("a gap: shard {} is missing", missing.join(", "))))
    }
}

/// Both drafts must have their `[run]` pinned, so that equal plans are spelt alike.
fn check_unchanged(played: &Draft, wanted: &Draft) -> Result<(), Error> {
    let [played, wanted] = [played, wanted].map(|draft| {
        let mut values = draft.written(&KeyPath::default()).to_json();
        values["run"]["metrics"].take();
        values
    });
    if played == wanted {
        return Ok(());
    }
    let flags = if played["run"]["seed"] != wanted["run"]["seed"] {
        "--seed"
    } else if played["run"]["engine"] != wanted["run"]["engine"] {
        "--engine"
    } else if played["run"] != wanted["run"] {
        "-n (--fights), --precision or --exact"
    } else {
        "--set or --variant"
    };
    let diagnostic = Diagnostic::new(format!("the shards were not played with this {flags}"));
    Err(diagnostic.hint("`merge` plays no fights; give the flag to the command that plays the shards").into())
}

fn not_in_the_shards(metric: &str) -> Error {
    let diagnostic = Diagnostic::new(format!("the shards do not hold `{metric}`"));
    diagnostic.hint("give this --metric to the command that plays the shards").into()
}

fn damaged(input: &Input) -> Error {
    Error::unreadable(&input.path, "its counts do not fit its scenario")
}

fn merge_run(inputs: &[Input], played: Draft, wanted: Draft) -> Result<Run, Error> {
    let (played, scenario) = (played.check()?, wanted.check()?);
    let [played_draft, wanted_draft] = [&played, &scenario].map(|it| it.as_draft().pinned_to(it.plan()));
    check_unchanged(&played_draft, &wanted_draft)?;
    let outline = scenario.outline();
    // Tactics and harm are counted only when some metric asks for it.
    let watched = Metric::watch_for(&measure::requested(&played)?, outline);
    let is_missing = |metric: &&Metric| !watched.covers(Metric::watch_for(&[**metric], outline));
    if let Some(metric) = measure::requested(&scenario)?.iter().find(is_missing) {
        return Err(not_in_the_shards(&metric.name(outline)));
    }

    let Amount::Fights(fights) = scenario.plan().amount else { return Err(damaged(&inputs[0])) };
    let mut all = Tally::new(outline);
    for input in inputs {
        let expected = input.file.shard.span_of(fights).count() as u64;
        let tally = input.file.tally.as_ref().filter(|tally| tally.fits(outline) && tally.fights == expected);
        all.merge(tally.ok_or_else(|| damaged(input))?);
    }
    Run::new(&scenario, all.into(), 0)
}

fn merge_sweep(inputs: &[Input], played: &Draft, wanted: &Draft) -> Result<Sweep, Error> {
    let vary = &inputs[0].file.vary;
    let played = Sweep::prepare(played, vary)?;
    let mut sweep = Sweep::prepare(wanted, vary)?;
    let [played_draft, wanted_draft] = [&played, &sweep].map(|it| it.grid.draft.pinned_to(it.plan));
    check_unchanged(&played_draft, &wanted_draft)?;

    for input in inputs {
        let expected = (0..sweep.grid.len()).filter(|&number| input.file.shard.has(number));
        if !input.file.cells.iter().map(|cell| cell.number).eq(expected) {
            return Err(damaged(input));
        }
    }
    sweep.restore(inputs.iter().flat_map(|input| &input.file.cells))?;

    let was_shown = |name: &str| played.shown.iter().any(|shown| shown.name == name);
    let is_held = |name: &str| sweep.cells.iter().any(|cell| cell.metrics.get(name).is_some());
    match sweep.shown.iter().find(|shown| !was_shown(&shown.name) && !is_held(&shown.name)) {
        Some(shown) => Err(not_in_the_shards(&shown.name)),
        None => Ok(sweep),
    }
}
