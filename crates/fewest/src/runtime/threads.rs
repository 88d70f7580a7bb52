//! Shares work among threads, or does it in place in a build without them.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// How many threads a search gets that asks for `wanted`.
pub(crate) fn granted(wanted: Option<usize>) -> usize {
    match wanted {
        Some(0 | 1) => 1,
        Some(wanted) => wanted.min(pool::most_threads()),
        None => pool::usual_threads(),
    }
}

/// Runs `work` on each item, handing items out in order to `threads` threads, this one included.
pub(crate) fn for_each<T>(threads: usize, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    let queue = Mutex::new(items);
    let next = || lock(&queue).next();
    pool::run(threads, &|| {
        while let Some(item) = next() {
            work(item);
        }
    });
}

/// [`for_each`] for work that can fail. Every item is still tried, and one of the errors returned.
pub(crate) fn try_for_each<T, E: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let ending = Mutex::new(Ok(()));
    for_each(threads, items, |item| {
        if let Err(error) = work(item) {
            *lock(&ending) = Err(error);
        }
    });
    into_inner(ending)
}

/// A thread that panicked ends the search anyway, so a poisoned lock need not be told apart.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn into_inner<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(not(feature = "threads"))]
mod pool {
    pub fn usual_threads() -> usize {
        1
    }

    pub fn most_threads() -> usize {
        1
    }

    pub fn run(_threads: usize, worker: &(dyn Fn() + Sync)) {
        worker();
    }
}

#[cfg(feature = "threads")]
mod pool {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::{Duration, Instant};

    /// How long a helper stays awake for the next call. One that sleeps is often woken on the
    /// caller's core, and then does nothing until the caller has done it all.
    const LINGER: Duration = Duration::from_millis(2);

    static CALLS: AtomicUsize = AtomicUsize::new(0);

    pub fn usual_threads() -> usize {
        rayon::current_num_threads()
    }

    /// The pool's, and the caller's.
    pub fn most_threads() -> usize {
        rayon::current_num_threads() + 1
    }

    /// Not generic, so that the thread pool's code is compiled once and not for every puzzle.
    pub fn run(threads: usize, worker: &(dyn Fn() + Sync)) {
        if threads <= 1 {
            return worker();
        }
        let call = CALLS.fetch_add(1, Relaxed).wrapping_add(1);
        let unstarted = AtomicUsize::new(threads - 1);
        rayon::in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| {
                    unstarted.fetch_sub(1, Relaxed);
                    worker();
                    // In a small or busy pool, the helpers still to start need this thread.
                    if unstarted.load(Relaxed) == 0 {
                        rayon::spawn(move || linger(call));
                    }
                });
            }
            worker();
        });
    }

    fn linger(call: usize) {
        let began = Instant::now();
        while CALLS.load(Relaxed) == call && began.elapsed() < LINGER {
            std::thread::yield_now();
        }
    }
}
