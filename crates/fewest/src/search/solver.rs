//! Looks for a goal, as the plan says.

use std::marker::PhantomData;
use std::sync::Arc;

use super::depth_limit;
use super::drive::{LONGEST_STEP, Task, drive};
use super::outcome::{Outcome, Proof};
use super::plan::facts::{Facts, has_bound};
use super::plan::goal::{MOST_STARTS, Members, SolvePlan};
use super::portfolio::{AnyGoalSearch, Portfolio};
use crate::engine::astar::fringe::AStar;
use crate::engine::bidirectional::{Bidirectional, GoalEnd};
use crate::engine::goal_search::{Found, GoalSearch, Stepped, Want};
use crate::engine::grid::distances::{GoalDistances, GridSearch};
use crate::engine::idastar::search::IdaStar;
use crate::engine::idastar::states::StateTree;
use crate::heuristic::maximum::{Heuristics, Tables};
#[cfg(feature = "groups")]
use crate::heuristic::walk::tree::StickerTree;
use crate::puzzle::bound::Bound;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Engine, Progress};
use crate::runtime::weight::weight;

/// In a portfolio, the goal's end grows as if for at most this many starts. Most are solved without it.
const MOST_SHARERS_IN_PORTFOLIO: usize = 64;
/// A state in a hash table takes up to this many bytes beside itself, its room to grow included.
const HASHED_OVERHEAD: usize = 24;

/// Solves one start after another, keeping the tables that they can share.
pub(super) struct Solver<'a, P: Puzzle> {
    pub puzzle: &'a P,
    pub facts: Facts,
    pub budget: Arc<Budget>,
    pub want: Want,
    searches: usize,
    searches_left: usize,
    pub shares_time: bool,
    /// Made when first needed: a grid does without.
    goal_end: Option<GoalEnd<'a, P>>,
    pub heuristics: Heuristics<'a, P>,
    grid_distances: Option<Arc<GoalDistances>>,
}

impl<'a, P: Puzzle> Solver<'a, P> {
    pub fn new(puzzle: &'a P, want: Want, searches: usize, budget: Arc<Budget>) -> Self {
        assert!(want != Want::Length || searches == 1, "a grid that keeps no distances cannot be shared");
        Self {
            puzzle,
            facts: Facts::of(puzzle),
            budget,
            want,
            searches,
            searches_left: searches,
            shares_time: false,
            goal_end: None,
            heuristics: Heuristics { puzzle, tables: Tables::default() },
            grid_distances: None,
        }
    }

    /// Searches from `starts`, or from the puzzle's own.
    pub fn find(&mut self, starts: Option<Vec<P::State>>) -> Outcome<Found<'a, P::State>> {
        let Self { puzzle, want, .. } = *self;
        let sharers = self.searches_left.max(1);
        self.searches_left = sharers - 1;
        if self.shares_time {
            self.budget.share_time(self.searches, self.searches_left);
        }
        // A grid's starts may be too many to list, so it is planned without them.
        if P::MAY_BE_GRID && SolvePlan::new(&self.facts, false, self.searches) == SolvePlan::Grid {
            let view = puzzle.on_grid().expect("the plan follows the puzzle");
            let search =
                GridSearch::new(view, starts.as_deref(), want, &mut self.grid_distances, &self.budget);
            return run_alone(search, &self.budget);
        }

        let mut starts = starts.unwrap_or_else(|| puzzle.starts());
        let has_bound = has_bound(puzzle, &starts);
        let plan = SolvePlan::new(&self.facts, has_bound, self.searches);
        let mut first_obstacle = None;
        starts.retain(|start| match puzzle.obstacle(start) {
            Some(reason) => {
                first_obstacle.get_or_insert(reason);
                false
            }
            None => !puzzle.is_dead_end(start),
        });
        if starts.is_empty() {
            return Outcome::Unsolvable(first_obstacle.map_or(Proof::Exhausted, Proof::Invariant));
        }

        let estimate = starts.iter().filter_map(|start| puzzle.lower_bound(start)).min().unwrap_or(0);
        let is_unshared = sharers == 1 && self.goal_end.is_none();
        let outcome = match plan {
            SolvePlan::Portfolio(members) if members.has_bound || starts.len() <= MOST_STARTS => {
                self.run_portfolio(&starts, members, sharers)
            }
            _ => {
                let goal_end = self.goal_end.get_or_insert_with(|| GoalEnd::new(puzzle));
                let bidirectional =
                    Bidirectional::new(puzzle, &starts, want, sharers, goal_end, &self.budget);
                run_alone(bidirectional, &self.budget)
            }
        };
        let outcome = match outcome {
            Outcome::Unsolvable(_) | Outcome::Limit { limit: Limit::Depth, .. }
                if self.budget.options.max_depth.is_some() =>
            {
                let is_one_ended = self.goal_end.as_ref().is_some_and(|end| end.engine() == Engine::Hashed);
                let was_plain = plan == SolvePlan::Plain && (is_unshared || is_one_ended);
                // A bound that does not prune saves no search, unless it rules out the starts themselves.
                let is_past_limit = u64::from(estimate) >= self.budget.past_depth_limit();
                let saves_search = has_bound && (self.facts.bound_prunes || is_past_limit);
                let is_large = SolvePlan::new(&self.facts, saves_search, 1) != SolvePlan::Plain;
                depth_limit::verdict(puzzle, &starts, is_large, was_plain.then_some(outcome), &self.budget)
            }
            outcome => outcome,
        };
        let Outcome::Limit { limit, lower_bound } = outcome else { return outcome };
        if limit == Limit::Time {
            self.heuristics.tables.forget_effort();
        }
        Outcome::Limit { limit, lower_bound: lower_bound.max(estimate.into()) }
    }

    fn run_portfolio(
        &mut self,
        starts: &[P::State],
        members: Members,
        sharers: usize,
    ) -> Outcome<Found<'a, P::State>> {
        let Self { puzzle, want, ref budget, .. } = *self;
        let least = starts.iter().map(|start| self.heuristics.lower_bound(start)).min().unwrap_or(0);
        let state_bytes = (weight(&starts[0]) + HASHED_OVERHEAD) as f64;
        let fits = |size: f64| size < f64::from(u32::MAX) && budget.has_room_for((size * state_bytes) as u64);
        let is_small = members.has_bound && puzzle.size().is_some_and(fits);

        let goal_end = self.goal_end.get_or_insert_with(|| GoalEnd::new(puzzle));
        let mut bidirectional = Bidirectional::new(
            puzzle,
            starts,
            want,
            sharers.min(MOST_SHARERS_IN_PORTFOLIO),
            goal_end,
            budget,
        );
        let mut a_star = AStar::new(puzzle, starts, want, budget);
        let mut on_states = IdaStar::new(StateTree::new(puzzle, starts, want), least, budget);
        let mut searches: Vec<AnyGoalSearch<'_, 'a, P>> = Vec::new();
        if members.has_bound {
            searches.push(&mut a_star);
        }
        if members.has_pruning_bound {
            searches.push(&mut on_states);
        }
        #[cfg(feature = "groups")]
        let mut on_stickers;
        #[cfg(feature = "groups")]
        if P::MAY_HAVE_STICKERS && members.has_projections && starts.len() <= MOST_STARTS {
            on_stickers = IdaStar::new(StickerTree::new(puzzle, starts, want), 0, budget);
            searches.push(&mut on_stickers);
        }
        searches.push(&mut bidirectional);

        let mut portfolio = Portfolio::new(searches, &mut self.heuristics, sharers, is_small, budget);
        let outcome = conclude(&mut portfolio, budget);
        #[cfg(feature = "groups")]
        portfolio.finish();
        reset_if_interrupted(&mut bidirectional, &outcome);
        outcome
    }
}

/// One engine with all the time, and no heuristic.
struct Solo<'m, 'a, K, S> {
    search: &'m mut K,
    _answer: PhantomData<Found<'a, S>>,
}

impl<'a, K: GoalSearch<'a, S, ()>, S> Task for Solo<'_, 'a, K, S> {
    type End = Option<Found<'a, S>>;

    #[inline]
    fn next_depth(&self) -> u64 {
        self.search.proved()
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a small search has a step for every few states")]
    fn step(&mut self) -> Stepped<'a, S> {
        self.search.step(&(), LONGEST_STEP)
    }

    fn progress(&self) -> Progress {
        let depth = self.search.proved().saturating_sub(1);
        Progress { engine: self.search.engine(), depth, visited: self.search.visited() }
    }
}

#[inline]
fn run_alone<'a, S>(mut search: impl GoalSearch<'a, S, ()>, budget: &Budget) -> Outcome<Found<'a, S>> {
    let outcome = conclude(&mut Solo { search: &mut search, _answer: PhantomData }, budget);
    reset_if_interrupted(&mut search, &outcome);
    outcome
}

#[inline]
fn conclude<T>(task: &mut impl Task<End = Option<T>>, budget: &Budget) -> Outcome<T> {
    match drive(task, budget) {
        Ok(Some(found)) => Outcome::Solved(found),
        Ok(None) => Outcome::Unsolvable(Proof::Exhausted),
        // An engine may have proved more, but the bound must not depend on which one ran.
        Err(Limit::Depth) => Outcome::Limit { limit: Limit::Depth, lower_bound: budget.past_depth_limit() },
        Err(limit) => Outcome::Limit { limit, lower_bound: task.next_depth() },
    }
}

/// Any limit but the depth may stop a step half way, and the next start must not share that.
#[inline]
fn reset_if_interrupted<'a, S, T>(search: &mut impl GoalSearch<'a, S, ()>, outcome: &Outcome<T>) {
    if matches!(outcome, Outcome::Limit { limit, .. } if *limit != Limit::Depth) {
        search.reset();
    }
}
