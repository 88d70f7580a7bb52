//! The set of reached states, in the order that a textbook queue would meet them.

use std::hash::Hash;
use std::sync::Arc;

use super::heap::HeapMeter;
use super::table::{Table, hash_of};
use crate::Limit;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::machine;
use crate::runtime::threads;

pub(crate) struct Reached<S> {
    pub states: Vec<S>,
    /// For each state, the index of the state that first led to it; kept only for solving.
    pub(super) parents: Option<Vec<u32>>,
    pub(super) table: Table,
    capacity: usize,
    lease: Lease,
    heap: HeapMeter,
}

impl<S: Eq + Hash + Send + Sync> Reached<S> {
    pub fn new(budget: &Arc<Budget>, keep_parents: bool) -> Self {
        Self {
            states: Vec::new(),
            parents: keep_parents.then(Vec::new),
            table: Table::default(),
            capacity: 0,
            lease: Lease::new(budget),
            heap: HeapMeter::default(),
        }
    }

    #[inline]
    pub fn index_of(&self, state: &S) -> Option<usize> {
        if self.capacity == 0 {
            return None;
        }
        self.table.find(hash_of(state), |index| self.states[index] == *state).ok()
    }

    /// Adds `state` unless it is known.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it is the inner loop of a small search")]
    pub fn insert(&mut self, state: S, parent: usize) -> Result<(), Limit> {
        self.reserve(1)?;
        let hash = hash_of(&state);
        if let Err(place) = self.table.find(hash, |index| self.states[index] == state) {
            self.settle(place, hash, state, parent as u32);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn settle(&mut self, place: usize, hash: u64, state: S, parent: u32) {
        self.table.set(place, hash, self.states.len());
        self.states.push(state);
        if let Some(parents) = &mut self.parents {
            parents.push(parent);
        }
    }

    #[inline]
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        if std::mem::needs_drop::<S>() && self.states.len() >= self.heap.next_reading {
            self.heap.read(&self.states, &self.lease.budget)?;
        }
        if self.states.len() + more <= self.capacity { Ok(()) } else { self.grow(self.states.len() + more) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), Limit> {
        let roomy = match self.capacity {
            0 => (4096 / size_of::<S>().max(1)).min(64),
            small @ ..0x10_0000 => small * 4,
            large => large * 2,
        };
        if needed > Table::MAX_STATES {
            return Err(self.lease.budget.out_of_memory(0));
        }
        let capacity = [roomy, needed + needed / 8]
            .map(|capacity| capacity.clamp(needed, Table::MAX_STATES))
            .into_iter()
            .find(|&capacity| self.lease.resize(self.bytes_for(capacity)).is_ok());
        let more = self.bytes_for(needed + needed / 8).saturating_sub(self.bytes_for(self.capacity));
        self.rebuild(capacity.ok_or_else(|| self.lease.budget.out_of_memory(more))?)
    }

    fn bytes_for(&self, capacity: usize) -> u64 {
        let each = size_of::<S>() + if self.parents.is_some() { 4 } else { 0 };
        capacity as u64 * each as u64 + Table::bytes_for(capacity)
    }

    /// Forgets the first `count` states. Indices shift down.
    pub(super) fn forget(&mut self, count: usize) -> Result<(), Limit> {
        self.states.drain(..count);
        self.heap.next_reading = self.heap.next_reading.saturating_sub(count);
        self.rebuild(self.capacity)
    }

    fn rebuild(&mut self, capacity: usize) -> Result<(), Limit> {
        // The states suffice to fill the new table, so the two tables never coexist.
        (self.table, self.capacity) = (Table::default(), 0);
        let budget = &self.lease.budget;
        let more = capacity - self.states.len();
        self.states.try_reserve_exact(more).map_err(|_| budget.out_of_memory(0))?;
        machine::prefer_huge_pages(&self.states);
        if let Some(parents) = &mut self.parents {
            parents.try_reserve_exact(more).map_err(|_| budget.out_of_memory(0))?;
        }
        self.table = Table::new(capacity).ok_or_else(|| budget.out_of_memory(0))?;
        self.capacity = capacity;
        if !self.states.is_empty() {
            index_all(&self.table, &self.states, budget);
        }
        Ok(())
    }

    /// The states from a start to the one at `index`, along first discoveries.
    pub fn trail(&self, mut index: usize, depth: usize) -> Vec<S>
    where
        S: Clone,
    {
        let parents = self.parents.as_ref().expect("a search for a path keeps parents");
        let mut trail = Vec::with_capacity(depth + 1);
        for _ in 0..=depth {
            trail.push(self.states[index].clone());
            index = parents[index] as usize;
        }
        trail.reverse();
        trail
    }
}

fn index_all<S: Hash + Sync>(table: &Table, states: &[S], budget: &Budget) {
    const TASK: usize = 1 << 15;
    const IN_FLIGHT: usize = 64;
    let threads = if states.len() > TASK { budget.threads() } else { 1 };
    threads::for_each(threads, states.chunks(TASK).enumerate(), |(task, states)| {
        let mut hashes = [0; IN_FLIGHT];
        for (group, states) in states.chunks(IN_FLIGHT).enumerate() {
            for (hash, state) in hashes.iter_mut().zip(states) {
                *hash = hash_of(state);
                table.prefetch(*hash);
            }
            for (offset, &hash) in hashes[..states.len()].iter().enumerate() {
                table.claim(hash, task * TASK + group * IN_FLIGHT + offset, |_| false);
            }
        }
    });
}
