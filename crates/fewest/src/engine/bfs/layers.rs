//! Layers of states in a hash table, in the order that a textbook queue meets them.

use std::ops::Range;
use std::sync::Arc;

use super::batch::{BatchCut, BatchTarget, ExpandedBatch, Generator};
use super::reached::Reached;
use crate::engine::layered::{Age, Layered, Seeds, TryVisit};
use crate::puzzle::definition::{Puzzle, Undo, WhenFull, push_successor};
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{Checkpoint, FileRole, Format},
};

/// Below this many states, a layer is cheaper to expand one state at a time.
pub(crate) const NARROW: usize = 512;
/// Below this many, it is not worth waking threads for.
const WORTH_SHARING: usize = 4 * NARROW;
/// A puzzle that prefers batches gets those from this many states on, and shares them from this many.
const PREFERRED_NARROW: usize = 4;
const PREFERRED_SHARING: usize = 512;
/// Fewer stale states than this are not worth building the table again for.
const WORTH_FORGETTING: usize = 4096;

/// What a [`Hashed`] search is for, which decides its direction and what it must remember.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Forwards, for the newest layer only.
    Counting,
    /// Forwards, with a parent for each state.
    Mapping,
    /// The same, without dead ends.
    Solving,
    /// Backwards, with a depth for each state.
    Distances,
}

/// Why [`Hashed::expand`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expansion {
    Finished,
    /// The new state with this index is a target.
    Hit(usize),
    Paused,
}

pub(crate) struct Hashed<'a, P: Puzzle> {
    puzzle: &'a P,
    purpose: Purpose,
    reached: Reached<P::State>,
    /// Where each remembered layer before the newest ends.
    layer_ends: Vec<u32>,
    /// The newest finished layer.
    frontier: Range<usize>,
    /// The states of the frontier that an interrupted step has yet to expand.
    unexpanded: Range<usize>,
    batch: ExpandedBatch<P::State>,
    /// How many successors it has made.
    pub successors: u64,
    pacer: Pacer,
    lease: Lease,
}

impl<'a, P: Puzzle> Hashed<'a, P> {
    pub fn new(
        puzzle: &'a P,
        origins: &[P::State],
        purpose: Purpose,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let keeps_parents = matches!(purpose, Purpose::Mapping | Purpose::Solving);
        let mut reached = Reached::new(budget, keeps_parents);
        for origin in origins {
            reached.insert(origin.clone(), 0)?;
        }
        Ok(Self::over(puzzle, reached, 0, purpose))
    }

    pub fn counting(puzzle: &'a P, seeds: &dyn Seeds<P::State>, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let mut reached = Reached::new(budget, false);
        seeds.visit(Age::Earlier, &mut |state| reached.insert(state, 0).map(drop))?;
        let earlier = reached.states.len();
        seeds.visit(Age::Frontier, &mut |state| reached.insert(state, 0).map(drop))?;
        Ok(Self::over(puzzle, reached, earlier, Purpose::Counting))
    }

    fn over(puzzle: &'a P, reached: Reached<P::State>, earlier: usize, purpose: Purpose) -> Self {
        let frontier = earlier..reached.states.len();
        Self {
            puzzle,
            purpose,
            lease: Lease::new(&reached.lease.budget),
            reached,
            layer_ends: Vec::new(),
            unexpanded: frontier.clone(),
            frontier,
            batch: ExpandedBatch::new(),
            successors: 0,
            pacer: Pacer::default(),
        }
    }

    /// Every state that it remembers, by index.
    pub fn states(&self) -> &[P::State] {
        &self.reached.states
    }

    /// The depth of the frontier. Not for [`Purpose::Counting`], which forgets layers.
    pub fn depth(&self) -> usize {
        self.layer_ends.len()
    }

    pub fn layer(&self, depth: usize) -> Range<usize> {
        let start = depth.checked_sub(1).map_or(0, |before| self.layer_ends[before] as usize);
        start..self.layer_ends.get(depth).map_or(self.frontier.end, |&end| end as usize)
    }

    pub fn frontier(&self) -> Range<usize> {
        self.frontier.clone()
    }

    /// How many states of the frontier are still to be expanded.
    pub fn unexpanded(&self) -> usize {
        self.unexpanded.len()
    }

    /// The index of `state`, if it lies in a finished layer.
    #[inline]
    pub fn index_of(&self, state: &P::State) -> Option<usize> {
        self.reached.index_of(state).filter(|&index| index < self.frontier.end)
    }

    /// The index, among `states`, of the first that lies in a finished layer.
    pub fn first_known(&self, states: &[P::State]) -> Option<usize> {
        /// How many states ahead a place in the table is prefetched.
        const LOOKAHEAD: usize = 16;
        (0..states.len()).find(|&at| {
            if let Some(ahead) = states.get(at + LOOKAHEAD) {
                self.reached.prefetch(ahead);
            }
            self.index_of(&states[at]).is_some()
        })
    }

    /// Visits each move from the states with some indices: its source, and its result if that lies in a finished layer.
    pub fn each_move(
        &self,
        sources: Range<usize>,
        visit: &mut dyn FnMut(usize, Option<usize>),
    ) -> Result<(), Limit> {
        /// So many look-ups wait for memory together.
        const IN_FLIGHT: usize = 256;
        /// The sources between two looks at the clock.
        const SOURCES: usize = 16;
        const PREFERRED_SOURCES: usize = 256;
        let mut waiting = Vec::new();
        let mut look_up = |waiting: &mut Vec<(usize, P::State)>| {
            for (source, next) in waiting.drain(..) {
                visit(source, self.index_of(&next));
            }
        };
        let look_up: &mut dyn FnMut(&mut _) = &mut look_up;
        let together = if self.puzzle.prefers_batches() { PREFERRED_SOURCES } else { SOURCES };
        let mut pacer = Pacer::default();
        for first in sources.clone().step_by(together) {
            let states = &self.states()[first..sources.end.min(first + together)];
            let mut work = states.len();
            self.puzzle.successors(states, |at, next| {
                work += 1;
                self.reached.prefetch(&next);
                waiting.push((first + at, next));
                if waiting.len() == IN_FLIGHT {
                    look_up(&mut waiting);
                }
            });
            pacer.count(work, &self.lease.budget)?;
        }
        look_up(&mut waiting);
        Ok(())
    }

    pub fn depth_at(&self, index: usize) -> usize {
        self.layer_ends.partition_point(|&end| end as usize <= index)
    }

    /// The state that first led to the one at `index`; `None` for an origin.
    pub fn parent(&self, index: usize) -> Option<usize> {
        (index >= self.layer(0).end).then(|| self.reached.notes[index] as usize)
    }

    /// The states from an origin to the one at `index`, along first discoveries.
    pub fn trail(&self, index: usize) -> Vec<P::State> {
        let mut trail = Vec::with_capacity(self.depth_at(index) + 1);
        let backwards = std::iter::successors(Some(index), |&index| self.parent(index));
        trail.extend(backwards.map(|index| self.reached.states[index].clone()));
        trail.reverse();
        trail
    }

    /// Expands the frontier until it is used up, a new state is a target, or about `allowance` more
    /// successors are made. Call it again to go on, or end with [`close_layer`](Self::close_layer).
    #[inline]
    pub fn expand(&mut self, target: BatchTarget<'_, P::State>, allowance: u64) -> Result<Expansion, Limit> {
        let until = self.successors.saturating_add(allowance);
        while !self.unexpanded.is_empty() {
            if self.successors >= until {
                return Ok(Expansion::Paused);
            }
            let hit = if self.unexpanded.len() < self.narrow() {
                self.expand_one(target)?
            } else {
                self.expand_many(target, until - self.successors)?
            };
            if let Some(index) = hit {
                return Ok(Expansion::Hit(index));
            }
        }
        Ok(Expansion::Finished)
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it is all that a small search does")]
    fn expand_one(&mut self, target: BatchTarget<'_, P::State>) -> Result<Option<usize>, Limit> {
        let parent = self.unexpanded.start;
        let state = self.reached.states[parent].clone();
        let known = self.reached.states.len();
        let is_backward = self.uses_predecessors();
        let skips_dead_ends = self.purpose == Purpose::Solving;
        let mut successors = 0;
        let mut failure = None;
        let Self { puzzle, ref mut reached, .. } = *self;
        // An attribute on a closure is allowed only in an argument.
        let mut visit = std::convert::identity(
            #[inline(always)]
            |next| {
                successors += 1;
                if next == state || (skips_dead_ends && puzzle.is_dead_end(&next)) {
                    return;
                }
                if let Err(limit) = reached.insert(next, parent as u32) {
                    std::hint::cold_path();
                    failure = Some(limit);
                }
            },
        );
        if is_backward {
            puzzle.predecessors(&state, visit);
        } else {
            puzzle.moves(
                &state,
                #[inline(always)]
                |_, next| visit(next),
            );
        }
        if let Some(limit) = failure {
            return Err(limit);
        }
        self.unexpanded.start += 1;
        self.successors += successors as u64;
        self.batch.branching = successors.max(1);
        self.pacer.count(successors + 1, &self.lease.budget)?;
        let fresh = &self.reached.states[known..];
        Ok(target.and_then(|first_target| first_target(fresh)).map(|offset| known + offset))
    }

    /// Expands a batch if the memory allows, and else one state.
    #[inline(never)]
    fn expand_many(
        &mut self,
        target: BatchTarget<'_, P::State>,
        allowance: u64,
    ) -> Result<Option<usize>, Limit> {
        let allowed =
            allowance.div_ceil(self.batch.branching as u64).min(self.unexpanded.len() as u64) as usize;
        let parents = self.unexpanded.start..self.unexpanded.start + allowed;
        let prefers_batches = self.puzzle.prefers_batches();
        let worth_sharing = if prefers_batches { PREFERRED_SHARING } else { WORTH_SHARING };
        let threads = if parents.len() < worth_sharing { 1 } else { self.lease.budget.threads() };
        match self.batch.cut(&self.reached, &parents, threads, prefers_batches) {
            Some(cut) => self.expand_batch(parents, cut, target),
            None => self.expand_one(target),
        }
    }

    fn expand_batch(
        &mut self,
        parents: Range<usize>,
        cut: BatchCut,
        target: BatchTarget<'_, P::State>,
    ) -> Result<Option<usize>, Limit> {
        self.lease.budget.check()?;
        let puzzle = self.puzzle;
        let is_backward = self.uses_predecessors();
        let skips_dead_ends = self.purpose == Purpose::Solving;
        let successors = |states: &[P::State], list: &mut _, most, when_full: WhenFull<'_, P::State>| {
            if is_backward {
                puzzle.predecessors_of_each(states, |at, before| {
                    push_successor(list, (at, before), most, when_full);
                });
            } else {
                puzzle.list_successors(states, list, most, when_full);
            }
        };
        let is_dead_end = |state: &P::State| puzzle.is_dead_end(state);
        let generator = Generator {
            successors: &successors,
            is_dead_end: skips_dead_ends.then_some(&is_dead_end),
            target,
        };
        let expanded = self.batch.advance(&mut self.reached, parents, cut, &generator)?;
        self.unexpanded.start = expanded.end;
        self.successors += expanded.successors as u64;
        Ok(expanded.first_target)
    }

    #[inline]
    fn narrow(&self) -> usize {
        if P::HAS_SLOW_MOVES {
            usize::MAX
        } else if self.puzzle.prefers_batches() {
            PREFERRED_NARROW
        } else {
            NARROW
        }
    }

    fn uses_predecessors(&self) -> bool {
        self.purpose == Purpose::Distances && self.puzzle.undo() == Undo::ByPredecessors
    }

    /// Makes the states found since the last call the frontier, and returns how many they are. If
    /// there are none, the frontier stays.
    #[inline]
    pub fn close_layer(&mut self) -> Result<usize, Limit> {
        let mut fresh = self.frontier.end..self.reached.states.len();
        if fresh.is_empty() {
            return Ok(0);
        }
        if self.purpose != Purpose::Counting {
            self.lease.push(&mut self.layer_ends, self.frontier.end as u32)?;
        } else if self.puzzle.undo() == Undo::ByMove {
            // Where moves can be undone, a successor lies at most one layer back.
            let stale = self.frontier.start;
            if stale > WORTH_FORGETTING && stale > fresh.end / 2 {
                self.reached.forget(stale)?;
                fresh = fresh.start - stale..fresh.end - stale;
            }
        }
        self.unexpanded = fresh.clone();
        self.frontier = fresh;
        Ok(self.frontier.len())
    }

    /// Finds the whole next layer, and returns its size.
    pub fn next_layer(&mut self) -> Result<usize, Limit> {
        self.expand(None, u64::MAX)?;
        self.close_layer()
    }
}

impl<P: Puzzle> Layered<P::State> for Hashed<'_, P> {
    fn engine(&self) -> Engine {
        Engine::Hashed
    }

    fn origins(&self) -> u64 {
        self.frontier.len() as u64
    }

    fn advance(&mut self, _: &Team<'_>) -> Result<u64, Limit> {
        Ok(self.next_layer()? as u64)
    }

    fn visit_frontier(&self, visit: TryVisit<'_, P::State>) -> Result<(), Limit> {
        self.reached.states[self.frontier()].iter().cloned().try_for_each(visit)
    }

    /// Packed states, in the order that they were met.
    #[cfg(feature = "disk")]
    fn save(&mut self, folder: &Folder) -> Result<Checkpoint, Limit> {
        let packing = self.puzzle.packing().expect("a census in a folder has a packing");
        let write = |role: FileRole, states: Range<usize>| {
            let states = self.reached.states[states].iter();
            folder.write_items(role, packing.width(), states, |state, bytes| packing.pack(state, bytes))
        };
        let files = vec![
            write(FileRole::Earlier, 0..self.frontier.start)?,
            write(FileRole::Frontier, self.frontier())?,
        ];
        Ok(Checkpoint { format: Format::Hashed, files })
    }
}
