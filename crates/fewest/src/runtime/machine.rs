//! What the machine has, and three hints to its memory system.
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
pub(crate) fn release_freed_memory() {
    #[cfg(all(feature = "system", target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free, and takes the allocator's locks.
    unsafe {
        libc::malloc_trim(0);
    }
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
