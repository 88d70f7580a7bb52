//! What the machine has, and two hints to its memory system.
//!
//! The hints are `unsafe` calls that change timing and nothing else; on other platforms they are
//! empty, which is their safe twin.
#![allow(unsafe_code)]

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The default memory budget: nine tenths of what the machine, or this process's container, has free.
/// Unlimited on a system that does not say.
pub fn free_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let own_group = with_this_process(sysinfo::Process::cgroup_limits).flatten();
    // The page cache gives way under pressure, so only resident memory counts as taken.
    let in_groups = [system.cgroup_limits(), own_group]
        .into_iter()
        .flatten()
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    in_groups.fold(system.available_memory(), u64::min) / 10 * 9
}

/// The bytes that this process has in memory now; 0 on a system that does not say.
pub fn resident_memory() -> u64 {
    with_this_process(sysinfo::Process::memory).unwrap_or(0)
}

fn with_this_process<T>(read: impl FnOnce(&sysinfo::Process) -> T) -> Option<T> {
    let pid = sysinfo::get_current_pid().ok()?;
    let mut system = System::new().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map(read)
}

/// Starts loading `item` into the cache, so that a batch of look-ups waits for memory once.
#[inline]
pub(crate) fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(item.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
    }
    let _ = item;
}

/// Asks for huge pages under a large buffer: with small ones, random access mostly misses the TLB.
#[allow(clippy::ptr_arg, reason = "the advice covers the spare capacity too")]
pub(crate) fn prefer_huge_pages<T>(buffer: &Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        let bytes = buffer.capacity() * size_of::<T>();
        if bytes >= 4 << 20 {
            // Rounding outwards keeps the allocation one mapping, which can grow without a copy.
            let lead = buffer.as_ptr().addr() % 4096;
            let first_page = buffer.as_ptr().cast::<u8>().wrapping_sub(lead).cast_mut();
            // SAFETY: this advice alters no contents and no permissions; failure is harmless.
            unsafe { libc::madvise(first_page.cast(), lead + bytes, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = buffer;
}
