//! Random numbers that are the same on every machine and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub(crate) struct ScrambleDice(ChaCha8Rng);

impl ScrambleDice {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..size_of::<u64>()].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The crate's own ranges may change between its versions.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        let count = count as u64;
        loop {
            let number = self.0.next_u64();
            // The first test only spares a division.
            if number < u64::MAX - count || number < u64::MAX - u64::MAX % count {
                return (number % count) as usize;
            }
        }
    }
}
