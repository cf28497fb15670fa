//! A vector of one lane, for processors with no vector instructions that we use.

use super::{Lanes, Lookup, Mask, WIDEST, inlined, operators};
use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
pub(crate) struct Single(i32);

impl From<i32> for Single {
    inlined! { fn from(value: i32) -> Self { Self(value) } }
}

operators! { Single(a, b):
    Add add a.wrapping_add(b);
    Sub sub a.wrapping_sub(b);
    Mul mul a.wrapping_mul(b);
    BitAnd bitand a & b;
    BitOr bitor a | b;
    BitXor bitxor a ^ b;
    Shl shl a.unbounded_shl(b as u32);
    Shr shr (a as u32).unbounded_shr(b as u32) as i32;
}

impl Mask for bool {
    inlined! { fn bits(self) -> u32 { self.into() } }
}

impl Lanes for Single {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Packing = ();

    inlined! {
        fn load(from: &[i32]) -> Self { Self(from[0]) }
        fn store(self, to: &mut [i32]) { to[0] = self.0 }
        fn packing(_: bool) {}
        fn packed(self, _packing: ()) -> Self { self }
        fn gather(self, table: &Lookup) -> [Self; 2] {
            let [first, second] = table.pair(self.0 as usize & table.entries().len().wrapping_sub(1));
            [Self(first), Self(second)]
        }
        fn prefetch(self, table: &Lookup) { super::vector::prefetch(table.entries(), self.0) }
        fn among(self, entries: &[i32; WIDEST]) -> Self { Self(entries[self.0 as usize % WIDEST]) }
        fn mul_high(self, factor: impl Into<Self>) -> Self {
            Self(((u64::from(self.0 as u32) * u64::from(factor.into().0 as u32)) >> 32) as i32)
        }
        fn min(self, other: impl Into<Self>) -> Self { let other = other.into(); Self::select(self.above(other), other, self) }
        fn max(self, other: impl Into<Self>) -> Self { let other = other.into(); Self::select(self.above(other), self, other) }
        fn log2(self) -> Self { Self(31 - self.0.leading_zeros() as i32) }
        fn is(self, other: impl Into<Self>) -> bool { self.0 == other.into().0 }
        fn above(self, other: impl Into<Self>) -> bool { self.0 > other.into().0 }
        fn above_unsigned(self, other: Self) -> bool { self.0 as u32 > other.0 as u32 }
        fn select(mask: bool, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
            select_unpredictable(mask, yes.into(), no.into())
        }
        fn only(self, mask: bool) -> Self { Self::select(mask, self, 0) }
    }
}
