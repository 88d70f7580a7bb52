//! When a search gets its first projections, and better ones.

use std::sync::{Arc, OnceLock};

use super::growth::{DueTable, Growth, SearchTime};
use super::set::Projections;
use crate::engine::goal_search::Want;
use crate::group::automaton::Automaton;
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
    growth: Option<Box<Growth>>,
    /// For the first solution, and for every one.
    automata: [OnceLock<Automaton>; 2],
}

impl ProjectionTables {
    /// `None` before the puzzle is analysed, and if it can have none.
    pub fn in_hand(&self) -> Option<&Projections> {
        self.growth.as_ref().map(|growth| &growth.projections)
    }

    /// Finds the puzzle's structure, if that has not been tried.
    pub fn analyse<P: Puzzle>(&mut self, puzzle: &P, budget: &Budget) -> Option<&mut Growth> {
        if !std::mem::replace(&mut self.is_analysed, true) {
            let projections = Projections::of(puzzle, budget.simd());
            self.growth = projections.map(|projections| Box::new(Growth::new(projections, budget)));
        }
        self.growth.as_deref_mut()
    }

    /// It skips the sequences of moves that no wanted solution has.
    pub fn automaton(&self, want: Want, has_guards: bool) -> &Automaton {
        let projections = self.in_hand().expect("the puzzle has been analysed");
        let wants_every = want == Want::Every;
        self.automata[usize::from(wants_every)].get_or_init(|| {
            if has_guards {
                projections.never_back()
            } else {
                Automaton::of_shortest(&projections.generators, !wants_every)
            }
        })
    }

    pub fn add_work(&mut self, work: u64) {
        self.earlier_work += work;
    }

    pub fn forget_effort(&mut self) {
        self.earlier_work = 0;
    }

    /// The table that is worth its time by now, if any is.
    pub fn due<P: Puzzle>(&mut self, puzzle: &P, workload: Workload, budget: &Budget) -> Option<DueTable> {
        let work = self.earlier_work + workload.done;
        if work < FIRST_WORK && !workload.is_urgent {
            return None;
        }
        let spent = work as f64 * WORK_TIME * workload.threads as f64;
        self.analyse(puzzle, budget)?.due(SearchTime { spent, ahead: workload.ahead * WORK_TIME }, budget)
    }

    /// Builds what fits of it, and returns how many times as large the largest table has become.
    pub fn build(&mut self, due: &DueTable, budget: &Arc<Budget>) -> Result<f64, Limit> {
        let growth = self.growth.as_mut().expect("a table is due");
        let before = growth.projections.table_bytes().max(1) as f64;
        growth.build_due(due, budget)?;
        Ok((growth.projections.table_bytes() as f64 / before).max(1.0))
    }
}
