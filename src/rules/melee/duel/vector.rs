//! The vector types, and the choice of one at run time. All of the crate's `unsafe` is here.

use super::lanes::Lanes;
use std::sync::LazyLock;

/// Work that can be done with any [`Lanes`]. Its `run` must be inlined, to be compiled for the instruction set.
pub trait Job {
    fn run<L: Lanes>(self);
}

/// Only this module makes one, and only after asking the processor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl InstructionSet {
    /// All that this processor has, the widest last.
    pub fn available() -> Vec<Self> {
        let kinds = [
            (Kind::Scalar, true),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, x86::has_avx512()),
        ];
        kinds.into_iter().filter(|kind| kind.1).map(|kind| Self(kind.0)).collect()
    }

    /// The widest that `ODDSMITH_SIMD` allows.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<InstructionSet> = LazyLock::new(|| {
            let allowed = match std::env::var("ODDSMITH_SIMD").unwrap_or_default().to_lowercase().as_str() {
                "off" | "0" | "false" | "no" => 1,
                "avx2" => 2,
                _ => usize::MAX,
            };
            InstructionSet::available().into_iter().take(allowed).next_back().unwrap_or(InstructionSet(Kind::Scalar))
        });
        *CHOSEN
    }

    pub fn description(self) -> &'static str {
        match self.0 {
            Kind::Scalar => "with no vector instructions",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "8 fights at a time with AVX2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "16 fights at a time with AVX-512",
        }
    }

    pub fn run(self, job: impl Job) {
        match self.0 {
            Kind::Scalar => job.run::<i32>(),
            // SAFETY: `available` makes this kind only if the processor has the features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::with_avx2(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::with_avx512(job) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::super::lanes::{Lanes, Lookup, Mask, inlined};
    use super::Job;
    use std::arch::x86_64::*;

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx512() -> bool {
        has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512dq")
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub fn with_avx2(job: impl Job) {
        job.run::<Avx2>();
    }

    #[target_feature(enable = "avx2,popcnt,avx512f,avx512dq")]
    pub fn with_avx512(job: impl Job) {
        job.run::<Avx512>();
    }

    /// For intrinsics that touch no memory.
    macro_rules! cpu {
        ($intrinsics:expr) => {
            // SAFETY: the types below are private, and are named only by the two functions above, which have the features.
            unsafe { $intrinsics }
        };
    }

    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    /// For each mask, the chosen lanes' numbers in turn, a byte each.
    static PACKINGS: [i64; 256] = {
        let (mut packings, mut mask) = ([0; 256], 0);
        while mask < 256 {
            let mut lane = 8;
            while lane > 0 {
                lane -= 1;
                if mask >> lane & 1 == 1 {
                    packings[mask] = packings[mask] << 8 | lane;
                }
            }
            mask += 1;
        }
        packings
    };

    impl Avx2 {
        /// Plain loads, since the gather instructions are several times slower on AMD, and on Intel with the
        /// microcode against Downfall.
        ///
        /// # Safety
        /// Each index must be from 0 to the table's mask.
        #[inline(always)]
        unsafe fn load_pairs(table: &Lookup, indices: &[i32]) -> [Self; 2] {
            macro_rules! four {
                ($($lane:literal)*) => {
                    // SAFETY: the caller keeps the indices in the table, and the features are as for `cpu!`. The
                    // volatile read of a live slice only keeps the compiler from picking the lanes out one by one.
                    unsafe { _mm256_castsi256_ps(_mm256_setr_epi64x($(*table.entries().get_unchecked(std::ptr::read_volatile(&indices[$lane]) as u32 as usize)),*)) }
                };
            }
            let (one, other) = (four!(0 1 4 5), four!(2 3 6 7));
            [
                Self(cpu!(_mm256_castps_si256(_mm256_shuffle_ps::<0x88>(one, other)))),
                Self(cpu!(_mm256_castps_si256(_mm256_shuffle_ps::<0xdd>(one, other)))),
            ]
        }

        #[inline(always)]
        fn signs(self) -> usize {
            cpu!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as u8 as usize
        }
    }

    impl Mask for Avx2 {
        inlined! {
            fn and(self, other: Self) -> Self { Lanes::and(self, other) }
            fn or(self, other: Self) -> Self { Lanes::or(self, other) }
            fn without(self, other: Self) -> Self { Self(cpu!(_mm256_andnot_si256(other.0, self.0))) }
            fn count(self) -> usize { self.signs().count_ones() as usize }
        }
    }

    impl Lanes for Avx2 {
        const WIDTH: usize = 8;
        type Mask = Self;
        type Packing = Self;

        #[inline(always)]
        fn load(from: &[i32]) -> Self {
            // SAFETY: the slice has eight numbers, the load may be unaligned, and the features are as for `cpu!`.
            Self(unsafe { _mm256_loadu_si256(from[..8].as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, to: &mut [i32]) {
            // SAFETY: as for `load`.
            unsafe { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }
        }

        #[inline(always)]
        fn gather(self, table: &Lookup) -> [Self; 2] {
            let mut indices = [0; 8];
            self.bits(table.mask()).store(&mut indices);
            // SAFETY: the indices are masked.
            unsafe { Self::load_pairs(table, &indices) }
        }

        inlined! {
            fn splat(value: i32) -> Self { Self(cpu!(_mm256_set1_epi32(value))) }
            fn first(count: usize) -> Self { Self::splat(count as i32).above(Self::load(&[0, 1, 2, 3, 4, 5, 6, 7])) }
            fn packing(chosen: Self) -> Self { Self(cpu!(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(PACKINGS[chosen.signs()])))) }
            fn packed(self, packing: Self) -> Self { Self(cpu!(_mm256_permutevar8x32_epi32(self.0, packing.0))) }
            fn add(self, other: Self) -> Self { Self(cpu!(_mm256_add_epi32(self.0, other.0))) }
            fn sub(self, other: Self) -> Self { Self(cpu!(_mm256_sub_epi32(self.0, other.0))) }
            fn mul(self, other: Self) -> Self { Self(cpu!(_mm256_mullo_epi32(self.0, other.0))) }
            fn mul_high(self, factor: u32) -> Self {
                let factor = Self::splat(factor as i32).0;
                let even = cpu!(_mm256_srli_epi64::<32>(_mm256_mul_epu32(self.0, factor)));
                Self(cpu!(_mm256_blend_epi32::<0xaa>(even, _mm256_mul_epu32(_mm256_srli_epi64::<32>(self.0), factor))))
            }
            fn and(self, other: Self) -> Self { Self(cpu!(_mm256_and_si256(self.0, other.0))) }
            fn or(self, other: Self) -> Self { Self(cpu!(_mm256_or_si256(self.0, other.0))) }
            fn xor(self, other: Self) -> Self { Self(cpu!(_mm256_xor_si256(self.0, other.0))) }
            fn shl(self, bits: i32) -> Self { Self(cpu!(_mm256_sllv_epi32(self.0, Self::splat(bits).0))) }
            fn shr(self, bits: i32) -> Self { Self(cpu!(_mm256_srlv_epi32(self.0, Self::splat(bits).0))) }
            fn min(self, other: Self) -> Self { Self(cpu!(_mm256_min_epi32(self.0, other.0))) }
            fn max(self, other: Self) -> Self { Self(cpu!(_mm256_max_epi32(self.0, other.0))) }
            fn above(self, other: Self) -> Self { Self(cpu!(_mm256_cmpgt_epi32(self.0, other.0))) }
            fn above_unsigned(self, other: Self) -> Self { self.xor(Self::splat(i32::MIN)).above(other.xor(Self::splat(i32::MIN))) }
            fn select(mask: Self, yes: Self, no: Self) -> Self { Self(cpu!(_mm256_blendv_epi8(no.0, yes.0, mask.0))) }
            fn only(self, mask: Self) -> Self { Lanes::and(self, mask) }
        }
    }

    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    impl Avx512 {
        #[inline(always)]
        fn joined(low: Avx2, high: Avx2) -> Self {
            Self(cpu!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0)))
        }
    }

    impl Mask for __mmask16 {
        inlined! {
            fn and(self, other: Self) -> Self { self & other }
            fn or(self, other: Self) -> Self { self | other }
            fn without(self, other: Self) -> Self { self & !other }
            fn count(self) -> usize { self.count_ones() as usize }
        }
    }

    impl Lanes for Avx512 {
        const WIDTH: usize = 16;
        type Mask = __mmask16;
        type Packing = Self;

        #[inline(always)]
        fn load(from: &[i32]) -> Self {
            // SAFETY: the slice has sixteen numbers, the load may be unaligned, and the features are as for `cpu!`.
            Self(unsafe { _mm512_loadu_si512(from[..16].as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, to: &mut [i32]) {
            // SAFETY: as for `load`.
            unsafe { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0) }
        }

        #[inline(always)]
        fn gather(self, table: &Lookup) -> [Self; 2] {
            let mut indices = [0; 16];
            self.bits(table.mask()).store(&mut indices);
            // SAFETY: the indices are masked.
            let (low, high) =
                unsafe { (Avx2::load_pairs(table, &indices[..8]), Avx2::load_pairs(table, &indices[8..])) };
            [Self::joined(low[0], high[0]), Self::joined(low[1], high[1])]
        }

        inlined! {
            fn splat(value: i32) -> Self { Self(cpu!(_mm512_set1_epi32(value))) }
            fn first(count: usize) -> u16 { ((1_u32 << Ord::min(count, 16)) - 1) as u16 }
            fn packing(chosen: u16) -> Self {
                let numbers = Self::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]).0;
                Self(cpu!(_mm512_mask_compress_epi32(numbers, chosen, numbers)))
            }
            fn packed(self, packing: Self) -> Self { Self(cpu!(_mm512_permutexvar_epi32(packing.0, self.0))) }
            fn add(self, other: Self) -> Self { Self(cpu!(_mm512_add_epi32(self.0, other.0))) }
            fn sub(self, other: Self) -> Self { Self(cpu!(_mm512_sub_epi32(self.0, other.0))) }
            fn mul(self, other: Self) -> Self { Self(cpu!(_mm512_mullo_epi32(self.0, other.0))) }
            fn mul_high(self, factor: u32) -> Self {
                let factor = Self::splat(factor as i32).0;
                let even = cpu!(_mm512_srli_epi64::<32>(_mm512_mul_epu32(self.0, factor)));
                Self(cpu!(_mm512_mask_blend_epi32(0xaaaa, even, _mm512_mul_epu32(_mm512_srli_epi64::<32>(self.0), factor))))
            }
            fn and(self, other: Self) -> Self { Self(cpu!(_mm512_and_si512(self.0, other.0))) }
            fn or(self, other: Self) -> Self { Self(cpu!(_mm512_or_si512(self.0, other.0))) }
            fn xor(self, other: Self) -> Self { Self(cpu!(_mm512_xor_si512(self.0, other.0))) }
            fn shl(self, bits: i32) -> Self { Self(cpu!(_mm512_sllv_epi32(self.0, Self::splat(bits).0))) }
            fn shr(self, bits: i32) -> Self { Self(cpu!(_mm512_srlv_epi32(self.0, Self::splat(bits).0))) }
            fn min(self, other: Self) -> Self { Self(cpu!(_mm512_min_epi32(self.0, other.0))) }
            fn max(self, other: Self) -> Self { Self(cpu!(_mm512_max_epi32(self.0, other.0))) }
            fn above(self, other: Self) -> u16 { cpu!(_mm512_cmpgt_epi32_mask(self.0, other.0)) }
            fn above_unsigned(self, other: Self) -> u16 { cpu!(_mm512_cmpgt_epu32_mask(self.0, other.0)) }
            fn select(mask: u16, yes: Self, no: Self) -> Self { Self(cpu!(_mm512_mask_blend_epi32(mask, no.0, yes.0))) }
            fn only(self, mask: u16) -> Self { Self(cpu!(_mm512_maskz_mov_epi32(mask, self.0))) }
        }
    }
}
