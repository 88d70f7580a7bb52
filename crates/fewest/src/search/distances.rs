//! Every state's distance to a goal.

use std::fmt;
use std::sync::Arc;

use super::map::Map;
use crate::engine::bfs::layers::{Hashed, Purpose};
#[cfg(feature = "groups")]
use crate::heuristic::projection::goals::GoalTables;
use crate::puzzle::definition::{Puzzle, Undo};
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::threads;

const STATES_PER_TASK: usize = 1024;

/// Every state's distance to a goal.
///
/// If the goals cannot be listed or moves cannot be followed back, it knows only the states that the starts
/// can reach.
///
/// ```
/// let turns = vec![vec![1, 2, 3, 0], vec![3, 0, 1, 2]];
/// let ring = fewest::Permutations::new(turns, vec![0, 1, 2, 3])?;
/// let table = fewest::Search::new(&ring).distance_table()?;
/// assert_eq!(table.distances(&[vec![2, 3, 0, 1], vec![1, 0, 2, 3]]), [Some(2), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DistanceTable<'a, P: Puzzle> {
    #[cfg_attr(not(feature = "groups"), allow(dead_code, reason = "only a swept table asks it"))]
    puzzle: &'a P,
    store: DistanceStore<'a, P>,
    threads: usize,
}

enum DistanceStore<'a, P: Puzzle> {
    #[cfg(feature = "groups")]
    Swept(Box<GoalTables>),
    FromGoals(Hashed<'a, P>),
    FromStarts(Map<'a, P>, Vec<Option<u32>>),
}

impl<'a, P: Puzzle> DistanceTable<'a, P> {
    pub(super) fn new(puzzle: &'a P, starts: &[P::State], budget: &Arc<Budget>) -> Result<Self, Limit> {
        Ok(Self { puzzle, store: DistanceStore::new(puzzle, starts, budget)?, threads: budget.threads() })
    }

    /// For each state the fewest moves to a goal, or `None` if there is no way. Many at once are
    /// much faster than one at a time.
    pub fn distances(&self, states: &[P::State]) -> Vec<Option<u64>> {
        let mut distances = vec![None; states.len()];
        let tasks = states.chunks(STATES_PER_TASK).zip(distances.chunks_mut(STATES_PER_TASK));
        threads::for_each(self.threads, tasks, |(states, distances)| self.look_up(states, distances));
        distances
    }

    fn look_up(&self, states: &[P::State], distances: &mut [Option<u64>]) {
        let each = states.iter().zip(distances);
        match &self.store {
            #[cfg(feature = "groups")]
            DistanceStore::Swept(tables) => {
                let projections = tables.projections(0);
                let view = self.puzzle.stickers().expect("only stickers are swept");
                let known =
                    each.filter_map(|(state, distance)| Some((tables.state_for(0, view, state)?, distance)));
                let (states, distances): (Vec<_>, Vec<_>) = known.unzip();
                for (distance, found) in
                    distances.into_iter().zip(projections.distances(&projections.probes[0], &states.concat()))
                {
                    *distance = found.map(u64::from);
                }
            }
            DistanceStore::FromGoals(layers) => {
                for (state, distance) in each {
                    *distance = layers.index_of(state).map(|index| layers.depth_at(index) as u64);
                }
            }
            DistanceStore::FromStarts(map, known) => {
                for (state, distance) in each {
                    *distance = map.index_of(state).and_then(|index| known[index]).map(u64::from);
                }
            }
        }
    }
}

impl<'a, P: Puzzle> DistanceStore<'a, P> {
    fn new(puzzle: &'a P, starts: &[P::State], budget: &Arc<Budget>) -> Result<Self, Limit> {
        #[cfg(feature = "groups")]
        if let Some(tables) = GoalTables::of(puzzle, budget)
            && let Some(tables) = tables.into_exact(budget)?
        {
            return Ok(Self::Swept(Box::new(tables)));
        }
        let Some(goals) = puzzle.goals().filter(|_| puzzle.undo() != Undo::Unknown) else {
            let map = Map::explore(puzzle, starts, usize::MAX, budget)?;
            let distances = map.distances_to_goal()?;
            return Ok(Self::FromStarts(map, distances));
        };
        let mut layers = Hashed::new(puzzle, &goals, Purpose::Distances, budget)?;
        while layers.next_layer()? > 0 {}
        Ok(Self::FromGoals(layers))
    }
}

impl<P: Puzzle> fmt::Debug for DistanceTable<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceTable").finish_non_exhaustive()
    }
}
