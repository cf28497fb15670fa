//! The wide vector types of x86, and the choice of a type at run time.

use super::single::Single;
use super::{Lanes, portable};
use std::sync::LazyLock;

/// Work that can be done with any [`Lanes`]. Its `run` must be inlined, to be compiled for the instruction set.
pub(crate) trait Job {
    fn run<L: Lanes>(self);
}

/// Proof that the processor has these instructions: only this module makes one, and only after asking it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Scalar,
    Portable,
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
            (Kind::Portable, portable::is_available()),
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
                "sse" | "neon" => 2,
                "avx2" => 3,
                _ => usize::MAX,
            };
            InstructionSet::available().into_iter().take(allowed).next_back().unwrap_or(InstructionSet(Kind::Scalar))
        });
        *CHOSEN
    }

    /// How many lanes its vectors have.
    pub fn width(self) -> usize {
        match self.0 {
            Kind::Scalar => 1,
            Kind::Portable => 4,
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => 8,
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => 16,
        }
    }

    pub fn description(self) -> &'static str {
        match self.0 {
            Kind::Scalar => "with no vector instructions",
            Kind::Portable => portable::DESCRIPTION,
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "8 fights at a time with AVX2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "16 fights at a time with AVX-512",
        }
    }

    pub fn run(self, job: impl Job) {
        match self.0 {
            Kind::Scalar => job.run::<Single>(),
            Kind::Portable => portable::run(job),
            // SAFETY: `available` makes this kind only if the processor has the features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::with_avx2(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::with_avx512(job) },
        }
    }
}

/// Only a hint, so any index will do.
#[inline(always)]
pub(crate) fn prefetch<T>(table: &[T], index: i32) {
    let _address = table.as_ptr().wrapping_add(index as u32 as usize);
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast())
    };
}

/// Reads that are scattered over a large table otherwise spend much of their time on finding its pages.
pub(super) fn ask_for_huge_pages(_table: &mut [i64]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let first = _table.as_ptr().align_offset(HUGE_PAGE);
        let aligned = _table.get_mut(first..).unwrap_or_default();
        if size_of_val(aligned) >= HUGE_PAGE {
            // SAFETY: the range lies in the slice, and this advice changes none of its contents.
            unsafe {
                libc::madvise(
                    aligned.as_mut_ptr().cast(),
                    size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::Job;
    use crate::simd::{Lanes, Lookup, Mask, WIDEST, inlined, operators};
    use std::arch::x86_64::*;

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
    }

    pub fn has_avx512() -> bool {
        has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512dq")
    }

    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
    pub fn with_avx2(job: impl Job) {
        job.run::<Avx2>();
    }

    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512dq")]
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

    /// The exponents of positive floats, which are given as their bits.
    #[inline(always)]
    fn exponent<L: Lanes>(floats: L) -> L {
        (floats >> 23) - 127
    }

    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    /// For each mask, the chosen lanes' indices in order, a byte each.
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
    }

    impl From<i32> for Avx2 {
        #[inline(always)]
        fn from(value: i32) -> Self {
            // SAFETY: any bits are a vector. No intrinsic is used, because `into` is compiled without the features.
            Self(unsafe { std::mem::transmute::<[i32; 8], __m256i>([value; 8]) })
        }
    }

    operators! { Avx2(a, b):
        Add add cpu!(_mm256_add_epi32(a, b));
        Sub sub cpu!(_mm256_sub_epi32(a, b));
        Mul mul cpu!(_mm256_mullo_epi32(a, b));
        BitAnd bitand cpu!(_mm256_and_si256(a, b));
        BitOr bitor cpu!(_mm256_or_si256(a, b));
        BitXor bitxor cpu!(_mm256_xor_si256(a, b));
        Shl shl cpu!(_mm256_sllv_epi32(a, b));
        Shr shr cpu!(_mm256_srlv_epi32(a, b));
    }

    impl Mask for Avx2 {
        inlined! { fn bits(self) -> u32 { (cpu!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as u8).into() } }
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
            (self & table.mask()).store(&mut indices);
            // SAFETY: the indices are masked.
            unsafe { Self::load_pairs(table, &indices) }
        }

        #[inline(always)]
        fn prefetch(self, table: &Lookup) {
            let mut indices = [0; 8];
            self.store(&mut indices);
            for &index in std::hint::black_box(&indices) {
                super::prefetch(table.entries(), index);
            }
        }

        inlined! {
            fn packing(chosen: Self) -> Self { Self(cpu!(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(PACKINGS[chosen.bits() as usize])))) }
            fn packed(self, packing: Self) -> Self { Self(cpu!(_mm256_permutevar8x32_epi32(self.0, packing.0))) }
            fn among(self, entries: &[i32; WIDEST]) -> Self {
                Self::select(self.has(8), Self::load(&entries[8..]).packed(self), Self::load(entries).packed(self))
            }
            fn mul_high(self, factor: impl Into<Self>) -> Self {
                let factor = factor.into().0;
                let even = cpu!(_mm256_srli_epi64::<32>(_mm256_mul_epu32(self.0, factor)));
                let odd = cpu!(_mm256_mul_epu32(_mm256_srli_epi64::<32>(self.0), _mm256_srli_epi64::<32>(factor)));
                Self(cpu!(_mm256_blend_epi32::<0xaa>(even, odd)))
            }
            fn min(self, other: impl Into<Self>) -> Self { Self(cpu!(_mm256_min_epi32(self.0, other.into().0))) }
            fn max(self, other: impl Into<Self>) -> Self { Self(cpu!(_mm256_max_epi32(self.0, other.into().0))) }
            fn log2(self) -> Self { exponent(Self(cpu!(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))))) }
            fn is(self, other: impl Into<Self>) -> Self { Self(cpu!(_mm256_cmpeq_epi32(self.0, other.into().0))) }
            fn above(self, other: impl Into<Self>) -> Self { Self(cpu!(_mm256_cmpgt_epi32(self.0, other.into().0))) }
            fn above_unsigned(self, other: Self) -> Self { (self ^ i32::MIN).above(other ^ i32::MIN) }
            fn select(mask: Self, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
                Self(cpu!(_mm256_blendv_epi8(no.into().0, yes.into().0, mask.0)))
            }
            fn only(self, mask: Self) -> Self { self & mask }
        }
    }

    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    impl Avx512 {
        /// Reading single lanes back from memory is much quicker after two 256-bit stores than after one of 512.
        #[inline(always)]
        fn halves(self) -> [Avx2; 2] {
            [Avx2(cpu!(_mm512_castsi512_si256(self.0))), Avx2(cpu!(_mm512_extracti64x4_epi64::<1>(self.0)))]
        }

        #[inline(always)]
        fn joined(low: Avx2, high: Avx2) -> Self {
            Self(cpu!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0)))
        }
    }

    impl From<i32> for Avx512 {
        #[inline(always)]
        fn from(value: i32) -> Self {
            // SAFETY: any bits are a vector.
            Self(unsafe { std::mem::transmute::<[i32; 16], __m512i>([value; 16]) })
        }
    }

    operators! { Avx512(a, b):
        Add add cpu!(_mm512_add_epi32(a, b));
        Sub sub cpu!(_mm512_sub_epi32(a, b));
        Mul mul cpu!(_mm512_mullo_epi32(a, b));
        BitAnd bitand cpu!(_mm512_and_si512(a, b));
        BitOr bitor cpu!(_mm512_or_si512(a, b));
        BitXor bitxor cpu!(_mm512_xor_si512(a, b));
        Shl shl cpu!(_mm512_sllv_epi32(a, b));
        Shr shr cpu!(_mm512_srlv_epi32(a, b));
    }

    impl Mask for __mmask16 {
        inlined! { fn bits(self) -> u32 { self.into() } }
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
            let [low, high] = self.halves();
            let (low, high) = (low.gather(table), high.gather(table));
            [Self::joined(low[0], high[0]), Self::joined(low[1], high[1])]
        }

        #[inline(always)]
        fn prefetch(self, table: &Lookup) {
            let [low, high] = self.halves();
            low.prefetch(table);
            high.prefetch(table);
        }

        inlined! {
            fn packing(chosen: u16) -> Self { Self(cpu!(_mm512_mask_compress_epi32(Self::numbers().0, chosen, Self::numbers().0))) }
            fn packed(self, packing: Self) -> Self { Self(cpu!(_mm512_permutexvar_epi32(packing.0, self.0))) }
            fn among(self, entries: &[i32; WIDEST]) -> Self { Self::load(entries).packed(self) }
            fn mul_high(self, factor: impl Into<Self>) -> Self {
                let factor = factor.into().0;
                let even = cpu!(_mm512_srli_epi64::<32>(_mm512_mul_epu32(self.0, factor)));
                let odd = cpu!(_mm512_mul_epu32(_mm512_srli_epi64::<32>(self.0), _mm512_srli_epi64::<32>(factor)));
                Self(cpu!(_mm512_mask_blend_epi32(0xaaaa, even, odd)))
            }
            fn min(self, other: impl Into<Self>) -> Self { Self(cpu!(_mm512_min_epi32(self.0, other.into().0))) }
            fn max(self, other: impl Into<Self>) -> Self { Self(cpu!(_mm512_max_epi32(self.0, other.into().0))) }
            fn log2(self) -> Self { exponent(Self(cpu!(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0))))) }
            fn is(self, other: impl Into<Self>) -> u16 { cpu!(_mm512_cmpeq_epi32_mask(self.0, other.into().0)) }
            fn above(self, other: impl Into<Self>) -> u16 { cpu!(_mm512_cmpgt_epi32_mask(self.0, other.into().0)) }
            fn above_unsigned(self, other: Self) -> u16 { cpu!(_mm512_cmpgt_epu32_mask(self.0, other.0)) }
            fn select(mask: u16, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
                Self(cpu!(_mm512_mask_blend_epi32(mask, no.into().0, yes.into().0)))
            }
            fn only(self, mask: u16) -> Self { Self(cpu!(_mm512_maskz_mov_epi32(mask, self.0))) }
        }
    }
}
