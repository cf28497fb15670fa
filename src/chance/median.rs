//! The source for a typical fight, in which every roll comes out in the middle.

use super::Chance;
use crate::dice::Dice;

/// Of two middle results it takes the lower.
pub(crate) struct Median;

impl Chance for Median {
    fn roll(&mut self, dice: &Dice) -> i64 {
        let Some(table) = dice.costly_table() else {
            let (least, most) = dice.bounds();
            return least.or(most).unwrap_or(0).midpoint(most.or(least).unwrap_or(0));
        };
        let mut so_far = 0.0;
        let reaches_half = |(_, share): &&(i64, f64)| {
            so_far += share;
            // Rounding must not tip an even split to the higher total.
            so_far >= 0.5 - 1e-12
        };
        table.outcomes().iter().find(reaches_half).expect("the shares add up to 1").0
    }

    fn die(&mut self, sides: u32) -> u32 {
        sides.div_ceil(2)
    }

    fn happens(&mut self, probability: f64) -> bool {
        probability > 0.5
    }
}
