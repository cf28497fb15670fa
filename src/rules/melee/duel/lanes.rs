//! The operations of the kernel, on any number of fights at once, and the one-lane twin of the vector types.

use std::hint::select_unpredictable;

/// A table of pairs whose length is a power of two, so that masking an index keeps it in bounds.
pub struct Lookup(Vec<i64>);

impl Lookup {
    pub fn new(pairs: impl IntoIterator<Item = [i32; 2]>) -> Self {
        let mut entries: Vec<i64> =
            pairs.into_iter().map(|[low, high]| i64::from(high) << 32 | i64::from(low as u32)).collect();
        entries.resize(entries.len().next_power_of_two(), 0);
        Self(entries)
    }

    pub fn of_singles(values: impl IntoIterator<Item = i32>) -> Self {
        Self::new(values.into_iter().map(|value| [value, 0]))
    }

    /// The first of a pair.
    #[inline(always)]
    pub fn single(&self, index: i32) -> i32 {
        self.0[index as usize] as i32
    }

    /// Never empty. The first of a pair is the low half.
    #[inline(always)]
    pub fn entries(&self) -> &[i64] {
        &self.0
    }

    #[inline(always)]
    pub fn mask(&self) -> i32 {
        (self.0.len() - 1) as i32 & i32::MAX
    }
}

/// A yes or no for each lane.
pub trait Mask: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn count(self) -> usize;
}

/// A 32-bit number for each lane. Arithmetic wraps, and comparisons are signed unless they say otherwise.
pub trait Lanes: Copy {
    const WIDTH: usize;
    type Mask: Mask;
    /// How to move the chosen lanes to the front.
    type Packing: Copy;

    fn splat(value: i32) -> Self;
    /// The first `count` lanes.
    fn first(count: usize) -> Self::Mask;
    fn load(from: &[i32]) -> Self;
    fn store(self, to: &mut [i32]);
    fn packing(chosen: Self::Mask) -> Self::Packing;
    fn packed(self, packing: Self::Packing) -> Self;
    fn gather(self, table: &Lookup) -> [Self; 2];

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// The high half of the unsigned product.
    fn mul_high(self, factor: u32) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, bits: i32) -> Self;
    /// Shifts in zeros.
    fn shr(self, bits: i32) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;

    fn above(self, other: Self) -> Self::Mask;
    fn above_unsigned(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Zero in the other lanes.
    fn only(self, mask: Self::Mask) -> Self;

    #[inline(always)]
    fn rotate_left(self, bits: i32) -> Self {
        self.shl(bits).or(self.shr(32 - bits))
    }

    #[inline(always)]
    fn bits(self, mask: i32) -> Self {
        self.and(Self::splat(mask))
    }

    /// `mask` must not have the sign bit.
    #[inline(always)]
    fn has(self, mask: i32) -> Self::Mask {
        self.bits(mask).above(Self::splat(0))
    }
}

impl Mask for bool {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.into()
    }
}

/// Writes a list of always-inlined methods.
macro_rules! inlined {
    ($(fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(#[inline(always)] fn $name($($arguments)*) $(-> $result)? $body)*
    };
}
pub(super) use inlined;

impl Lanes for i32 {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Packing = ();

    inlined! {
        fn splat(value: i32) -> Self { value }
        fn first(count: usize) -> bool { count > 0 }
        fn load(from: &[i32]) -> Self { from[0] }
        fn store(self, to: &mut [i32]) { to[0] = self }
        fn packing(_: bool) {}
        fn packed(self, _packing: ()) -> Self { self }
        fn gather(self, table: &Lookup) -> [Self; 2] {
            let pair = table.entries()[self as usize & (table.entries().len() - 1)];
            [pair as i32, (pair >> 32) as i32]
        }
        fn add(self, other: Self) -> Self { self.wrapping_add(other) }
        fn sub(self, other: Self) -> Self { self.wrapping_sub(other) }
        fn mul(self, other: Self) -> Self { self.wrapping_mul(other) }
        fn mul_high(self, factor: u32) -> Self { ((u64::from(self as u32) * u64::from(factor)) >> 32) as i32 }
        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn xor(self, other: Self) -> Self { self ^ other }
        fn shl(self, bits: i32) -> Self { self << bits }
        fn shr(self, bits: i32) -> Self { (self as u32 >> bits) as i32 }
        fn min(self, other: Self) -> Self { Ord::min(self, other) }
        fn max(self, other: Self) -> Self { Ord::max(self, other) }
        fn above(self, other: Self) -> bool { self > other }
        fn above_unsigned(self, other: Self) -> bool { self as u32 > other as u32 }
        fn select(mask: bool, yes: Self, no: Self) -> Self { select_unpredictable(mask, yes, no) }
        fn only(self, mask: bool) -> Self { select_unpredictable(mask, self, 0) }
    }
}
