//! Where a census runs, and how an engine is begun there.

use std::sync::Arc;

use super::plan::Counter;
use crate::engine::grid::census::GridCensus;
use crate::engine::hashed::layers::Hashed;
use crate::engine::layered::{Layered, Seeds};
use crate::engine::ranked::Ranked;
use crate::engine::sweep::census::Sweep;
use crate::engine::sweep::orders::layout::ChunkLayout;
use crate::engine::sweep::orders::model::Model;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Pieces;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;

/// An engine at work.
pub(super) struct Running<'a, S> {
    pub engine: Box<dyn Layered<S> + 'a>,
    pub counter: Counter,
    /// The layers that it has finished; 0 until its origins are counted.
    pub layers: u64,
}

pub(super) trait Site<'a> {
    type State;

    fn with_team<T>(&self, work: impl FnOnce(&Team<'_>) -> T) -> T;

    /// Begins an engine at the last checkpoint if it can, and else at the starts.
    fn begin(&self, counter: Counter) -> Result<Running<'a, Self::State>, Limit>;

    /// Learns that `running` has just found a layer of this size, which is 0 after the last.
    #[inline]
    fn record(&mut self, _running: &mut Running<'a, Self::State>, _size: u64) -> Result<(), Limit> {
        Ok(())
    }
}

/// One process's memory.
pub(super) struct Alone<'a, P: Puzzle> {
    pub puzzle: &'a P,
    /// `None` for the puzzle's own.
    pub starts: Option<Vec<P::State>>,
    pub budget: Arc<Budget>,
}

impl<'a, P: Puzzle> Alone<'a, P> {
    pub fn start_states(&self) -> Vec<P::State> {
        self.starts.clone().unwrap_or_else(|| self.puzzle.starts())
    }

    pub fn layout(&self) -> Result<(ChunkLayout, &'a dyn Pieces<P::State>), Limit> {
        let pieces = self.puzzle.pieces().expect("the plan follows the puzzle");
        let model = Model::of(self.puzzle, pieces, &self.start_states());
        Ok((ChunkLayout::new(&model, &self.budget)?, pieces))
    }

    /// The hash table, the dense rank or the grid, which can begin with any states.
    pub fn seeded(
        &self,
        counter: Counter,
        seeds: &dyn Seeds<P::State>,
    ) -> Result<Box<dyn Layered<P::State> + 'a>, Limit> {
        let Self { puzzle, budget, .. } = self;
        Ok(match (counter, puzzle.ranking(), puzzle.on_grid()) {
            (Counter::Ranked, Some(rank), _) => Box::new(Ranked::new(*puzzle, rank, seeds, budget)?),
            (Counter::Grid, _, Some(view)) => Box::new(GridCensus::new(view, Some(seeds), budget)?),
            (Counter::Hashed, ..) => Box::new(Hashed::counting(*puzzle, seeds, budget)?),
            _ => unreachable!("the plan follows the puzzle"),
        })
    }
}

impl<'a, P: Puzzle> Site<'a> for Alone<'a, P> {
    type State = P::State;

    #[inline]
    fn with_team<T>(&self, work: impl FnOnce(&Team<'_>) -> T) -> T {
        work(&Team::alone())
    }

    fn begin(&self, counter: Counter) -> Result<Running<'a, P::State>, Limit> {
        let engine: Box<dyn Layered<P::State>> = match (counter, self.puzzle.on_grid(), &self.starts) {
            (Counter::Sweep, ..) => {
                let (layout, pieces) = self.layout()?;
                Box::new(Sweep::in_memory(layout, &Team::alone(), &self.budget)?.of(pieces))
            }
            (Counter::Grid, Some(view), None) => Box::new(GridCensus::new(view, None, &self.budget)?),
            (_, _, Some(starts)) => self.seeded(counter, starts)?,
            (_, _, None) => self.seeded(counter, &self.puzzle.starts())?,
        };
        Ok(Running { engine, counter, layers: 0 })
    }
}
