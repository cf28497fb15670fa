//! Which options, circumstances, house rules, abilities, tactics and targets matter.

use super::compare::{difference_bar, difference_columns};
use super::{Words, joined, named, page_of, source_of};
use crate::chart_data::{Chart, Panel, Plot, Scale, Speaker};
use crate::language::{Phrase, phrase, say};
use crate::report::numbers::Notation;
use crate::report::page::{Cell, Page, Table, code, number, text};
use crate::report::parquet::{Frame, Values};
use crate::report::{Report, Style, View};
use crate::scenario::Draft;
use crate::stats::Difference;
use crate::study::Audit;
use crate::study::audit::{Finding, Verdict};

const LENGTH: &str = "length.mean";

impl Verdict {
    fn id(self) -> &'static str {
        match self {
            Self::Matters => "matters",
            Self::NoClearEffect => "no_clear_effect",
            Self::NeverFires => "never_fires",
        }
    }

    fn words(self) -> Phrase {
        match self {
            Self::Matters => phrase!("audit-matters"),
            Self::NoClearEffect => phrase!("no-clear-effect"),
            Self::NeverFires => phrase!("audit-never-fires"),
        }
    }
}

/// The findings of one kind, which make a table and a panel.
struct Section<'a> {
    title: Phrase,
    /// The heading of the first column.
    noun: Phrase,
    kind: Kind,
    findings: &'a [Finding],
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Option,
    Target,
    Circumstance,
    Script,
    Tactic,
}

impl Audit {
    fn sections(&self) -> [Section<'_>; 6] {
        [
            (phrase!("audit-options"), phrase!("column-option"), Kind::Option, &self.options),
            (phrase!("audit-circumstances"), phrase!("column-circumstance"), Kind::Circumstance, &self.circumstances),
            (phrase!("audit-house-rules"), phrase!("column-house-rule"), Kind::Script, &self.house_rules),
            (phrase!("audit-abilities"), phrase!("column-ability"), Kind::Script, &self.abilities),
            (phrase!("audit-tactics"), phrase!("column-tactic"), Kind::Tactic, &self.tactics),
            (phrase!("audit-targets"), phrase!("column-target"), Kind::Target, &self.targets),
        ]
        .map(|(title, noun, kind, findings)| Section { title, noun, kind, findings })
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.sections().map(|section| section.findings).into_iter().flatten()
    }

    fn notation(&self, name: &str, is_share: bool, style: &Style) -> Notation {
        style.numbers.for_changes(
            is_share,
            self.findings()
                .filter_map(|it| Some(it.differences.get(name)?.estimate))
                .chain((name == self.metric).then_some(self.as_written)),
        )
    }

    /// The least and the most of the audited metric, as written and under each of these changes.
    fn range<'a>(&self, findings: impl Iterator<Item = &'a Finding>, notation: Notation) -> Option<[String; 2]> {
        let changes = findings.filter_map(|it| Some(it.differences.get(&self.metric)?.estimate.value));
        let (least, most) = changes.map(|it| (it.min(0.0), it.max(0.0))).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some([least, most].map(|change| notation.number(self.as_written.value + change)))
    }

    fn lead(&self, style: &Style) -> Vec<String> {
        let notation = self.notation(&self.metric, self.kind.is_share(), style);
        let (metric, figure) = (Words::new(&self.scenario, style).metric(self.kind), notation.value(self.as_written));
        let first = match self.range(self.options.iter().filter(|it| it.assumption), notation) {
            Some([low, high]) => say!(style, "audit-range", metric = metric, figure = figure, low = low, high = high),
            None => say!(style, "audit-as-written", metric = metric, figure = figure),
        };
        let targets = self.range(self.targets.iter(), notation);
        let targets = targets.map(|[low, high]| say!(style, "audit-range-of-targets", low = low, high = high));
        [first].into_iter().chain(targets).collect()
    }

    /// The path, the change, and what else is known before it is played.
    fn description(&self, finding: &Finding, kind: Kind, style: &Style) -> [Cell; 3] {
        let remark = match kind {
            Kind::Option | Kind::Target => {
                text(if finding.assumption { say!(style, "assumption") } else { String::new() })
            }
            Kind::Circumstance | Kind::Script => {
                let notation = style.numbers.for_all(false, self.findings().filter_map(|it| it.used));
                number(finding.used.map(|times| notation.number(times.value)).unwrap_or_default())
            }
            Kind::Tactic => {
                let shares = self.tactics.iter().filter_map(|it| it.fired);
                let notation =
                    style.numbers.for_all(true, shares.chain(self.kind.is_share().then_some(self.as_written)));
                number(finding.fired.map(|share| notation.seen(share)).unwrap_or_default())
            }
        };
        [code(&finding.path), text(self.change_words(finding, kind, style)), remark]
    }

    /// A tactic stays as it is written.
    fn change_words(&self, finding: &Finding, kind: Kind, style: &Style) -> String {
        let word = || Words::new(&self.scenario, style).say(&Phrase::word("value", &finding.change));
        if kind == Kind::Tactic { finding.change.clone() } else { word() }
    }

    /// The change, its interval, the change in length, and the verdict.
    fn effect(&self, finding: &Finding, style: &Style) -> [Cell; 4] {
        let main = self.notation(&self.metric, self.kind.is_share(), style);
        let cell = |name: &str, words: &dyn Fn(&Difference) -> String| {
            number(finding.differences.get(name).map(words).unwrap_or_default())
        };
        let first_clear = finding.differences.iter().find(|entry| entry.1.clear).map(|entry| entry.0);
        let verdict = match first_clear.filter(|name| **name != self.metric) {
            Some(name) => phrase!("audit-elsewhere", verdict = finding.verdict.words(), metric = name),
            None => finding.verdict.words(),
        };
        [
            cell(&self.metric, &|it| main.change(it.estimate.value)),
            cell(&self.metric, &|it| main.change_interval(it.estimate)),
            cell(LENGTH, &|it| self.notation(LENGTH, false, style).change(it.estimate.value)),
            text(style.say(&verdict)).strong_if(finding.verdict == Verdict::Matters),
        ]
    }
}

impl View for Audit {
    fn page(&self, style: &Style) -> Page {
        let title = say!(style, "audit-title", name = self.scenario.name());
        let played = |fights| phrase!("played-for-each-change", fights = fights);
        let mut page = page_of(title, self.scenario.plan().seed, self.fights, played, style);
        page.lead = self.lead(style);
        let change = Words::new(&self.scenario, style).of_change(say!(style, "column-change"), self.kind);
        let effects = [change, say!(style, "interval"), say!(style, "audit-mean-length"), String::new()];
        let header = |first: [Phrase; 3]| first.map(|it| style.say(&it)).into_iter().chain(effects.clone());
        let mut all_rows = Vec::new();
        for Section { title, noun, kind, findings } in self.sections() {
            let row = |it| Vec::from_iter(self.description(it, kind, style).into_iter().chain(self.effect(it, style)));
            let rows = Vec::from_iter(findings.iter().map(row));
            all_rows.extend(rows.clone());
            let [second, third] = match kind {
                Kind::Option | Kind::Target => [phrase!("audit-set-to"), "".into()],
                Kind::Circumstance => ["".into(), "".into()],
                Kind::Script => ["".into(), phrase!("audit-times")],
                Kind::Tactic => ["".into(), phrase!("audit-fires-in")],
            };
            let table = Table::new(style.say(&title), header([noun, second, third]), rows);
            // The title says that each is turned off.
            page.table(if matches!(kind, Kind::Circumstance | Kind::Script) { table.without_column(1) } else { table });
        }
        let first = [phrase!("column-path"), phrase!("column-change"), phrase!("column-note")];
        page.flat = Some(Table::new("", header(first), all_rows));
        page
    }

    fn charts(&self, style: &Style) -> Vec<Chart> {
        let words = Words::new(&self.scenario, style);
        let notation = self.notation(&self.metric, self.kind.is_share(), style);
        let x_label = say!(style, "change-in", metric = words.of_change(words.metric(self.kind), self.kind));
        let panel = |Section { title, kind, findings, .. }: Section| {
            let label = |it: &Finding| {
                // Without its table, which the panel's title names.
                let id = it.path.split_once('.').map_or("", |parts| parts.1);
                match kind {
                    Kind::Option => format!("{} = {}", words.path(&it.path), self.change_words(it, kind, style)),
                    Kind::Target => format!("{} = {}", it.path, self.change_words(it, kind, style)),
                    Kind::Circumstance | Kind::Script => words.word("used", id),
                    Kind::Tactic => format!("{id}: {}", it.change),
                }
            };
            let bar = |it| Some(difference_bar(label(it), it.differences.get(&self.metric)?, self.kind, notation));
            let bars = Vec::from_iter(findings.iter().filter_map(bar));
            (!bars.is_empty()).then(|| Panel::new(Scale::Plain, &x_label, Plot::Bars(bars)).titled(style.say(&title)))
        };
        let panels = self.sections().into_iter().filter_map(panel).collect();
        vec![Chart::new("audit", say!(style, "grey-is-unclear"), panels)]
    }
}

impl Report for Audit {
    fn source(&self) -> (Draft, u64) {
        source_of(&self.scenario)
    }

    fn frames(&self) -> Vec<Frame<'_>> {
        // What never fires changes nothing, and was not played.
        let nothing = Difference::between(self.as_written.scaled(0.0), self.as_written.scaled(0.0));
        let effects: Vec<&Difference> =
            self.findings().map(|it| it.differences.get(&self.metric).unwrap_or(&nothing)).collect();
        let keys = named([
            ("path", Values::text(self.findings().map(|it| &it.path))),
            ("change", Values::text(self.findings().map(|it| &it.change))),
            ("verdict", Values::text(self.findings().map(|it| it.verdict.id()))),
            ("metric", Values::text(self.findings().map(|_| &self.metric))),
        ]);
        vec![Frame::new("audit", joined([keys, difference_columns(effects.into_iter())]))]
    }
}
