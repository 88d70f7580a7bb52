//! Where a census runs, and how an engine is begun there.

use std::sync::Arc;

use super::plan::{CensusPlan, Counter};
use super::stand_ins::{self, Boxed};
use super::sticker_plan::{StickerPlan, analyse};
use crate::engine::grid::census::GridCensus;
use crate::engine::hashed::layers::Hashed;
use crate::engine::layered::{Layered, Seeds};
use crate::engine::ranked::Ranked;
use crate::engine::sweep::census::Sweep;
use crate::engine::sweep::layout::ChunkLayout;
use crate::engine::sweep::orders::layout::OrderLayout;
use crate::engine::sweep::orders::model::Model;
use crate::engine::sweep::stickers::state_of;
use crate::engine::translated::Translated;
use crate::group::permutation::Colour;
use crate::puzzle::definition::Puzzle;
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
    /// If there is one, every engine works on the regrouped puzzle.
    pub stickers: Option<StickerPlan>,
    pub budget: Arc<Budget>,
}

impl<'a, P: Puzzle> Alone<'a, P> {
    #[inline]
    pub fn new(puzzle: &'a P, starts: Option<Vec<P::State>>, budget: Arc<Budget>) -> Self {
        let stickers = analyse(puzzle, starts.as_deref()).and_then(StickerPlan::new);
        Self { puzzle, starts, stickers, budget }
    }

    /// The same with the puzzle as it is written.
    #[cfg(feature = "disk")]
    pub fn as_written(&self, budget: Arc<Budget>) -> Self {
        Self { puzzle: self.puzzle, starts: self.starts.clone(), stickers: None, budget }
    }

    pub fn plan(&self) -> CensusPlan {
        CensusPlan::new(self.puzzle, self.stickers.as_ref(), self.budget.options.max_depth)
    }

    pub fn start_states(&self) -> Vec<P::State> {
        self.starts.clone().unwrap_or_else(|| self.puzzle.starts())
    }

    pub fn layout(&self) -> Result<ChunkLayout, Limit> {
        if let Some(stickers) = &self.stickers {
            return stickers.layout(&self.budget);
        }
        let pieces = self.puzzle.pieces().expect("the plan follows the puzzle");
        let model = Model::of(self.puzzle, pieces, &self.start_states());
        Ok(ChunkLayout::of_orders(OrderLayout::new(&model, &self.budget)?))
    }

    /// A sweep with that layout, as an engine for the puzzle's own states.
    pub fn swept(&self, sweep: Sweep) -> Boxed<'a, P::State> {
        if let Some(stickers) = &self.stickers {
            let analysis = Arc::clone(&stickers.analysis);
            return self
                .ungrouped(stickers, Box::new(sweep.of(move |slots| state_of(slots, &analysis.puzzle))));
        }
        let pieces = self.puzzle.pieces().expect("the plan follows the puzzle");
        Box::new(sweep.of(|slots| pieces.write(slots)))
    }

    /// An engine for the regrouped puzzle, as one for the puzzle's own states.
    pub fn ungrouped(&self, stickers: &StickerPlan, inner: Boxed<'a, Vec<Colour>>) -> Boxed<'a, P::State> {
        let view = self.puzzle.stickers().expect("the plan follows the puzzle");
        let analysis = Arc::clone(&stickers.analysis);
        Box::new(Translated {
            inner,
            translate: Box::new(move |state, visit| {
                visit(view.state_of(&analysis.puzzle.as_written(&state)))
            }),
            weigh: None,
        })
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
        let engine = match (counter, &self.stickers, self.puzzle.on_grid(), &self.starts) {
            (Counter::Sweep, ..) => {
                self.swept(Sweep::in_memory(self.layout()?, &Team::alone(), &self.budget)?)
            }
            (_, Some(stickers), ..) => {
                self.ungrouped(stickers, stand_ins::begin_afresh(counter, stickers, &self.budget)?)
            }
            (Counter::Grid, _, Some(view), None) => Box::new(GridCensus::new(view, None, &self.budget)?),
            (.., Some(starts)) => self.seeded(counter, starts)?,
            (.., None) => self.seeded(counter, &self.puzzle.starts())?,
        };
        Ok(Running { engine, counter, layers: 0 })
    }
}
