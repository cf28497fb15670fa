//! Which options, circumstances, house rules, abilities, tactics and targets matter, and which never fire.

mod targets;

use super::compare::{Sample, fixed_plan};
use super::measure;
use super::switch::turned_off;
use crate::engine::{Amount, Plan, Progress, Role};
use crate::estimate::Estimate;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Node, Scenario, Setting, Shape, Value, typed_value};
use crate::stats::{Difference, Metric, Statistic, mark_clear};
use indexmap::IndexMap;
use serde::Serialize;
use targets::Retargeting;

/// The result of [`audit`]. Serialise it to read it.
#[derive(Serialize)]
pub struct Audit {
    pub(crate) metric: String,
    pub(crate) fights: u64,
    pub(crate) as_written: Estimate,
    pub(crate) options: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) circumstances: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) house_rules: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) abilities: Vec<Finding>,
    #[serde(rename = "rules")]
    pub(crate) tactics: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) targets: Vec<Finding>,
    #[serde(skip)]
    pub(crate) scenario: Scenario,
    #[serde(skip)]
    pub(crate) kind: Metric,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Matters,
    NoClearEffect,
    NeverFires,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    pub path: String,
    /// The value that an option or a target was given, `none` for what was turned off, or the tactic that was removed.
    pub change: String,
    pub assumption: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fired: Option<Estimate>,
    /// How many times in a fight a house rule or an ability fired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used: Option<Estimate>,
    pub verdict: Verdict,
    /// The audited metric first, and then wins, draws and mean length.
    pub differences: IndexMap<String, Difference>,
}

/// Flips each option, turns off each circumstance, house rule and ability, removes each tactic, and has each unit and
/// side pick its targets in each other way, one at a time. Measures the change in the first of `run.metrics`, in wins
/// and in length.
pub fn audit(scenario: &Scenario, progress: &Progress) -> Result<Audit, Error> {
    let outline = scenario.outline();
    let kind = measure::headline(scenario)?;
    let plan = fixed_plan(scenario, progress)?;
    let Amount::Fights(fights) = plan.amount else {
        return Err(Error::input("an audit watches tactics fire, so it samples: leave out --exact"));
    };
    if matches!(kind, Metric::Fired { .. }) {
        return Err(Error::input("an audit removes tactics, so it cannot be about a `fired` metric"));
    }
    let others = Metric::results(outline).chain([Metric::Length(Statistic::Mean)]).filter(|other| *other != kind);
    let names: Vec<String> = [kind].into_iter().chain(others).map(|metric| metric.name(outline)).collect();
    let base = Sample::take(scenario, plan, &names, Role::Part(progress))?;

    let as_written = base.estimate(0).ok_or_else(|| Error::input("no fights were played"))?;
    let auditor = Auditor { draft: measure::without_variants(scenario), plan, names: &names, base };

    let option_changes: Vec<OptionChange> = scenario.options().flat_map(other_values).collect();
    let all_tactics = watched_tactics(scenario, plan, progress)?;
    let switches = ["circumstances", "house_rules", "abilities"].map(|table| auditor.switches(scenario, table));
    let retargetings = targets::all(scenario);
    let changes = option_changes.len() + switches.iter().flatten().count() + all_tactics.len() + retargetings.len();
    progress.expect(changes as u64);
    let [circumstances, house_rules, abilities] =
        switches.map(|all| auditor.each(&all, progress, Auditor::without_switch));
    let mut audit = Audit {
        metric: kind.name(outline),
        fights,
        as_written,
        options: auditor.each(&option_changes, progress, Auditor::with_option)?,
        circumstances: circumstances?,
        house_rules: house_rules?,
        abilities: abilities?,
        tactics: auditor.each(&all_tactics, progress, Auditor::without_tactic)?,
        targets: auditor.each(&retargetings, progress, Auditor::with_target)?,
        scenario: scenario.clone(),
        kind,
    };
    audit.options.retain(|finding| !finding.differences.is_empty());
    // A word that changes no fight is the one in use.
    audit.targets.retain(|finding| finding.differences.values().any(|it| it.estimate.value != 0.0));
    audit.mark_what_matters();
    Ok(audit)
}

impl Audit {
    fn mark_what_matters(&mut self) {
        let Self { options, circumstances, house_rules, abilities, tactics, targets, .. } = self;
        let all = [options, circumstances, house_rules, abilities, tactics, targets];
        let mut findings = Vec::from_iter(all.into_iter().flatten());
        mark_clear(findings.iter_mut().flat_map(|finding| finding.differences.values_mut()));
        for finding in findings {
            if finding.differences.values().any(|difference| difference.clear) {
                finding.verdict = Verdict::Matters;
            }
        }
    }
}

impl Finding {
    fn new(path: impl ToString, change: impl ToString, differences: IndexMap<String, Difference>) -> Self {
        let (path, change) = (path.to_string(), change.to_string());
        Self { path, change, assumption: false, fired: None, used: None, verdict: Verdict::NoClearEffect, differences }
    }

    fn never_fired(path: impl ToString, change: impl ToString) -> Self {
        Self { verdict: Verdict::NeverFires, ..Self::new(path, change, IndexMap::new()) }
    }
}

/// Another value for an option.
struct OptionChange {
    path: KeyPath,
    value: Node,
    is_assumption: bool,
}

/// A circumstance, a house rule or an ability.
struct Switch {
    path: KeyPath,
    off: Node,
    /// How many times it fired in a fight. A circumstance is not counted.
    used: Option<Estimate>,
}

/// One entry of a policy, as the file has it.
struct Tactic<'a> {
    /// That of the policy.
    path: &'a KeyPath,
    policy: &'a [Node],
    index: usize,
    /// The share of fights in which it was taken.
    fired: Estimate,
}

/// Measures one change at a time against the scenario as written.
struct Auditor<'a> {
    draft: Draft,
    plan: Plan,
    /// The metrics to measure.
    names: &'a [String],
    base: Sample,
}

impl Auditor<'_> {
    fn each<C: Sync>(
        &self,
        changes: &[C],
        progress: &Progress,
        judge: impl Fn(&Self, &C, Role) -> Result<Finding, Error> + Sync,
    ) -> Result<Vec<Finding>, Error> {
        measure::each_case(changes, self.plan.amount, progress, |change, role| judge(self, change, role))
    }

    fn with_option(
        &self,
        OptionChange { path, value, is_assumption }: &OptionChange,
        role: Role,
    ) -> Result<Finding, Error> {
        let differences = self.effect_of(&[(path.clone(), value.clone())], role)?;
        Ok(Finding { assumption: *is_assumption, ..Finding::new(path, value.shown(), differences) })
    }

    /// Those in a table of the scenario, or of any of its encounters, that are not off already.
    fn switches(&self, scenario: &Scenario, name: &str) -> Vec<Switch> {
        let encounters = self.draft.written(&KeyPath::of(["encounters"])).keys();
        let tables =
            [KeyPath::of([name])].into_iter().chain(encounters.map(|id| KeyPath::of(["encounters", id, name])));
        let switch = |path: KeyPath| {
            let used = match name {
                "circumstances" => None,
                _ => {
                    let metric = KeyPath::of(["used", path.last(), "mean"]).to_string();
                    Some(self.base.estimate_of(Metric::parse(&metric, scenario.outline()).ok()?)?)
                }
            };
            Some(Switch { off: turned_off(&self.draft, &path)?, path, used })
        };
        let entries = |table: KeyPath| Vec::from_iter(self.draft.written(&table).keys().map(|id| table.then(id)));
        tables.flat_map(entries).filter_map(switch).collect()
    }

    fn without_switch(&self, Switch { path, off, used }: &Switch, role: Role) -> Result<Finding, Error> {
        let finding = match used {
            Some(used) if used.value == 0.0 => Finding::never_fired(path, "none"),
            _ => Finding::new(path, "none", self.effect_of(&[(path.clone(), off.clone())], role)?),
        };
        Ok(Finding { used: *used, ..finding })
    }

    /// The shortened policy is built only here, since a copy for each tactic at once would take quadratic memory.
    fn without_tactic(&self, tactic: &Tactic, role: Role) -> Result<Finding, Error> {
        let (path, change) = (tactic.path.then(tactic.index), in_words(&tactic.policy[tactic.index]));
        let finding = if tactic.fired.value > 0.0 {
            let mut others = tactic.policy.to_vec();
            others.remove(tactic.index);
            Finding::new(path, change, self.effect_of(&[(tactic.path.clone(), Value::List(others).into())], role)?)
        } else {
            Finding::never_fired(path, change)
        };
        Ok(Finding { fired: Some(tactic.fired), ..finding })
    }

    fn with_target(&self, retargeting: &Retargeting, role: Role) -> Result<Finding, Error> {
        let differences = self.effect_of(&retargeting.changes(), role)?;
        Ok(Finding::new(KeyPath::of([retargeting.who, "target"]), retargeting.word, differences))
    }

    /// Empty if the rules do not allow the changes.
    fn effect_of(&self, changes: &[(KeyPath, Node)], role: Role) -> Result<IndexMap<String, Difference>, Error> {
        let mut draft = self.draft.clone();
        let changed = changes.iter().try_for_each(|(path, value)| draft.put(path, value.clone()));
        let Ok(changed) = changed.and_then(|()| draft.check()) else { return Ok(IndexMap::new()) };
        if self.names.iter().any(|name| Metric::parse(name, changed.outline()).is_err()) {
            return Ok(IndexMap::new());
        }
        let sample = Sample::take(&changed, self.plan, self.names, role)?;
        let difference = |(index, name): (usize, &String)| Some((name.clone(), sample.minus(&self.base, index)?));
        Ok(self.names.iter().enumerate().filter_map(difference).collect())
    }
}

fn other_values(Setting { path, key, value }: Setting) -> Vec<OptionChange> {
    let typed = |word: &&str| typed_value(word, None);
    let values: Vec<Node> = match key.shape {
        Shape::Flag if value.given().is_some() => vec![Value::Flag(!value.flag()).into()],
        Shape::Choice(words) => words.iter().map(typed).collect(),
        _ if key.alternatives.is_empty() => Vec::new(),
        _ => key.alternatives.iter().map(typed).chain(key.default_value().cloned()).collect(),
    };
    let others = values.into_iter().filter(|other| other.shown() != value.shown());
    others.map(|value| OptionChange { path: path.clone(), value, is_assumption: key.is_assumption }).collect()
}

/// Plays the scenario to see how often each tactic of each policy in use fires.
fn watched_tactics<'a>(scenario: &'a Scenario, plan: Plan, progress: &Progress) -> Result<Vec<Tactic<'a>>, Error> {
    let outline = scenario.outline();
    let metrics: Vec<Metric> = Metric::all_fired(outline).collect();
    if metrics.is_empty() {
        return Ok(Vec::new());
    }
    let evidence = measure::measure(scenario, plan, &metrics, Role::Part(progress))?;
    let tactic = |metric: Metric| {
        let Metric::Fired { policy, tactic: index } = metric else { return None };
        let path = &outline.policies[policy].path;
        let written = scenario.as_draft().written(path);
        // A policy of one tactic may be written without its brackets.
        let policy = written.one_or_many();
        let fired = evidence.estimate(metric, outline)?;
        (index < policy.len()).then_some(Tactic { path, policy, index, fired })
    };
    Ok(metrics.into_iter().filter_map(tactic).collect())
}

/// Such as `attack when me.hp > 5, target weakest`.
pub(crate) fn in_words(tactic: &Node) -> String {
    let when = tactic["when"].given().map(|when| format!(" when {}", when.shown())).unwrap_or_default();
    let details = tactic.entries().filter(|(key, _)| !["do", "when"].contains(key));
    let details: String = details.map(|(key, value)| format!(", {key} {}", value.shown())).collect();
    format!("{}{when}{details}", tactic["do"].shown())
}
