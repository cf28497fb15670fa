//! Who is in a scenario, by the numbers that scripts hold, and what they are called.

use super::declarations::{Declarations, Owner};
use super::tree::{Library, Type};
use std::ops::Range;

/// One of a unit's members: an index into a fight's fates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Member(pub usize);

impl Member {
    /// Scripts count from 1, and keep 0 for `nobody`.
    #[inline(always)]
    pub(super) fn number(self) -> usize {
        self.0 + 1
    }

    /// A member or nobody, as a script holds it.
    #[inline(always)]
    pub fn value(member: Option<Self>) -> f64 {
        member.map_or(0.0, |member| f64::from(member.number() as u32))
    }

    #[inline(always)]
    pub fn of_value(value: f64) -> Option<Self> {
        (value as u32 as usize).checked_sub(1).map(Self)
    }
}

/// A set of members, with a bit for each one's number.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Members(pub u64);

impl Members {
    /// Empty for nobody, and for a number that has no bit.
    #[inline(always)]
    pub fn only(number: usize) -> Self {
        Self(1_u64.unbounded_shl(number as u32) & !1)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// For each declared unit, the numbers of its members.
    pub members: Vec<Range<usize>>,
    /// By a member's number, as is the next.
    pub side_of: Vec<u16>,
    pub member_names: Vec<String>,
    /// By a side's number.
    pub members_of_side: Vec<Members>,
    pub everyone: Members,
    /// The sides that have members are numbered from 1 to this.
    pub side_count: usize,
    /// With the sides that have no members.
    named_sides: usize,
    names: Vec<String>,
    gear_names: Vec<String>,
}

impl Roster {
    pub fn of(declarations: &Declarations, library: &Library) -> Self {
        let mut roster = Self {
            members: Vec::new(),
            side_of: vec![0],
            member_names: vec!["nobody".to_owned()],
            members_of_side: vec![Members::default(); library.side_count + 1],
            everyone: Members::default(),
            side_count: declarations.sides.len(),
            named_sides: library.side_count,
            names: library.names.iter().cloned().collect(),
            gear_names: declarations.gear.clone(),
        };
        for unit in &declarations.units {
            let first = roster.side_of.len();
            roster.members.push(first..first + unit.count);
            for nth in 1..=unit.count {
                roster.side_of.push(library.name(&unit.side) as u16);
                roster.member_names.push(if unit.count == 1 { unit.id.clone() } else { format!("{} {nth}", unit.id) });
            }
        }
        for (number, &side) in roster.side_of.iter().enumerate() {
            roster.members_of_side[usize::from(side)].0 |= Members::only(number).0;
            roster.everyone.0 |= Members::only(number).0;
        }
        roster
    }

    /// Whether every member has a bit in a [`Members`].
    #[inline(always)]
    pub fn fits_a_set(&self) -> bool {
        self.side_of.len() <= u64::BITS as usize
    }

    pub fn are_of_one_unit(&self, one: usize, other: usize) -> bool {
        self.index(Owner::Unit, one) == self.index(Owner::Unit, other)
    }

    /// The highest number that one of them has.
    pub fn count(&self, owner: Owner) -> usize {
        match owner {
            Owner::Fight => 1,
            Owner::Side => self.named_sides,
            Owner::Unit => self.side_of.len() - 1,
            Owner::Gear => self.gear_names.len(),
        }
    }

    /// Where the one with this number, which is not 0, is declared: for a member, the index of its unit.
    pub fn index(&self, owner: Owner, number: usize) -> usize {
        match owner {
            Owner::Unit => self.members.partition_point(|members| members.end <= number),
            _ => number - 1,
        }
    }

    /// Gear that remembers whose it is has this times the owner's number added to its own.
    pub fn gear_stride(&self) -> usize {
        self.gear_names.len() + 1
    }

    pub fn shown(&self, value: f64, of_type: Type) -> String {
        let number = value as usize;
        match of_type {
            // Enough digits to tell, without the tail of a third. Adding 0 turns -0 into 0.
            Type::Number | Type::Dice => ((value * 1e4).round() / 1e4 + 0.0).to_string(),
            Type::Truth => (value != 0.0).to_string(),
            Type::Choice(words) => words[number].to_owned(),
            Type::Unit => self.member_names[number].clone(),
            _ if number == 0 => "none".to_owned(),
            Type::Name | Type::Side => self.names[number].clone(),
            Type::Gear => self.gear_names[number % self.gear_stride() - 1].clone(),
        }
    }
}
