//! From a checked scenario to a fight.

use super::fight::Fight;
use super::hit_points::{DEAD, FLED};
use super::keys;
use crate::chart_data::StatBlock;
use crate::diagnostic::Diagnostic;
use crate::engine::Outline;
use crate::problem::Problems;
use crate::rules::policy::chosen;
use crate::rules::roster;
use crate::rules::scripts::keys::with_shared_unit_keys;
use crate::rules::scripts::{Holders, Reader};
use crate::scenario::Node;
use crate::script::declarations::{Event, Order, Owner, Phase, Vocabulary};
use crate::text::{keyword, nearest};

const ORDERS: [(&str, Order); 3] =
    [("random", Order::Random), ("listed", Order::Listed), ("together", Order::Together)];
const HOW_TO_ORDER: &str = r#"write "random", "listed", "together", or an expression such as "d20 + me.speed""#;
/// The expressions of letters alone that give a number.
const NUMBER_WORDS: [&str; 4] = ["foes", "allies", "round", "df"];
const DEFAULT_SCRIPT: &str = "act()";

pub(super) fn fight(scenario: &Node, problems: &mut Problems) -> Option<Fight> {
    let mut outline = Outline::new("round", scenario["options"]["max_rounds"].whole() as u32, roster::ENDINGS);
    assert_eq!(["fled", "dead"].map(|mark| outline.add_mark(mark)), [FLED, DEAD]);
    let present = roster::enlist(scenario, "units", &mut outline, problems)?;
    outline.knows_harm = true;
    outline.units.iter_mut().for_each(|unit| unit.reports_harm = true);
    let stat_blocks = outline.units.iter().zip(present).map(|(unit, keys)| stat_block(&unit.id, keys)).collect();

    let events = [Event::common(), Event::of_rounds()].concat();
    let vocabulary = Vocabulary { clock: "round", events, ..Vocabulary::default() };
    let units = Holders { entries: scenario["units"].entries().collect(), keys: with_shared_unit_keys(keys::unit()) };
    let gear = Holders { entries: scenario["gear"].entries().collect(), keys: Vec::new() };
    let mut reader = Reader::new(scenario, vocabulary, &units, &gear, problems);
    for (index, (_, unit)) in units.entries.iter().enumerate() {
        read_unit(&mut reader, index, unit);
    }
    reader.tactics();
    reader.declarations.phases = phases(&mut reader, scenario);
    let scripts = reader.compile(&mut outline)?;
    Some(Fight::new(outline, scripts, stat_blocks))
}

fn read_unit(reader: &mut Reader, index: usize, unit: &Node) {
    let gear = unit["gear"].items().iter().filter_map(|id| reader.index_in("gear", id)).collect();
    let hit_points = reader.optional_text(&unit["hp"]);
    let arrives = reader.optional_text(&unit["arrives"]);
    let declared = &mut reader.declarations.units[index];
    declared.gear = gear;
    declared.hit_points = hit_points;
    declared.arrives = arrives;
}

fn phases(reader: &mut Reader, scenario: &Node) -> Vec<Phase> {
    let written: Vec<Phase> = scenario["phases"].entries().map(|(id, keys)| phase(reader, id, keys)).collect();
    if !written.is_empty() {
        return written;
    }
    let script = reader.implied_text(DEFAULT_SCRIPT, scenario["actions"].given().unwrap_or(&scenario["units"]));
    vec![Phase { id: String::new(), each: Owner::Unit, when: None, order: Order::Random, script }]
}

fn phase(reader: &mut Reader, id: &str, phase: &Node) -> Phase {
    let each = chosen(&phase["each"]).unwrap_or(Owner::Fight);
    let order = match (phase["order"].given(), each) {
        (None, Owner::Fight) => Order::Listed,
        (Some(order), Owner::Fight) => {
            order.warn(Diagnostic::new("this phase runs once, so its `order` changes nothing"), reader.problems);
            Order::Listed
        }
        (Some(written), _) => order(reader, written),
        (None, _) => {
            let diagnostic =
                Diagnostic::new(format!("`order` is missing from `{id}`, and who goes first changes the odds"));
            phase.reject(diagnostic.hint(HOW_TO_ORDER), reader.problems);
            Order::Listed
        }
    };
    let script = reader.optional_text(&phase["do"]).unwrap_or_else(|| reader.implied_text(DEFAULT_SCRIPT, phase));
    Phase { id: id.to_owned(), each, when: reader.optional_text(&phase["when"]), order, script }
}

fn order(reader: &mut Reader, written: &Node) -> Order {
    let words = ORDERS.map(|(word, _)| word);
    let spelt = keyword(written.text());
    if let Some(&(_, order)) = ORDERS.iter().find(|(word, _)| *word == spelt) {
        return order;
    }
    if spelt.chars().all(char::is_alphabetic) && !NUMBER_WORDS.contains(&spelt.as_str()) {
        let unknown = Diagnostic::unknown("order", written.text(), words);
        let is_a_slip = nearest(&spelt, &words).is_some();
        written.reject(if is_a_slip { unknown } else { unknown.hint(HOW_TO_ORDER) }, reader.problems);
    }
    Order::By(reader.text(written))
}

/// What the unit has once its kind and the defaults are filled in.
fn stat_block(id: &str, unit: &Node) -> StatBlock {
    let keys = unit.entries().filter(|&(key, value)| !matches!(key, "side" | "count") && value.given().is_some());
    StatBlock::new(id, keys.map(|(key, value)| (key, value.as_words(key))))
}
