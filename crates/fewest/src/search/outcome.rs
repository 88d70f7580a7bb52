//! What a search answers.

use std::fmt;

use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

/// How a search for a goal ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Outcome<T> {
    /// A goal can be reached, and no shorter way exists.
    Solved(T),
    /// No goal can be reached.
    Unsolvable(Proof),
    /// The search stopped before it knew.
    Limit {
        /// What stopped it.
        limit: Limit,
        /// A solution, if there is one, has at least this many moves.
        lower_bound: u64,
    },
}

impl<T> Outcome<T> {
    /// The answer, if solved. This forgets the difference between the other two endings.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(answer) => Some(answer),
            _ => None,
        }
    }

    /// The answer, `None` if unsolvable, or the limit as an error.
    pub fn into_result(self) -> Result<Option<T>, Limit> {
        match self {
            Self::Solved(answer) => Ok(Some(answer)),
            Self::Unsolvable(_) => Ok(None),
            Self::Limit { limit, .. } => Err(limit),
        }
    }

    /// Converts the answer, and keeps any other ending.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        self.and_then(|answer| Outcome::Solved(convert(answer)))
    }

    /// Goes on from the answer, and keeps any other ending.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Outcome<U>) -> Outcome<U> {
        match self {
            Self::Solved(answer) => next(answer),
            Self::Unsolvable(proof) => Outcome::Unsolvable(proof),
            Self::Limit { limit, lower_bound } => Outcome::Limit { limit, lower_bound },
        }
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Proof {
    /// One end of the search ran out of states.
    Exhausted,
    /// The puzzle's own reason, from [`Puzzle::obstacle`](crate::Puzzle::obstacle).
    Invariant(String),
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exhausted => "an exhaustive search found no way from the start to a goal",
            Self::Invariant(reason) => reason,
        })
    }
}

/// A shortest solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution<S, M> {
    /// The moves, in the order they are played.
    pub moves: Vec<M>,
    /// The states passed, from the start to the goal: one more than there are moves.
    pub states: Vec<S>,
    /// The engine that found it.
    pub engine: Engine,
}

/// How many states lie at each distance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Census<S> {
    /// The size of each finished layer, from distance 0.
    pub layers: Vec<u64>,
    /// What stopped the count, or `None` if it is complete.
    pub limit: Option<Limit>,
    /// The smallest states of the last layer, if some were asked for and no resource ran out.
    pub deepest: Vec<S>,
    /// The engine that counted the last layer.
    pub engine: Engine,
}

impl<S> Census<S> {
    /// The number of states in the finished layers.
    pub fn total(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// Converts the deepest states.
    pub fn map<T>(self, convert: impl FnMut(S) -> T) -> Census<T> {
        let Self { layers, limit, deepest, engine } = self;
        Census { layers, limit, deepest: deepest.into_iter().map(convert).collect(), engine }
    }
}
