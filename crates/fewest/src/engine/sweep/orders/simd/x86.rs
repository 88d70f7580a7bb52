#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::portable;
use super::shuffle::{BitShuffle, Shuffle};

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
pub(super) fn merge_short_avx2(into: &mut [u8], from: &[u8], shuffle: &Shuffle<'_>, upcoming: &[u8]) {
    let [low, high, ..]: [__m256i; 4] = must_cast(shuffle.lanes.0);
    // A lane outside a part gets its top bit set, which selects zero.
    let select = |lanes, part| {
        _mm256_adds_epu8(_mm256_xor_si256(lanes, _mm256_set1_epi8(part)), _mm256_set1_epi8(0x70))
    };
    let selectors = [low, high].map(|lanes| [0, 16, 32, 48].map(|part| select(lanes, part)));
    shuffle.for_each_row::<64>(into, from, upcoming, |into, from, bits| {
        for (into, selectors) in into.as_chunks_mut().0.iter_mut().zip(&selectors) {
            let mut moved = _mm256_setzero_si256();
            for (&part, &selector) in from.as_chunks().0.iter().zip(selectors) {
                moved = _mm256_or_si256(moved, look_up(part, selector));
            }
            merge_bits(into, moved, bits);
        }
    });
}

/// Words move whole, so each is loaded into its place and then shuffled within.
#[target_feature(enable = "avx2")]
pub(super) fn merge_long_avx2(into: &mut [u8], from: &[u8], shuffle: &Shuffle<'_>, upcoming: &[u8]) {
    let (lanes, second_word) = (shuffle.lanes.0, i64::from_ne_bytes([8; 8]));
    let (within_word, word_starts) =
        (_mm256_set1_epi8(7), _mm256_setr_epi64x(0, second_word, 0, second_word));
    shuffle.for_each_row::<128>(into, from, upcoming, |into, from, bits| {
        for (into, lanes) in into.as_chunks_mut().0.iter_mut().zip(lanes.as_chunks::<32>().0) {
            let word = |at: usize| i64::from_ne_bytes(from.as_chunks().0[lanes[8 * at] as usize / 8 % 16]);
            let words = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
            let selector = _mm256_or_si256(_mm256_and_si256(must_cast(*lanes), within_word), word_starts);
            merge_bits(into, _mm256_shuffle_epi8(words, selector), bits);
        }
    });
}

#[inline]
#[target_feature(enable = "avx2")]
fn look_up(table: [u8; 16], indices: __m256i) -> __m256i {
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(must_cast(table)), indices)
}

/// `into |= bytes`, with the bits of each byte shuffled.
#[inline]
#[target_feature(enable = "avx2")]
fn merge_bits(into: &mut [u8; 32], bytes: __m256i, bits: &BitShuffle) {
    let nibble = _mm256_set1_epi8(15);
    let low = look_up(bits.nibbles[0], _mm256_and_si256(bytes, nibble));
    let high = look_up(bits.nibbles[1], _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), nibble));
    *into = must_cast(_mm256_or_si256(must_cast(*into), _mm256_or_si256(low, high)));
}

#[target_feature(enable = "avx512vpopcntdq")]
pub(super) fn count_avx512(bits: &[u8]) -> u32 {
    let mut counts = _mm512_setzero_si512();
    for &line in bits.as_chunks::<64>().0 {
        counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(must_cast(line)));
    }
    _mm512_reduce_add_epi64(counts) as u32
}

#[target_feature(enable = "popcnt")]
pub(super) fn count_popcnt(bits: &[u8]) -> u32 {
    portable::count(bits)
}
