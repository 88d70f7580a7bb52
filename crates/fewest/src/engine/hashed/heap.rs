//! States such as `Vec` own memory that `size_of` cannot see, so for them the growth of the whole
//! process is held to the budget.

use std::hash::{Hash, Hasher};

use crate::Limit;
use crate::runtime::budget::Budget;
use crate::runtime::machine;

/// About this many bytes of states are added between two readings, or a sixteenth if that is more.
const STRIDE: usize = 1 << 20;

pub(super) struct HeapMeter {
    /// How many states there will be at the next reading.
    pub next_reading: usize,
    baseline: Option<u64>,
}

impl Default for HeapMeter {
    fn default() -> Self {
        Self { next_reading: 1, baseline: None }
    }
}

impl HeapMeter {
    #[cold]
    pub fn read<S: Hash>(&mut self, states: &[S], budget: &Budget) -> Result<(), Limit> {
        let stride = (STRIDE / (states.last().map_or(0, heap_bytes) + 256)).max(1);
        self.next_reading = states.len() + stride.max(states.len() / 16);
        if self.baseline.is_none() && states.len() < stride {
            return Ok(());
        }
        let resident = machine::resident_memory();
        let grown = resident.saturating_sub(*self.baseline.get_or_insert(resident));
        let (needed, budget) = (grown + grown / 8, budget.memory());
        if needed > budget { Err(Limit::Memory { needed, budget }) } else { Ok(()) }
    }
}

/// About how much a state such as a `Vec` holds outside itself: as much as it gives a hasher.
pub(super) fn heap_bytes<S: Hash>(state: &S) -> usize {
    struct Scales(usize);
    impl Hasher for Scales {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }
        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }
    let mut scales = Scales(0);
    if std::mem::needs_drop::<S>() {
        state.hash(&mut scales);
    }
    scales.0
}
