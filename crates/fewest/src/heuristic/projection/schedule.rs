//! When a search gets its first projections, and better ones.

use std::sync::Arc;

use super::goals::{DueTables, GoalTables};
use super::growth::SearchTime;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

/// Nanoseconds for a unit of work.
const WORK_TIME: f64 = 15.0;
/// The puzzle is not even analysed before the search has done this much work, so an easy start is instant.
const FIRST_WORK: u64 = 100_000;

/// What a search has done, and is about to.
#[derive(Clone, Copy)]
pub(crate) struct Workload {
    /// For the start in hand, on each of `threads`.
    pub done: u64,
    pub threads: usize,
    /// States still to visit under the tables in hand.
    pub ahead: f64,
    /// Whether no other engine is left to go on.
    pub is_urgent: bool,
}

#[derive(Default)]
pub(crate) struct ProjectionTables {
    /// For earlier starts.
    earlier_work: u64,
    is_analysed: bool,
    tables: Option<Box<GoalTables>>,
}

impl ProjectionTables {
    /// `None` before the puzzle is analysed, and if it can have none.
    pub fn in_hand(&self) -> Option<&GoalTables> {
        self.tables.as_deref()
    }

    /// Finds the puzzle's structure, if that has not been tried.
    pub fn analyse<P: Puzzle>(&mut self, puzzle: &P, budget: &Budget) -> Option<&mut GoalTables> {
        if !std::mem::replace(&mut self.is_analysed, true) {
            self.tables = GoalTables::of(puzzle, budget).map(Box::new);
        }
        self.tables.as_deref_mut()
    }

    pub fn add_work(&mut self, work: u64) {
        self.earlier_work += work;
    }

    pub fn forget_effort(&mut self) {
        self.earlier_work = 0;
    }

    /// The tables that are worth their time by now, if any are.
    pub fn due<P: Puzzle>(&mut self, puzzle: &P, workload: Workload, budget: &Budget) -> Option<DueTables> {
        let work = self.earlier_work + workload.done;
        if work < FIRST_WORK && !workload.is_urgent {
            return None;
        }
        let spent = work as f64 * WORK_TIME * workload.threads as f64;
        self.analyse(puzzle, budget)?.due(SearchTime { spent, ahead: workload.ahead * WORK_TIME }, budget)
    }

    /// See [`GoalTables::build`].
    pub fn build(&mut self, due: &DueTables, budget: &Arc<Budget>) -> Result<f64, Limit> {
        self.tables.as_mut().expect("a table is due").build(due, budget)
    }
}
