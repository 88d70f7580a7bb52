use crate::{Outcome, Solution};

/// A search state by state, for showing how it went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace<S, M> {
    /// The states in the order that they were reached.
    pub visits: Vec<Visit<S>>,
    /// How it ended. A search that outgrows the trace ends in a memory limit.
    pub outcome: Outcome<Solution<S, M>>,
}

/// The reaching of one state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit<S> {
    /// The state.
    pub state: S,
    /// Whether the goal's end of the search reached it.
    pub is_backward: bool,
    /// Its distance from that end.
    pub depth: usize,
    /// The visit that was being expanded; `None` for a start or a goal.
    pub parent: Option<usize>,
}

impl<S> Visit<S> {
    /// Converts the state.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Visit<T> {
        let Self { state, is_backward, depth, parent } = self;
        Visit { state: convert(state), is_backward, depth, parent }
    }
}
