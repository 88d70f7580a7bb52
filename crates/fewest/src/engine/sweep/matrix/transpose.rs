//! Transposes tiles of 64×64 bits, several side by side.
//!
//! The compiler does not find these vectors itself, and they make the sweep four times as fast.
//! Calling code that needs more than the build's baseline is `unsafe`; a `Simd` value exists only
//! if the processor has been seen to support it. The portable loop is the safe twin.
#![allow(unsafe_code)]
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use bytemuck::{Pod, Zeroable};

use crate::runtime::simd::{InstructionSet, Simd};

/// The rows and the columns of a tile.
pub(super) const TILE: usize = u64::BITS as usize;
/// The most tiles side by side: one vector of AVX-512.
pub(super) const LANES: usize = 8;
pub(super) const WORD_BYTES: usize = size_of::<u64>();
pub(super) const LINE_BYTES: usize = LANES * WORD_BYTES;

/// A word for each row of each tile, in little-endian order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Tiles(pub [[u64; LANES]; TILE]);

/// Tiles that lie side by side in a matrix.
#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    /// A whole line can be read at each offset.
    pub bytes: &'a [u8],
    /// Of each row.
    pub offsets: &'a [u32; TILE],
    pub tiles: usize,
}

/// Only the first `from.tiles` of `into` are sure to be written.
#[inline]
pub(super) fn transpose(simd: Simd, from: Strip<'_>, into: &mut Tiles) {
    match simd.kind() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `available` detected the features.
        InstructionSet::Avx512 => unsafe { x86::with_avx512(from, into) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        InstructionSet::Avx2 => unsafe { x86::with_avx2(from, into) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: as above.
        InstructionSet::Neon => unsafe { arm::with_neon(from, into) },
        InstructionSet::Portable => portable(from, into),
    }
}

fn portable(from: Strip<'_>, into: &mut Tiles) {
    with_vectors(from, into, |upper: u64, lower, shift, mask| {
        let (upper, lower) = (u64::from_le(upper), u64::from_le(lower));
        let differing = ((upper >> shift) ^ lower) & mask;
        [upper ^ (differing << shift), lower ^ differing].map(u64::to_le)
    });
}

/// `exchange(upper, lower, shift, mask)` exchanges the bits of `lower` under `mask` with those of
/// `upper` that are `shift` higher. Six rounds of that transpose a tile. They are made three at a
/// time, on eight rows that stay in registers.
#[inline(always)]
fn with_vectors<V: Pod>(from: Strip<'_>, into: &mut Tiles, exchange: impl Fn(V, V, u32, u64) -> [V; 2]) {
    const GROUP: usize = 8;
    let per_line = LINE_BYTES / size_of::<V>();
    let into: &mut [V] = bytemuck::cast_slice_mut(&mut into.0);
    for vector in 0..(from.tiles * WORD_BYTES).div_ceil(size_of::<V>()).min(per_line) {
        let bytes = &from.bytes[vector * size_of::<V>()..];
        for first in 0..GROUP {
            let mut rows = [V::zeroed(); GROUP];
            for (at, row) in rows.iter_mut().enumerate() {
                let offset = from.offsets[first + GROUP * at] as usize;
                *row = bytemuck::pod_read_unaligned(&bytes[offset..offset + size_of::<V>()]);
            }
            three_rounds(&mut rows, GROUP as u32, &exchange);
            for (at, row) in rows.into_iter().enumerate() {
                into[(first + GROUP * at) * per_line + vector] = row;
            }
        }
        for first in (0..TILE).step_by(GROUP) {
            let mut rows = [V::zeroed(); GROUP];
            for (at, row) in rows.iter_mut().enumerate() {
                *row = into[(first + at) * per_line + vector];
            }
            three_rounds(&mut rows, 1, &exchange);
            for (at, row) in rows.into_iter().enumerate() {
                into[(first + at) * per_line + vector] = row;
            }
        }
    }
}

/// For rows that are `apart` in their tile.
#[inline(always)]
fn three_rounds<V: Copy>(rows: &mut [V; 8], apart: u32, exchange: &impl Fn(V, V, u32, u64) -> [V; 2]) {
    round(rows, 4, [0, 1, 2, 3], apart, exchange);
    round(rows, 2, [0, 1, 4, 5], apart, exchange);
    round(rows, 1, [0, 2, 4, 6], apart, exchange);
}

#[inline(always)]
fn round<V: Copy>(
    rows: &mut [V; 8],
    distance: usize,
    uppers: [usize; 4],
    apart: u32,
    exchange: &impl Fn(V, V, u32, u64) -> [V; 2],
) {
    let shift = apart * distance as u32;
    // Runs of `shift` ones and zeros.
    let mask = u64::MAX / ((1 << shift) + 1);
    for upper in uppers {
        [rows[upper], rows[upper + distance]] = exchange(rows[upper], rows[upper + distance], shift, mask);
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    #[allow(clippy::wildcard_imports, reason = "intrinsics")]
    use std::arch::x86_64::*;

    use super::{Strip, Tiles, with_vectors};

    #[target_feature(enable = "avx512f")]
    pub fn with_avx512(from: Strip<'_>, into: &mut Tiles) {
        /// The truth table of "the second where the first is set, and else the third".
        const SELECT: i32 = 0xca;
        with_vectors(from, into, |upper, lower, shift, mask| {
            let (shift, mask) = (_mm_cvtsi32_si128(shift as i32), _mm512_set1_epi64(mask as i64));
            [
                _mm512_ternarylogic_epi64::<SELECT>(mask, upper, _mm512_sll_epi64(lower, shift)),
                _mm512_ternarylogic_epi64::<SELECT>(mask, _mm512_srl_epi64(upper, shift), lower),
            ]
        });
    }

    #[target_feature(enable = "avx2")]
    pub fn with_avx2(from: Strip<'_>, into: &mut Tiles) {
        with_vectors(from, into, |upper, lower, shift, mask| {
            let (shift, mask) = (_mm_cvtsi32_si128(shift as i32), _mm256_set1_epi64x(mask as i64));
            let differing = _mm256_and_si256(_mm256_xor_si256(_mm256_srl_epi64(upper, shift), lower), mask);
            [_mm256_xor_si256(upper, _mm256_sll_epi64(differing, shift)), _mm256_xor_si256(lower, differing)]
        });
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    #[allow(clippy::wildcard_imports, reason = "intrinsics")]
    use std::arch::aarch64::*;

    use super::{Strip, Tiles, with_vectors};

    #[target_feature(enable = "neon")]
    pub fn with_neon(from: Strip<'_>, into: &mut Tiles) {
        with_vectors(from, into, |upper, lower, shift, mask| {
            let (shift, mask) = (vdupq_n_s64(shift.into()), vdupq_n_u64(mask));
            [
                vbslq_u64(mask, upper, vshlq_u64(lower, shift)),
                vbslq_u64(mask, vshlq_u64(upper, vnegq_s64(shift)), lower),
            ]
        });
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_instruction_set_exchanges_rows_and_columns() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for tiles in 1..=LANES {
            let bytes: Vec<u8> = (0..(TILE * tiles + LANES) * WORD_BYTES).map(|_| rng.random()).collect();
            let mut offsets = std::array::from_fn(|row| (row * tiles * WORD_BYTES) as u32);
            offsets.shuffle(&mut rng);
            for simd in Simd::available() {
                let mut into = Tiles::zeroed();
                transpose(simd, Strip { bytes: &bytes, offsets: &offsets, tiles }, &mut into);
                for (row, &offset) in offsets.iter().enumerate() {
                    for column in 0..tiles * TILE {
                        let before = bytes[offset as usize + column / 8] >> (column % 8) & 1;
                        let after = u64::from_le(into.0[column % TILE][column / TILE]) >> row & 1;
                        assert_eq!(after, before.into(), "{}", simd.name());
                    }
                }
            }
        }
    }
}
