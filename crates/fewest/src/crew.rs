//! Shares work among threads.

use std::sync::{Mutex, PoisonError};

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
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| worker());
        }
        worker();
    });
}
