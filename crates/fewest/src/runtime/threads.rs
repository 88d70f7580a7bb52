//! Shares work among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How long a helper stays awake for the next call. One that sleeps is often woken on the caller's
/// core, and then does nothing until the caller has done it all.
const LINGER: Duration = Duration::from_millis(2);

static CALLS: AtomicUsize = AtomicUsize::new(0);

/// Runs `work` on each item, handing items out in order to `threads` threads, this one included.
pub(crate) fn for_each<T>(threads: usize, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    let queue = Mutex::new(items);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    run(threads, &|| {
        while let Some(item) = next() {
            work(item);
        }
    });
}

/// Not generic, so that the thread pool's code is compiled once and not for every puzzle.
fn run(threads: usize, worker: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return worker();
    }
    let (call, unstarted) = (CALLS.fetch_add(1, Relaxed).wrapping_add(1), AtomicUsize::new(threads - 1));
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
