//! Each result's page, tables and charts.

mod attack;
mod audit;
mod bins;
#[cfg(feature = "cli")]
pub(crate) mod check;
mod compare;
pub(crate) mod dice;
mod price;
pub(crate) mod replay;
pub(crate) mod run;
mod solve;
pub(crate) mod sweep;
mod tournament;
mod train;
pub(crate) mod tune;
pub(crate) mod validate;
mod weights;
mod words;

use super::Style;
use super::page::Page;
use super::parquet::{Columns, Values};
use crate::chart_data::Scale;
use crate::estimate::Estimate;
use crate::language::{Phrase, say};
use crate::scenario::{Draft, Scenario};
use crate::stats::Metric;
pub(crate) use words::Words;

/// A page with its footer. `fights` is 0 for exact odds, and `played` puts any other number of them in words.
fn page_of(title: String, seed: u64, fights: u64, played: fn(u64) -> Phrase, style: &Style) -> Page {
    if fights == 0 {
        return exact_page(title, style);
    }
    footed(title, format!("{} · {}", style.say(&played(fights)), say!(style, "seed", seed = seed.to_string())), style)
}

fn exact_page(title: String, style: &Style) -> Page {
    footed(title, say!(style, "exact-odds"), style)
}

fn footed(title: String, method: String, style: &Style) -> Page {
    Page {
        credit: format!("oddsmith {} · {method}", crate::VERSION),
        command: style.command.clone(),
        ..Page::new(title)
    }
}

/// [`super::Report::source`] for a result that follows the scenario's own `[run]` table.
fn source_of(scenario: &Scenario) -> (Draft, u64) {
    (scenario.as_draft().pinned_to(scenario.plan()), scenario.plan().seed)
}

fn scale_of(metric: Metric) -> Scale {
    if metric.is_share() { Scale::Share } else { Scale::Plain }
}

/// Parquet columns with fixed names.
fn named<'a, const N: usize>(columns: [(&str, Values<'a>); N]) -> Columns<'a> {
    columns.into_iter().map(|(name, values)| (name.to_owned(), values)).collect()
}

/// The Parquet columns `value`, `low` and `high`.
fn estimate_columns<'a>(estimates: impl Iterator<Item = Estimate>) -> Columns<'a> {
    let (values, (lows, highs)) = estimates.map(|it| (it.value, (it.low, it.high))).unzip();
    named([("value", Values::Number(values)), ("low", Values::Number(lows)), ("high", Values::Number(highs))])
}

/// Groups of Parquet columns, side by side.
fn joined<'a, const N: usize>(parts: [Columns<'a>; N]) -> Columns<'a> {
    parts.into_iter().flatten().collect()
}

/// A value as it is typed after `--set`, where text needs no quotes.
fn as_typed(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
