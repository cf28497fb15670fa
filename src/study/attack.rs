//! The exact odds of one attack, alone or in a table.

use super::axis::Grid;
use super::measure::{Metrics, each_case};
use super::sweep::{CheckedCell, Shown, Sweep};
use crate::diagnostic::Diagnostic;
use crate::engine::attack::{AttackOdds, Manner, Order, Refusal};
use crate::engine::{Amount, Plan, Progress};
use crate::key_path::KeyPath;
use crate::problem::{Error, Span};
use crate::scenario::{Draft, Node, Scenario, Value};
use crate::stats::{AttackMetric, Metric};
use crate::text::composed;
use serde::{Serialize, Serializer};

/// The result of [`attack`].
pub struct Attack {
    pub(crate) scenario: Scenario,
    /// The ids of the attacker and its target.
    pub(crate) units: [String; 2],
    pub(crate) odds: AttackOdds,
    /// The usual metrics, and those that were asked for.
    pub(crate) shown: Vec<AttackMetric>,
}

/// One unit's attack on another, as the first of a fresh fight. With no `action` it is the rules' usual attack.
pub fn attack(scenario: &Scenario, by: &str, on: &str, action: Option<&str>) -> Result<Attack, Error> {
    let manner = Manner { action: action.map(str::to_owned), ..Manner::default() };
    Question { by, on, manner, metrics: &[] }.answer(scenario)
}

impl Attack {
    /// The chance of each outcome, and the mean and percentiles of the damage.
    pub fn metrics(&self) -> Metrics {
        estimates(&self.shown, &self.odds)
    }

    /// Each amount of damage with its chance, from the lowest.
    pub fn damage_pmf(&self) -> impl Iterator<Item = (u64, f64)> {
        self.odds.damage.iter().map(|(&damage, &share)| (damage, share))
    }
}

impl Serialize for Attack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a, M> {
            format: u32,
            rules: &'a str,
            method: &'a str,
            by: &'a str,
            on: &'a str,
            #[serde(flatten)]
            made: M,
            metrics: Metrics,
            damage_pmf: Vec<(u64, f64)>,
        }
        let json = Json {
            format: crate::FORMAT,
            rules: self.scenario.system().name(),
            method: "exact",
            by: &self.units[0],
            on: &self.units[1],
            made: &self.odds.made,
            metrics: self.metrics(),
            damage_pmf: self.damage_pmf().collect(),
        };
        json.serialize(serializer)
    }
}

fn estimates(metrics: &[AttackMetric], odds: &AttackOdds) -> Metrics {
    metrics.iter().filter_map(|metric| Some((metric.name(), metric.estimate(odds)?))).collect()
}

fn with_usual(extra: &[AttackMetric], odds: &AttackOdds) -> Vec<AttackMetric> {
    let mut metrics = AttackMetric::usual(odds);
    for metric in extra {
        if !metrics.contains(metric) {
            metrics.push(*metric);
        }
    }
    metrics
}

/// An attack, as the command's flags give it.
pub(crate) struct Question<'a> {
    pub by: &'a str,
    pub on: &'a str,
    pub manner: Manner,
    /// Those of `[run]` are about fights, and so are not read.
    pub metrics: &'a [String],
}

impl Question<'_> {
    pub fn answer(&self, scenario: &Scenario) -> Result<Attack, Error> {
        let odds = self.odds(scenario)??;
        let shown = with_usual(&self.requested(&odds)?, &odds);
        Ok(Attack { scenario: scenario.clone(), units: [self.by, self.on].map(composed), odds, shown })
    }

    /// A cell in which the attack cannot be made is left blank.
    pub fn table(&self, draft: &Draft, vary: &[String], progress: &Progress) -> Result<Sweep, Error> {
        let grid = Grid::parse(draft, vary)?;
        let samples = grid.try_out()?;
        let able = samples.iter().find_map(|sample| self.odds(sample).map(Result::ok).transpose());
        let odds = able.unwrap_or_else(|| Ok(self.odds(&samples[0])??))?;
        let requested = self.requested(&odds)?;
        let all = with_usual(&requested, &odds);
        let shown = if requested.is_empty() { AttackMetric::headlines(&odds) } else { requested };
        let scenario = &samples[0];
        let shown =
            shown.iter().map(|&it| Shown { name: it.name(), metric: Metric::Attack(it), scenario: scenario.clone() });
        let plan = Plan { amount: Amount::Exact, ..scenario.plan() };
        let mut sweep = Sweep::unplayed(grid, scenario.clone(), plan, shown.collect());

        let numbers: Vec<usize> = (0..sweep.grid.len()).collect();
        progress.expect(numbers.len() as u64);
        sweep.cells = each_case(&numbers, plan.amount, progress, |&number, _| {
            let scenario = sweep.grid.scenario(number)?;
            let odds = self.odds(&scenario).map_err(|error| error.during(&sweep.grid.describe(number)))?;
            let metrics = odds.as_ref().map_or_else(|_| Metrics::from_iter([]), |odds| estimates(&all, odds));
            let mut cell = sweep.cell_with(&CheckedCell::of(number, &scenario), 0, metrics);
            cell.warnings.extend(odds.err().map(|unable| unable.message));
            Ok(cell)
        })?;
        Ok(sweep)
    }

    fn requested(&self, odds: &AttackOdds) -> Result<Vec<AttackMetric>, Error> {
        let at_flag = |name: &str, diagnostic| Error::at(Some(&Span::all_of("--metric", name)), diagnostic);
        self.metrics.iter().map(|name| AttackMetric::parse(name, odds).map_err(|it| at_flag(name, it))).collect()
    }

    /// The inner error says why these units cannot make the attack, though they might with other values.
    fn odds(&self, scenario: &Scenario) -> Result<Result<AttackOdds, Diagnostic>, Error> {
        match self.ask_the_rules(scenario) {
            Ok(odds) => Ok(Ok(odds)),
            Err(Refusal::Invalid(error)) => Err(error),
            Err(Refusal::Unable(why)) => Ok(Err(why)),
            Err(Refusal::NeedsTactic(_)) => {
                let manner: Vec<String> = self.manner.given().map(|(key, id)| format!("--{key} {id}")).collect();
                let diagnostic = Diagnostic::new(format!("`{}` cannot attack with {}", self.by, manner.join(" ")));
                Ok(Err(diagnostic.hint("check that the weapon allows this action")))
            }
        }
    }

    fn ask_the_rules(&self, scenario: &Scenario) -> Result<AttackOdds, Refusal> {
        if !scenario.outline().encounters.is_empty() {
            let hint = "put the two units in a scenario with no [series]";
            return Err(Diagnostic::new("`attack` is for one fight, and this is a series").hint(hint).into());
        }
        if !scenario.compiled().analysis.has_attacks() {
            let message = format!("`{}` rules have no attack by one unit on another", scenario.system().name());
            return Err(Diagnostic::new(message).hint("`attack` is for melee, dogfight and custom rules").into());
        }
        let order = self.order(scenario)?;
        let scenario = with_both_present(scenario, &order)?;
        match scenario.compiled().analysis.attack(&order) {
            Err(Refusal::NeedsTactic(keys)) => {
                with_tactic(&scenario, order.by, keys)?.compiled().analysis.attack(&order)
            }
            answer => answer,
        }
    }

    fn order(&self, scenario: &Scenario) -> Result<Order<'_>, Refusal> {
        let units = &scenario.outline().units;
        let find = |flag: &str, id: &str| {
            let unknown = || Diagnostic::unknown(&format!("{flag} unit"), id, units.iter().map(|unit| &unit.id));
            // Another cell of a table may give it a `count`.
            units.iter().position(|unit| unit.id == composed(id)).ok_or_else(|| Refusal::Unable(unknown()))
        };
        let (by, on) = (find("--by", self.by)?, find("--on", self.on)?);
        if units[by].side == units[on].side {
            let message = format!("--by and --on must be foes, and `{}` is on the side of `{}`", self.on, self.by);
            return Err(Refusal::Unable(Diagnostic::new(message)));
        }
        Ok(Order { by, on, manner: &self.manner })
    }
}

/// Neither the attacker nor its target waits to arrive.
fn with_both_present(scenario: &Scenario, order: &Order) -> Result<Scenario, Error> {
    let mut arrivals = [order.by, order.on].map(|unit| scenario.outline().units[unit].path.then("arrives")).to_vec();
    arrivals.retain(|path| path.find(scenario.values()).given().is_some());
    if arrivals.is_empty() {
        return Ok(scenario.clone());
    }
    let mut draft = scenario.draft();
    arrivals.iter().try_for_each(|path| draft.put(path, Value::Text("true".to_owned()).into()))?;
    draft.check()
}

/// The unit follows a new policy, of one tactic with these keys.
fn with_tactic(scenario: &Scenario, unit: usize, keys: Vec<(&'static str, Span)>) -> Result<Scenario, Error> {
    let mut draft = scenario.draft();
    let policy = draft.unused_id("tactics", "attack");
    let value = |span: Span| Node::at(Value::Text(composed(span.text())), Some(span));
    let tactic = Node::table_of(keys.into_iter().map(|(key, span)| (key, value(span))));
    draft.put(&KeyPath::of(["tactics", &policy]), Value::List(vec![tactic]).into())?;
    draft.put(&scenario.outline().units[unit].path.then("tactics"), Value::Text(policy).into())?;
    draft.check()
}
