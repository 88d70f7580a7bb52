//! A puzzle that stays in memory between questions, with the tables that they have built.

use std::ops::Deref;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fewest::{Options, Outcome};
use fewest_packed::{AnySearch, AnySolver, AnyTables};
use fewest_puzzles::{AnyPuzzle, AnyState, Route};

use crate::measure::KeptDistances;

/// What the command, Python and the playground put their questions to: [`solve`](Self::solve),
/// [`shortest`](Self::shortest), [`census`](Self::census), [`verify`](Self::verify), [`scramble`](Self::scramble),
/// [`list_distances`](Self::list_distances) and [`distances_to_goal`](Self::distances_to_goal).
///
/// It dereferences to its puzzle, which reads and shows states and moves.
pub struct Loaded {
    puzzle: AnyPuzzle,
    heuristics: Mutex<AnyTables>,
    pub(crate) distances: Mutex<Option<KeptDistances>>,
}

impl From<AnyPuzzle> for Loaded {
    fn from(puzzle: AnyPuzzle) -> Self {
        Self { puzzle, heuristics: Mutex::default(), distances: Mutex::default() }
    }
}

impl Deref for Loaded {
    type Target = AnyPuzzle;

    fn deref(&self) -> &AnyPuzzle {
        &self.puzzle
    }
}

impl Loaded {
    /// The first shortest solution, from `start` or else from the puzzle's own starts.
    pub fn shortest(&self, start: Option<&AnyState>, options: &Options) -> Outcome<Route> {
        self.with_solver(self.for_shortest(start), 1, options, |solver| {
            let start = self.begin_at(start, solver);
            solver.solve(start)
        })
    }

    /// `start`, or else the first of the puzzle's own.
    pub(crate) fn origin(&self, start: Option<&AnyState>) -> AnyState {
        start.cloned().unwrap_or_else(|| self.search().start())
    }

    /// What to ask `solver` for `start`. If the puzzle has adjustments, the solver is given the starts that they make.
    pub(crate) fn begin_at<'s>(
        &self,
        start: Option<&'s AnyState>,
        solver: &mut dyn AnySolver<'_>,
    ) -> Option<&'s AnyState> {
        let Some(adjustments) = self.adjustments() else { return start };
        solver.start_at(&adjustments.starts(&self.origin(start)));
        None
    }

    /// Frees the tables of earlier solutions.
    pub fn forget_heuristics(&self) {
        *locked(&self.heuristics) = AnyTables::default();
    }

    /// Lends a solver of `search` for exactly this many `starts`, and keeps its tables. A question that is asked meanwhile
    /// does not wait for them, and builds its own.
    pub(crate) fn with_solver<T>(
        &self,
        search: &dyn AnySearch,
        starts: usize,
        options: &Options,
        ask: impl FnOnce(&mut dyn AnySolver<'_>) -> T,
    ) -> T {
        let tables = std::mem::take(&mut *locked(&self.heuristics));
        let mut solver = search.solver_with(tables, starts, true, options);
        let answer = ask(solver.as_mut());
        *locked(&self.heuristics) = solver.take_tables();
        answer
    }
}

/// What is kept is replaced whole, so a question that panicked has left nothing half done.
pub(crate) fn locked<T>(kept: &Mutex<T>) -> MutexGuard<'_, T> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
