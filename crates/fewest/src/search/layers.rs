//! A census in one process's memory.

use std::fmt;
use std::sync::Arc;

use super::counting::{Counting, Stepping};
use super::drive::next_layer;
use super::launch::Normalised;
use super::launch::storage::Storage;
use super::outcome::Census;
use super::plan::census::Progression;
use super::smallest::smallest;
use crate::engine::layered::TryVisit;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Pacer};
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

/// A census in progress.
///
/// ```
/// let ring = fewest::puzzle(|| [0_u8], |&n| [((), (n + 1) % 5), ((), (n + 4) % 5)], |_| false);
/// let mut wave = fewest::Search::new(&ring).wave();
/// let mut distances = [0; 5];
/// while wave.advance()?.is_some() {
///     wave.for_each(|state| distances[state as usize] = wave.depth());
/// }
/// assert_eq!(distances, [0, 1, 2, 2, 1]);
/// # Ok::<(), fewest::Limit>(())
/// ```
pub struct Wave<'a, P: Puzzle> {
    counting: Counting<'a, P>,
    budget: Arc<Budget>,
    ending: Option<Result<(), Limit>>,
}

impl<'a, P: Puzzle> Wave<'a, P> {
    pub(super) fn new(puzzle: &'a P, starts: Option<Vec<P::State>>, budget: Arc<Budget>) -> Self {
        Self::of(Normalised::new(puzzle, starts), budget)
    }

    pub(super) fn of(puzzle: Normalised<'a, P>, budget: Arc<Budget>) -> Self {
        let plan = puzzle.plan(&budget);
        Self {
            counting: Counting::new(puzzle, plan, Progression::NONE, Arc::clone(&budget)),
            budget,
            ending: None,
        }
    }

    /// Finds the next layer, beginning with the starts, and returns its size; `None` after the last.
    #[inline]
    pub fn advance(&mut self) -> Result<Option<u64>, Limit> {
        if self.ending.is_none() {
            let team = Team::alone();
            let mut task = Stepping { counting: &mut self.counting, storage: &mut Storage::in_memory(&team) };
            match next_layer(&mut task, &self.budget) {
                Ok(None) => return Ok(Some(self.counting.growth.last_size)),
                ending => self.ending = Some(ending.map(drop)),
            }
        }
        match &self.ending {
            Some(Err(limit)) => Err(limit.clone()),
            _ => Ok(None),
        }
    }

    /// The distance of the newest layer.
    pub fn depth(&self) -> u64 {
        self.counting.growth.layers.saturating_sub(1)
    }

    /// The engine at work. A hash table counts the first layers, and a faster engine may take over.
    pub fn engine(&self) -> Engine {
        self.counting.engine
    }

    /// Visits the states of the newest layer, in an order that depends on the engine. Visits
    /// nothing after any limit but the depth.
    pub fn for_each(&self, mut visit: impl FnMut(P::State)) {
        let visited = self.visit_layer(&mut |state| {
            visit(state);
            Ok(())
        });
        visited.expect("an engine in memory fails only if its visitor does");
    }

    /// The same, until `visit` fails, the time is up or the search is cancelled.
    pub fn try_for_each(&self, mut visit: impl FnMut(P::State) -> Result<(), Limit>) -> Result<(), Limit> {
        let mut pacer = Pacer::default();
        self.visit_layer(&mut |state| {
            pacer.count(1, &self.budget)?;
            visit(state)
        })
    }

    pub(super) fn visit_layer(&self, visit: TryVisit<'_, P::State>) -> Result<(), Limit> {
        match self.ending {
            None | Some(Ok(()) | Err(Limit::Depth)) => self.counting.visit_frontier(visit),
            Some(Err(_)) => Ok(()),
        }
    }

    /// Runs to the end.
    pub(super) fn count(&mut self) -> Census<P::State> {
        let mut layers = Vec::new();
        let ending = self.counting.run(&mut Storage::in_memory(&Team::alone()), &mut layers);
        self.ending = Some(ending.clone());
        Census { layers, limit: ending.err(), deepest: Vec::new(), engine: self.engine() }
    }

    /// Runs to the end, and keeps the `deepest` smallest states of the last layer.
    pub(super) fn count_with_deepest(mut self, deepest: usize) -> Census<P::State>
    where
        P::State: Ord,
    {
        let mut census = self.count();
        match smallest(deepest, &self.budget, |visit| self.visit_layer(visit)) {
            Ok(states) => census.deepest = states,
            Err(limit) => census.limit = Some(limit),
        }
        census
    }
}

impl<P: Puzzle> fmt::Debug for Wave<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wave")
            .field("engine", &self.engine())
            .field("depth", &self.depth())
            .finish_non_exhaustive()
    }
}
