//! The tree of a dice expression.

use super::die::{Die, Faces, Kind};
use super::distribution::{Budget, Distribution};
use super::keep;
use std::fmt;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Op {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right < 0 => left.saturating_neg().div_euclid(right.saturating_neg()),
            Self::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

/// Dice of one kind, added up after the highest and lowest are dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pool {
    pub count: u32,
    pub die: Die,
    pub drop_lowest: u32,
    pub drop_highest: u32,
}

impl Pool {
    /// The places of the kept dice when all are sorted from the lowest.
    pub fn kept(&self) -> Range<usize> {
        self.drop_lowest as usize..(self.count - self.drop_highest) as usize
    }

    pub fn keeps_all(&self) -> bool {
        self.drop_lowest + self.drop_highest == 0
    }

    pub fn with_extra_dice(self, extra: i64) -> Self {
        let more = extra.unsigned_abs() as u32;
        let (drop_lowest, drop_highest) = if extra > 0 { (more, 0) } else { (0, more) };
        Self { count: self.count + more, drop_lowest, drop_highest, ..self }
    }

    pub fn roll_each(&self, faces: &mut impl Faces) -> Vec<i64> {
        (0..self.count).map(|_| self.die.roll(faces)).collect()
    }

    #[inline]
    pub fn roll(&self, faces: &mut impl Faces) -> i64 {
        if self.keeps_all() {
            return (0..self.count).map(|_| self.die.roll(faces)).sum();
        }
        let mut on_stack = [0; 16];
        match on_stack.get_mut(..self.count as usize) {
            Some(values) => {
                values.fill_with(|| self.die.roll(faces));
                self.sum_of_kept(values)
            }
            None => self.sum_of_kept(&mut self.roll_each(faces)),
        }
    }

    /// Sorts `values` on the way.
    pub fn sum_of_kept(&self, values: &mut [i64]) -> i64 {
        values.sort_unstable();
        values[self.kept()].iter().sum()
    }

    fn distribution(&self, budget: &mut Budget) -> Option<Distribution> {
        let die = self.die.distribution();
        let sum =
            if self.keeps_all() { die.repeated(self.count, budget) } else { keep::sum_of_kept(self, &die, budget) };
        sum.map(|sum| if self.die.is_endless() { sum.without_far_tail() } else { sum })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr {
    Number(i64),
    Pool(Pool),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// A roll that a replay shows by itself.
    Part(Box<Expr>),
}

/// One operation of a chain such as `a + b - c`.
pub(super) struct Link<'a> {
    pub op: Op,
    pub left: &'a Expr,
    pub right: &'a Expr,
    pub whole: &'a Expr,
}

impl Expr {
    /// The first term and the operations that follow it. A long chain is too deep for recursion with large frames.
    pub fn chain(&self) -> (&Self, Vec<Link<'_>>) {
        let (mut whole, mut links) = (self, Vec::new());
        while let Self::Binary(op, left, right) = whole {
            links.push(Link { op: *op, left, right, whole });
            whole = left;
        }
        links.reverse();
        (whole, links)
    }

    pub fn join(op: Op, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new(left), Box::new(right))
    }

    pub fn part(self) -> Self {
        Self::Part(Box::new(self))
    }

    /// The total, given that of each pool from left to right.
    pub fn total(&self, pool_total: &mut impl FnMut(&Pool) -> i64) -> i64 {
        match self {
            Self::Number(value) => *value,
            Self::Pool(pool) => pool_total(pool),
            Self::Binary(op, left, right) => op.apply(left.total(pool_total), right.total(pool_total)),
            Self::Part(inner) => inner.total(pool_total),
        }
    }

    pub fn distribution(&self, budget: &mut Budget) -> Option<Distribution> {
        match self {
            Self::Number(value) => Some(Distribution::certain(*value)),
            Self::Pool(pool) => pool.distribution(budget),
            Self::Binary(..) => {
                let (first, links) = self.chain();
                links.iter().try_fold(first.distribution(budget)?, |so_far, link| {
                    so_far.combine(link.op, &link.right.distribution(budget)?, budget)
                })
            }
            Self::Part(inner) => inner.distribution(budget),
        }
    }

    pub fn dice_count(&self) -> u64 {
        match self {
            Self::Number(_) => 0,
            Self::Pool(pool) => pool.count.into(),
            Self::Binary(_, left, right) => left.dice_count() + right.dice_count(),
            Self::Part(inner) => inner.dice_count(),
        }
    }

    pub fn plain_pool(&self) -> Option<Pool> {
        match self {
            Self::Pool(pool) if pool.keeps_all() && matches!(pool.die.kind, Kind::Plain | Kind::Fudge) => Some(*pool),
            _ => None,
        }
    }

    pub fn without_penetration(&self) -> Self {
        match self {
            Self::Number(_) => self.clone(),
            Self::Pool(pool) => Self::Pool(Pool { die: pool.die.without_penetration(), ..*pool }),
            Self::Binary(op, left, right) => Self::join(*op, left.without_penetration(), right.without_penetration()),
            Self::Part(inner) => inner.without_penetration().part(),
        }
    }

    fn precedence(&self) -> u8 {
        match self {
            Self::Binary(Op::Add | Op::Subtract, ..) => 0,
            Self::Binary(Op::Multiply | Op::Divide, ..) => 1,
            Self::Part(inner) => inner.precedence(),
            _ => 2,
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, left, right) = match self {
            Self::Number(value) => return write!(f, "{value}"),
            Self::Pool(pool) => return pool.fmt(f),
            Self::Part(inner) => return inner.fmt(f),
            Self::Binary(Op::Min, left, right) => return write!(f, "min({left}, {right})"),
            Self::Binary(Op::Max, left, right) => return write!(f, "max({left}, {right})"),
            Self::Binary(Op::Add, left, right) => ('+', left, right),
            Self::Binary(Op::Subtract, left, right) => ('-', left, right),
            Self::Binary(Op::Multiply, left, right) => ('*', left, right),
            Self::Binary(Op::Divide, left, right) => ('/', left, right),
        };
        if left.precedence() < self.precedence() { write!(f, "({left})") } else { left.fmt(f) }?;
        if right.precedence() <= self.precedence() { write!(f, "{sign}({right})") } else { write!(f, "{sign}{right}") }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        match (self.drop_highest, self.drop_lowest) {
            (0, 0) => write!(f, "{}", self.die),
            (0, _) => write!(f, "{}kh{}", self.die, self.kept().len()),
            (_, 0) => write!(f, "{}kl{}", self.die, self.kept().len()),
            (highest, lowest) => write!(f, "{}dh{highest}dl{lowest}", self.die),
        }
    }
}
