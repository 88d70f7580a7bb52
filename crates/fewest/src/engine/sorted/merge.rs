//! Makes runs: from unsorted states, and from other runs.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::sync::Mutex;

use super::run::{Cursor, Run, Store, Writer};
use crate::Limit;
use crate::runtime::budget::Lease;
use crate::runtime::threads;

/// The most runs that are merged at once.
pub(super) const FAN_IN: usize = 16;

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
pub(super) fn merge<'a>(
    store: &Store<'a>,
    runs: &[Run<'a>],
    mut keep: impl FnMut(&[u8]) -> Result<bool, Limit>,
) -> Result<Run<'a>, Limit> {
    let cursors = runs.iter().filter(|run| run.states > 0).map(|run| Cursor::new(run, store));
    let mut cursors = cursors.collect::<Result<BinaryHeap<_>, _>>()?;
    let (mut writer, mut last, mut steps) = (Writer::new(store), Vec::new(), 0_u16);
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
        steps = steps.wrapping_add(1);
        if steps == 0 {
            store.budget.check()?;
        }
    }
    writer.finish()
}

/// Merges the last `count` runs into one.
pub(super) fn merge_last<'a>(store: &Store<'a>, runs: &mut Vec<Run<'a>>, count: usize) -> Result<(), Limit> {
    let merged = merge(store, &runs[runs.len() - count..], |_| Ok(true))?;
    runs.truncate(runs.len() - count);
    runs.push(merged);
    Ok(())
}

/// Collects states in any order, and turns each bufferful into runs.
pub(super) struct Sorter<'s, 'a> {
    store: &'s Store<'a>,
    capacity: usize,
    keys: Vec<u8>,
    /// Runs, by how many merges they have been through.
    levels: Vec<Vec<Run<'a>>>,
    lease: Lease,
}

/// The first bytes of a key, and its index.
type Entry = (u64, u32);

impl<'s, 'a> Sorter<'s, 'a> {
    pub fn new(store: &'s Store<'a>, memory: u64) -> Self {
        let capacity = (memory as usize / (2 * store.width + size_of::<Entry>())).clamp(64, 1 << 26);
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
        let (store, count) = (self.store, self.keys.len() / self.store.width);
        let threads = if count > 1 << 14 { store.budget.threads().min(FAN_IN) } else { 1 };
        let made = Mutex::new(Vec::new());
        threads::for_each(threads, self.keys.chunks(count.div_ceil(threads).max(1) * store.width), |keys| {
            let run = sort(store, keys);
            made.lock().expect("no thread panicked").push(run);
        });
        self.keys.clear();
        made.into_inner().expect("no thread panicked").into_iter().try_for_each(|run| self.keep(0, run?))
    }

    fn keep(&mut self, level: usize, run: Run<'a>) -> Result<(), Limit> {
        self.levels.resize_with(self.levels.len().max(level + 1), Vec::new);
        self.levels[level].push(run);
        if self.levels[level].len() < FAN_IN {
            return Ok(());
        }
        let merged = merge(self.store, &std::mem::take(&mut self.levels[level]), |_| Ok(true))?;
        self.keep(level + 1, merged)
    }

    /// At most [`FAN_IN`] runs that hold all the states.
    pub fn finish(mut self) -> Result<Vec<Run<'a>>, Limit> {
        self.spill()?;
        let mut runs: Vec<_> = self.levels.into_iter().rev().flatten().collect();
        while runs.len() > FAN_IN {
            let count = FAN_IN.min(runs.len() + 1 - FAN_IN);
            merge_last(self.store, &mut runs, count)?;
        }
        Ok(runs)
    }
}

fn sort<'a>(store: &Store<'a>, keys: &[u8]) -> Result<Run<'a>, Limit> {
    let (width, mut lease) = (store.width, Lease::new(&store.budget));
    lease.grow((keys.len() / width * size_of::<Entry>()) as u64)?;
    let head = |key: &[u8]| key.iter().take(8).fold(0, |head, &byte| head << 8 | byte as u64);
    let mut entries: Vec<Entry> = keys.chunks_exact(width).map(head).zip(0..).collect();
    let key = |&(_, index): &Entry| &keys[index as usize * width..][..width];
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
