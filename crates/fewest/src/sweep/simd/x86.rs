#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{Shuffle, portable};

pub(super) fn has_avx512() -> bool {
    is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

/// One byte permute and one bit-matrix product for each 480 states.
#[target_feature(enable = "avx512vbmi,gfni")]
pub(super) fn merge_avx512<const BYTES: usize>(
    into: &mut [u8],
    from: &[u8],
    shuffle: &Shuffle<'_>,
    upcoming: &[u8],
) {
    let lanes: [__m512i; 2] = must_cast(shuffle.lanes.0);
    shuffle.for_each_row::<BYTES>(into, from, upcoming, |into, from, bits| {
        let from = from.as_chunks::<64>().0;
        let (low, high) = (must_cast(from[0]), must_cast(from[from.len() - 1]));
        let matrix = _mm512_set1_epi64(bits.matrix as i64);
        for (into, lanes) in into.as_chunks_mut::<64>().0.iter_mut().zip(lanes) {
            let moved =
                _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_permutex2var_epi8(low, lanes, high), matrix);
            *into = must_cast(_mm512_or_si512(must_cast(*into), moved));
        }
    });
}

/// A byte shuffle reaches only 16 bytes, so each result is gathered from every 16 of the row.
#[target_feature(enable = "avx2")]
pub(super) fn merge_avx2<const BYTES: usize>(
    into: &mut [u8],
    from: &[u8],
    shuffle: &Shuffle<'_>,
    upcoming: &[u8],
) {
    let lanes: [__m256i; 4] = must_cast(shuffle.lanes.0);
    let mut selectors = [[_mm256_setzero_si256(); 8]; 4];
    for (selectors, lanes) in selectors.iter_mut().zip(lanes).take(BYTES / 32) {
        for (part, selector) in (0..).zip(selectors).take(BYTES / 16) {
            // A lane outside this part gets its top bit set, which selects zero.
            let within = _mm256_xor_si256(lanes, _mm256_set1_epi8(part << 4));
            *selector = _mm256_adds_epu8(within, _mm256_set1_epi8(0x70));
        }
    }
    let twice = |bytes: [u8; 16]| _mm256_broadcastsi128_si256(must_cast(bytes));
    let nibble = _mm256_set1_epi8(15);
    shuffle.for_each_row::<BYTES>(into, from, upcoming, |into, from, bits| {
        for (into, selectors) in into.as_chunks_mut::<32>().0.iter_mut().zip(&selectors) {
            let mut moved = _mm256_setzero_si256();
            for (&part, &selector) in from.as_chunks().0.iter().zip(selectors) {
                moved = _mm256_or_si256(moved, _mm256_shuffle_epi8(twice(part), selector));
            }
            let (low, high) =
                (_mm256_and_si256(moved, nibble), _mm256_and_si256(_mm256_srli_epi16::<4>(moved), nibble));
            let low = _mm256_shuffle_epi8(twice(bits.nibbles[0]), low);
            let high = _mm256_shuffle_epi8(twice(bits.nibbles[1]), high);
            *into = must_cast(_mm256_or_si256(must_cast(*into), _mm256_or_si256(low, high)));
        }
    });
}

#[target_feature(enable = "avx512vpopcntdq")]
pub(super) fn count_avx512(bits: &[u8]) -> u32 {
    let mut counts = _mm512_setzero_si512();
    for &line in bits.as_chunks::<64>().0 {
        counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(must_cast(line)));
    }
    _mm512_reduce_add_epi64(counts) as u32
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn count_avx2(bits: &[u8]) -> u32 {
    portable::count(bits)
}
