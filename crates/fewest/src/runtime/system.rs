//! Asks the operating system about memory.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// What this process could still allocate.
pub(super) fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let on_machine = if cfg!(target_os = "macos") {
        // There, "available" includes the pages that other programs are using.
        system.total_memory().saturating_sub(system.used_memory())
    } else {
        system.available_memory()
    };
    let (own_group, mapped) = with_this_process(|own| (own.cgroup_limits(), own.virtual_memory())).unzip();
    // The page cache gives way under pressure, so only resident memory counts as taken.
    let groups = [system.cgroup_limits(), own_group.flatten()].into_iter().flatten();
    let in_groups = groups.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    in_groups.chain(address_space(mapped.unwrap_or(0))).chain([on_machine]).min()
}

pub(super) fn resident_memory() -> Option<u64> {
    with_this_process(Process::memory)
}

/// What `ulimit -v` and `ulimit -d` leave, where this many bytes are `mapped` already.
#[cfg(target_os = "linux")]
fn address_space(mapped: u64) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    /// Each thread maps a stack, and glibc 64 MiB for its allocations, used or not.
    const MAPPED_BY_THREAD: u64 = 72 << 20;

    let limit =
        [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()?;
    let unmapped = limit.saturating_sub(mapped);
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    Some(unmapped.saturating_sub((cores + 1) * MAPPED_BY_THREAD).max(unmapped / 8))
}

/// Other systems do not enforce such a limit.
#[cfg(not(target_os = "linux"))]
fn address_space(_mapped: u64) -> Option<u64> {
    None
}

fn with_this_process<T>(read: impl FnOnce(&Process) -> T) -> Option<T> {
    let pid = sysinfo::get_current_pid().ok()?;
    let mut system = System::new().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map(read)
}
