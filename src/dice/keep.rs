//! The distribution of a pool from which dice are dropped.

use super::distribution::{Budget, Distribution, add_scaled};
use super::expr::Pool;
use statrs::function::factorial::binomial;

/// Deals the dice out to the die's values in order. `sums[n]` is the distribution of the kept sum, counted from the
/// die's lowest value, among the ways in which exactly `n` dice have been dealt.
pub(super) fn sum_of_kept(pool: &Pool, die: &Distribution, budget: &mut Budget) -> Option<Distribution> {
    let (count, kept) = (pool.count as usize, pool.kept().len());
    if kept == 0 {
        return Some(Distribution::certain(0));
    }
    // The sum is settled once the last kept die is dealt, so start from the end with fewer dropped.
    let mut values = die.totals().to_vec();
    let skipped = pool.drop_lowest.min(pool.drop_highest) as usize;
    if pool.drop_highest < pool.drop_lowest {
        values.reverse();
    }
    let (settled_at, width) = (skipped + kept, kept * (die.span() - 1) + 1);
    let width_with = |dealt: usize| dealt.saturating_sub(skipped) * (die.span() - 1) + 1;
    let work: usize = (0..settled_at).map(|dealt| width_with(dealt) * (settled_at - dealt) + 8 * count).sum();
    budget.spend(work.saturating_mul(values.len()))?;

    let mut from_here: Vec<f64> = values.iter().rev().scan(0.0, |sum, value| Some(accumulate(sum, value.1))).collect();
    from_here.reverse();
    let mut sums: Vec<Vec<f64>> = (0..settled_at).map(|dealt| vec![0.0; width_with(dealt)]).collect();
    sums[0][0] = 1.0;
    let mut settled = vec![0.0; width];
    for (&(value, share), remaining_share) in values.iter().zip(from_here) {
        let (step, here) = ((value - die.lowest()) as usize, (share / remaining_share).min(1.0));
        for dealt in (0..settled_at).rev() {
            let left = count - dealt;
            let exactly = |more: usize| {
                binomial(left as u64, more as u64) * here.powi(more as i32) * (1.0 - here).powi((left - more) as i32)
            };
            let gain = |more: usize| step * ((dealt + more).saturating_sub(skipped) - dealt.saturating_sub(skipped));
            let (lower, higher) = sums.split_at_mut(dealt + 1);
            let to_settle = settled_at - dealt;
            add_scaled(&mut settled[gain(to_settle)..], &lower[dealt], (to_settle..=left).map(exactly).sum());
            for more in 1..to_settle {
                add_scaled(&mut higher[more - 1][gain(more)..], &lower[dealt], exactly(more));
            }
            let none = exactly(0);
            lower[dealt].iter_mut().for_each(|share| *share *= none);
        }
    }
    Some(Distribution::from_dense(die.lowest() * kept as i64, settled))
}

fn accumulate(sum: &mut f64, share: f64) -> f64 {
    *sum += share;
    *sum
}
