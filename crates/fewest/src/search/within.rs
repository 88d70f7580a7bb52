//! The cells of a grid that lie near its starts.

use std::sync::Arc;

use super::drive::{Task, drive};
use crate::engine::goal_search::Advance;
use crate::engine::grid::census::GridCensus;
use crate::engine::grid::distances::LEG;
use crate::engine::layered::Seeds;
use crate::puzzle::cells::{Cell, Cells};
use crate::puzzle::grid::Grid;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Engine, Progress};

struct Spreading<'a> {
    census: GridCensus<'a, Cell>,
    steps: u64,
}

impl Task for Spreading<'_> {
    type End = ();

    /// The number of steps is the only depth limit.
    fn next_depth(&self) -> u64 {
        0
    }

    fn step(&mut self) -> Result<Advance<()>, Limit> {
        let has_more = self.census.skip(LEG.min(self.steps - self.census.depth()))?;
        Ok(if has_more && self.census.depth() < self.steps { Advance::Layer } else { Advance::Done(()) })
    }

    fn progress(&self) -> Progress {
        Progress { engine: Engine::Grid, depth: self.census.depth(), visited: 0 }
    }
}

pub(super) fn within(
    grid: &Grid,
    starts: Option<&dyn Seeds<Cell>>,
    steps: u64,
    budget: &Arc<Budget>,
) -> Result<Cells, Limit> {
    let mut spreading = Spreading { census: GridCensus::new(grid, starts, budget)?, steps };
    drive(&mut spreading, budget)?;
    budget.require(grid.open.bytes())?;
    Ok(spreading.census.covered())
}
