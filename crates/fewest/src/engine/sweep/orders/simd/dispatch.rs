//! Calls the inner loop for an instruction set.

#[cfg(target_arch = "aarch64")]
use super::neon;
use super::portable;
use super::shuffle::Shuffle;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::runtime::simd::{InstructionSet, Simd};

impl Simd {
    /// `into |= shuffle(from)`.
    #[inline]
    pub(crate) fn merge(self, into: &mut [u8], from: &[u8], shuffle: &Shuffle<'_>, upcoming: &[u8]) {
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
        match self.kind() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` detected the features.
            InstructionSet::Avx512 => unsafe { x86::merge_avx512::<BYTES>(into, from, shuffle, upcoming) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx2 if BYTES == 64 => unsafe {
                x86::merge_short_avx2(into, from, shuffle, upcoming);
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx2 => unsafe { x86::merge_long_avx2(into, from, shuffle, upcoming) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: `available` detected the feature.
            InstructionSet::Neon => unsafe { neon::merge::<BYTES>(into, from, shuffle, upcoming) },
            InstructionSet::Portable => portable::merge::<BYTES>(into, from, shuffle, upcoming),
        }
    }

    #[inline]
    pub(crate) fn count(self, bits: &[u8]) -> u32 {
        match self.kind() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` detected the features.
            InstructionSet::Avx512 => unsafe { x86::count_avx512(bits) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx2 => unsafe { x86::count_popcnt(bits) },
            _ => portable::count(bits),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::shuffle::{BitShuffle, LaneShuffle};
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
            let expected = run(Simd::available().pop().unwrap());
            assert_ne!(expected.1, before);
            for simd in Simd::available() {
                assert_eq!(run(simd), expected, "{}", simd.name());
            }
        }
    }
}
