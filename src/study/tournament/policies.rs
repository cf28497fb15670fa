//! The scenario of each match between two policies.

use crate::diagnostic::Diagnostic;
use crate::key_path::KeyPath;
use crate::problem::Error;
use crate::scenario::{Draft, Scenario, Value};
use crate::study::seat::{Seat, without_idle_policies};
use indexmap::IndexSet;

const MAX_POLICIES: usize = 300;

pub(super) struct Arena<'a> {
    scenario: &'a Scenario,
    bare: Draft,
    pub seats: [Seat; 2],
}

impl<'a> Arena<'a> {
    /// `units` are two units or sides, or else none for the first two sides.
    pub fn new(scenario: &'a Scenario, units: &[&str]) -> Result<Self, Error> {
        let first_sides: Vec<&str> = scenario.outline().sides.iter().take(2).map(String::as_str).collect();
        let [first, second] = *(if units.is_empty() { &first_sides } else { units }) else {
            return Err(Error::input("a tournament has two seats: give --units as U,V"));
        };
        let seats = [Seat::find(scenario, first)?, Seat::find(scenario, second)?];
        if seats[0].side == seats[1].side {
            return Err(Error::input(format!("`{first}` and `{second}` are on the same side")));
        }
        Ok(Self { scenario, bare: without_idle_policies(scenario), seats })
    }

    pub fn scenario(&self, [first, second]: [&str; 2]) -> Result<Scenario, Error> {
        self.seated(&[(&self.seats[0], first), (&self.seats[1], second)])
    }

    fn seated(&self, choices: &[(&Seat, &str)]) -> Result<Scenario, Error> {
        let mut draft = self.bare.clone();
        for &(_, policy) in choices {
            let definition = KeyPath::of(["tactics", policy]);
            let written = self.scenario.as_draft().written(&definition);
            match written.value {
                Value::List(_) | Value::Table(_) => draft.put(&definition, written.clone())?,
                _ if policy == "none" => {}
                // Perhaps a typo, whose error should offer all the policies.
                _ => return seated_in(self.scenario.draft(), choices),
            }
        }
        seated_in(draft, choices)
    }

    /// The policies of each seat. Where the seats differ, each gets those that it can follow.
    pub fn policies(&mut self, named: &[&str]) -> Result<[Vec<String>; 2], Error> {
        let field: IndexSet<&str> = match named {
            [] | ["all"] => self.scenario.as_draft().ids("tactics").into_iter().collect(),
            _ => named.iter().copied().collect(),
        };
        if !(2..=MAX_POLICIES).contains(&field.len()) {
            return Err(Diagnostic::new("a tournament takes from 2 to 300 policies")
                .hint("define them under [tactics]; `none` is the default one")
                .into());
        }
        let mut policies = [Vec::new(), Vec::new()];
        for policy in field {
            match self.seats.each_ref().map(|seat| self.seated(&[(seat, policy)])) {
                [Err(error), Err(_)] => return Err(error),
                [Err(error), _] | [_, Err(error)] if !self.scenario.outline().seats_differ => return Err(error),
                tried => {
                    (0..2).filter(|&seat| tried[seat].is_ok()).for_each(|seat| policies[seat].push(policy.to_owned()))
                }
            }
        }
        // A seat that can follow none of them keeps what the file gives it, which in a series may be several policies.
        for (policies, seat) in policies.iter_mut().zip(&mut self.seats).filter(|(policies, _)| policies.is_empty()) {
            let kept: IndexSet<String> =
                seat.keys.drain(..).map(|key| key.find(self.scenario.values()).shown()).collect();
            policies.push(Vec::from_iter(kept).join(", "));
        }
        Ok(policies)
    }
}

fn seated_in(mut draft: Draft, choices: &[(&Seat, &str)]) -> Result<Scenario, Error> {
    choices.iter().try_for_each(|(seat, policy)| seat.give(policy, &mut draft))?;
    draft.check()
}
