//! One die, with what happens on its highest face.

use super::distribution::Distribution;
use rand::{Rng, RngExt};
use std::fmt;

/// An endless chain is followed until it is less likely than this.
const NEGLIGIBLE_CHAIN: f64 = 1e-16;

/// A source of single plain dice.
pub(crate) trait Faces {
    /// A face from 1 to `sides`.
    fn face(&mut self, sides: u32) -> u32;
}

impl<R: Rng> Faces for R {
    #[inline]
    fn face(&mut self, sides: u32) -> u32 {
        self.random_range(1..=sides)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Plain,
    Fudge,
    /// HackMaster's: a d20 goes on with d6s, and a d100 with d20s.
    Penetrating,
    /// Roll20's: always the same die.
    PenetratingSameDie,
    Exploding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Die {
    pub sides: u32,
    pub kind: Kind,
}

/// The die rolled after a highest face, and what comes off each of its rolls.
struct Sequel {
    sides: u32,
    less: i64,
}

impl Die {
    fn sequel(self) -> Option<Sequel> {
        match (self.kind, self.sides) {
            (Kind::Plain | Kind::Fudge, _) => None,
            (Kind::Penetrating, 20) => Some(Sequel { sides: 6, less: 1 }),
            (Kind::Penetrating, 100) => Some(Sequel { sides: 20, less: 1 }),
            (Kind::Penetrating | Kind::PenetratingSameDie, sides) => Some(Sequel { sides, less: 1 }),
            (Kind::Exploding, sides) => Some(Sequel { sides, less: 0 }),
        }
    }

    pub fn is_endless(self) -> bool {
        self.sequel().is_some()
    }

    pub fn lowest(self) -> i64 {
        if self.kind == Kind::Fudge { -1 } else { 1 }
    }

    pub fn without_penetration(self) -> Self {
        let penetrates = matches!(self.kind, Kind::Penetrating | Kind::PenetratingSameDie);
        if penetrates { Self { kind: Kind::Plain, ..self } } else { self }
    }

    #[inline]
    pub fn roll(self, faces: &mut impl Faces) -> i64 {
        let first = faces.face(self.sides);
        let mut value = i64::from(first) + self.lowest() - 1;
        if first == self.sides
            && let Some(sequel) = self.sequel()
        {
            loop {
                let face = faces.face(sequel.sides);
                value += i64::from(face) - sequel.less;
                if face != sequel.sides {
                    break;
                }
            }
        }
        value
    }

    /// The faces that give `value`; there is only one way.
    pub fn chain(self, value: i64) -> Vec<i64> {
        let top = i64::from(self.sides);
        let Some(sequel) = self.sequel().filter(|_| value >= top) else { return vec![value] };
        let step = i64::from(sequel.sides) - sequel.less;
        let (highest_faces, rest) = ((value - top) / step, (value - top) % step);
        let repeated = (0..highest_faces).map(|_| i64::from(sequel.sides));
        [top].into_iter().chain(repeated).chain([rest + sequel.less]).collect()
    }

    pub fn distribution(self) -> Distribution {
        let mut share = 1.0 / f64::from(self.sides);
        let top = i64::from(self.sides) + self.lowest() - 1;
        let mut values: Vec<(i64, f64)> = (self.lowest()..top).map(|value| (value, share)).collect();
        let Some(Sequel { sides, less }) = self.sequel() else {
            values.push((top, share));
            return Distribution::new(values);
        };
        let mut so_far = top;
        while share > NEGLIGIBLE_CHAIN {
            share /= f64::from(sides);
            values.extend((1..i64::from(sides)).map(|face| (so_far + face - less, share)));
            so_far += i64::from(sides) - less;
        }
        Distribution::new(values)
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.kind {
            Kind::Fudge => return f.write_str("dF"),
            Kind::Plain => "",
            Kind::Penetrating => "p",
            Kind::PenetratingSameDie => "!p",
            Kind::Exploding => "!",
        };
        write!(f, "d{}{suffix}", self.sides)
    }
}
