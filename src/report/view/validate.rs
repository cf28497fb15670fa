//! What a scenario comes to: its stat blocks, the assumptions in force, and the path that its fights take.

use super::Words;
use crate::chart_data::Speaker;
use crate::language::{Phrase, say};
use crate::report::page::{Page, Table, code, text};
use crate::report::{Style, View};
use crate::scenario::{Scenario, Setting};
use crate::text::counted;
use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

const MOST_UNIT_COLUMNS: usize = 5;

/// Each file's name, with its scenario.
pub(crate) struct Validated(pub Vec<(String, Scenario)>);

/// The stat blocks and the assumptions.
pub(super) fn tables(scenario: &Scenario, style: &Style) -> Vec<Table> {
    let (words, language) = (Words::new(scenario, style), style.numbers.language);
    let option = |it: Setting| {
        vec![
            code(it.path.last()),
            text(words.say(&it.value.as_words(it.path.last()))),
            text(if it.key.is_assumption { say!(style, "assumption") } else { String::new() }),
            text(language.sentence(&it.key.help)),
        ]
    };
    vec![
        stats(scenario, words),
        Table::new(
            say!(style, "options-in-force"),
            [say!(style, "column-option"), say!(style, "column-value"), String::new(), say!(style, "column-meaning")],
            scenario.options().filter(|it| it.value.given().is_some()).map(option),
        ),
        Table::new(
            say!(style, "other-assumptions"),
            ["", ""],
            scenario.system().assumptions().iter().map(|line| vec![text("•"), text(language.sentence(line))]),
        ),
    ]
}

fn stats(scenario: &Scenario, words: Words) -> Table {
    let blocks = scenario.compiled().analysis.stat_blocks();
    let units = &scenario.outline().units;
    let names: IndexSet<&str> =
        blocks.iter().flat_map(|block| &block.figures).map(|figure| figure.0.as_str()).collect();
    let row = |name: &str| {
        let figures = blocks.iter().zip(units).map(|(block, unit)| {
            let figure = block.figures.iter().find(|figure| figure.0 == name);
            figure.map_or_else(String::new, |figure| words.say_at(&unit.path.0, &figure.1))
        });
        [words.say(&Phrase::word("key", name))].into_iter().chain(figures).map(text).collect()
    };
    let sides = [words.word("key", "side")].into_iter().chain(units.iter().map(|unit| words.side(unit.side)));
    let count = |count: usize| if count > 1 { format!(" x{count}") } else { String::new() };
    let header = [String::new()].into_iter().chain(units.iter().map(|unit| words.name(&unit.id) + &count(unit.count)));
    let rows = [sides.map(text).collect()].into_iter().chain(names.into_iter().map(row));
    let stats = Table::new(say!(words, "stats"), header, rows);
    if units.len() <= MOST_UNIT_COLUMNS { stats } else { stats.turned() }
}

impl View for Validated {
    fn page(&self, style: &Style) -> Page {
        let mut page = Page::new(format!("{} valid", counted(self.0.len(), "scenario")));
        for (file, scenario) in &self.0 {
            let lines =
                vec![format!("Rules: {}", scenario.system().name()), format!("Path: {}", scenario.compiled().path())];
            page.list(format!("{file}: {}", scenario.name()), lines);
            tables(scenario, style).into_iter().for_each(|table| page.table(table));
        }
        page
    }
}

impl Serialize for Validated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let describe = |(file, scenario): &(String, Scenario)| {
            let blocks = scenario.compiled().analysis.stat_blocks().into_iter();
            json!({
                "file": file,
                "name": scenario.name(),
                "rules": scenario.system().name(),
                "path": scenario.compiled().path(),
                "units": blocks.map(|block| (block.unit.clone(), block.figures.iter().map(|(name, figure)| (name.clone(), figure.to_string())).collect::<Value>())).collect::<Map<_, _>>(),
                "options": scenario.values().child("options").to_json(),
                "toml": scenario.as_draft().to_toml(),
                "warnings": scenario.warnings().collect::<Vec<_>>(),
            })
        };
        json!({ "scenarios": self.0.iter().map(describe).collect::<Vec<_>>() }).serialize(serializer)
    }
}
