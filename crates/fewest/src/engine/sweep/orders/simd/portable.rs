use super::shuffle::Shuffle;

pub(super) fn merge<const BYTES: usize>(
    into: &mut [u8],
    from: &[u8],
    shuffle: &Shuffle<'_>,
    upcoming: &[u8],
) {
    shuffle.for_each_row::<BYTES>(into, from, upcoming, |into, from, bits| {
        for (into, &lane) in into.iter_mut().zip(&shuffle.lanes.0) {
            let byte = from[lane as usize % BYTES] as usize;
            *into |= bits.nibbles[0][byte & 15] | bits.nibbles[1][byte >> 4];
        }
    });
}

#[inline(always)]
#[allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]
pub(super) fn count(bits: &[u8]) -> u32 {
    bits.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word).count_ones() as u64).sum::<u64>() as u32
}
