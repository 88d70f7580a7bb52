//! What every engine does to look for a goal.

use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

/// What one step came to.
pub(crate) enum Advance<T> {
    /// More of the same is needed.
    Partway,
    /// A layer, or a round, is finished.
    Layer,
    Done(T),
}

/// The step of a search that ends with a goal, or with `None` if there is none.
pub(crate) type Stepped<'a, S> = Result<Advance<Option<Found<'a, S>>>, Limit>;

/// A search for a goal that can be put aside and taken up again. It is lent a heuristic `H` for each step.
pub(crate) trait GoalSearch<'a, S, H> {
    fn engine(&self) -> Engine;

    /// No solution is shorter. The next step looks for one of this length, and for no longer one.
    fn proved(&self) -> u64;

    /// The states looked at so far.
    fn visited(&self) -> u64;

    /// The time spent so far, in units of one successor of a depth-first search.
    fn work(&self) -> u64;

    /// Goes on until [`proved`](Self::proved) grows, or for about `allowance` more work.
    fn step(&mut self, heuristic: &H, allowance: u64) -> Stepped<'a, S>;

    /// Gives up its memory after a failed step. It may then begin again.
    fn reset(&mut self);

    /// Whether it has met many states by two equally short ways; `None` if it cannot tell.
    fn sees_many_ways(&self) -> Option<bool> {
        None
    }

    /// Whether it can take steps yet.
    fn is_ready(&self, _heuristic: &H) -> bool {
        true
    }

    /// How many states its next round would visit; `None` if it is too far into one to begin again.
    #[cfg_attr(not(feature = "groups"), allow(dead_code, reason = "only projections need a new round"))]
    fn states_ahead(&self) -> Option<f64> {
        None
    }

    /// Begins its round again, under tables that should leave it one state in `gain`.
    #[cfg_attr(not(feature = "groups"), allow(dead_code, reason = "only projections need a new round"))]
    fn restart_round(&mut self, _gain: f64) {}
}

/// How much of the shortest solutions is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Length,
    First,
    Every,
}

/// Whether a successor of a state on a shortest solution, met after this many moves, is on one too.
pub(crate) type LeadsOn<'a, S> = Box<dyn Fn(&S, usize) -> bool + Send + Sync + 'a>;

pub(crate) struct Found<'a, S> {
    pub length: u64,
    pub engine: Engine,
    pub way: Way<'a, S>,
}

pub(crate) enum Way<'a, S> {
    /// For [`Want::Length`].
    Unknown,
    /// For [`Want::First`]: the first states of the first solution, and a test for the rest.
    Begun { trail: Vec<S>, leads_on: LeadsOn<'a, S> },
    /// For [`Want::Every`]: the starts of shortest solutions, and a test from there.
    Guided { starts: Vec<S>, leads_on: LeadsOn<'a, S> },
}

impl<S> Way<'_, S> {
    /// The first solution, with all its states.
    pub fn whole(trail: Vec<S>) -> Self {
        Self::Begun { trail, leads_on: Box::new(|_, _| false) }
    }
}
