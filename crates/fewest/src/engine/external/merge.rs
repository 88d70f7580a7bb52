//! Makes runs: from unsorted states, and from other runs.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::sync::Mutex;

use super::run::{Cursor, Run, Store, Writer};
use crate::runtime::budget::{Lease, Pacer};
use crate::runtime::limit::Limit;
use crate::runtime::threads;

/// The most runs that are merged at once.
pub(super) const FAN_IN: usize = 16;
/// How many states are sorted at once.
const FEWEST_SORTED: usize = 64;
const MOST_SORTED: usize = 1 << 26;
/// Fewer are not worth waking threads for.
const WORTH_SHARING: usize = 1 << 14;

impl Ord for Cursor<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key().cmp(&self.key())
    }
}

impl PartialOrd for Cursor<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Cursor<'_> {}

/// The states of `runs` that `keep` accepts, which sees each once and in ascending order.
pub(super) fn merge(
    store: &Store,
    runs: &[Run],
    mut keep: impl FnMut(&[u8]) -> Result<bool, Limit>,
) -> Result<Run, Limit> {
    let cursors = runs.iter().filter(|run| run.states > 0).map(|run| Cursor::new(run, store));
    let mut cursors = cursors.collect::<Result<BinaryHeap<_>, _>>()?;
    let mut writer = Writer::new(store);
    let mut last = Vec::new();
    let mut pacer = Pacer::default();
    while let Some(mut least) = cursors.peek_mut() {
        if let Some(key) = least.key().filter(|key| **key != last) {
            key.clone_into(&mut last);
            if keep(key)? {
                writer.push(key)?;
            }
        }
        least.advance()?;
        if least.key().is_none() {
            PeekMut::pop(least);
        }
        pacer.count(1, &store.budget)?;
    }
    writer.finish()
}

/// Merges the last `count` runs into one.
pub(super) fn merge_last(store: &Store, runs: &mut Vec<Run>, count: usize) -> Result<(), Limit> {
    let merged = merge(store, &runs[runs.len() - count..], |_| Ok(true))?;
    runs.truncate(runs.len() - count);
    runs.push(merged);
    Ok(())
}

/// Collects states in any order, and turns each bufferful into runs.
pub(super) struct Sorter<'s> {
    store: &'s Store,
    capacity: usize,
    keys: Vec<u8>,
    /// Runs, by how many merges they have been through.
    levels: Vec<Vec<Run>>,
    lease: Lease,
}

/// The first bytes of a key, and its index.
type MergeEntry = (u64, u32);

impl<'s> Sorter<'s> {
    pub fn new(store: &'s Store, memory: u64) -> Self {
        let capacity =
            (memory as usize / (2 * store.width + size_of::<MergeEntry>())).clamp(FEWEST_SORTED, MOST_SORTED);
        Self { store, capacity, keys: Vec::new(), levels: Vec::new(), lease: Lease::new(&store.budget) }
    }

    pub fn add(&mut self, keys: &[u8]) -> Result<(), Limit> {
        for keys in keys.chunks((self.capacity / 8) * self.store.width) {
            if self.keys.len() + keys.len() > self.capacity * self.store.width {
                self.spill()?;
            }
            self.lease.reserve(&mut self.keys, keys.len())?;
            self.keys.extend_from_slice(keys);
        }
        Ok(())
    }

    fn spill(&mut self) -> Result<(), Limit> {
        let store = self.store;
        let count = self.keys.len() / store.width;
        let threads = if count > WORTH_SHARING { store.budget.threads().min(FAN_IN) } else { 1 };
        let made = Mutex::new(Vec::new());
        threads::for_each(threads, self.keys.chunks(count.div_ceil(threads).max(1) * store.width), |keys| {
            let run = sort(store, keys);
            threads::lock(&made).push(run);
        });
        self.keys.clear();
        threads::into_inner(made).into_iter().try_for_each(|run| self.add_run(0, run?))
    }

    fn add_run(&mut self, level: usize, run: Run) -> Result<(), Limit> {
        self.levels.resize_with(self.levels.len().max(level + 1), Vec::new);
        self.levels[level].push(run);
        if self.levels[level].len() < FAN_IN {
            return Ok(());
        }
        let merged = merge(self.store, &std::mem::take(&mut self.levels[level]), |_| Ok(true))?;
        self.add_run(level + 1, merged)
    }

    /// At most [`FAN_IN`] runs that hold all the states.
    pub fn finish(mut self) -> Result<Vec<Run>, Limit> {
        self.spill()?;
        let mut runs: Vec<_> = self.levels.into_iter().rev().flatten().collect();
        while runs.len() > FAN_IN {
            let count = FAN_IN.min(runs.len() + 1 - FAN_IN);
            merge_last(self.store, &mut runs, count)?;
        }
        Ok(runs)
    }
}

fn sort(store: &Store, keys: &[u8]) -> Result<Run, Limit> {
    let width = store.width;
    let mut lease = Lease::new(&store.budget);
    lease.grow((keys.len() / width * size_of::<MergeEntry>()) as u64)?;
    let head = |key: &[u8]| key.iter().take(8).fold(0, |head, &byte| head << 8 | byte as u64);
    let mut entries: Vec<MergeEntry> = keys.chunks_exact(width).map(head).zip(0..).collect();
    let key = |&(_, index): &MergeEntry| &keys[index as usize * width..][..width];
    entries.sort_unstable_by_key(|&(head, _)| head);
    let mut writer = Writer::new(store);
    for alike in entries.chunk_by_mut(|a, b| a.0 == b.0) {
        if width <= 8 {
            writer.push(&alike[0].0.to_be_bytes()[8 - width..])?;
        } else {
            alike.sort_unstable_by_key(|entry| key(entry));
            alike.iter().try_for_each(|entry| writer.push(key(entry)))?;
        }
    }
    writer.finish()
}
