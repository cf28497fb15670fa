//! Dice: from notation to an exact distribution, and from that to a sampler. Knows no game.

mod alias;
mod comparison;
mod condition;
mod die;
mod distribution;
mod explain;
mod exploded;
mod expr;
mod extent;
mod keep;
mod parse;
mod pool;
mod slips;
#[cfg(test)]
mod tests;

pub(crate) use alias::Table;
pub(crate) use comparison::Comparison;
pub(crate) use die::Faces;
pub use explain::Roll;
pub(crate) use parse::MAX_DICE_WITH_KEEP;

use crate::diagnostic::Diagnostic;
use distribution::Budget;
use explain::Thrown;
use expr::{Expr, Op};
use extent::Extent;
use rand::Rng;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Dice with more totals than this are quicker to roll one by one than to tabulate, for any usual number of fights.
const MAX_SAMPLED_TOTALS: f64 = 200_000.0;

/// A checked dice expression such as `2d6p+3`. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Dice(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    expr: Expr,
    table: OnceLock<Option<Table<i64>>>,
    costly_table: OnceLock<Option<Table<i64>>>,
}

impl Dice {
    /// Reads dice notation.
    pub fn parse(notation: &str) -> Result<Self, Diagnostic> {
        let expr = parse::read(notation).map_err(|diagnostic| slips::cause(notation).unwrap_or(diagnostic))?;
        slips::refuse_lookalike(notation, expr.dice_count() > 0)?;
        Extent::of(&expr)?;
        Ok(Self::new(expr))
    }

    fn new(expr: Expr) -> Self {
        Self(Arc::new(Parsed { expr, table: OnceLock::new(), costly_table: OnceLock::new() }))
    }

    /// Notation written in this crate's own source.
    pub(crate) fn known(notation: &str) -> Self {
        Self::parse(notation).expect("the notation is a literal in the source")
    }

    pub(crate) fn constant(value: i64) -> Self {
        Self::new(Expr::Number(value))
    }

    fn expr(&self) -> Expr {
        self.0.expr.clone()
    }

    /// The margin of these dice over `other`. A replay shows each side's roll.
    pub(crate) fn against(&self, other: &Self) -> Self {
        Self::new(Expr::join(Op::Subtract, self.expr().part(), other.expr().part()))
    }

    /// The sum of several rolls. A replay shows each of them.
    pub(crate) fn sum<'a>(rolls: impl IntoIterator<Item = &'a Self>) -> Self {
        let parts = rolls.into_iter().map(|dice| dice.expr().part());
        Self::new(parts.reduce(|sum, part| Expr::join(Op::Add, sum, part)).unwrap_or(Expr::Number(0)))
    }

    pub(crate) fn plus(&self, bonus: i64) -> Self {
        let op = if bonus < 0 { Op::Subtract } else { Op::Add };
        if bonus == 0 { self.clone() } else { Self::new(Expr::join(op, self.expr(), Expr::Number(bonus.abs()))) }
    }

    pub(crate) fn at_least(&self, floor: i64) -> Self {
        Self::new(Expr::join(Op::Max, Expr::Number(floor), self.expr()))
    }

    pub(crate) fn halved(&self) -> Self {
        Self::new(Expr::join(Op::Divide, self.expr(), Expr::Number(2)))
    }

    pub(crate) fn without_penetration(&self) -> Self {
        Self::new(self.0.expr.without_penetration())
    }

    /// For plain dice of one kind: `extra` more of them with the best kept, or the worst if it is negative.
    pub(crate) fn with_extra_dice(&self, extra: i64) -> Option<Self> {
        self.0.expr.plain_pool().map(|pool| Self::new(Expr::Pool(pool.with_extra_dice(extra))))
    }

    /// How many dice are rolled, before any penetrates or explodes.
    pub(crate) fn count(&self) -> u64 {
        self.0.expr.dice_count()
    }

    /// The least and the greatest total; `None` where there is no bound.
    pub(crate) fn bounds(&self) -> (Option<i64>, Option<i64>) {
        let finite = |bound: f64| bound.is_finite().then_some(bound as i64);
        Extent::of(&self.0.expr).map_or((None, None), |extent| (finite(extent.least), finite(extent.most)))
    }

    /// Every total with its probability, in rising order. `None` unless that is quick to find.
    #[inline]
    pub(crate) fn table(&self) -> Option<&Table<i64>> {
        let has_few_totals = || Extent::of(&self.0.expr).map_or(true, |extent| extent.totals <= MAX_SAMPLED_TOTALS);
        self.0.table.get_or_init(|| has_few_totals().then(|| self.tabulate(Budget::SMALL))?).as_ref()
    }

    /// As [`Self::table`], but may take some seconds. It is for exact odds, which cannot roll the dice instead.
    pub(crate) fn costly_table(&self) -> Option<&Table<i64>> {
        self.table().or_else(|| self.0.costly_table.get_or_init(|| self.tabulate(Budget::default())).as_ref())
    }

    fn tabulate(&self, mut budget: Budget) -> Option<Table<i64>> {
        self.0.expr.distribution(&mut budget).map(|found| Table::new(found.into_totals()))
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        Some(self.costly_table()?.outcomes().iter().map(|&(total, share)| total as f64 * share).sum())
    }

    /// Rolls die by die.
    pub(crate) fn roll(&self, faces: &mut impl Faces) -> i64 {
        self.0.expr.total(&mut |pool| pool.roll(faces))
    }

    /// Rolls as [`Self::roll`] does, and notes the dice.
    pub(crate) fn roll_openly(&self, faces: &mut impl Faces, shown: &mut Vec<Roll>) -> i64 {
        explain::show(&self.0.expr, &mut |pool| Thrown::roll(pool, faces), shown)
    }

    /// Notes dice that come to a `total` which was drawn from the table.
    pub(crate) fn explain(&self, total: i64, side_stream: &mut impl Rng, shown: &mut Vec<Roll>) {
        let mut pools = explain::pools_for(&self.0.expr, total, side_stream).into_iter();
        explain::show(&self.0.expr, &mut |_| pools.next().unwrap_or_default(), shown);
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expr.fmt(f)
    }
}
