//! The sweep's inner loop for each instruction set.
//!
//! Calling code that needs more than the build's baseline is `unsafe`; a [`Simd`] value exists only
//! if the processor has been seen to support it. `portable` is the safe twin of them all.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::runtime::machine;

/// An instruction set that this processor can run the sweep with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

/// For each byte of a row, the byte that it comes from. In a row of 128 bytes, each word of 8 comes
/// from one word.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct LaneShuffle(pub [u8; 128]);

/// A permutation of the bits of a byte, in the forms that the instruction sets take.
#[derive(Clone, Copy)]
pub(super) struct BitShuffle {
    /// What each value of the low and of the high four bits becomes.
    nibbles: [[u8; 16]; 2],
    /// As a matrix over GF(2): byte `7 - i` selects the source of bit `i`.
    #[cfg(target_arch = "x86_64")]
    matrix: u64,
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
pub(super) struct Shuffle<'a> {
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
    fn for_each_row<const BYTES: usize>(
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

impl Simd {
    /// Those that this processor has, fastest first. The last is plain Rust.
    pub fn available() -> Vec<Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Kind::Avx2),
            #[cfg(target_arch = "aarch64")]
            std::arch::is_aarch64_feature_detected!("neon").then_some(Kind::Neon),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self).collect()
    }

    /// The fastest that this processor has.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => "neon",
            Kind::Portable => "portable",
        }
    }

    /// `into |= shuffle(from)`.
    #[inline]
    pub(super) fn merge(self, into: &mut [u8], from: &[u8], shuffle: &Shuffle<'_>, upcoming: &[u8]) {
        if shuffle.row_bytes == 64 {
            self.merge_rows::<64>(into, from, shuffle, upcoming);
        } else {
            self.merge_rows::<128>(into, from, shuffle, upcoming);
        }
    }

    #[inline]
    fn merge_rows<const BYTES: usize>(
        self,
        into: &mut [u8],
        from: &[u8],
        shuffle: &Shuffle<'_>,
        upcoming: &[u8],
    ) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` detected the features.
            Kind::Avx512 => unsafe { x86::merge_avx512::<BYTES>(into, from, shuffle, upcoming) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Kind::Avx2 if BYTES == 64 => unsafe { x86::merge_short_avx2(into, from, shuffle, upcoming) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Kind::Avx2 => unsafe { x86::merge_long_avx2(into, from, shuffle, upcoming) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: `available` detected the feature.
            Kind::Neon => unsafe { neon::merge::<BYTES>(into, from, shuffle, upcoming) },
            Kind::Portable => portable::merge::<BYTES>(into, from, shuffle, upcoming),
        }
    }

    #[inline]
    pub(super) fn count(self, bits: &[u8]) -> u32 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` detected the features.
            Kind::Avx512 => unsafe { x86::count_avx512(bits) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Kind::Avx2 => unsafe { x86::count_popcnt(bits) },
            _ => portable::count(bits),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn permutation(len: usize, rng: &mut ChaCha8Rng) -> Vec<u8> {
        let mut all: Vec<_> = (0..len as u8).collect();
        all.shuffle(rng);
        all
    }

    #[test]
    fn every_instruction_set_agrees_with_the_portable_one() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for round in 0..200 {
            let row_bytes = [64, 128][round % 2];
            let mut lanes = LaneShuffle([0; 128]);
            let kept_together = if row_bytes == 128 { 8 } else { 1 };
            for (lanes, from) in
                lanes.0.chunks_mut(kept_together).zip(permutation(row_bytes / kept_together, &mut rng))
            {
                lanes.copy_from_slice(&permutation(kept_together, &mut rng));
                for lane in lanes {
                    *lane += from * kept_together as u8;
                }
            }
            let rows: Vec<_> = permutation(1 + round % 15, &mut rng)
                .into_iter()
                .map(|row| (row, BitShuffle::new(permutation(8, &mut rng).into_iter().map(usize::from))))
                .collect();
            let blocks = permutation(1 + round % 7, &mut rng);
            let shuffle = Shuffle { row_bytes, lanes: &lanes, rows: &rows, blocks: &blocks };
            let [from, before]: [Vec<u8>; 2] =
                [(); 2].map(|()| (0..row_bytes * rows.len() * blocks.len()).map(|_| rng.random()).collect());
            let run = |simd: Simd| {
                let mut into = before.clone();
                simd.merge(&mut into, &from, &shuffle, &from);
                (simd.count(&into), into)
            };
            let expected = run(Simd(Kind::Portable));
            assert_ne!(expected.1, before);
            for simd in Simd::available() {
                assert_eq!(run(simd), expected, "{}", simd.name());
            }
        }
    }
}
