//! A policy in the form that the search changes.

use crate::scenario::{Node, Value};
use std::collections::BTreeMap;
use std::fmt;

pub(super) const MAX_TACTICS: usize = 6;
pub(super) const MAX_TESTS: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Policy(pub Vec<Tactic>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tactic {
    /// None for a tactic that always holds.
    pub tests: Vec<Test>,
    /// Whether one test is enough. Otherwise all must hold.
    pub needs_any: bool,
    pub action: String,
    /// The further keys, such as `target`.
    pub details: BTreeMap<String, Detail>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Test {
    Truth {
        variable: String,
        is_wanted: bool,
    },
    Comparison {
        variable: String,
        is_below: bool,
        bound: Amount,
    },
    /// The user's own.
    Written(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    /// A word or an id, or what the user wrote.
    Text(String),
    Whole(i64),
    Amount(Amount),
}

/// `plus - minus + constant`. There is a `minus` only with a `plus`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Amount {
    pub plus: Option<String>,
    pub minus: Option<String>,
    pub constant: i64,
}

impl Policy {
    /// How much there is to read.
    pub fn size(&self) -> usize {
        self.0.iter().map(Tactic::size).sum()
    }

    pub fn to_node(&self) -> Node {
        Value::List(self.0.iter().map(Tactic::to_node).collect()).into()
    }

    pub fn without(&self, tactic: usize) -> Self {
        let mut shorter = self.clone();
        shorter.0.remove(tactic);
        shorter
    }

    /// Each policy that has one part less.
    pub fn simpler(&self) -> Vec<Self> {
        let mut all: Vec<Self> = (0..self.0.len()).map(|index| self.without(index)).collect();
        for (index, tactic) in self.0.iter().enumerate() {
            all.extend(tactic.simpler().into_iter().map(|simpler| {
                let mut policy = self.clone();
                policy.0[index] = simpler;
                policy
            }));
        }
        all
    }
}

impl Tactic {
    pub fn always(action: &str) -> Self {
        Self { action: action.to_owned(), ..Self::default() }
    }

    pub fn written(tactic: &Node) -> Self {
        let detail = |value: &Node| match value.value {
            Value::Whole(whole) => Detail::Whole(whole),
            _ => Detail::Text(value.shown()),
        };
        let details = tactic.entries().filter(|(key, _)| !["when", "do"].contains(key));
        Self {
            tests: Vec::from_iter(tactic.child("when").given().map(|when| Test::Written(when.shown()))),
            details: details.map(|(key, value)| (key.to_owned(), detail(value))).collect(),
            ..Self::always(&tactic.child("do").shown())
        }
    }

    fn size(&self) -> usize {
        let of_test = |test: &Test| match test {
            Test::Comparison { bound, .. } => 1 + bound.terms(),
            Test::Truth { .. } | Test::Written(_) => 2,
        };
        let of_detail = |detail: &Detail| if let Detail::Amount(amount) = detail { 1 + amount.terms() } else { 1 };
        2 + self.tests.iter().map(of_test).sum::<usize>() + self.details.values().map(of_detail).sum::<usize>()
    }

    /// Every sum in it.
    pub fn amounts(&mut self) -> Vec<&mut Amount> {
        let bounds = self.tests.iter_mut().filter_map(|test| match test {
            Test::Comparison { bound, .. } => Some(bound),
            _ => None,
        });
        let limits = self.details.values_mut().filter_map(|detail| match detail {
            Detail::Amount(amount) => Some(amount),
            _ => None,
        });
        bounds.chain(limits).collect()
    }

    fn simpler(&self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |change: &dyn Fn(&mut Self)| {
            let mut changed = self.clone();
            change(&mut changed);
            all.extend((changed.size() < self.size()).then_some(changed));
        };
        (0..self.tests.len()).for_each(|test| add(&|tactic| drop(tactic.tests.remove(test))));
        self.details.keys().for_each(|key| add(&|tactic| drop(tactic.details.remove(key))));
        for amount in 0..self.clone().amounts().len() {
            add(&|tactic| tactic.amounts()[amount].constant = 0);
            add(&|tactic| tactic.amounts()[amount].minus = None);
        }
        all
    }

    fn to_node(&self) -> Node {
        let text = |text: String| Node::from(Value::Text(text));
        let part = |test: &Test| match test {
            Test::Written(when) if self.tests.len() > 1 => format!("({when})"),
            _ => test.to_string(),
        };
        let tests: Vec<String> = self.tests.iter().map(part).collect();
        let when =
            (!tests.is_empty()).then(|| ("when", text(tests.join(if self.needs_any { " or " } else { " and " }))));
        let details = self.details.iter().map(|(key, detail)| match detail {
            Detail::Text(word) => (key.as_str(), text(word.clone())),
            Detail::Whole(whole) => (key.as_str(), Value::Whole(*whole).into()),
            Detail::Amount(amount) => (key.as_str(), text(amount.to_string())),
        });
        Node::table_of(when.into_iter().chain([("do", text(self.action.clone()))]).chain(details))
    }
}

impl Amount {
    fn terms(&self) -> usize {
        self.plus.iter().chain(&self.minus).count() + usize::from(self.constant != 0 || self.plus.is_none())
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth { variable, is_wanted: true } => write!(f, "{variable}"),
            Self::Truth { variable, is_wanted: false } => write!(f, "not {variable}"),
            Self::Comparison { variable, is_below: true, bound } => write!(f, "{variable} < {bound}"),
            Self::Comparison { variable, is_below: false, bound } => write!(f, "{variable} >= {bound}"),
            Self::Written(when) => write!(f, "{when}"),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(plus) = &self.plus else { return write!(f, "{}", self.constant) };
        write!(f, "{plus}")?;
        self.minus.iter().try_for_each(|minus| write!(f, " - {minus}"))?;
        match self.constant {
            0 => Ok(()),
            constant @ 1.. => write!(f, " + {constant}"),
            constant => write!(f, " - {}", -constant),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tactic_is_written_as_a_user_would_and_keeps_the_meaning_of_a_written_test() {
        let bound = Amount { plus: Some("points".into()), minus: Some("incoming".into()), constant: -2 };
        let tactic = Tactic {
            tests: vec![
                Test::Written("a or b".into()),
                Test::Comparison { variable: "enemy.hp".into(), is_below: true, bound },
            ],
            details: [("who".to_owned(), Detail::Whole(1))].into(),
            ..Tactic::always("evacuate")
        };
        let shown = r#"{ when = "(a or b) and enemy.hp < points - incoming - 2", do = "evacuate", who = 1 }"#;
        assert_eq!(tactic.to_node().shown(), shown);
        let policy = Policy(vec![tactic]);
        assert_eq!(policy.simpler().len(), 6);
        assert!(policy.simpler().iter().all(|simpler| simpler.size() < policy.size()));
    }
}
