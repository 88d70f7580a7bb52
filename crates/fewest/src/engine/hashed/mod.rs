//! The engine for any `Hash + Eq` state.

mod batch;
mod heap;
mod meet;
mod reached;
pub(crate) mod table;

use std::ops::Range;
use std::sync::Arc;

use batch::{Batch, Candidate};
pub(crate) use meet::Meeting;
use reached::Reached;

use crate::runtime::budget::{Budget, Lease};
use crate::search::wave::Spread;
use crate::{Engine, Limit, Puzzle, Undo};

/// Below this many states, a layer is cheaper to expand one state at a time.
const NARROW: usize = 512;

/// Marks the states that end a search.
pub(crate) type Target<'a, S> = Option<&'a (dyn Fn(&S) -> bool + Sync)>;

/// What a [`Hashed`] search is for, which decides its direction and what it must remember.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Forwards, for the newest layer only.
    Counting,
    /// Forwards, with a parent for each state.
    Paths,
    /// Backwards, with a depth for each state.
    Distances,
    /// Backwards, with a parent too.
    PathsBack,
}

pub(crate) struct Hashed<'a, P: Puzzle> {
    puzzle: &'a P,
    purpose: Purpose,
    pub reached: Reached<P::State>,
    /// Where each remembered layer before the newest ends.
    layer_ends: Vec<u32>,
    /// The newest finished layer.
    frontier: Range<usize>,
    /// The states of the frontier that an interrupted step has yet to expand.
    unexpanded: Range<usize>,
    batch: Batch<P::State>,
    until_check: u32,
    lease: Lease,
}

impl<'a, P: Puzzle> Hashed<'a, P> {
    pub fn new(
        puzzle: &'a P,
        origins: impl IntoIterator<Item = P::State>,
        purpose: Purpose,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let mut reached = Reached::new(budget, matches!(purpose, Purpose::Paths | Purpose::PathsBack));
        for origin in origins {
            reached.insert(origin, 0)?;
        }
        let frontier = 0..reached.states.len();
        Ok(Self {
            puzzle,
            purpose,
            reached,
            layer_ends: Vec::new(),
            unexpanded: frontier.clone(),
            frontier,
            batch: Batch::new(),
            until_check: 0,
            lease: Lease::new(budget),
        })
    }

    /// The depth of the frontier. Not for [`Purpose::Counting`], which forgets layers.
    pub fn depth(&self) -> usize {
        self.layer_ends.len()
    }

    pub fn layer(&self, depth: usize) -> Range<usize> {
        let start = depth.checked_sub(1).map_or(0, |before| self.layer_ends[before] as usize);
        start..self.layer_ends.get(depth).map_or(self.frontier.end, |&end| end as usize)
    }

    pub fn frontier(&self) -> &[P::State] {
        &self.reached.states[self.frontier.clone()]
    }

    /// The index of `state`, if it lies in a finished layer.
    #[inline]
    pub fn index_of(&self, state: &P::State) -> Option<usize> {
        self.reached.index_of(state).filter(|&index| index < self.frontier.end)
    }

    pub fn depth_at(&self, index: usize) -> usize {
        self.layer_ends.partition_point(|&end| end as usize <= index)
    }

    /// Expands the frontier until it is used up or a new state is a target, whose index it returns.
    /// Follow it with [`close_layer`](Self::close_layer), or call it again to go on.
    #[inline]
    pub fn expand(&mut self, target: Target<'_, P::State>) -> Result<Option<usize>, Limit> {
        while !self.unexpanded.is_empty() {
            let hit = if self.unexpanded.len() < NARROW {
                self.expand_one(target)?
            } else {
                self.expand_batch(target)?
            };
            if hit.is_some() {
                return Ok(hit);
            }
        }
        Ok(None)
    }

    #[inline]
    fn expand_one(&mut self, target: Target<'_, P::State>) -> Result<Option<usize>, Limit> {
        if self.until_check == 0 {
            self.lease.budget.check()?;
            self.until_check = 64;
        }
        self.until_check -= 1;
        let (parent, is_backward) = (self.unexpanded.start, self.uses_predecessors());
        let (state, known) = (self.reached.states[parent].clone(), self.reached.states.len());
        let mut failure = None;
        let mut visit = |next| {
            if next != state
                && let Err(limit) = self.reached.insert(next, parent)
            {
                failure = Some(limit);
            }
        };
        if is_backward {
            self.puzzle.predecessors(&state, visit);
        } else {
            self.puzzle.moves(&state, |_, next| visit(next));
        }
        if let Some(limit) = failure {
            return Err(limit);
        }
        self.unexpanded.start += 1;
        let fresh = &self.reached.states[known..];
        Ok(target.and_then(|is_target| fresh.iter().position(is_target)).map(|offset| known + offset))
    }

    fn expand_batch(&mut self, target: Target<'_, P::State>) -> Result<Option<usize>, Limit> {
        let budget = &self.lease.budget;
        budget.check()?;
        let (puzzle, is_backward) = (self.puzzle, self.uses_predecessors());
        let expand =
            |parents: Range<usize>, reached: &Reached<P::State>, out: &mut Vec<Candidate<P::State>>| {
                let states = &reached.states[parents.clone()];
                if is_backward {
                    for (parent, state) in parents.zip(states) {
                        puzzle.predecessors(state, |before| out.push(Candidate::new(before, parent)));
                    }
                } else {
                    puzzle.successors(states, |at, next| out.push(Candidate::new(next, parents.start + at)));
                }
            };
        let threads = if self.unexpanded.len() < 4 * NARROW { 1 } else { budget.threads() };
        self.batch.advance(&mut self.reached, &mut self.unexpanded, &expand, target, threads)
    }

    fn uses_predecessors(&self) -> bool {
        matches!(self.purpose, Purpose::Distances | Purpose::PathsBack)
            && self.puzzle.undo() == Undo::ByPredecessors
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
            if stale > 1 << 12 && stale > fresh.end / 2 {
                self.reached.forget(stale)?;
                fresh = fresh.start - stale..fresh.end - stale;
            }
        }
        (self.frontier, self.unexpanded) = (fresh.clone(), fresh);
        Ok(self.frontier.len())
    }
}

impl<P: Puzzle> Spread<P::State> for Hashed<'_, P> {
    fn engine(&self) -> Engine {
        Engine::Hashed
    }

    fn origins(&self) -> u64 {
        self.frontier.len() as u64
    }

    fn advance(&mut self) -> Result<u64, Limit> {
        self.expand(None)?;
        self.close_layer().map(|size| size as u64)
    }

    fn visit_frontier(&self, visit: &mut dyn FnMut(P::State)) {
        self.frontier().iter().cloned().for_each(visit);
    }
}
