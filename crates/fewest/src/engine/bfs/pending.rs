//! Successors that wait to be looked up. Each look-up is two cache misses, and many of those can overlap.

use std::hash::Hash;
use std::ops::Range;

use super::index::hash_of;
use super::reached::Reached;
use crate::puzzle::definition::WhenFull;
use crate::runtime::machine;

/// A successor's place in the table is prefetched this many successors before it is read, and the state that is there
/// as many before it is compared.
const LOOKAHEAD: usize = 16;

/// Lists the successors of some states, as [`Puzzle::list_successors`](crate::Puzzle::list_successors) does.
pub(super) type Expand<'a, S> = &'a (dyn Fn(&[S], &mut Vec<(usize, S)>, usize, WhenFull<'_, S>) + Sync);

pub(super) struct Pending<S> {
    /// Each after the index of its parent among those that were expanded.
    successors: Vec<(usize, S)>,
    hashes: Vec<u64>,
}

/// A successor that has been looked up.
pub(super) struct Probed<S> {
    pub parent: usize,
    pub state: S,
    pub hash: u64,
    /// The first place that was free, or had a state that may be equal.
    pub place: usize,
}

impl<S: Eq + Hash> Pending<S> {
    /// The memory for a successor.
    pub const BYTES_EACH: usize = size_of::<(usize, S)>() + size_of::<u64>();

    pub fn new() -> Self {
        Self { successors: Vec::new(), hashes: Vec::new() }
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.successors.iter().map(|(_, state)| state)
    }

    /// Takes the successors of some `parents`. If there is no `room` for them, it gives how many each has.
    pub fn fill(
        &mut self,
        parents: Range<usize>,
        room: usize,
        known: &[S],
        expand: Expand<'_, S>,
    ) -> Result<(), usize> {
        let mut dropped = 0;
        self.successors.clear();
        expand(&known[parents.clone()], &mut self.successors, room + 1, &mut |successors| {
            dropped += successors.len();
            successors.clear();
        });
        if dropped > 0 {
            return Err((dropped + std::mem::take(&mut self.successors).len()).div_ceil(parents.len()));
        }
        self.hashes.clear();
        self.hashes.extend(self.successors.iter().map(|(_, state)| hash_of(state)));
        Ok(())
    }

    /// Shows `take` each successor in order, once what it needs is in the cache. That may add to the reached states
    /// as far as they have room.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it is the inner loop of a large search")]
    pub fn drain<R: std::borrow::Borrow<Reached<S>>>(
        &mut self,
        reached: &mut R,
        mut take: impl FnMut(&mut R, Probed<S>),
    ) {
        let hashes = &self.hashes[..];
        let mut places = [0; LOOKAHEAD];
        let mut successors = self.successors.drain(..);
        for step in 0..hashes.len() + 2 * LOOKAHEAD {
            let place = &mut places[step % LOOKAHEAD];
            if let Some(&hash) = hashes.get(step.wrapping_sub(2 * LOOKAHEAD))
                && let Some((parent, state)) = successors.next()
            {
                take(reached, Probed { parent, state, hash, place: *place });
            }
            let Reached { states, table, .. } = (*reached).borrow();
            if let Some(&hash) = hashes.get(step.wrapping_sub(LOOKAHEAD)) {
                *place = table.probe(hash);
                machine::prefetch(states.as_ptr().wrapping_add(table.index_at(*place).unwrap_or(0)));
            }
            if let Some(&hash) = hashes.get(step) {
                table.prefetch(hash);
            }
        }
    }
}
