//! What is known of how near each state is to a goal, for any puzzle.

use std::sync::Arc;

use crate::engine::bfs::layers::{Hashed, Purpose};
use crate::puzzle::definition::{Puzzle, Undo};
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::search::map::Map;

/// The goal's end stops growing at a layer this wide. A walk from the start then does the rest.
const WIDEST: usize = 1 << 20;
/// The same if the puzzle has a lower bound, which does most of the work.
const WIDEST_WITH_BOUND: usize = 1 << 14;

pub(super) enum Nearness<'a, P: Puzzle> {
    /// Layers back from the goals, and the distance that any other state has at least.
    Backward(Hashed<'a, P>, u64),
    /// The states within reach of the starts, and their distances among those.
    Forward(Map<'a, P>, Vec<Option<u32>>),
}

impl<'a, P: Puzzle> Nearness<'a, P> {
    /// For solutions of up to `longest` moves.
    pub fn new(
        puzzle: &'a P,
        starts: &[P::State],
        longest: u64,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let Some(goals) = puzzle.goals().filter(|_| puzzle.undo() != Undo::Unknown) else {
            let mut options = budget.remainder();
            options.max_depth = Some(longest);
            let map = Map::explore(puzzle, starts, usize::MAX, &Budget::start(&options))?;
            let distances = map.distances_within()?;
            return Ok(Self::Forward(map, distances));
        };
        let has_bound = starts.iter().any(|start| puzzle.lower_bound(start).is_some());
        let widest = if has_bound { WIDEST_WITH_BOUND } else { WIDEST };
        let mut layers = Hashed::new(puzzle, &goals, Purpose::Distances, budget)?;
        while (layers.depth() as u64) < longest && layers.frontier().len() < widest {
            if layers.next_layer()? == 0 {
                return Ok(Self::Backward(layers, u64::MAX));
            }
        }
        let beyond = layers.depth() as u64 + 1;
        Ok(Self::Backward(layers, beyond))
    }

    /// `u64::MAX` if no solution that is wanted can pass it.
    pub fn at_least(&self, state: &P::State) -> u64 {
        match self {
            Self::Backward(layers, beyond) => {
                layers.index_of(state).map_or(*beyond, |index| layers.depth_at(index) as u64)
            }
            Self::Forward(map, distances) => {
                map.index_of(state).and_then(|index| distances[index]).map_or(u64::MAX, u64::from)
            }
        }
    }
}
