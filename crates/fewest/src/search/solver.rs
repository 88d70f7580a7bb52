//! Chooses the engine that looks for a goal.

use std::sync::Arc;

use crate::engine::deepen::Deepening;
use crate::engine::hashed::Meeting;
use crate::runtime::budget::Budget;
use crate::search::solutions::{Found, Want};
use crate::{Limit, Outcome, Proof, Puzzle, Structure, grid};

/// A puzzle with a lower bound gets this many states of breadth-first search before IDA* takes over.
const PATIENCE: usize = 2000;
/// A puzzle this small is searched breadth-first even if it has a lower bound.
const SMALL: f64 = 4e6;

/// Solves one start after another, keeping the tables that they can share.
pub(crate) struct Solver<'a, P: Puzzle> {
    puzzle: &'a P,
    pub budget: Arc<Budget>,
    /// Made when first needed: a grid does without.
    meeting: Option<Meeting<'a, P>>,
    deepening: Deepening,
    field: grid::SharedField,
}

impl<'a, P: Puzzle> Solver<'a, P> {
    pub fn new(puzzle: &'a P, budget: Arc<Budget>) -> Self {
        Self {
            puzzle,
            budget,
            meeting: None,
            deepening: Deepening::default(),
            field: grid::SharedField::default(),
        }
    }

    /// Searches from `starts`, or from the puzzle's own. `sharers` counts the searches to come,
    /// this one included.
    pub fn find(
        &mut self,
        starts: Option<Vec<P::State>>,
        want: Want,
        sharers: usize,
    ) -> Outcome<Found<'a, P::State>> {
        let puzzle = self.puzzle;
        if let Structure::Grid(view) = puzzle.structure() {
            return self.field.search(view, starts.as_deref(), want, &self.budget);
        }
        let mut starts = starts.unwrap_or_else(|| puzzle.starts());
        let mut first_obstacle = None;
        starts.retain(|start| puzzle.obstacle(start).map(|why| first_obstacle.get_or_insert(why)).is_none());
        if starts.is_empty() {
            return Outcome::Unsolvable(first_obstacle.map_or(Proof::Exhausted, Proof::Invariant));
        }

        let meeting = self.meeting.get_or_insert_with(|| Meeting::new(puzzle, &self.budget));
        let estimate = starts.iter().filter_map(|start| puzzle.lower_bound(start)).min();
        let mut lower_bound = estimate.unwrap_or(0) as u64;
        if estimate.is_some() && puzzle.size().is_none_or(|size| size > SMALL) {
            match meeting.search(starts.clone(), want, sharers.min(64), PATIENCE) {
                None | Some(Outcome::Limit { limit: Limit::Memory { .. }, .. }) => {}
                Some(outcome) => return at_least(outcome, lower_bound),
            }
            lower_bound = lower_bound.max(meeting.lower_bound);
            if let Some(outcome) =
                self.deepening.search(puzzle, &starts, &mut lower_bound, want, &self.budget)
            {
                return outcome;
            }
        }
        let outcome = meeting.search(starts, want, sharers, usize::MAX);
        at_least(outcome.expect("an endlessly patient search does not give up"), lower_bound)
    }
}

fn at_least<T>(outcome: Outcome<T>, proved: u64) -> Outcome<T> {
    match outcome {
        Outcome::Limit { limit, lower_bound } => {
            Outcome::Limit { limit, lower_bound: lower_bound.max(proved) }
        }
        ended => ended,
    }
}
