//! How a search ends that has no solution within its depth limit.
//!
//! An engine may happen to prove that there is none at all, but which engine gets how far depends on memory,
//! stored tables and earlier starts. So one search decides, which depends on none of them: the plain one, from
//! both ends where the puzzle allows. The puzzle is unsolvable if that runs out of states within the limit.

use std::sync::Arc;

use super::outcome::{Outcome, Proof};
use super::solutions::FALSE_HINTS;
use crate::engine::bidirectional::{Bidirectional, GoalEnd};
use crate::engine::goal_search::{Advance, GoalSearch, Want};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

/// In a puzzle that is too large for the plain search alone, it gives up before a layer of about this many
/// states, or after this many in all.
const WIDEST_LAYER: u64 = 1 << 14;
const MOST_STATES: u64 = 1 << 20;

/// A puzzle `is_large` if one start would get a portfolio. `plain` is how the plain search ended, if it has just run with no help from earlier starts.
pub(super) fn verdict<P: Puzzle, T>(
    puzzle: &P,
    starts: &[P::State],
    is_large: bool,
    plain: Option<Outcome<T>>,
    budget: &Arc<Budget>,
) -> Outcome<T> {
    if let Some(outcome) = plain.filter(|_| !is_large) {
        return outcome;
    }
    match run_out(puzzle, starts, is_large, budget) {
        Ok(()) => Outcome::Unsolvable(Proof::Exhausted),
        Err(limit) => Outcome::Limit { limit, lower_bound: budget.past_depth_limit() },
    }
}

#[cold]
fn run_out<P: Puzzle>(
    puzzle: &P,
    starts: &[P::State],
    is_large: bool,
    budget: &Arc<Budget>,
) -> Result<(), Limit> {
    let mut goal_end = GoalEnd::new(puzzle);
    let bidirectional: &mut dyn GoalSearch<'_, P::State, ()> =
        &mut Bidirectional::new(puzzle, starts, Want::Length, 1, &mut goal_end, budget);
    let (mut visited, mut last_layer) = (0, 1);
    loop {
        budget.allow_depth(bidirectional.proved())?;
        budget.check()?;
        if let Advance::Done(found) = bidirectional.step(&(), u64::MAX)? {
            if found.is_some() {
                puzzle.promise_is_false(FALSE_HINTS);
            }
            return Ok(());
        }
        let layer = bidirectional.visited() - visited;
        let expected = layer.saturating_mul(layer) / last_layer;
        if is_large && visited > 0 && (expected > WIDEST_LAYER || visited > MOST_STATES) {
            return Err(Limit::Depth);
        }
        visited += layer;
        last_layer = layer.max(1);
    }
}
