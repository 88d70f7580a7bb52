//! Enforces the limits of one search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use bytemuck::Zeroable;

use super::limit::Limit;
use super::options::{Cancel, Options};
use super::progress::Activity;
use super::shares::TimeShares;
use super::simd::Simd;
use super::{machine, threads};

/// A search this small is not worth asking the system how much memory is free.
const ALWAYS_FREE: u64 = 32 << 20;
/// Buffers that only make a step faster get this fraction of the memory at most.
const SCRATCH_SHARE: u64 = 16;
/// Less freed memory than this is left to the allocator.
const WORTH_RELEASING: u64 = 1 << 20;

/// The time, memory and threads of one search.
pub(crate) struct Budget {
    pub options: Options,
    deadline: Option<Instant>,
    /// Nanoseconds before the deadline that cleaning up will take.
    reserved_time: AtomicU64,
    /// Nanoseconds before the deadline that belong to later starts.
    later_time: AtomicU64,
    memory: OnceLock<u64>,
    leased: AtomicU64,
    /// An earlier search whose tables are still held. Its count of leased bytes then serves in place of that one.
    earlier: Option<Arc<Self>>,
    /// What the process held apart from this search, when that was first asked.
    resident_before: OnceLock<u64>,
}

impl Budget {
    pub fn start(options: &Options) -> Arc<Self> {
        Self::after(None, options)
    }

    /// For a further search, which shares the memory with what is left of this one.
    pub fn continued(self: &Arc<Self>, options: &Options) -> Arc<Self> {
        Self::after(Some(Arc::clone(self)), options)
    }

    #[inline]
    fn after(earlier: Option<Arc<Self>>, options: &Options) -> Arc<Self> {
        Arc::new(Self {
            earlier,
            options: options.clone(),
            deadline: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            reserved_time: AtomicU64::new(0),
            later_time: AtomicU64::new(0),
            memory: OnceLock::new(),
            leased: AtomicU64::new(0),
            resident_before: OnceLock::new(),
        })
    }

    #[inline]
    fn leased(&self) -> &AtomicU64 {
        &self.earlier.as_deref().unwrap_or(self).leased
    }

    pub fn threads(&self) -> usize {
        threads::granted(self.options.threads)
    }

    pub fn simd(&self) -> Simd {
        self.options.simd.unwrap_or_else(Simd::best)
    }

    /// Fails once the search is cancelled or out of time, and from then on until it frees states.
    #[inline]
    pub fn check(&self) -> Result<(), Limit> {
        if self.options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.own_deadline().is_some_and(|deadline| self.cleaned_up_by() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// That of the start in hand.
    #[inline]
    fn own_deadline(&self) -> Option<Instant> {
        self.deadline?.checked_sub(Duration::from_nanos(self.later_time.load(Relaxed)))
    }

    /// Gives the next of so many `starts` its share of the time, when so many come `later`.
    pub fn share_time(&self, starts: usize, later: usize) {
        let (Some(limit), Some(deadline)) = (self.options.time_limit, self.deadline) else { return };
        let left = deadline.saturating_duration_since(Instant::now());
        let kept = left.saturating_sub(TimeShares::new(limit, starts).allowance(left, 1, later));
        self.later_time.store(u64::try_from(kept.as_nanos()).unwrap_or(u64::MAX), Relaxed);
    }

    fn cleaned_up_by(&self) -> Instant {
        Instant::now() + Duration::from_nanos(self.reserved_time.load(Relaxed))
    }

    pub fn reserve_time(&self, nanoseconds: u64) {
        self.reserved_time.fetch_add(nanoseconds, Relaxed);
    }

    pub fn release_time(&self, nanoseconds: u64) {
        if nanoseconds > 0 {
            self.reserved_time.fetch_sub(nanoseconds, Relaxed);
        }
    }

    #[inline]
    pub fn allow_depth(&self, depth: u64) -> Result<(), Limit> {
        if self.options.max_depth.is_some_and(|max| depth > max) { Err(Limit::Depth) } else { Ok(()) }
    }

    /// The least length that the depth limit does not allow; 0 if there is no such limit.
    pub fn past_depth_limit(&self) -> u64 {
        self.options.max_depth.map_or(0, |max| max.saturating_add(1))
    }

    /// The bytes that the whole search may use.
    pub fn memory(&self) -> u64 {
        // What is free now leaves out the tables that are held, and those are leased too.
        let by_default = || self.earlier.as_deref().map_or_else(machine::free_memory, Self::memory);
        *self.memory.get_or_init(|| self.options.memory.unwrap_or_else(by_default))
    }

    pub fn spare_memory(&self) -> u64 {
        self.memory().saturating_sub(self.leased().load(Relaxed))
    }

    /// Whether `more` bytes could be leased now.
    pub fn has_room_for(&self, more: u64) -> bool {
        let total = self.leased().load(Relaxed).saturating_add(more);
        let is_trifle = total <= ALWAYS_FREE && self.options.memory.is_none();
        is_trifle || total <= self.memory()
    }

    /// Fails unless `more` bytes could be leased now.
    pub fn require(&self, more: u64) -> Result<(), Limit> {
        if self.has_room_for(more) { Ok(()) } else { Err(self.out_of_memory(more)) }
    }

    /// How many of `wanted` buffers of `bytes` each a step may take; perhaps none.
    pub fn scratch_buffers(&self, wanted: usize, bytes: usize) -> usize {
        let bytes = bytes.max(1) as u64;
        if self.options.memory.is_none() && wanted as u64 * bytes <= ALWAYS_FREE / 2 {
            return wanted;
        }
        (self.memory() / SCRATCH_SHARE / bytes).min(wanted as u64) as usize
    }

    /// Fails if the whole process has grown by more than the budget. This catches what states hold
    /// beyond the estimate that was leased for them.
    pub fn check_resident(&self) -> Result<(), Limit> {
        let resident = machine::resident_memory();
        let before =
            self.resident_before.get_or_init(|| resident.saturating_sub(self.leased().load(Relaxed)));
        let needed = resident.saturating_sub(*before);
        if needed > self.memory() { Err(Limit::Memory { needed, budget: self.memory() }) } else { Ok(()) }
    }

    pub fn out_of_memory(&self, more: u64) -> Limit {
        Limit::Memory { needed: self.leased().load(Relaxed).saturating_add(more), budget: self.memory() }
    }

    #[inline]
    pub fn tell(&self, activity: impl FnOnce() -> Activity) {
        if let Some(hear) = &self.options.activity {
            hear(&activity());
        }
    }

    /// The options for a search inside this one.
    pub fn remainder(&self) -> Options {
        Options {
            memory: Some(self.spare_memory()),
            time_limit: self
                .own_deadline()
                .map(|deadline| deadline.saturating_duration_since(Instant::now())),
            max_depth: None,
            progress: None,
            activity: None,
            ..self.options.clone()
        }
    }
}

/// Looks at the clock only after so much work, because a look costs as much as a move.
#[derive(Default)]
pub(crate) struct Pacer {
    unchecked: usize,
}

impl Pacer {
    /// Successors, or the like, between two looks.
    const STRIDE: usize = 256;

    #[inline]
    pub fn count(&mut self, work: usize, budget: &Budget) -> Result<(), Limit> {
        self.unchecked += work;
        if self.unchecked < Self::STRIDE {
            return Ok(());
        }
        self.unchecked = 0;
        budget.check()
    }
}

/// A share of the memory budget, taken before the memory is allocated and given back on drop.
/// As a field it comes after what it pays for, so that it is dropped once that is freed.
pub(crate) struct Lease {
    pub budget: Arc<Budget>,
    bytes: u64,
}

impl Lease {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self { budget: Arc::clone(budget), bytes: 0 }
    }

    pub fn resize(&mut self, bytes: u64) -> Result<(), Limit> {
        if bytes > self.bytes {
            self.budget.require(bytes - self.bytes)?;
        }
        self.budget.leased().fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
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
        const LEAST_CAPACITY: usize = 32;
        let capacity = (list.len() + more).max(list.capacity() / 2 * 3).max(LEAST_CAPACITY);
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
        if self.bytes == 0 {
            return;
        }
        self.budget.leased().fetch_sub(self.bytes, Relaxed);
        if self
            .budget
            .memory
            .get()
            .is_some_and(|&memory| self.bytes >= (memory / SCRATCH_SHARE).max(WORTH_RELEASING))
        {
            machine::release_freed_memory();
        }
    }
}
