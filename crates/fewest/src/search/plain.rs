//! Searches in one call, on the caller's thread and with no limits.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use crate::engine::bfs::index::{HashIndex, hash_of};
use crate::runtime::machine;

/// From this many states, the table has left the cache, and look-ups had better wait for memory
/// together.
const OUT_OF_CACHE: usize = 1 << 14;
/// About this many do.
const IN_FLIGHT: usize = 64;

/// A shortest path from `start` to a goal: its states, with both ends. `None` if there is none.
///
/// Of several shortest paths it returns the first, in the order that `successors` gives them. It
/// does not end on an endless graph with no goal; [`Search`](crate::Search) has limits, threads and
/// faster engines.
///
/// ```
/// let path = fewest::bfs(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
/// ```
///
/// # Panics
///
/// Past 4.29 billion states.
pub fn bfs<S, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    if is_goal(&start) {
        return Some(vec![start]);
    }
    let mut seen = Seen::new(start);
    let mut parents = Vec::with_capacity(seen.capacity);
    parents.push(0);
    while seen.expanded < seen.states.len() {
        let is_found = seen.expand(seen.states.len(), &mut successors, |state, parent| {
            parents.push(parent);
            is_goal(state)
        });
        if is_found {
            let parent = |&index: &usize| (index > 0).then(|| parents[index] as usize);
            let backwards = std::iter::successors(Some(parents.len() - 1), parent);
            let mut path = Vec::with_capacity(backwards.clone().count());
            path.extend(backwards.map(|index| seen.states[index].clone()));
            path.reverse();
            return Some(path);
        }
    }
    None
}

/// Every state that `start` can reach, with its distance, nearest first.
///
/// It is lazy: `successors` is called only for states that have been yielded, and only when more
/// are asked for.
///
/// ```
/// let near: Vec<_> = fewest::reach(1, |&n| [n + 1, n * 2]).take(5).collect();
/// assert_eq!(near, [(1, 0), (2, 1), (3, 2), (4, 2), (6, 3)]);
/// ```
///
/// # Panics
///
/// Past 4.29 billion states.
pub fn reach<S, I, F>(start: S, successors: F) -> Reach<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: FnMut(&S) -> I,
{
    Reach { seen: Seen::new(start), successors, yielded: 0, depth: 0, layer_start: 0 }
}

/// What [`reach`] returns.
#[must_use = "iterators are lazy"]
pub struct Reach<S, F> {
    seen: Seen<S>,
    successors: F,
    yielded: usize,
    /// The distance of the states that wait to be yielded, and the index of the first that has it.
    depth: usize,
    layer_start: usize,
}

impl<S, I, F> Iterator for Reach<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: FnMut(&S) -> I,
{
    type Item = (S, usize);

    #[inline]
    fn next(&mut self) -> Option<(S, usize)> {
        while self.yielded == self.seen.states.len() {
            if self.seen.expanded == self.yielded {
                return None;
            }
            if self.seen.expanded == self.layer_start {
                self.layer_start = self.yielded;
                self.depth += 1;
            }
            self.seen.expand(self.layer_start, &mut self.successors, |_, _| false);
        }
        self.yielded += 1;
        Some((self.seen.states[self.yielded - 1].clone(), self.depth))
    }
}

impl<S: Clone + Eq + Hash, I: IntoIterator<Item = S>, F: FnMut(&S) -> I> FusedIterator for Reach<S, F> {}

impl<S, F> fmt::Debug for Reach<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach").field("yielded", &self.yielded).finish_non_exhaustive()
    }
}

/// States in the order that they were met. Those past `expanded` are the queue.
struct Seen<S> {
    states: Vec<S>,
    table: HashIndex,
    capacity: usize,
    expanded: usize,
    /// Successors whose places are being fetched, each with its hash and its parent.
    in_flight: Vec<(S, u64, u32)>,
}

impl<S: Eq + Hash> Seen<S> {
    fn new(start: S) -> Self {
        let mut seen = Self {
            states: Vec::new(),
            table: HashIndex::default(),
            capacity: 0,
            expanded: 0,
            in_flight: Vec::new(),
        };
        seen.grow();
        seen.insert(hash_of(&start), start);
        seen
    }

    /// Expands at least one state, and none from `end` on. Shows `arrive` each new state with its
    /// parent, and stops as soon as that returns true.
    #[inline]
    fn expand<I: IntoIterator<Item = S>>(
        &mut self,
        end: usize,
        successors: &mut impl FnMut(&S) -> I,
        mut arrive: impl FnMut(&S, u32) -> bool,
    ) -> bool {
        if self.states.len() < OUT_OF_CACHE {
            let parent = self.expanded;
            self.expanded += 1;
            let mut results = successors(&self.states[parent]).into_iter();
            return results
                .any(|next| self.insert(hash_of(&next), next).is_some_and(|new| arrive(new, parent as u32)));
        }
        let mut in_flight = std::mem::take(&mut self.in_flight);
        while self.expanded < end && in_flight.len() < IN_FLIGHT {
            for next in successors(&self.states[self.expanded]) {
                let hash = hash_of(&next);
                self.table.prefetch(hash);
                in_flight.push((next, hash, self.expanded as u32));
            }
            self.expanded += 1;
        }
        let is_stopped = in_flight
            .drain(..)
            .any(|(next, hash, parent)| self.insert(hash, next).is_some_and(|new| arrive(new, parent)));
        self.in_flight = in_flight;
        is_stopped
    }

    /// Returns the state if it is new.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it is the inner loop")]
    fn insert(&mut self, hash: u64, state: S) -> Option<&S> {
        let place = self.table.find(hash, |index| self.states[index] == state).err()?;
        self.table.set(place, hash, self.states.len());
        self.states.push(state);
        if self.states.len() == self.capacity {
            self.grow();
        }
        self.states.last()
    }

    #[cold]
    fn grow(&mut self) {
        assert!(self.capacity < HashIndex::MAX_STATES, "a hash table can index no more states");
        self.capacity = HashIndex::next_capacity::<S>(self.capacity);
        self.states.reserve_exact(self.capacity - self.states.len());
        machine::prefer_huge_pages(&self.states);
        // The states suffice to fill the new table, so the two tables never coexist.
        self.table = HashIndex::default();
        self.table = HashIndex::new(self.capacity).expect("there is memory for the hash table");
        self.table.enter_all(&self.states, 0, HashIndex::enter_alone);
    }
}
