//! States such as `Vec` own memory that `size_of` cannot see. This estimates it, and leases it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::budget::{Budget, Lease};
use super::limit::Limit;

/// Allocators hand out multiples of this many bytes, and at least two.
const GRAIN: usize = 16;
/// A hash map takes up to this many times the bytes of its entries, while it grows.
pub(crate) const MAP_OVERHEAD: usize = 4;

/// About how much a state holds outside itself: as much as it gives a hasher.
pub(crate) fn heap_bytes<S: Hash>(state: &S) -> usize {
    struct Scales(usize);

    impl Hasher for Scales {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !std::mem::needs_drop::<S>() {
        return 0;
    }
    let mut scales = Scales(0);
    state.hash(&mut scales);
    scales.0.next_multiple_of(GRAIN).max(2 * GRAIN)
}

/// About how much memory a state takes in all.
pub(crate) fn weight<S: Hash>(state: &S) -> usize {
    size_of::<S>() + heap_bytes(state)
}

/// Leases, a little ahead, what a growing list of states holds on the heap, and the time to free it.
pub(crate) struct HeapLease {
    /// How many states are paid for.
    covered: usize,
    bytes: u64,
    lease: Lease,
}

impl HeapLease {
    /// The first lease is for about this many bytes, and each later one adds a fraction.
    const FIRST_BYTES: usize = 64 << 10;
    const GROWTH: usize = 32;
    /// From this many bytes, the system is asked whether the estimate holds.
    const WORTH_ASKING: u64 = 4 << 20;
    /// Each state is freed on its own, and that must be over by the time limit too.
    const NANOSECONDS_TO_FREE: u64 = 60;

    pub fn new(budget: &Arc<Budget>) -> Self {
        Self { covered: 0, bytes: 0, lease: Lease::new(budget) }
    }

    /// Pays for a list of `count` states, of which the new ones are like `sample`.
    #[inline]
    pub fn cover<S: Hash>(&mut self, count: usize, sample: &S) -> Result<(), Limit> {
        if std::mem::needs_drop::<S>() && count > self.covered {
            self.extend(count, heap_bytes(sample))?;
        }
        Ok(())
    }

    #[cold]
    fn extend(&mut self, count: usize, each: usize) -> Result<(), Limit> {
        let covered = count + (count / Self::GROWTH).max(Self::FIRST_BYTES / each);
        let bytes = self.bytes + (covered - self.covered) as u64 * each as u64;
        self.lease.resize(bytes)?;
        self.lease.budget.reserve_time((covered - self.covered) as u64 * Self::NANOSECONDS_TO_FREE);
        self.covered = covered;
        self.bytes = bytes;
        if bytes >= Self::WORTH_ASKING {
            self.lease.budget.check_resident()?;
        }
        Ok(())
    }
}

impl Drop for HeapLease {
    fn drop(&mut self) {
        self.lease.budget.release_time(self.covered as u64 * Self::NANOSECONDS_TO_FREE);
    }
}
