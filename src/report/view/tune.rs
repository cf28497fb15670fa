//! The stats that tuning found.

use super::sweep::axis_columns;
use super::{Words, as_typed, estimate_columns, joined, named, page_of, scale_of};
use crate::chart_data::{Bar, Chart, Panel, Plot};
use crate::language::{Phrase, phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Page, Table, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::stats::{Metric, Verdict};
use crate::study::measure::each_requested;
use crate::study::objective::Direction;
use crate::study::tune::Measured;
use crate::study::{Candidate, Tuning};
use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use serde_json::json;

pub(crate) struct TuneView {
    /// The axis of `--each`.
    pub each: Option<String>,
    /// Never empty. Each has its step of that axis.
    pub tunings: Vec<(String, Tuning)>,
}

impl TuneView {
    pub fn is_reached(&self) -> bool {
        self.tunings.iter().all(|entry| entry.1.best().reached)
    }

    fn first(&self) -> &Tuning {
        &self.tunings[0].1
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.tunings.iter().flat_map(|(each, tuning)| rows_of(each, tuning))
    }

    fn notation(&self, name: &str, metric: Metric, style: &Style) -> Notation {
        style.numbers.for_metric(metric, self.rows().filter_map(|row| row.measured.metrics.get(name)))
    }

    fn metric_words(&self, name: &str, style: &Style) -> String {
        let scenario = &self.first().scenario;
        Metric::parse(name, scenario.outline())
            .map_or_else(|_| name.to_owned(), |metric| Words::new(scenario, style).metric(metric))
    }

    /// One target as it stands at all the steps, such as `win.crew=90%, win.crew=70%`.
    fn target_text(&self, index: usize) -> String {
        let at_each_step = self.tunings.iter().flat_map(|(_, tuning)| &tuning.aim.targets);
        let texts: IndexSet<&str> = at_each_step.map(|targets| targets[index].text.as_str()).collect();
        Vec::from_iter(texts).join(", ")
    }

    fn objective_words(&self, style: &Style) -> Option<String> {
        let objective = self.first().aim.objective.as_ref()?;
        let aim = match objective.direction {
            Direction::Maximise => say!(style, "tune-highest", metric = &objective.name),
            Direction::Minimise => say!(style, "tune-lowest", metric = &objective.name),
        };
        Some(if self.first().aim.steps() > 1 { say!(style, "tune-at-worst-step", aim = aim) } else { aim })
    }
}

/// A candidate at one step of `--across`.
#[derive(Clone, Copy)]
struct Row<'a> {
    /// The step of `--each`.
    each: &'a str,
    tuning: &'a Tuning,
    /// From 1.
    rank: usize,
    step: usize,
    measured: &'a Measured,
}

fn rows_of<'a>(each: &'a str, tuning: &'a Tuning) -> impl Iterator<Item = Row<'a>> + Clone {
    tuning.candidates.iter().zip(1..).flat_map(move |(candidate, rank)| {
        candidate.steps.iter().enumerate().map(move |(step, measured)| Row { each, tuning, rank, step, measured })
    })
}

impl Row<'_> {
    fn verdict_words(self, style: &Style) -> String {
        let judged = self.tuning.aim.targets[self.step].iter().zip(&self.measured.standing.fits);
        let with = |verdict: Verdict| {
            let found = judged.clone().filter(|(_, fit)| fit.verdict == verdict);
            found.map(|(target, _)| target.text.as_str()).collect::<Vec<_>>().join(", ")
        };
        match (with(Verdict::Fail), with(Verdict::Unsure)) {
            _ if judged.len() == 0 && self.rank == 1 => say!(style, "tune-best"),
            _ if judged.len() == 0 => String::new(),
            (missed, _) if !missed.is_empty() => say!(style, "tune-misses", targets = missed),
            (_, unsure) if !unsure.is_empty() => say!(style, "tune-unsure-of", targets = unsure),
            _ => say!(style, "tune-meets-all"),
        }
    }
}

impl Serialize for TuneView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(axis) = &self.each else { return self.first().serialize(serializer) };
        let with_variant = |(step, tuning): &(String, Tuning)| {
            let mut one = json!(tuning);
            one["variant"] = json!({ axis: step });
            one
        };
        json!({ "reached": self.is_reached(), "each": self.tunings.iter().map(with_variant).collect::<Vec<_>>() })
            .serialize(serializer)
    }
}

/// A metric that has a column.
struct Column {
    name: String,
    heading: String,
    notation: Notation,
}

impl TuneView {
    /// Those of the targets and the objective, those that were asked for, and the draws.
    fn columns(&self, style: &Style) -> Vec<Column> {
        let Tuning { aim, scenario, .. } = self.first();
        let aimed_at = aim.metrics().map(|(name, metric)| (name.to_owned(), metric));
        let others = each_requested(scenario).flatten().chain([Metric::Draw]);
        let mut columns: Vec<Column> = Vec::new();
        for (name, metric) in aimed_at.chain(others.map(|metric| (metric.name(scenario.outline()), metric))) {
            if columns.iter().all(|column| column.name != name) {
                columns.push(Column {
                    heading: self.metric_words(&name, style),
                    notation: self.notation(&name, metric, style),
                    name,
                });
            }
        }
        columns
    }

    fn table(&self, style: &Style) -> Table {
        let Tuning { grid, scenario, .. } = self.first();
        let words = Words::new(scenario, style);
        let columns = self.columns(style);
        let mut header: Vec<String> = self.each.iter().map(|axis| words.path(axis)).collect();
        header.extend(grid.axes.iter().map(|axis| words.axis(axis)));
        header.extend(columns.iter().map(|column| column.heading.clone()));
        header.push(String::new());
        let cells_of = |row: Row| {
            let figure = |column: &Column| row.measured.metrics.get(&column.name).map(|it| column.notation.value(it));
            let mut cells: Vec<_> = self.each.iter().map(|_| text(words.name(row.each))).collect();
            cells.extend(row.tuning.grid.values(row.measured.cell).map(|(axis, value)| text(words.step(axis, value))));
            cells.extend(columns.iter().map(|column| number(figure(column).unwrap_or_default())));
            cells.push(text(row.verdict_words(style)).strong_if(row.rank == 1));
            cells
        };
        let is_by_distance = self.is_reached() && self.first().aim.objective.is_none();
        let title = if is_by_distance { say!(style, "tune-nearest-first") } else { say!(style, "tune-best-few") };
        Table::new(title, header, self.rows().map(cells_of))
    }

    /// If the best misses a target, and another candidate misses it on the other side: both, with their figures.
    fn both_sides(&self, tuning: &Tuning, style: &Style) -> Option<String> {
        let (index, _) = tuning.best().standing.first_miss()?;
        let target = &tuning.aim.targets[0][index];
        let notation = self.notation(&target.name, target.metric, style);
        let nearest = |is_above: bool| {
            let is_there = |it: &&Candidate| it.standing.first_miss() == Some((index, is_above));
            let candidate = tuning.candidates.iter().find(is_there)?;
            let miss = |step: &&Measured| step.standing.fits[index].miss();
            let worst = candidate.steps.iter().max_by(|a, b| miss(a).total_cmp(&miss(b)))?;
            Some(say!(
                style,
                "tune-with",
                figure = notation.value(worst.metrics.get(&target.name)?),
                flags = flags(candidate)
            ))
        };
        Some(say!(style, "tune-both-sides", below = nearest(false)?, above = nearest(true)?))
    }
}

/// Those that play a candidate.
fn flags(candidate: &Candidate) -> String {
    let flag = |(key, value): (&String, &serde_json::Value)| match key.strip_prefix('@') {
        Some(axis) => format!("--variant {axis}={}", as_typed(value)),
        None => format!("--set {key}={}", as_typed(value)),
    };
    candidate.set.iter().map(flag).collect::<Vec<_>>().join(" ")
}

/// Whether the targets were reached, and by what.
fn conclusion(tuning: &Tuning) -> Phrase {
    let best = tuning.best();
    let flags = flags(best);
    match (best.blocked_by.first(), best.unsure_of.first(), tuning.aim.targets[0].len()) {
        (Some(target), _, 1) if tuning.aim.steps() == 1 => phrase!("tune-blocked", target = target, flags = flags),
        (Some(target), _, 1) => phrase!("tune-blocked-by-steps", target = target, flags = flags),
        (Some(target), ..) => phrase!("tune-blocked-by-others", target = target, flags = flags),
        (_, Some(target), _) => phrase!("tune-unsure", target = target, flags = flags),
        (.., 0) => phrase!("tune-best-is", flags = flags),
        _ => phrase!("tune-reached", flags = flags),
    }
}

impl View for TuneView {
    fn page(&self, style: &Style) -> Page {
        let Tuning { aim, scenario, .. } = self.first();
        let fights = self.tunings.iter().flat_map(|(_, tuning)| &tuning.candidates).map(|candidate| candidate.fights);
        let fewest = fights.clone().min().unwrap_or(0);
        let played: fn(u64) -> Phrase = match fights.max() == Some(fewest) {
            true => |fights| phrase!("played-unseen", fights = fights),
            false => |fights| phrase!("played-or-more-unseen", fights = fights),
        };
        let title = say!(style, "tune-title", name = scenario.name());
        let mut page = page_of(title, scenario.plan().seed, fewest, played, style);
        page.answer = if self.each.is_none() { style.say(&conclusion(self.first())) } else { String::new() };
        let targets: Vec<String> = (0..aim.targets[0].len()).map(|index| self.target_text(index)).collect();
        page.lead.extend((!targets.is_empty()).then(|| say!(style, "tune-targets", targets = targets.join(", "))));
        page.lead.extend(self.objective_words(style));
        page.table(self.table(style));
        for (step, tuning) in &self.tunings {
            let heading = self.each.as_ref().map(|_| format!("{}: ", scenario.labels().of(step))).unwrap_or_default();
            for note in [style.say(&conclusion(tuning))].into_iter().chain(self.both_sides(tuning, style)) {
                page.note(format!("{heading}{note}"));
            }
        }
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let (aim, words) = (&self.first().aim, Words::new(&self.first().scenario, style));
        let panel = |(index, (name, metric)): (usize, (&str, Metric))| {
            let notation = self.notation(name, metric, style);
            let bar = |row: Row| {
                let values = row.tuning.grid.values(row.measured.cell).map(|(axis, value)| {
                    let key = axis.paths().first().map(|path| words.word("key", path.last()) + " ");
                    key.unwrap_or_default() + &words.step(axis, value)
                });
                let label = self.each.iter().map(|_| words.name(row.each)).chain(values).collect::<Vec<_>>().join(", ");
                let estimate = row.measured.metrics.get(name)?;
                let verdict = row.measured.standing.fits.get(index).map_or(Verdict::Pass, |fit| fit.verdict);
                let colour = (verdict != Verdict::Unsure).then_some(usize::from(verdict == Verdict::Fail));
                Some(Bar { label, estimate, text: notation.value(estimate), colour })
            };
            let title =
                if index < aim.targets[0].len() { Some(self.target_text(index)) } else { self.objective_words(style) };
            Panel::new(
                scale_of(metric),
                self.metric_words(name, style),
                Plot::Bars(self.rows().filter_map(bar).collect()),
            )
            .titled(title.unwrap_or_default())
        };
        let subtitle = match aim.targets[0].is_empty() {
            true => say!(style, "with-intervals", what = say!(style, "tune-best-few")),
            false => say!(style, "tune-colours"),
        };
        vec![Chart::new("tune", subtitle, aim.metrics().enumerate().map(panel).collect())]
    }
}

impl Report for TuneView {
    fn source(&self) -> (Draft, u64) {
        (self.first().scenario.as_draft().pinned_to(self.first().confirmation), self.first().confirmation.seed)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        let pieces = self.tunings.iter().map(|(each, tuning)| {
            let rows = rows_of(each, tuning).flat_map(|row| row.measured.metrics.iter().map(move |it| (row, it)));
            let (rows, metrics): (Vec<Row>, Vec<_>) = rows.unzip();
            joined([
                self.each.iter().map(|axis| (format!("@{axis}"), Values::text(rows.iter().map(|_| each)))).collect(),
                axis_columns(&tuning.grid, rows.iter().map(|row| row.measured.cell)),
                named([
                    ("rank", Values::Whole(rows.iter().map(|row| row.rank as i64).collect())),
                    ("reached", Values::Flag(rows.iter().map(|row| row.measured.reached).collect())),
                    ("metric", Values::text(metrics.iter().map(|metric| metric.0))),
                ]),
                estimate_columns(metrics.iter().map(|metric| metric.1)),
            ])
        });
        vec![Frame { name: "tune", pieces: Box::new(pieces) }]
    }
}
