//! Makes round after round, and raises the threshold between them.

use std::sync::Arc;

use super::round::Round;
use super::tree::{Iteration, RoundEnd, RoundSizes, Tree};
use crate::engine::goal_search::{Advance, Found, GoalSearch, Stepped, Way};
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

pub(crate) struct IdaStar<'m, 'a, S, H, T: Tree<'a, S, H>> {
    tree: T,
    budget: &'m Arc<Budget>,
    threshold: u32,
    /// Whether the starts have been estimated under the tables in hand.
    has_begun: bool,
    round: Option<Round<T::Branch, T::Worker>>,
    sizes: RoundSizes,
    /// In the finished rounds.
    visited: u64,
    work: u64,
}

impl<'m, 'a, S, H, T: Tree<'a, S, H>> IdaStar<'m, 'a, S, H, T> {
    /// No solution is shorter than `threshold`.
    pub fn new(tree: T, threshold: u32, budget: &'m Arc<Budget>) -> Self {
        let sizes = RoundSizes::default();
        Self { tree, budget, threshold, has_begun: false, round: None, sizes, visited: 0, work: 0 }
    }

    fn visited_in_round(&self) -> u64 {
        self.round.iter().flat_map(Round::workers).map(T::visited).sum()
    }

    fn found(&self, way: Way<'a, S>) -> Advance<Option<Found<'a, S>>> {
        Advance::Done(Some(Found { length: self.threshold.into(), engine: T::ENGINE, way }))
    }

    fn end_round(&mut self, pass: Iteration<'_, H>) -> Stepped<'a, S> {
        let visited = self.visited_in_round();
        self.visited += visited;
        self.sizes = RoundSizes { last: visited as f64, before_last: self.sizes.last };
        let workers = self.round.take().expect("a round has ended").into_workers();
        match self.tree.conclude(pass, workers)? {
            RoundEnd::Solved(way) => Ok(self.found(way)),
            RoundEnd::Exhausted => Ok(Advance::Done(None)),
            RoundEnd::Raise(rise) => {
                let too_deep = Limit::States { most: u32::MAX.into() };
                self.threshold = self.threshold.checked_add(rise).ok_or(too_deep)?;
                Ok(Advance::Layer)
            }
        }
    }
}

impl<'a, S, H: Sync, T: Tree<'a, S, H>> GoalSearch<'a, S, H> for IdaStar<'_, 'a, S, H, T> {
    fn engine(&self) -> Engine {
        T::ENGINE
    }

    fn proved(&self) -> u64 {
        self.threshold.into()
    }

    fn visited(&self) -> u64 {
        self.visited + self.visited_in_round()
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn step(&mut self, heuristic: &H, allowance: u64) -> Stepped<'a, S> {
        // 1. Look at the starts. That is a step of its own, so that the depth limit applies to what it proves.
        if !self.has_begun {
            let Some(estimate) = self.tree.estimate_starts(heuristic) else { return Ok(Advance::Done(None)) };
            self.threshold = self.threshold.max(estimate);
            self.has_begun = true;
            return Ok(Advance::Partway);
        }

        // 2. Begin a round, unless one is under way or none is needed.
        let pass = Iteration { heuristic, threshold: self.threshold };
        if let Some(way) = self.tree.solved_by_heuristic(pass) {
            return Ok(self.found(way));
        }
        let round = match &mut self.round {
            Some(round) => round,
            none => none.insert(Round::new(&self.tree, pass, self.sizes, self.budget)?),
        };

        // 3. Search. Even a round with no branches counts as some work.
        self.work += round.run(&self.tree, pass, allowance)? + 1;
        if round.is_finished() { self.end_round(pass) } else { Ok(Advance::Partway) }
    }

    fn reset(&mut self) {
        self.visited += self.visited_in_round();
        self.round = None;
    }

    fn is_ready(&self, heuristic: &H) -> bool {
        self.tree.is_ready(heuristic)
    }

    fn states_ahead(&self) -> Option<f64> {
        let is_past_half = self.round.as_ref().is_some_and(Round::is_past_half);
        (!is_past_half).then(|| self.sizes.expected_next())
    }

    fn restart_round(&mut self, gain: f64) {
        self.reset();
        self.has_begun = false;
        self.sizes = RoundSizes { last: self.sizes.last / gain, before_last: self.sizes.before_last / gain };
    }
}
