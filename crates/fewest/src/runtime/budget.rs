//! Enforces the limits of one search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bytemuck::Zeroable;

use crate::runtime::machine;
use crate::{Cancel, Engine, Limit, Options, Progress};

/// A search this small is not worth asking the system how much memory is free.
const ALWAYS_FREE: u64 = 8 << 20;

pub(crate) struct Budget {
    pub options: Options,
    deadline: Option<Instant>,
    memory: OnceLock<u64>,
    leased: AtomicU64,
}

impl Budget {
    pub fn start(options: &Options) -> Arc<Self> {
        Arc::new(Self {
            options: options.clone(),
            deadline: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            memory: OnceLock::new(),
            leased: AtomicU64::new(0),
        })
    }

    pub fn threads(&self) -> usize {
        match self.options.threads {
            Some(0 | 1) => 1,
            Some(threads) => threads.min(rayon::current_num_threads() + 1),
            None => rayon::current_num_threads(),
        }
    }

    /// Fails once the search is cancelled or out of time, and from then on.
    #[inline]
    pub fn check(&self) -> Result<(), Limit> {
        if self.options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn allow_depth(&self, depth: u64) -> Result<(), Limit> {
        if self.options.max_depth.is_some_and(|max| depth > max) { Err(Limit::Depth) } else { Ok(()) }
    }

    #[inline]
    pub fn report(&self, engine: Engine, depth: u64, visited: u64) {
        if let Some(progress) = &self.options.progress {
            progress(&Progress { engine, depth, visited });
        }
    }

    pub fn memory(&self) -> u64 {
        *self.memory.get_or_init(|| self.options.memory.unwrap_or_else(machine::free_memory))
    }

    pub fn spare_memory(&self) -> u64 {
        self.memory().saturating_sub(self.leased.load(Relaxed))
    }

    pub fn out_of_memory(&self, more: u64) -> Limit {
        Limit::Memory { needed: self.leased.load(Relaxed).saturating_add(more), budget: self.memory() }
    }

    /// The options for a search inside this one.
    pub fn remainder(&self) -> Options {
        Options {
            memory: Some(self.spare_memory()),
            time_limit: self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
            max_depth: None,
            progress: None,
            ..self.options.clone()
        }
    }
}

/// A share of the memory budget, taken before the memory is allocated and given back on drop.
pub(crate) struct Lease {
    pub budget: Arc<Budget>,
    bytes: u64,
}

impl Lease {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self { budget: Arc::clone(budget), bytes: 0 }
    }

    pub fn resize(&mut self, bytes: u64) -> Result<(), Limit> {
        let budget = &self.budget;
        let total = (budget.leased.load(Relaxed) - self.bytes).saturating_add(bytes);
        let may_exceed = bytes > self.bytes && (total > ALWAYS_FREE || budget.options.memory.is_some());
        if may_exceed && total > budget.memory() {
            return Err(budget.out_of_memory(bytes - self.bytes));
        }
        budget.leased.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        self.bytes = bytes;
        Ok(())
    }

    pub fn grow(&mut self, more: u64) -> Result<(), Limit> {
        self.resize(self.bytes.saturating_add(more))
    }

    /// A zeroed buffer on this lease. Its pages cost nothing until they are written.
    pub fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Limit> {
        self.grow((len as u64).saturating_mul(size_of::<T>() as u64))?;
        let buffer = bytemuck::try_zeroed_vec(len).map_err(|()| self.budget.out_of_memory(0))?;
        machine::prefer_huge_pages(&buffer);
        Ok(buffer)
    }

    /// Makes room for `more` items in a list that grows on this lease.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.enlarge(list, more) }
    }

    #[cold]
    fn enlarge<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        let capacity = (list.len() + more).max(list.capacity() / 2 * 3).max(32);
        self.grow((capacity - list.capacity()) as u64 * size_of::<T>() as u64)?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| self.budget.out_of_memory(0))
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.reserve(list, 1)?;
        list.push(item);
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.leased.fetch_sub(self.bytes, Relaxed);
    }
}
