//! Random changes to a policy.

use super::policy::{Amount, Detail, MAX_TACTICS, MAX_TESTS, Policy, Tactic, Test};
use super::vocabulary::Vocabulary;
use rand::RngExt;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Some gains need two changes at once.
const FURTHER_CHANGE: f64 = 0.3;

#[derive(Clone, Copy)]
enum Change {
    AddTactic,
    /// Adds a copy of a tactic, with another condition or other details.
    SplitTactic,
    /// Takes a tactic from another policy.
    BorrowTactic,
    MoveTactic,
    Simplify,
    Action,
    Detail,
    Test,
    /// Adds one test to a run of tactics, so that the ones after it take over when it fails.
    Guard,
    Constant,
    Variable,
}

/// With how often each is made.
const CHANGES: [(Change, u32); 11] = [
    (Change::AddTactic, 5),
    (Change::SplitTactic, 2),
    (Change::BorrowTactic, 1),
    (Change::MoveTactic, 1),
    (Change::Simplify, 2),
    (Change::Action, 1),
    (Change::Detail, 3),
    (Change::Test, 4),
    (Change::Guard, 3),
    (Change::Constant, 3),
    (Change::Variable, 2),
];

pub(super) struct Mutator<'a> {
    pub vocabulary: &'a Vocabulary,
    pub random: Xoshiro256PlusPlus,
}

impl Mutator<'_> {
    /// It may be the parent again, if no change applied.
    pub fn child(&mut self, parent: &Policy, other: &Policy) -> Policy {
        let mut child = parent.clone();
        loop {
            let change = CHANGES.choose_weighted(&mut self.random, |change| change.1).expect("weights are positive").0;
            self.apply(change, &mut child, other);
            if !self.random.random_bool(FURTHER_CHANGE) {
                break;
            }
        }
        while child.0.len() > MAX_TACTICS {
            child.0.remove(self.random.random_range(0..child.0.len()));
        }
        child
    }

    /// `None` if the policy has nothing that the change applies to.
    fn apply(&mut self, change: Change, policy: &mut Policy, other: &Policy) -> Option<()> {
        let added = match change {
            Change::AddTactic => self.tactic()?,
            Change::BorrowTactic => other.0.choose(&mut self.random)?.clone(),
            Change::MoveTactic => {
                let index = self.index(policy.0.len())?;
                policy.0.remove(index)
            }
            Change::SplitTactic => {
                let mut copy = policy.0.choose(&mut self.random)?.clone();
                self.change_test(&mut copy);
                self.change_detail(&mut copy);
                copy
            }
            Change::Simplify => {
                *policy = policy.simpler().choose(&mut self.random)?.clone();
                return Some(());
            }
            Change::Action => {
                let tactic = policy.0.choose_mut(&mut self.random)?;
                let Tactic { action, details, .. } = self.tactic()?;
                (tactic.action, tactic.details) = (action, details);
                return Some(());
            }
            Change::Detail => return self.change_one(policy, Self::change_detail),
            Change::Test => return self.change_one(policy, Self::change_test),
            Change::Guard => return self.guard(policy),
            Change::Constant => return self.change_one(policy, Self::change_constant),
            Change::Variable => return self.change_one(policy, Self::change_variable),
        };
        policy.0.insert(self.random.random_range(0..=policy.0.len()), added);
        Some(())
    }

    fn change_one(&mut self, policy: &mut Policy, change: fn(&mut Self, &mut Tactic) -> Option<()>) -> Option<()> {
        let tactic = policy.0.choose_mut(&mut self.random)?;
        change(self, tactic)
    }

    fn index(&mut self, length: usize) -> Option<usize> {
        (length > 0).then(|| self.random.random_range(0..length))
    }

    fn tactic(&mut self) -> Option<Tactic> {
        let action = self.vocabulary.actions.choose(&mut self.random)?;
        let mut tactic = Tactic::always(&action.id);
        if !action.stands_alone || self.random.random_bool(0.4) {
            self.change_detail(&mut tactic);
        }
        if self.random.random_bool(0.7) {
            self.change_test(&mut tactic);
        }
        Some(tactic)
    }

    fn change_detail(&mut self, tactic: &mut Tactic) -> Option<()> {
        let (key, detail) = self.vocabulary.action(&tactic.action)?.details.choose(&mut self.random)?;
        let detail = if let Detail::Amount(_) = detail { Detail::Amount(self.amount(0.8)) } else { detail.clone() };
        tactic.details.insert(key.clone(), detail);
        Some(())
    }

    /// Adds a test, or replaces one.
    fn change_test(&mut self, tactic: &mut Tactic) -> Option<()> {
        let test = self.test()?;
        match tactic.tests.get_mut(self.random.random_range(0..MAX_TESTS)) {
            Some(old) => *old = test,
            None => {
                tactic.needs_any = !tactic.tests.is_empty() && self.random.random_bool(0.4);
                tactic.tests.push(test);
            }
        }
        Some(())
    }

    fn guard(&mut self, policy: &mut Policy) -> Option<()> {
        let test = self.test()?;
        let ends = [self.index(policy.0.len())?, self.index(policy.0.len())?];
        let run = &mut policy.0[ends[0].min(ends[1])..=ends[0].max(ends[1])];
        for tactic in run.iter_mut().filter(|tactic| tactic.tests.len() < MAX_TESTS) {
            tactic.needs_any = false;
            tactic.tests.push(test.clone());
        }
        Some(())
    }

    fn change_constant(&mut self, tactic: &mut Tactic) -> Option<()> {
        let mut amounts = tactic.amounts();
        let amount = amounts.choose_mut(&mut self.random)?;
        let step = self.random.random_range(1..=(amount.constant.abs() / 3).max(2));
        amount.constant += if self.random.random() { step } else { -step };
        Some(())
    }

    fn change_variable(&mut self, tactic: &mut Tactic) -> Option<()> {
        let mut amounts = tactic.amounts();
        let amount = amounts.choose_mut(&mut self.random)?;
        let term = if amount.plus.is_some() && self.random.random() { &mut amount.minus } else { &mut amount.plus };
        *term = Some(self.number()?);
        Some(())
    }

    fn test(&mut self) -> Option<Test> {
        let Vocabulary { numbers, truths, written, .. } = self.vocabulary;
        // A number makes many more tests than a truth does.
        let pick = self.index(written.len() + truths.len() + 3 * numbers.len())?;
        Some(match (written.get(pick), truths.get(pick.wrapping_sub(written.len()))) {
            (Some(when), _) => Test::Written(when.clone()),
            (_, Some(truth)) => Test::Truth { variable: truth.clone(), is_wanted: self.random.random() },
            _ => Test::Comparison { variable: self.number()?, is_below: self.random.random(), bound: self.amount(0.5) },
        })
    }

    fn amount(&mut self, share_with_a_variable: f64) -> Amount {
        let plus = self.number().filter(|_| self.random.random_bool(share_with_a_variable));
        // Small constants are the likelier.
        let size = self.vocabulary.largest_constant.powf(self.random.random()).round() as i64;
        let sign = if plus.is_some() { *[-1, 0, 0, 0, 1].choose(&mut self.random).unwrap_or(&0) } else { 1 };
        Amount { plus, minus: None, constant: sign * size }
    }

    fn number(&mut self) -> Option<String> {
        self.vocabulary.numbers.choose(&mut self.random).cloned()
    }
}
