//! Where a census runs, and how an engine is begun there.

use std::sync::Arc;

use super::plan::{CensusPlan, Counter, Offer};
#[cfg(feature = "groups")]
use super::sticker_plan::StickerPlan;
use crate::engine::bfs::layers::Hashed;
use crate::engine::grid::census::GridCensus;
use crate::engine::layered::{Boxed, Seeds};
use crate::engine::ranked;
use crate::engine::sweep::census::Sweep;
use crate::engine::sweep::layout::ChunkLayout;
use crate::engine::sweep::orders::layout::OrderLayout;
use crate::engine::sweep::orders::model::Model;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;

/// An engine at work.
pub(super) struct Running<'a, S> {
    pub engine: Boxed<'a, S>,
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
    /// If there is one, every engine works on the regrouped puzzle.
    #[cfg(feature = "groups")]
    pub stickers: Option<StickerPlan>,
    pub budget: Arc<Budget>,
}

impl<'a, P: Puzzle> Alone<'a, P> {
    #[inline]
    pub fn new(puzzle: &'a P, starts: Option<Vec<P::State>>, budget: Arc<Budget>) -> Self {
        Self {
            puzzle,
            #[cfg(feature = "groups")]
            stickers: StickerPlan::of(puzzle, starts.as_deref()),
            starts,
            budget,
        }
    }

    /// The same with the puzzle as it is written.
    #[cfg(feature = "disk")]
    pub fn as_written(&self, budget: Arc<Budget>) -> Self {
        Self { puzzle: self.puzzle, starts: self.starts.clone(), stickers: None, budget }
    }

    pub fn plan(&self) -> CensusPlan {
        #[cfg(feature = "groups")]
        if let Some(stickers) = &self.stickers {
            return CensusPlan::new(&stickers.offer(), self.budget.options.max_depth);
        }
        CensusPlan::new(&Offer::of(self.puzzle), self.budget.options.max_depth)
    }

    pub fn start_states(&self) -> Vec<P::State> {
        self.starts.clone().unwrap_or_else(|| self.puzzle.starts())
    }

    pub fn layout(&self) -> Result<ChunkLayout, Limit> {
        #[cfg(feature = "groups")]
        if let Some(stickers) = &self.stickers {
            return stickers.layout(&self.budget);
        }
        let pieces = self.puzzle.pieces().expect("the plan follows the puzzle");
        let model = Model::of(self.puzzle, pieces, &self.start_states());
        Ok(ChunkLayout::of_orders(OrderLayout::new(&model, &self.budget)?))
    }

    /// A sweep with that layout, as an engine for the puzzle's own states.
    pub fn swept(&self, sweep: Sweep) -> Boxed<'a, P::State> {
        #[cfg(feature = "groups")]
        if let Some(stickers) = &self.stickers {
            return stickers.swept(self.puzzle, sweep);
        }
        let pieces = self.puzzle.pieces().expect("the plan follows the puzzle");
        Box::new(sweep.of(|slots| pieces.write(slots)))
    }

    /// The hash table, the dense rank or the grid, which can begin with any states.
    pub fn seeded(
        &self,
        counter: Counter,
        seeds: &dyn Seeds<P::State>,
    ) -> Result<Boxed<'a, P::State>, Limit> {
        let Self { puzzle, budget, .. } = self;
        Ok(match (counter, puzzle.ranking(), puzzle.on_grid()) {
            (Counter::Ranked, ..) => ranked::begin(*puzzle, seeds, budget)?,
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
        let engine = match (counter, self.puzzle.on_grid(), &self.starts) {
            (Counter::Sweep, ..) => {
                self.swept(Sweep::in_memory(self.layout()?, &Team::alone(), &self.budget)?)
            }
            #[cfg(feature = "groups")]
            _ if let Some(stickers) = &self.stickers => stickers.begin(self.puzzle, counter, &self.budget)?,
            (Counter::Grid, Some(view), None) => Box::new(GridCensus::new(view, None, &self.budget)?),
            (.., Some(starts)) => self.seeded(counter, starts)?,
            (.., None) => self.seeded(counter, &self.puzzle.starts())?,
        };
        Ok(Running { engine, counter, layers: 0 })
    }
}
