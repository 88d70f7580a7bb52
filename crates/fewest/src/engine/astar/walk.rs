//! Walks depth-first in move order, over the states that can lie on a solution of a known length.
//! Each is entered once at its depth. This finds every solution, or the first where the fringe
//! could not keep its order.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashSet;

use super::depths::{Arrival, DepthVerdict, Depths};
use crate::engine::goal_search::{Want, Way};
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::limit::Limit;

/// A state on the way down.
struct PassFrame {
    index: u32,
    /// Where its successors begin among those that wait.
    first_waiting: usize,
    is_on_solution: bool,
}

pub(super) struct SecondPass {
    length: u32,
    want: Want,
    starts: Vec<u32>,
    frames: Vec<PassFrame>,
    /// The starts and successors still to enter, the next one last.
    waiting: Vec<u32>,
    lease: Lease,
}

impl SecondPass {
    pub fn new<S: Clone + Eq + Hash + Send + Sync>(
        start_states: &[S],
        depths: &mut Depths<S>,
        length: u32,
        want: Want,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let mut lease = Lease::new(budget);
        let mut starts = Vec::new();
        let mut is_listed = HashSet::default();
        for start in start_states {
            depths.arrive(start.clone(), 0)?;
            if let Some(index) = depths.index_of(start).filter(|&index| is_listed.insert(index)) {
                lease.push(&mut starts, index)?;
            }
        }
        let waiting = starts.iter().rev().copied().collect();
        Ok(Self { length, want, starts, frames: Vec::new(), waiting, lease })
    }

    pub fn is_over(&self) -> bool {
        let has_first =
            self.want == Want::First && self.frames.last().is_some_and(|frame| frame.is_on_solution);
        has_first || (self.frames.is_empty() && self.waiting.is_empty())
    }

    /// Walks on for about `allowance` successors, and returns how many it made.
    pub fn go_on<P: Puzzle>(
        &mut self,
        puzzle: &P,
        depths: &mut Depths<P::State>,
        heuristic: &impl Bound<P::State>,
        allowance: u64,
    ) -> Result<u64, Limit> {
        let mut pacer = Pacer::default();
        let mut made = 0;
        while made < allowance && !self.is_over() {
            if let Some(frame) = self.frames.pop_if(|frame| frame.first_waiting == self.waiting.len()) {
                let verdict =
                    if frame.is_on_solution { DepthVerdict::OnSolution } else { DepthVerdict::Useless };
                depths.decide(frame.index, verdict);
                self.tell_parent(verdict);
                continue;
            }
            let index = self.waiting.pop().expect("the walk is not over");
            if depths.depth(index) as usize != self.frames.len() {
                continue;
            }
            match depths.verdict(index) {
                DepthVerdict::Open => {
                    let successors = self.enter(index, puzzle, depths, heuristic)?;
                    made += successors as u64;
                    pacer.count(successors + 1, &self.lease.budget)?;
                }
                verdict => self.tell_parent(verdict),
            }
        }
        Ok(made)
    }

    fn tell_parent(&mut self, verdict: DepthVerdict) {
        if let Some(parent) = self.frames.last_mut() {
            parent.is_on_solution |= verdict == DepthVerdict::OnSolution;
        }
    }

    /// Returns how many successors the state has.
    #[inline]
    fn enter<P: Puzzle>(
        &mut self,
        index: u32,
        puzzle: &P,
        depths: &mut Depths<P::State>,
        heuristic: &impl Bound<P::State>,
    ) -> Result<usize, Limit> {
        let state = depths.states()[index as usize].clone();
        let depth = self.frames.len() as u32;
        let first_waiting = self.waiting.len();
        let is_on_solution = depth == self.length && puzzle.is_goal(&state);
        self.lease.push(&mut self.frames, PassFrame { index, first_waiting, is_on_solution })?;
        let Some(left) = self.length.checked_sub(depth + 1) else { return Ok(0) };

        let mut offer = |next: P::State| match depths.arrive(next, depth + 1)? {
            Arrival::New(index) | Arrival::Nearer(index) | Arrival::Equal(index) => {
                self.lease.push(&mut self.waiting, index)
            }
            Arrival::Farther => Ok(()),
        };
        let mut successors = 0;
        let mut failure = None;
        puzzle.moves(&state, |_, next| {
            successors += 1;
            if failure.is_none()
                && heuristic.lower_bound(&next) <= left
                && !puzzle.is_dead_end(&next)
                && let Err(limit) = offer(next)
            {
                failure = Some(limit);
            }
        });
        self.waiting[first_waiting..].reverse();
        failure.map_or(Ok(successors), Err)
    }

    pub fn into_way<'a, S: Clone + Eq + Hash + Send + Sync + 'a>(self, depths: Depths<S>) -> Way<'a, S> {
        let state = |index: u32| depths.states()[index as usize].clone();
        if self.want == Want::First {
            assert!(!self.frames.is_empty(), "the puzzle's lower bound is too high");
            return Way::whole(self.frames.iter().map(|frame| state(frame.index)).collect());
        }
        let starts =
            self.starts.into_iter().filter(|&index| depths.verdict(index) == DepthVerdict::OnSolution);
        let starts = starts.map(state).collect();
        let leads_on = move |state: &S, steps: usize| {
            let is_right = |index| {
                depths.verdict(index) == DepthVerdict::OnSolution && depths.depth(index) as usize == steps
            };
            depths.index_of(state).is_some_and(is_right)
        };
        Way::Guided { starts, leads_on: Box::new(leads_on) }
    }
}
