//! Finds a false `undo`, or a `bound` that is too high, in what a search has seen.

use std::hash::BuildHasher;

use fewest_puzzles::text::network::Neighbours;
use pyo3::prelude::*;

use super::definition::DEAD_END;
use super::edges::{Edges, grown_to};
use super::explored::{Direction, Explored};
use crate::call::InputError;

/// Of two states that are expanded in opposite directions, each must list the other or neither may.
///
/// Looking for one in the other's list would be slow for a state with many moves. So each state has a sum of the hashes
/// of those that have listed it, which its own list must match when it is expanded.
#[derive(Default)]
pub struct UndoCheck {
    /// By the direction of those that list, and then by state.
    listers: [Vec<Listers>; 2],
}

#[derive(Clone, Copy, Default)]
struct Listers {
    sum: u64,
    /// A state that is listed twice by one counts once.
    last: Option<u32>,
}

#[inline]
fn hash_of(state: u32) -> u64 {
    foldhash::quality::FixedState::default().hash_one(state)
}

impl UndoCheck {
    /// Takes a `state` that has just been expanded in one direction, and gives another that disagrees with it.
    #[inline]
    pub fn disagreement(
        &mut self,
        state: u32,
        edges: &[Edges; 2],
        [own, opposite]: [Direction; 2],
    ) -> Option<u32> {
        let (own_edges, opposite_edges) = (&edges[own as usize], &edges[opposite as usize]);
        let mut expected = 0_u64;
        for &other in own_edges.targets_of(state).iter().filter(|&&other| other != state) {
            let listers = grown_to(&mut self.listers[own as usize], other);
            if listers.last.replace(state) == Some(state) {
                continue;
            }
            listers.sum = listers.sum.wrapping_add(hash_of(state));
            if opposite_edges.is_expanded(other) {
                expected = expected.wrapping_add(hash_of(other));
            }
        }
        if expected == grown_to(&mut self.listers[opposite as usize], state).sum {
            return None;
        }
        let listed = own_edges.targets_of(state).iter().copied();
        let listed: foldhash::HashSet<_> =
            listed.filter(|&other| opposite_edges.is_expanded(other)).collect();
        let listers = opposite_edges.all().filter(|&[_, target]| target == state);
        let listers: foldhash::HashSet<_> = listers.map(|[lister, _]| lister).collect();
        listed.symmetric_difference(&listers).copied().filter(|&other| other != state).min()
    }
}

impl Explored {
    /// For a `state` whose expansion in `direction` disagrees with the `other`.
    #[cold]
    pub fn false_undo(&self, py: Python<'_>, state: u32, other: u32, direction: Direction) -> PyErr {
        let is_listed = self.edges(direction).targets_of(state).contains(&other);
        let is_from_state =
            if self.definition.is_reversible { is_listed } else { direction == Direction::Forward };
        let [from, to] = if is_from_state { [state, other] } else { [other, state] };
        let is_move = self.edges(Direction::Forward).targets_of(from).contains(&to);
        let [from, to] = [from, to].map(|state| self.object(py, state));
        InputError::new_err(if self.definition.is_reversible {
            format!(
                "`undo=True` is false: a move leads from {from:?} to {to:?}, and none leads back\n\
                 help: leave out `undo`, or give it a function for a state's predecessors"
            )
        } else if is_move {
            format!("`undo` does not give {from:?} for {to:?}, though a move leads from the one to the other")
        } else {
            format!("`undo` gives {from:?} for {to:?}, though no move leads from the one to the other")
        })
    }

    /// Fails if the moves that have been seen lead from some state to a goal in fewer than its bound.
    pub fn check_bounds(&self, py: Python<'_>) -> PyResult<()> {
        let tested = (0..).zip(&self.goal_tests).filter(|&(_, &is_goal)| is_goal == Some(true));
        let goals: Vec<_> = tested.map(|(state, _)| state).chain(self.goal).collect();
        // One more node lies a step before every goal.
        let root = self.count() as u32;
        let backward = Neighbours::of(self.count() + 1, || {
            let moves = self.edges(Direction::Forward).all().map(|[from, to]| [to, from]);
            moves.chain(self.edges(Direction::Backward).all()).chain(goals.iter().map(|&goal| [root, goal]))
        });
        for (state, steps) in fewest::reach(root, |&state| backward.of_node(state).iter().copied()).skip(1) {
            let distance = steps - 1;
            if let Some(&Some(bound)) = self.bounds.get(state as usize)
                && bound as usize > distance
            {
                return Err(self.high_bound(py, state, bound, distance));
            }
        }
        Ok(())
    }

    #[cold]
    pub fn high_bound(&self, py: Python<'_>, state: u32, bound: u32, distance: usize) -> PyErr {
        let state = self.object(py, state);
        let bound = if bound == DEAD_END { "inf".to_owned() } else { bound.to_string() };
        let truth = match distance {
            0 => "which is a goal".to_owned(),
            _ => format!("which reaches a goal in {}", fewest_app::words::amount(distance, "move")),
        };
        InputError::new_err(format!(
            "`bound` is too high: it gives {bound} for {state:?}, {truth}\n\
             help: a bound must never be more than the moves that are left"
        ))
    }
}
