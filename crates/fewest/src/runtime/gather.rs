//! Picks bytes out of a state, 32 at a time. Moves and table look-ups are made of that.
//!
//! With vectors, a search is several times as fast. Calling code that needs more than the build's
//! baseline is `unsafe`; a `Simd` value exists only if the processor has been seen to support it. The
//! portable loop is the safe twin.
#![allow(unsafe_code)]
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use bytemuck::{Pod, Zeroable};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use crate::runtime::simd::InstructionSet;
use crate::runtime::simd::Simd;

pub(crate) const LANES: usize = 32;
pub(crate) type Lanes = [u8; LANES];
/// Points and colours are held in bytes.
pub(crate) const MOST_POINTS: usize = 256;

/// A state takes one line, or a few. Vectors reach only the first.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CacheLine(pub [Lanes; 2]);

pub(crate) fn lines_of(bytes: impl IntoIterator<Item = u8>, lines: usize) -> Vec<CacheLine> {
    let mut all = vec![CacheLine::zeroed(); lines];
    for (place, byte) in bytemuck::cast_slice_mut(&mut all).iter_mut().zip(bytes) {
        *place = byte;
    }
    all
}

/// The lines of the state with this index.
#[inline(always)]
pub(crate) fn state_at(states: &[CacheLine], index: u32, lines: usize) -> &[CacheLine] {
    &states[index as usize * lines..][..lines]
}

/// `gather(table, indices)[i] = table[indices[i]]`.
pub(crate) trait Gather: Fn(&[CacheLine], Lanes) -> Lanes + Copy {}

impl<F: Fn(&[CacheLine], Lanes) -> Lanes + Copy> Gather for F {}

/// Work that is compiled once for each way to gather. Its `run` must be `#[inline(always)]`.
pub(crate) trait GatherJob {
    type Output;

    /// Every table has this many `lines`.
    fn run(self, gather: impl Gather, lines: usize) -> Self::Output;
}

pub(crate) fn run<J: GatherJob>(simd: Simd, lines: usize, job: J) -> J::Output {
    match simd.kind() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `available` detected the features.
        InstructionSet::Avx512 if lines == 1 => unsafe { x86::with_avx512(job) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        InstructionSet::Avx2 if lines == 1 => unsafe { x86::with_avx2(job) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: as above.
        InstructionSet::Neon if lines == 1 => unsafe { arm::with_neon(job) },
        _ => job.run(portable, lines),
    }
}

#[inline]
pub(crate) fn portable(table: &[CacheLine], indices: Lanes) -> Lanes {
    let table: &[u8] = bytemuck::cast_slice(table);
    indices.map(|index| table[index as usize])
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    #[allow(clippy::wildcard_imports, reason = "intrinsics")]
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::{CacheLine, GatherJob, Lanes};

    #[target_feature(enable = "avx512vbmi,avx512vl,bmi2")]
    pub fn with_avx512<J: GatherJob>(job: J) -> J::Output {
        let gather = |table: &[CacheLine], indices: Lanes| -> Lanes {
            let [low, high] = table[0].0;
            must_cast(_mm256_permutex2var_epi8(must_cast(low), must_cast(indices), must_cast(high)))
        };
        job.run(gather, 1)
    }

    /// A byte shuffle reaches only 16 bytes, so two bits of each index choose among four results.
    #[target_feature(enable = "avx2,bmi2")]
    pub fn with_avx2<J: GatherJob>(job: J) -> J::Output {
        let gather = |table: &[CacheLine], indices: Lanes| -> Lanes {
            let (parts, indices): ([__m128i; 4], __m256i) = (must_cast(table[0]), must_cast(indices));
            let part = |at: usize| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(parts[at]), indices);
            let (is_odd, is_upper) = (_mm256_slli_epi16::<3>(indices), _mm256_slli_epi16::<2>(indices));
            let lower = _mm256_blendv_epi8(part(0), part(1), is_odd);
            must_cast(_mm256_blendv_epi8(lower, _mm256_blendv_epi8(part(2), part(3), is_odd), is_upper))
        };
        job.run(gather, 1)
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    #[allow(clippy::wildcard_imports, reason = "intrinsics")]
    use std::arch::aarch64::*;

    use bytemuck::must_cast;

    use super::{CacheLine, GatherJob, Lanes};

    #[target_feature(enable = "neon")]
    pub fn with_neon<J: GatherJob>(job: J) -> J::Output {
        let gather = |table: &[CacheLine], indices: Lanes| -> Lanes {
            let [low, high]: [uint8x16_t; 2] = must_cast(indices);
            must_cast([vqtbl4q_u8(must_cast(table[0]), low), vqtbl4q_u8(must_cast(table[0]), high)])
        };
        job.run(gather, 1)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    struct Pick<'a>(&'a [CacheLine], Lanes);

    impl GatherJob for Pick<'_> {
        type Output = Lanes;

        fn run(self, gather: impl Gather, _: usize) -> Lanes {
            gather(self.0, self.1)
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_the_portable_one() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..100 {
            let table = lines_of(std::iter::repeat_with(|| rng.random()), 1);
            let indices = std::array::from_fn(|_| rng.random_range(0..64));
            for simd in Simd::available() {
                assert_eq!(run(simd, 1, Pick(&table, indices)), portable(&table, indices), "{}", simd.name());
            }
        }
    }
}
