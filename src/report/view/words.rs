//! A scenario's ids, paths and metrics in words: as `[labels]` has them, or else as the language does.

use crate::chart_data::Speaker;
use crate::engine::Unit;
use crate::key_path::KeyPath;
use crate::language::{Language, Phrase, phrase, say};
use crate::report::Style;
use crate::scenario::{Node, Scenario, Shape};
use crate::stats::{AttackMetric, Metric, Statistic};
use crate::study::axis::{Axis, Varied};
use crate::text::sentence;

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    scenario: &'a Scenario,
    language: Language,
}

impl Speaker for Words<'_> {
    fn say(&self, phrase: &Phrase) -> String {
        self.say_at(&[], phrase)
    }
}

impl<'a> Words<'a> {
    pub fn new(scenario: &'a Scenario, style: &Style) -> Self {
        Self { scenario, language: style.numbers.language }
    }

    /// For a phrase about the table at `path`, whose values may have labels of their own.
    pub fn say_at(self, path: &[String], phrase: &Phrase) -> String {
        self.language.say_with(phrase, &|family, id| {
            let path = Vec::from_iter(path.iter().map(String::as_str).chain([family]));
            self.scenario.labels().at(&path, id).map(str::to_owned)
        })
    }

    /// Of a side, a unit, a policy or the like.
    pub fn name(self, id: &str) -> String {
        self.say(&Phrase::word("name", id))
    }

    pub fn side(self, side: usize) -> String {
        self.name(&self.scenario.outline().sides[side])
    }

    pub fn unit(self, unit: usize) -> String {
        self.name(&self.scenario.outline().units[unit].id)
    }

    /// For a figure that is that of the unit's average member.
    pub fn member(self, unit: &Unit) -> String {
        let name = self.name(&unit.id);
        if unit.count > 1 { say!(self, "each-of", unit = name, count = unit.count) } else { name }
    }

    /// With spaces in an id that has no label.
    pub fn word(self, family: &str, id: &str) -> String {
        let label = self.scenario.labels().at(&[family], id).map(str::to_owned);
        label.unwrap_or_else(|| self.language.word(family, id).as_deref().unwrap_or(id).replace('_', " "))
    }

    pub fn ending(self, ending: usize) -> String {
        self.word("ending", &self.scenario.outline().endings[ending])
    }

    /// In the plural.
    pub fn time_units(self) -> String {
        let unit = self.scenario.outline().time_unit;
        self.language.word("time", unit).unwrap_or_else(|| format!("{unit}s"))
    }

    pub fn metric(self, metric: Metric) -> String {
        let label = self.scenario.labels().get(&metric.name(self.scenario.outline()));
        label.map_or_else(|| self.say(&self.metric_phrase(metric)), str::to_owned)
    }

    fn metric_phrase(self, metric: Metric) -> Phrase {
        let outline = self.scenario.outline();
        let encounter = |index: usize| self.name(&outline.encounters[index]);
        let units = self.time_units();
        match metric {
            Metric::Win { side } => phrase!("wins-for", side = self.side(side)),
            Metric::Draw => phrase!("draws"),
            Metric::Score { side } => phrase!("metric-score", side = self.side(side)),
            Metric::Ending(ending) => phrase!("metric-ending", ending = self.ending(ending)),
            Metric::Length(of) => phrase!("metric-length", statistic = statistic(of), units = units),
            Metric::LengthWithin(least, most) => {
                phrase!("metric-length-within", least = least.to_string(), most = most.to_string(), units = units)
            }
            Metric::Damage { unit, statistic: of } => {
                phrase!("metric-damage", statistic = statistic(of), unit = self.unit(unit))
            }
            Metric::Harm { unit, statistic: of } => {
                phrase!("metric-harm", statistic = statistic(of), unit = self.unit(unit))
            }
            Metric::Mark { mark, unit } => {
                format!("{}: {}", sentence(&self.word("mark", outline.marks[mark])), self.unit(unit)).into()
            }
            Metric::Wipe { side } => phrase!("metric-wipe", side = self.side(side)),
            Metric::AnyOut { side } => phrase!("metric-any-out", side = self.side(side)),
            Metric::AllDead { side } => phrase!("metric-all-dead", side = self.side(side)),
            Metric::AnyDead { side } => phrase!("metric-any-dead", side = self.side(side)),
            Metric::Reached { encounter: index } => phrase!("metric-reached", encounter = encounter(index)),
            Metric::Won { encounter: index } => phrase!("metric-won", encounter = encounter(index)),
            Metric::Counter(counter) => match outline.counters[counter].strip_prefix("used.") {
                Some(id) => phrase!("metric-uses", script = self.word("used", id)),
                None => phrase!("metric-counter", counter = self.word("counter", &outline.counters[counter])),
            },
            Metric::OwnShare(own) => sentence(&self.own(own)).into(),
            Metric::OwnNumber { own, statistic: of } => {
                phrase!("metric-own", statistic = statistic(of), metric = self.own(own))
            }
            Metric::Fired { policy, tactic } => {
                phrase!("metric-fired", tactic = tactic, policy = self.name(&outline.policies[policy].id))
            }
            Metric::Attack(AttackMetric::Chance(upshot)) => sentence(&self.word("upshot", upshot.into())).into(),
            Metric::Attack(AttackMetric::Damage(of)) => phrase!("metric-attack-damage", statistic = statistic(of)),
            Metric::Attack(AttackMetric::DamagePerSecond) => phrase!("metric-damage-per-second"),
        }
    }

    /// The id of one of the scenario's own metrics.
    pub fn own(self, own: usize) -> String {
        self.word("own", &self.scenario.outline().own_metrics[own].id)
    }

    /// `words` with what a difference in the metric is counted in.
    pub fn of_change(self, words: String, metric: Metric) -> String {
        if metric.is_share() { say!(self, "in-percentage-points", words = words) } else { words }
    }

    /// `fighters.knight.hp` as `knight hp`, and `@foe` as `foe`.
    pub fn path(self, key: &str) -> String {
        let labels = self.scenario.labels();
        let name = key.strip_prefix('@').unwrap_or(key);
        if let Some(label) = labels.get(key).or(labels.get(name)) {
            return label.to_owned();
        }
        let path = KeyPath::parse(name).unwrap_or_else(|_| KeyPath::of([name]));
        // An entry of `weapons` is a `weapon`.
        let word = |index: usize| {
            let table = index.checked_sub(1).map_or("", |before| path.0[before].trim_end_matches('s'));
            let is_an_entry = index + 1 < path.0.len() && self.language.word(table, &path.0[index]).is_some();
            self.word(if is_an_entry { table } else { "key" }, &path.0[index])
        };
        let words = (self.obvious_segments(&path)..path.0.len()).map(word);
        words.reduce(|owner, key| say!(self, "key-of", owner = owner, key = key)).unwrap_or_default()
    }

    /// How many leading segments of a path a reader can do without: those before the id of a unit or of another entry,
    /// and the name of the table that holds an option or a parameter.
    fn obvious_segments(self, path: &KeyPath) -> usize {
        let mut unit_paths = self.scenario.outline().units.iter().map(|unit| &unit.path.0);
        if let Some(unit_path) = unit_paths.find(|unit_path| !unit_path.is_empty() && path.0.starts_with(unit_path)) {
            return unit_path.len() - 1;
        }
        let has_entries_under_ids = |table: &str| match self.scenario.shape().key(table).map(|key| &key.shape) {
            Some(Shape::Map(entry)) => matches!(**entry, Shape::Record(_)),
            _ => false,
        };
        match &path.0[..] {
            [table, _] if table == "options" || table == "params" => 1,
            [table, _, _, ..] if has_entries_under_ids(table) => 1,
            _ => 0,
        }
    }

    pub fn all_of(self, items: impl IntoIterator<Item = String>) -> String {
        items.into_iter().reduce(|first, second| say!(self, "both", first = first, second = second)).unwrap_or_default()
    }

    pub fn axis(self, axis: &Axis) -> String {
        self.all_of(axis.keys().iter().map(|key| self.path(key)))
    }

    pub fn step(self, axis: &Axis, step: &Node) -> String {
        let path = match &axis.varied {
            Varied::Paths(paths) => &paths[0].0[..],
            Varied::Variant(name) => std::slice::from_ref(name),
        };
        path.split_last().map_or_else(|| step.shown(), |(key, table)| self.say_at(table, &step.as_words(key)))
    }
}

fn statistic(statistic: Statistic) -> Phrase {
    match statistic {
        Statistic::Mean => phrase!("mean"),
        Statistic::MEDIAN => phrase!("median"),
        Statistic::Percentile(millionths) => {
            phrase!("percentile-of", rank = Phrase::Decimal((f64::from(millionths) / 1e4).to_string()))
        }
    }
}
