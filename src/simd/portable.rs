//! Four lanes, through a library that has the same operations for NEON, WebAssembly and SSE.

use super::{Job, Lanes, Lookup, Mask, Operators, WIDEST, inlined};
use fearless_simd::{Bytes, Simd, SimdFrom, i32x4, mask32x4, u8x16, u32x4, u64x2};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

cfg_select! {
    target_arch = "x86_64" => {
        type Instructions = fearless_simd::Sse4_2;
        pub const DESCRIPTION: &str = "4 fights at a time with SSE";

        fn detected() -> Option<Instructions> {
            fearless_simd::Level::new().as_sse4_2()
        }
    }
    target_arch = "aarch64" => {
        type Instructions = fearless_simd::Neon;
        pub const DESCRIPTION: &str = "4 fights at a time with NEON";

        fn detected() -> Option<Instructions> {
            fearless_simd::Level::new().as_neon()
        }
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        type Instructions = fearless_simd::WasmSimd128;
        pub const DESCRIPTION: &str = "4 fights at a time with WebAssembly's vectors";

        fn detected() -> Option<Instructions> {
            fearless_simd::Level::new().as_wasm_simd128()
        }
    }
    _ => {
        type Instructions = fearless_simd::Fallback;
        pub const DESCRIPTION: &str = "4 fights at a time";

        /// Four lanes of plain arithmetic are slower than one.
        fn detected() -> Option<Instructions> {
            None
        }
    }
}

pub fn is_available() -> bool {
    detected().is_some()
}

pub fn run(job: impl Job) {
    detected().expect("it is chosen only where it is available").vectorize(
        #[inline(always)]
        || job.run::<Portable>(),
    );
}

/// The library's proof that the processor has the instructions.
#[inline(always)]
fn cpu() -> Instructions {
    // SAFETY: the proof has no bytes. Only `Portable` asks for it, which is private and is named only by `run`, once
    // the library has given the real one.
    unsafe { std::mem::transmute::<(), Instructions>(()) }
}

#[derive(Clone, Copy)]
struct Portable(u32x4<Instructions>);

#[derive(Clone, Copy)]
struct PortableMask(mask32x4<Instructions>);

/// For each mask, the bytes of the chosen lanes in order.
static PACKINGS: [[u8; 16]; 16] = {
    let (mut packings, mut mask) = ([[0; 16]; 16], 0);
    while mask < 16 {
        let (mut from, mut to) = (0, 0);
        while from < 16 {
            packings[mask][to % 16] = from;
            to += mask >> (from / 4) & 1;
            from += 1;
        }
        mask += 1;
    }
    packings
};

impl Portable {
    #[inline(always)]
    fn signed(self) -> i32x4<Instructions> {
        self.0.bitcast()
    }

    #[inline(always)]
    fn of(lanes: [u32; 4]) -> Self {
        Self(u32x4::simd_from(cpu(), lanes))
    }

    /// Processors differ on a shift by 32 or more.
    #[inline(always)]
    fn unless_shifted_out(self, shift: Self) -> Self {
        self.only(!shift.has(!31))
    }
}

impl From<i32> for Portable {
    inlined! { fn from(value: i32) -> Self { Self::of([value as u32; 4]) } }
}

macro_rules! binary {
    ($type:ident: $($trait:ident $method:ident $operation:ident;)*) => {$(
        impl<R: Into<$type>> $trait<R> for $type {
            type Output = Self;

            inlined! { fn $method(self, other: R) -> Self { Self(cpu().$operation(self.0, other.into().0)) } }
        }
    )*};
}

binary! { Portable:
    Add add add_u32x4;
    Sub sub sub_u32x4;
    Mul mul mul_u32x4;
    BitAnd bitand and_u32x4;
    BitOr bitor or_u32x4;
    BitXor bitxor xor_u32x4;
}

binary! { PortableMask:
    BitAnd bitand and_mask32x4;
    BitOr bitor or_mask32x4;
}

/// SSE has an instruction only for shifting all lanes alike.
macro_rules! shifts {
    ($($trait:ident $method:ident $alike:ident $each:ident;)*) => {$(
        #[allow(clippy::suspicious_arithmetic_impl)]
        impl $trait<i32> for Portable {
            type Output = Self;

            inlined! { fn $method(self, shift: i32) -> Self {
                Self(cpu().$alike(self.0, shift as u32 % 32)).unless_shifted_out(shift.into())
            } }
        }

        #[allow(clippy::suspicious_arithmetic_impl)]
        impl $trait for Portable {
            type Output = Self;

            inlined! { fn $method(self, shift: Self) -> Self {
                Self(cpu().$each(self.0, (shift & 31).0)).unless_shifted_out(shift)
            } }
        }
    )*};
}

shifts! {
    Shl shl shl_u32x4 shlv_u32x4;
    Shr shr shr_u32x4 shrv_u32x4;
}

impl Operators<i32> for Portable {}

impl Operators<Self> for Portable {}

impl Not for Portable {
    type Output = Self;

    inlined! { fn not(self) -> Self { self ^ -1 } }
}

impl Not for PortableMask {
    type Output = Self;

    inlined! { fn not(self) -> Self { Self(cpu().not_mask32x4(self.0)) } }
}

impl Mask for PortableMask {
    inlined! { fn bits(self) -> u32 { cpu().to_bitmask_mask32x4(self.0) as u32 % 16 } }
}

impl Lanes for Portable {
    const WIDTH: usize = 4;
    type Mask = PortableMask;
    type Packing = u8x16<Instructions>;

    #[inline(always)]
    fn gather(self, table: &Lookup) -> [Self; 2] {
        let indices = (self & table.mask()).0;
        // SAFETY: the indices are masked.
        let entry = |lane: usize| unsafe { *table.entries().get_unchecked(indices[lane] as usize) as u64 };
        let low = u64x2::simd_from(cpu(), [entry(0), entry(1)]).bitcast();
        let high = u64x2::simd_from(cpu(), [entry(2), entry(3)]).bitcast();
        [Self(cpu().unzip_low_u32x4(low, high)), Self(cpu().unzip_high_u32x4(low, high))]
    }

    #[inline(always)]
    fn mul_high(self, factor: impl Into<Self>) -> Self {
        // With the high halves cleared, the compiler finds the instruction that multiplies 32 bits into 64.
        let low_halves = u64x2::simd_from(cpu(), [u32::MAX.into(); 2]);
        let (left, right) = (self.0.bitcast(), factor.into().0.bitcast());
        let even = cpu().mul_u64x2(cpu().and_u64x2(left, low_halves), cpu().and_u64x2(right, low_halves));
        let odd = cpu().mul_u64x2(cpu().shr_u64x2(left, 32), cpu().shr_u64x2(right, 32));
        Self(cpu().shr_u64x2(even, 32).bitcast()) | Self(odd.bitcast()) & Self::of([0, u32::MAX, 0, u32::MAX])
    }

    inlined! {
        fn load(from: &[i32]) -> Self { Self::of([from[0] as u32, from[1] as u32, from[2] as u32, from[3] as u32]) }
        fn store(self, to: &mut [i32]) { to[..4].copy_from_slice(&*self.signed()) }
        fn packing(chosen: PortableMask) -> Self::Packing { u8x16::simd_from(cpu(), PACKINGS[chosen.bits() as usize]) }
        fn packed(self, packing: Self::Packing) -> Self { Self(cpu().swizzle_dyn_within_blocks_u32x4(self.0, packing)) }
        fn prefetch(self, table: &Lookup) {
            super::for_each!(lane in [0 1 2 3] super::vector::prefetch(table.entries(), self.0[lane] as i32));
        }
        fn among(self, entries: &[i32; WIDEST]) -> Self {
            Self::of(super::for_each!(lane in [0 1 2 3] entries[self.0[lane] as usize % WIDEST] as u32))
        }
        fn min(self, other: impl Into<Self>) -> Self { Self(cpu().min_i32x4(self.signed(), other.into().signed()).bitcast()) }
        fn max(self, other: impl Into<Self>) -> Self { Self(cpu().max_i32x4(self.signed(), other.into().signed()).bitcast()) }
        fn log2(self) -> Self { (Self(cpu().cvt_f32_i32x4(self.signed()).bitcast()) >> 23) - 127 }
        fn is(self, other: impl Into<Self>) -> PortableMask { PortableMask(cpu().simd_eq_u32x4(self.0, other.into().0)) }
        fn above(self, other: impl Into<Self>) -> PortableMask {
            PortableMask(cpu().simd_gt_i32x4(self.signed(), other.into().signed()))
        }
        fn above_unsigned(self, other: Self) -> PortableMask { PortableMask(cpu().simd_gt_u32x4(self.0, other.0)) }
        fn select(mask: PortableMask, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
            Self(cpu().select_u32x4(mask.0, yes.into().0, no.into().0))
        }
        fn only(self, mask: PortableMask) -> Self { self & Self(cpu().to_vector_mask32x4(mask.0).bitcast()) }
    }
}
