//! What every engine does to look for a goal.

use crate::heuristic::tiers::Bounds;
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

/// A search for a goal that can be put aside and taken up again.
pub(crate) trait GoalSearch<'a, S> {
    fn engine(&self) -> Engine;

    /// No solution is shorter. The next step looks for one of this length, and for no longer one.
    fn proved(&self) -> u64;

    /// The states looked at so far.
    fn visited(&self) -> u64;

    /// The time spent so far, in units of one successor of a depth-first search.
    fn work(&self) -> u64;

    /// Goes on until [`proved`](Self::proved) grows, or for about `allowance` more work.
    fn step(&mut self, bounds: &Bounds<S>, allowance: u64) -> Stepped<'a, S>;

    /// Gives up its memory after a failed step. It may then begin again.
    fn reset(&mut self);

    /// Whether it has met many states by two equally short ways; `None` if it cannot tell.
    fn sees_many_ways(&self) -> Option<bool> {
        None
    }

    /// Whether it can take steps yet.
    fn is_ready(&self) -> bool {
        true
    }

    /// The memory for tables that the search has earned by now, if it has.
    fn wish(&mut self, _outlook: Outlook) -> Option<u64> {
        None
    }

    /// Builds the tables that it has just wished for, or what fits of them.
    fn fulfil(&mut self) -> Result<(), Limit> {
        Ok(())
    }
}

/// How a race stands for one engine.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "groups"), allow(dead_code, reason = "only tables from projections are wished for"))]
pub(crate) struct Outlook {
    /// Of all the engines.
    pub work: u64,
    pub is_leading: bool,
    /// Whether no other engine is left.
    pub is_alone: bool,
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
    /// For [`Want::First`]: the first states of the first solution, and a guide for the rest.
    Begun { trail: Vec<S>, leads_on: LeadsOn<'a, S> },
    /// For [`Want::Every`]: the starts of shortest solutions, and a guide from there.
    Guided { starts: Vec<S>, leads_on: LeadsOn<'a, S> },
}

impl<S> Way<'_, S> {
    /// The first solution, with all its states.
    pub fn whole(trail: Vec<S>) -> Self {
        Self::Begun { trail, leads_on: Box::new(|_, _| false) }
    }
}
