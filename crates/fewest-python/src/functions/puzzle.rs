//! The numbers of Python's states as a puzzle for the library.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fewest::{Puzzle, Undo};
use pyo3::prelude::*;
use smallvec::SmallVec;

use super::definition::DEAD_END;
use super::explored::{Direction, Explored, START};
use super::stop::{OrStop, stop};
use crate::call::InputError;

/// More neighbours than this are copied to the heap.
const USUAL_MOVES: usize = 16;

/// A move is the number of its edge. Any method may [`stop`] the search.
pub struct Numbered {
    /// Only one thread uses it, but the library asks for a puzzle that several could.
    explored: Mutex<Explored>,
    /// What inner loops ask, without the lock.
    goal: Option<u32>,
    has_bound: bool,
    claims_undo: bool,
}

impl Numbered {
    pub fn new(explored: Explored) -> Self {
        Self {
            goal: explored.goal,
            has_bound: explored.definition.bound.is_some(),
            claims_undo: explored.claims_undo(),
            explored: Mutex::new(explored),
        }
    }

    /// What was explored before a stop is still whole.
    pub fn explored(&self) -> MutexGuard<'_, Explored> {
        self.explored.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn ask<T>(&self, question: impl FnOnce(&mut Explored, Python<'_>) -> T) -> T {
        Python::attach(|py| question(&mut self.explored(), py))
    }

    /// Visits each after the number of its edge.
    #[inline]
    fn neighbours(&self, state: u32, direction: Direction, mut visit: impl FnMut(u32, u32)) {
        // A copy, since `visit` asks further questions.
        let mut targets = SmallVec::<[u32; USUAL_MOVES]>::new();
        let edges = self.ask(|explored, py| {
            explored.expand(py, state, direction);
            let edges = explored.edges(direction);
            targets.extend_from_slice(edges.targets_of(state));
            edges.of_state(state).expect("it has been expanded")
        });
        for (edge, &target) in edges.zip(&targets) {
            visit(edge, target);
        }
    }

    /// Stops if a bound that is known is too high, or that of one of some further `states`.
    pub fn check_bounds(&self, states: &[u32]) {
        if !self.has_bound {
            return;
        }
        self.ask(|explored, py| {
            for &state in states {
                explored.bound(py, state);
            }
            explored.check_bounds(py).or_stop();
        });
    }
}

impl Puzzle for Numbered {
    type State = u32;
    type Move = u32;

    const MAY_BE_GRID: bool = false;
    const MAY_HAVE_STICKERS: bool = false;
    const HAS_SLOW_MOVES: bool = true;

    fn starts(&self) -> Vec<u32> {
        vec![START]
    }

    #[inline]
    fn moves(&self, &state: &u32, visit: impl FnMut(u32, u32)) {
        self.neighbours(state, Direction::Forward, visit);
    }

    #[inline]
    fn is_goal(&self, &state: &u32) -> bool {
        self.goal.map_or_else(|| self.ask(|explored, py| explored.is_goal(py, state)), |goal| goal == state)
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(vec![self.goal?])
    }

    /// Never by move, which would let a census rely on the claim.
    fn undo(&self) -> Undo {
        if self.claims_undo { Undo::ByPredecessors } else { Undo::Unknown }
    }

    #[inline]
    fn predecessors(&self, &state: &u32, mut visit: impl FnMut(u32)) {
        self.neighbours(state, Direction::Backward, |_, before| visit(before));
    }

    #[inline]
    fn is_dead_end(&self, state: &u32) -> bool {
        self.lower_bound(state) == Some(DEAD_END)
    }

    #[inline]
    fn lower_bound(&self, &state: &u32) -> Option<u32> {
        if self.has_bound { self.ask(|explored, py| explored.bound(py, state)) } else { None }
    }

    fn has_plain_states(&self) -> bool {
        true
    }

    fn promise_is_false(&self, symptom: &str) -> ! {
        self.check_bounds(&[]);
        stop(InputError::new_err(format!("`undo` or `bound` is false: {symptom}")))
    }
}
