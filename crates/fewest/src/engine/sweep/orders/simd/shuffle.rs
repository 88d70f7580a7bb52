//! What one move does to a chunk, in the forms that the inner loops take.

use crate::runtime::machine;

/// For each byte of a row, the byte that it comes from. In a row of 128 bytes, each word of 8 comes
/// from one word.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct LaneShuffle(pub [u8; 128]);

/// A permutation of the bits of a byte, in the forms that the instruction sets take.
#[derive(Clone, Copy)]
pub(crate) struct BitShuffle {
    /// What each value of the low and of the high four bits becomes.
    pub nibbles: [[u8; 16]; 2],
    /// As a matrix over GF(2): byte `7 - i` selects the source of bit `i`.
    #[cfg(target_arch = "x86_64")]
    pub matrix: u64,
}

impl BitShuffle {
    /// From the destination of each bit in turn.
    pub fn new(destinations: impl Iterator<Item = usize>) -> Self {
        let destinations: Vec<_> = destinations.enumerate().collect();
        let apply = |byte: usize| {
            destinations.iter().fold(0, |all, &(from, to)| all | (byte >> from & 1) << to) as u8
        };
        Self {
            nibbles: [0, 4].map(|shift| std::array::from_fn(|nibble| apply(nibble << shift))),
            #[cfg(target_arch = "x86_64")]
            matrix: destinations.iter().fold(0, |all, &(from, to)| all | 1 << (8 * (7 - to) + from)),
        }
    }
}

/// What one move does to a chunk.
pub(crate) struct Shuffle<'a> {
    /// 64 or 128.
    pub row_bytes: usize,
    pub lanes: &'a LaneShuffle,
    pub rows: &'a [(u8, BitShuffle)],
    pub blocks: &'a [u8],
}

impl Shuffle<'_> {
    /// Pairs each row of `from` with its row of `into`, while `upcoming` is fetched.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]
    pub fn for_each_row<const BYTES: usize>(
        &self,
        into: &mut [u8],
        from: &[u8],
        upcoming: &[u8],
        mut merge: impl FnMut(&mut [u8; BYTES], &[u8; BYTES], &BitShuffle),
    ) {
        let (into, from) = (into.as_chunks_mut().0, from.as_chunks().0);
        let mut ahead = upcoming.as_ptr();
        for (from, &block) in from.chunks_exact(self.rows.len()).zip(self.blocks) {
            let into = &mut into[block as usize * self.rows.len()..];
            for (from, (row, bits)) in from.iter().zip(self.rows) {
                for _ in 0..BYTES / 64 {
                    machine::prefetch(ahead);
                    ahead = ahead.wrapping_add(64);
                }
                merge(&mut into[*row as usize], from, bits);
            }
        }
    }
}
