//! Arithmetic on many fights at once, one in each lane of a vector. Knows no game.
//!
//! Whatever touches lanes must be `#[inline(always)]`, closures too, and iterator adaptors are kept away from them:
//! code that is not inlined into a [`Job`] is compiled without the vector instructions.

mod fields;
mod lane_rng;
mod members;
#[allow(unsafe_code)]
mod portable;
mod sets;
mod single;
mod tables;
#[cfg(test)]
mod tests;
#[allow(unsafe_code)]
mod vector;

pub(crate) use fields::{FIGHTS_AT_ONCE, Fields, for_each};
pub(crate) use lane_rng::LaneRng;
pub(crate) use members::{Members, Pick};
pub(crate) use sets::{MAX_MEMBERS, Sets};
pub(crate) use single::Single;
pub(crate) use tables::{Draws, Lookup, SmallTable};
pub(crate) use vector::{InstructionSet, Job, prefetch};

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

/// How many lanes the widest vector has.
pub(crate) const WIDEST: usize = 16;
/// The fewest fights worth giving a kernel at once. With fewer, most lanes would idle while the last fights end.
pub(crate) const LEAST_CHUNK: u64 = 8 * WIDEST as u64;

/// A yes or no for each lane.
pub(crate) trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// A bit for each lane.
    fn bits(self) -> u32;

    #[inline(always)]
    fn count(self) -> usize {
        self.bits().count_ones() as usize
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }

    /// The indices of the lanes that say yes.
    #[inline(always)]
    fn lanes(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.bits()), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

/// The operators, with a right side of type `R`. They wrap. `>>` shifts in zeros, and a shift by 32 or more gives 0.
pub(crate) trait Operators<R>:
    Sized
    + Add<R, Output = Self>
    + Sub<R, Output = Self>
    + Mul<R, Output = Self>
    + BitAnd<R, Output = Self>
    + BitOr<R, Output = Self>
    + BitXor<R, Output = Self>
    + Shl<R, Output = Self>
    + Shr<R, Output = Self>
{
}

/// A 32-bit number for each lane. Comparisons are signed unless they say otherwise.
pub(crate) trait Lanes: Copy + Operators<Self> + Operators<i32> + Not<Output = Self> + From<i32> {
    const WIDTH: usize;
    type Mask: Mask;
    /// A shuffle that moves chosen lanes to the front, in order.
    type Packing: Copy;

    fn load(from: &[i32]) -> Self;
    fn store(self, to: &mut [i32]);
    /// Made once, and then given to [`Self::packed`] for each field of the same fights.
    fn packing(chosen: Self::Mask) -> Self::Packing;
    fn packed(self, packing: Self::Packing) -> Self;
    /// The pair at each lane's index, read from memory.
    fn gather(self, table: &Lookup) -> [Self; 2];
    /// Starts to bring what [`Self::gather`] would read into the cache.
    fn prefetch(self, table: &Lookup);
    /// The entry at each lane's index, of which only the four lowest bits count. It is read from a register.
    fn among(self, entries: &[i32; WIDEST]) -> Self;

    /// The high half of the unsigned product.
    fn mul_high(self, factor: impl Into<Self>) -> Self;
    fn min(self, other: impl Into<Self>) -> Self;
    fn max(self, other: impl Into<Self>) -> Self;
    /// The index of the highest set bit of a number under 2^24, and a negative number for 0.
    fn log2(self) -> Self;

    /// `==`, lane by lane.
    fn is(self, other: impl Into<Self>) -> Self::Mask;
    /// `>`, lane by lane.
    fn above(self, other: impl Into<Self>) -> Self::Mask;
    fn above_unsigned(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: impl Into<Self>, no: impl Into<Self>) -> Self;
    /// Keeps the lanes of `mask`, and has 0 in the others.
    fn only(self, mask: Self::Mask) -> Self;

    /// Each lane's own index: 0, 1, 2 and so on.
    #[inline(always)]
    fn numbers() -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// The mask of the first `count` lanes.
    #[inline(always)]
    fn first(count: usize) -> Self::Mask {
        Self::numbers().below(Ord::min(count, WIDEST) as i32)
    }

    /// The mask of all lanes, or of none.
    #[inline(always)]
    fn everywhere(holds: bool) -> Self::Mask {
        Self::from(holds.into()).is(1)
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> i32 {
        let mut all = [0; WIDEST];
        self.store(&mut all);
        all[lane % WIDEST]
    }

    /// `value` in the lanes of `mask`, and 0 in the others.
    #[inline(always)]
    fn when(mask: Self::Mask, value: i32) -> Self {
        Self::from(value).only(mask)
    }

    /// Changes the lanes of `mask` alone.
    #[inline(always)]
    fn set(&mut self, mask: Self::Mask, value: impl Into<Self>) {
        *self = Self::select(mask, value, *self);
    }

    #[inline(always)]
    fn below(self, other: impl Into<Self>) -> Self::Mask {
        other.into().above(self)
    }

    /// Whether it has any of these bits.
    #[inline(always)]
    fn has(self, bits: impl Into<Self>) -> Self::Mask {
        !(self & bits.into()).is(0)
    }

    #[inline(always)]
    fn get(self, field: Field) -> Self {
        (self >> field.shift) & field.most()
    }
}

/// A bit field: some neighbouring bits of a word, which hold a small number.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub shift: i32,
    width: i32,
}

impl Field {
    pub const fn first(width: i32) -> Self {
        Self { shift: 0, width }
    }

    /// The field above this one.
    pub const fn then(self, width: i32) -> Self {
        assert!(self.shift + self.width + width <= 32);
        Self { shift: self.shift + self.width, width }
    }

    /// The largest number that it holds.
    #[inline(always)]
    pub const fn most(self) -> i32 {
        (u32::MAX >> (32 - self.width)) as i32
    }

    /// A word with all of this field's bits set.
    #[inline(always)]
    pub const fn bits(self) -> i32 {
        self.most() << self.shift
    }

    /// A word with `value`, which must fit, in this field and 0 elsewhere.
    #[inline(always)]
    pub fn holding<T: Shl<i32, Output = T>>(self, value: T) -> T {
        value << self.shift
    }

    #[inline(always)]
    pub const fn of(self, word: i32) -> i32 {
        (word >> self.shift) & self.most()
    }
}

/// Writes a list of always-inlined methods.
macro_rules! inlined {
    ($(fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(#[inline(always)] fn $name($($arguments)*) $(-> $result)? $body)*
    };
}
use inlined;

/// Implements [`Operators`] and `!` for a newtype, given each operator as an expression of the two wrapped values.
macro_rules! operators {
    ($type:ident($left:ident, $right:ident): $($trait:ident $method:ident $result:expr;)*) => {
        $(impl<R: Into<$type>> std::ops::$trait<R> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: R) -> Self {
                let ($left, $right) = (self.0, other.into().0);
                Self($result)
            }
        })*

        impl<R: Into<$type>> $crate::simd::Operators<R> for $type {}

        impl std::ops::Not for $type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ -1
            }
        }
    };
}
use operators;
