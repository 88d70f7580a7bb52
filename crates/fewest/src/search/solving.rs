//! One question after another about a puzzle, with shared tables.

use std::fmt;
use std::ops::ControlFlow;

use super::listing::lister::{self, Listing};
use super::outcome::{Outcome, Solution};
use super::solutions::{Solutions, first};
use super::solver::Solver;
use crate::engine::goal_search::{Found, Want};
use crate::heuristic::maximum::Tables;
use crate::puzzle::definition::Puzzle;

/// Solves starts as they come. They share their tables, and one time limit.
///
/// Each question takes a start, or `None` for those of the [`Search`](crate::Search).
///
/// ```
/// use std::ops::ControlFlow;
///
/// use fewest::{Listing, Search};
///
/// let puzzle = fewest::puzzle(|| [1_u32], |&n| [("+1", n + 1), ("*3", n * 3)], |&n| n == 6);
/// let mut solving = Search::new(&puzzle).solving(2);
/// assert_eq!(solving.solve(Some(5)).solved().unwrap().moves, ["+1"]);
///
/// let mut lengths = Vec::new();
/// let shortest = solving.list(None, Listing { slack: 3, distinct: false }, |solution| {
///     lengths.push(solution.moves.len());
///     ControlFlow::Continue(())
/// });
/// assert_eq!((shortest.solved(), lengths), (Some(2), vec![2, 4, 5]));
/// ```
pub struct Solving<'a, P: Puzzle> {
    pub(super) solver: Solver<'a, P>,
    pub(super) starts: Option<Vec<P::State>>,
}

impl<'a, P: Puzzle> Solving<'a, P> {
    /// For exactly as many questions as it was made for. Each is then sure of [a share](crate::TimeShares) of the
    /// time limit.
    #[must_use]
    pub fn sharing_time(mut self) -> Self {
        self.solver.shares_time = true;
        self
    }

    /// Its tables, for [`Search::solving_with`](crate::Search::solving_with).
    #[doc(hidden)]
    pub fn take_tables(&mut self) -> Tables<P::State> {
        std::mem::take(&mut self.solver.heuristics.tables)
    }

    /// Makes these the starts of each later question that gives none.
    #[doc(hidden)]
    pub fn start_at(&mut self, starts: Vec<P::State>) {
        self.starts = Some(starts);
    }

    fn starts_for(&self, start: Option<P::State>) -> Option<Vec<P::State>> {
        start.map(|start| vec![start]).or_else(|| self.starts.clone())
    }

    fn find(&mut self, starts: Option<Vec<P::State>>, want: Want) -> Outcome<Found<'a, P::State>> {
        self.solver.want = want;
        self.solver.find(starts)
    }

    /// As [`Search::solve`](crate::Search::solve).
    pub fn solve(&mut self, start: Option<P::State>) -> Outcome<Solution<P::State, P::Move>> {
        let found = self.find(self.starts_for(start), Want::First);
        found.and_then(|found| first(self.solver.puzzle, found, &self.solver.budget))
    }

    /// As [`Search::solve_all`](crate::Search::solve_all). The search from the goals grows only while no
    /// earlier answer is kept.
    pub fn solve_all(&mut self, start: Option<P::State>) -> Outcome<Solutions<'a, P>> {
        let found = self.find(self.starts_for(start), Want::Every);
        found.and_then(|found| Solutions::of(self.solver.puzzle, found, &self.solver.budget))
    }

    /// Shows `visit` the solutions that `listing` asks for as they are found, until it breaks: the
    /// shortest first, and then by start and in move order. Gives the length of the shortest.
    pub fn list(
        &mut self,
        start: Option<P::State>,
        listing: Listing,
        mut visit: impl FnMut(&Solution<P::State, P::Move>) -> ControlFlow<()>,
    ) -> Outcome<u64>
    where
        P::Move: PartialEq,
    {
        let starts = self.starts_for(start);
        self.find(starts.clone(), Want::First).map(|found| (found.length, found.engine)).and_then(
            |(shortest, engine)| {
                let starts = starts.unwrap_or_else(|| self.solver.puzzle.starts());
                let longest = shortest
                    .saturating_add(listing.slack)
                    .min(self.solver.budget.options.max_depth.unwrap_or(u64::MAX));
                match lister::list(
                    &mut self.solver,
                    &starts,
                    (shortest..=longest, engine),
                    listing.distinct,
                    &mut visit,
                ) {
                    Ok(()) => Outcome::Solved(shortest),
                    Err(limit) => Outcome::Limit { limit, lower_bound: shortest },
                }
            },
        )
    }
}

impl<P: Puzzle> fmt::Debug for Solving<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solving").finish_non_exhaustive()
    }
}
