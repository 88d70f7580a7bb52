//! The memory for what Python is given.

use std::sync::OnceLock;

use fewest::{Limit, Options};

/// Less than this is not worth asking the system how much memory is free, which takes as long as a small search.
const ALWAYS_FREE: u64 = 32 << 20;

pub struct Room(OnceLock<u64>);

impl Room {
    pub fn new(options: &Options) -> Self {
        Self(options.memory.map_or_else(OnceLock::new, OnceLock::from))
    }

    /// Fails unless it holds `count` items of so many `bytes`.
    pub fn require(&self, count: usize, bytes: usize) -> Result<(), Limit> {
        let needed = (count as u64).saturating_mul(bytes as u64);
        if needed <= ALWAYS_FREE && self.0.get().is_none() {
            return Ok(());
        }
        let budget = *self.0.get_or_init(fewest::free_memory);
        if needed > budget { Err(Limit::Memory { needed, budget }) } else { Ok(()) }
    }
}
