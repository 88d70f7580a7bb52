//! What the machine has, and four hints to its memory system.
//!
//! The hints are `unsafe` calls that change timing and nothing else; on other platforms they are
//! empty, which is their safe twin.
#![allow(unsafe_code)]

/// The default memory budget: nine tenths of what the machine, this process's container and its
/// `ulimit` leave free. Unlimited on a system that does not say, and without the `system` feature.
pub fn free_memory() -> u64 {
    #[cfg(feature = "system")]
    if let Some(available) = super::system::available_memory() {
        return available / 10 * 9;
    }
    u64::MAX
}

/// The bytes that this process has in memory now; 0 on a system that does not say, and without the
/// `system` feature.
pub fn resident_memory() -> u64 {
    #[cfg(feature = "system")]
    if let Some(resident) = super::system::resident_memory() {
        return resident;
    }
    0
}

/// Hands freed allocations back to the system. Otherwise they stay resident beside the large
/// buffers of the next search, which cannot reuse them.
pub fn release_freed_memory() {
    #[cfg(all(feature = "system", target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free, and takes the allocator's locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Keeps the allocator from holding on to much of a `budget` of bytes, for the whole process. Left alone, glibc comes to
/// serve buffers of up to 32 MiB from its heap, where one that grows is copied and leaves a hole that stays resident.
pub fn fit_allocator_to(budget: u64) {
    #[cfg(all(feature = "system", target_os = "linux", target_env = "gnu"))]
    {
        /// A buffer of this fraction of the budget gets a mapping of its own, within glibc's range for that.
        const MAPPED_SHARE: u64 = 128;
        const LEAST_MAPPED: u64 = 128 << 10;
        const MOST_UNMAPPED: u64 = 32 << 20;
        let threshold = (budget / MAPPED_SHARE).clamp(LEAST_MAPPED, MOST_UNMAPPED) as i32;
        // SAFETY: these set two numbers under the allocator's lock. It keeps them in this ratio itself.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, threshold);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * threshold);
        }
    }
    let _ = budget;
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
    #[cfg(all(feature = "system", target_os = "linux"))]
    {
        const PAGE: usize = 4096;
        const TWO_HUGE_PAGES: usize = 4 << 20;
        let bytes = buffer.capacity() * size_of::<T>();
        if bytes >= TWO_HUGE_PAGES {
            // Rounding outwards keeps the allocation one mapping, which can grow without a copy.
            let lead = buffer.as_ptr().addr() % PAGE;
            let first_page = buffer.as_ptr().cast::<u8>().wrapping_sub(lead).cast_mut();
            // SAFETY: this advice alters no contents and no permissions; failure is harmless.
            unsafe { libc::madvise(first_page.cast(), lead + bytes, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = buffer;
}
