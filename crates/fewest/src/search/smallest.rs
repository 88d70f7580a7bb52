//! Picks the states that a census reports as its deepest.

use std::collections::BinaryHeap;
use std::hash::Hash;
use std::sync::Arc;

use crate::engine::layered::TryVisit;
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::limit::Limit;
use crate::runtime::weight::weight;

/// The `count` smallest of the states that `each` visits, in order.
pub(super) fn smallest<S: Ord + Hash>(
    count: usize,
    budget: &Arc<Budget>,
    each: impl FnOnce(TryVisit<'_, S>) -> Result<(), Limit>,
) -> Result<Vec<S>, Limit> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut kept = BinaryHeap::new();
    let mut lease = Lease::new(budget);
    let mut pacer = Pacer::default();
    each(&mut |state| {
        if kept.len() < count {
            if kept.len() == kept.capacity() {
                let more = (kept.len() / 2 + 1).min(count - kept.len());
                lease.grow((more * weight(&state)) as u64)?;
                kept.reserve_exact(more);
            }
            kept.push(state);
        } else if let Some(mut largest) = kept.peek_mut().filter(|largest| state < **largest) {
            *largest = state;
        }
        pacer.count(1, budget)
    })?;
    let mut kept = kept.into_vec();
    kept.sort_unstable();
    Ok(kept)
}
