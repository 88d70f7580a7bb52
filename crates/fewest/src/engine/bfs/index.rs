//! A hash index into a list of states: four bytes an entry, linear probing.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[cfg(feature = "vectors")]
use wide::{CmpEq, i32x8};

use crate::runtime::machine;

#[cfg(feature = "vectors")]
const WINDOW: usize = 8;
#[cfg(feature = "vectors")]
const LINE_BYTES: usize = 64;
/// How far past its home a probe is likely to go.
const USUAL_PROBE: usize = 2;
const ENTRIES_PER_PAGE: usize = 1024;

#[inline]
pub(crate) fn hash_of<S: Hash>(state: &S) -> u64 {
    foldhash::quality::FixedState::default().hash_one(state)
}

/// An entry is zero, or a state's index plus one under as many bits of its hash as there is room
/// for. Those bits only spare comparisons: equality is always decided on the states.
#[derive(Default)]
pub(crate) struct HashIndex {
    entries: Vec<AtomicU32>,
    index_mask: u32,
}

impl HashIndex {
    /// The most states that a table can index.
    pub const MAX_STATES: usize = u32::MAX as usize - 1;

    /// The capacity that follows `capacity` for states of type `S`. Growing enters every state
    /// again, so it goes in long strides while memory is no concern.
    pub fn next_capacity<S>(capacity: usize) -> usize {
        const FIRST_BYTES: usize = 4096;
        const FIRST_STATES: usize = 64;
        const LARGE: usize = 1 << 20;
        match capacity {
            0 => (FIRST_BYTES / size_of::<S>().max(1)).clamp(1, FIRST_STATES),
            1..LARGE => capacity * 4,
            _ => capacity.saturating_mul(2).min(Self::MAX_STATES),
        }
    }

    pub fn bytes_for(capacity: usize) -> u64 {
        4 * Self::entries_for(capacity) as u64
    }

    /// Small tables are sparse for speed; large ones are up to two thirds full, past which a miss
    /// takes many probes.
    fn entries_for(capacity: usize) -> usize {
        const FITS_IN_CACHE: usize = 1 << 18;
        capacity + (capacity / 2).max(capacity.min(FITS_IN_CACHE) * 2) + 1
    }

    pub fn new(capacity: usize) -> Option<Self> {
        let entries: Vec<AtomicU32> = bytemuck::try_zeroed_vec(Self::entries_for(capacity)).ok()?;
        machine::prefer_huge_pages(&entries);
        // A page that is read before it is written faults twice, the second time stopping every core.
        for entry in entries.iter().step_by(ENTRIES_PER_PAGE) {
            entry.store(0, Relaxed);
        }
        Some(Self { entries, index_mask: u32::MAX >> (capacity as u32 | 1).leading_zeros() })
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((hash as u128 * self.entries.len() as u128) >> 64) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.entries.len() { 0 } else { place + 1 }
    }

    #[inline]
    fn entry(&self, hash: u64, index: usize) -> u32 {
        (hash as u32 & !self.index_mask) | (index as u32 + 1)
    }

    /// The index in `entry`, if the entry may belong to `hash`.
    #[inline]
    fn index_in(&self, entry: u32, hash: u64) -> Option<usize> {
        ((entry ^ hash as u32) <= self.index_mask).then(|| (entry & self.index_mask) as usize - 1)
    }

    /// Most probes end within a few entries, and so in the cache line that they begin in.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.prefetch_place(self.home(hash));
        self.prefetch_place(self.home(hash) + USUAL_PROBE);
    }

    #[inline]
    pub fn prefetch_place(&self, place: usize) {
        machine::prefetch(self.entries.as_ptr().wrapping_add(place));
    }

    /// The place of the first entry that is free or may belong to `hash`. Where a probe ends is unpredictable, so
    /// this looks at a whole window without branching.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "its constants then stay in registers")]
    pub fn probe(&self, hash: u64) -> usize {
        let home = self.home(hash);
        #[cfg(feature = "vectors")]
        {
            // The window moves back so as not to reach into a line that has not been prefetched.
            let last_wanted = self.entries.as_ptr().wrapping_add(home + USUAL_PROBE) as usize;
            let after_it = (!last_wanted % LINE_BYTES) / size_of::<u32>();
            let back = (WINDOW - 1 - USUAL_PROBE).saturating_sub(after_it);
            let first = home.wrapping_sub(back);
            if let Some(window) = self.entries.get(first..).and_then(<[_]>::first_chunk::<WINDOW>) {
                let (tag, tag_mask) = (i32x8::splat(hash as i32), i32x8::splat(!self.index_mask as i32));
                let entries = i32x8::new(std::array::from_fn(|at| window[at].load(Relaxed) as i32));
                let ends = entries.cmp_eq(i32x8::ZERO) | ((entries ^ tag) & tag_mask).cmp_eq(i32x8::ZERO);
                let ends = ends.move_mask() >> back;
                if ends != 0 {
                    return home + ends.trailing_zeros() as usize;
                }
            }
        }
        let mut place = home;
        while self.index_at(place).is_some()
            && self.index_in(self.entries[place].load(Relaxed), hash).is_none()
        {
            place = self.after(place);
        }
        place
    }

    /// The index that a place holds, unless it is free.
    #[inline]
    pub fn index_at(&self, place: usize) -> Option<usize> {
        ((self.entries[place].load(Relaxed) & self.index_mask) as usize).checked_sub(1)
    }

    /// The first index for which `is_it` holds, or else the free place where it would go.
    #[inline]
    pub fn find(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut place = self.home(hash);
        loop {
            let entry = self.entries[place].load(Relaxed);
            if entry == 0 {
                return Err(place);
            }
            match self.index_in(entry, hash) {
                Some(index) if is_it(index) => return Ok(index),
                _ => place = self.after(place),
            }
        }
    }

    #[inline]
    pub fn set(&self, place: usize, hash: u64, index: usize) {
        self.entries[place].store(self.entry(hash, index), Relaxed);
    }

    #[inline]
    pub fn holds(&self, place: usize, hash: u64, index: usize) -> bool {
        self.entries[place].load(Relaxed) == self.entry(hash, index)
    }

    /// Enters distinct `states`, numbered from `first`.
    pub fn enter_all<S: Hash>(&self, states: &[S], first: usize, enter: impl Fn(&Self, u64, usize)) {
        /// How many states ahead a place is prefetched.
        const LOOKAHEAD: usize = 16;
        let mut hashes = [0; LOOKAHEAD];
        for step in 0..states.len() + LOOKAHEAD {
            let hash = &mut hashes[step % LOOKAHEAD];
            if let Some(index) = step.checked_sub(LOOKAHEAD) {
                enter(self, *hash, first + index);
            }
            if let Some(state) = states.get(step) {
                *hash = hash_of(state);
                self.prefetch(*hash);
            }
        }
    }

    /// Enters a state that is new, while no other thread is at work.
    #[inline]
    pub fn enter_alone(&self, hash: u64, index: usize) {
        let mut place = self.probe(hash);
        while self.index_at(place).is_some() {
            place = self.after(place);
        }
        self.set(place, hash, index);
    }

    /// Enters `index` while other threads do the same, and returns its place. Among equal states
    /// the lowest index keeps the place, so the result does not depend on who comes first.
    #[inline]
    pub fn claim(&self, hash: u64, index: usize, is_equal: impl Fn(usize) -> bool) -> usize {
        let own = self.entry(hash, index);
        let mut place = self.home(hash);
        loop {
            let cell = &self.entries[place];
            let mut entry = cell.load(Relaxed);
            if entry == 0 {
                match cell.compare_exchange(0, own, Relaxed, Relaxed) {
                    Ok(_) => return place,
                    Err(winner) => entry = winner,
                }
            }
            if self.index_in(entry, hash).is_some_and(&is_equal) {
                if own < entry {
                    cell.fetch_min(own, Relaxed);
                }
                return place;
            }
            place = self.after(place);
        }
    }
}
