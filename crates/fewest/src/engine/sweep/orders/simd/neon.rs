#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use std::arch::aarch64::*;

use bytemuck::must_cast;

use super::shuffle::Shuffle;

/// A table look-up reaches 64 bytes, and leaves its result alone for an index past them.
#[target_feature(enable = "neon")]
pub(super) fn merge<const BYTES: usize>(
    into: &mut [u8],
    from: &[u8],
    shuffle: &Shuffle<'_>,
    upcoming: &[u8],
) {
    let lanes: [uint8x16_t; 8] = must_cast(shuffle.lanes.0);
    shuffle.for_each_row::<BYTES>(into, from, upcoming, |into, from, bits| {
        let from = from.as_chunks::<64>().0;
        for (into, lanes) in into.as_chunks_mut::<16>().0.iter_mut().zip(lanes) {
            let mut moved = vqtbl4q_u8(must_cast(from[0]), lanes);
            if let Some(&upper) = from.get(1) {
                moved = vqtbx4q_u8(moved, must_cast(upper), vsubq_u8(lanes, vdupq_n_u8(64)));
            }
            let low = vqtbl1q_u8(must_cast(bits.nibbles[0]), vandq_u8(moved, vdupq_n_u8(15)));
            let high = vqtbl1q_u8(must_cast(bits.nibbles[1]), vshrq_n_u8::<4>(moved));
            *into = must_cast(vorrq_u8(must_cast(*into), vorrq_u8(low, high)));
        }
    });
}
