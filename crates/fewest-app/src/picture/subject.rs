//! What a picture shows.

use fewest_puzzles::text::{Message, message};
use fewest_puzzles::{AnyState, Route};

use crate::Solution;

/// What a search has found.
pub enum Subject {
    /// This solution.
    Solved(Solution),
    /// That there is none.
    Unsolvable {
        /// Where from, if not from the puzzle's own starts.
        start: Option<AnyState>,
    },
    /// That a limit came first.
    Stopped {
        /// Where from, if not from the puzzle's own starts.
        start: Option<AnyState>,
        /// No solution is shorter.
        lower_bound: u64,
    },
    /// The finished layers of a census.
    Census {
        /// Their sizes.
        layers: Vec<u64>,
        /// Whether they are counted from the goal.
        to_goal: bool,
        /// Whether a limit other than the depth came before the end.
        is_stopped: bool,
    },
}

impl Subject {
    pub(super) fn route(&self) -> Option<&Route> {
        if let Self::Solved(solution) = self { Some(&solution.route) } else { None }
    }

    /// The last layer that the search has finished, if it did not finish them all.
    pub(super) fn last_depth(&self) -> Option<u64> {
        match self {
            Self::Solved(solution) => Some(solution.route.moves.len() as u64),
            Self::Unsolvable { .. } => None,
            Self::Stopped { lower_bound, .. } => Some(lower_bound.saturating_sub(1)),
            Self::Census { layers, .. } => Some(layers.len().saturating_sub(1) as u64),
        }
    }

    /// What each of its scenes must say, so that it is not taken for another kind of result.
    pub(super) fn remarks(&self) -> Vec<Message> {
        match *self {
            Self::Solved(..) => Vec::new(),
            Self::Unsolvable { .. } => vec![message!("picture-unsolvable")],
            Self::Stopped { lower_bound, .. } => vec![message!("picture-at-least", moves = lower_bound)],
            Self::Census { to_goal, is_stopped, .. } => {
                let stopped = is_stopped.then_some(message!("picture-stopped"));
                stopped.into_iter().chain(to_goal.then_some(message!("picture-to-goal"))).collect()
            }
        }
    }
}
