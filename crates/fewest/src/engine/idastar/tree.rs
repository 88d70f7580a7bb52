//! What IDA* searches.

use std::sync::Arc;

use super::round::Subtree;
use crate::engine::goal_search::Way;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

/// The paths from some starts, pruned by a heuristic `H`. It can be cut into branches, for a worker on each thread.
pub(crate) trait Tree<'a, S, H>: Sync {
    /// A path from a start, and all that lies below it.
    type Branch: Send + Sync;
    /// A thread's buffers, and what it has found.
    type Worker: Send;

    const ENGINE: Engine;

    /// Whether the heuristic has what it needs.
    fn is_ready(&self, _heuristic: &H) -> bool {
        true
    }

    /// Looks at the starts, before the first round and under new tables. Gives a length that a solution has at
    /// least, or `None` if there is none.
    fn estimate_starts(&mut self, heuristic: &H) -> Option<u32>;

    /// The solutions, if the heuristic is so exact that no search is needed.
    fn solved_by_heuristic(&self, _pass: Iteration<'_, H>) -> Option<Way<'a, S>> {
        None
    }

    fn cut(&self, sizes: RoundSizes, budget: &Budget) -> Cut;

    fn worker(
        &self,
        pass: Iteration<'_, H>,
        sizes: RoundSizes,
        budget: &Arc<Budget>,
    ) -> Result<Self::Worker, Limit>;

    /// The branches of no moves, in order.
    fn roots(&self, threshold: u32) -> Vec<Self::Branch>;

    /// The memory of a branch of this many moves.
    fn branch_bytes(&self, depth: u32) -> usize;

    /// Adds the children of `branch` that the heuristic admits, in move order.
    fn split(
        &self,
        pass: Iteration<'_, H>,
        worker: &mut Self::Worker,
        branch: &Self::Branch,
        children: &mut Vec<Self::Branch>,
    );

    /// Drops some of the branches of one depth, if no solution that is wanted can lie below them.
    fn drop_needless(&self, _pass: Iteration<'_, H>, _branches: &mut Vec<Self::Branch>, _cut: &Cut) {}

    /// Searches a branch, or goes on with it for a while. Returns whether it is finished.
    fn search(
        &self,
        pass: Iteration<'_, H>,
        worker: &mut Self::Worker,
        task: &Subtree<'_, Self::Branch>,
    ) -> Result<bool, Limit>;

    /// How many states a worker has looked at.
    fn visited(worker: &Self::Worker) -> u64;

    /// What the workers have found, once every branch that is wanted is finished.
    fn conclude(&self, pass: Iteration<'_, H>, workers: Vec<Self::Worker>) -> Result<RoundEnd<'a, S>, Limit>;
}

/// What stays the same throughout a round.
pub(crate) struct Iteration<'h, H> {
    pub heuristic: &'h H,
    /// The length of the solutions that it looks for.
    pub threshold: u32,
}

impl<H> Clone for Iteration<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H> Copy for Iteration<'_, H> {}

/// The states that the last round visited, and the one before it.
#[derive(Clone, Copy, Default)]
pub(crate) struct RoundSizes {
    pub last: f64,
    pub before_last: f64,
}

impl RoundSizes {
    /// Rounds grow unevenly while they are small.
    const MOST_GROWTH: f64 = 30.0;

    pub fn expected_next(self) -> f64 {
        let growth = self.last / self.before_last.max(1.0);
        self.last * growth.clamp(1.0, Self::MOST_GROWTH)
    }
}

/// How a round is to be shared.
pub(crate) struct Cut {
    pub threads: usize,
    /// It is split until it has at least this many branches.
    pub branches: usize,
}

pub(crate) enum RoundEnd<'a, S> {
    Solved(Way<'a, S>),
    /// The threshold must rise by this much.
    Raise(u32),
    /// Nothing was pruned, so there is no solution.
    Exhausted,
}
