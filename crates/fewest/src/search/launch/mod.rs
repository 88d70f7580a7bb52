//! Begins the engine that the plan names: on the puzzle's own states or on an encoding, from the starts or from a
//! checkpoint.

#[cfg(feature = "disk")]
pub mod checkpoints;
#[cfg(feature = "groups")]
mod encoded;
pub mod storage;
#[cfg(feature = "disk")]
mod stored_states;

use std::sync::Arc;

use storage::{Origin, Storage};

use super::plan::census::CensusPlan;
use super::plan::cost::{self, Candidate, Counter};
use super::plan::facts::Facts;
#[cfg(feature = "groups")]
use super::plan::facts::analyse;
#[cfg(feature = "groups")]
use crate::encoding::regrouping::Regrouping;
#[cfg(feature = "groups")]
use crate::engine::decoded::Decoded;
use crate::engine::grid::census::GridCensus;
use crate::engine::layered::AnyLayered;
use crate::engine::ranked;
use crate::engine::sweep::layout::ChunkLayout;
use crate::engine::sweep::orders::layout::OrderLayout;
use crate::engine::sweep::orders::model::Model;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

/// An engine at work.
pub(super) struct Running<'a, S> {
    pub engine: AnyLayered<'a, S>,
    pub counter: Counter,
    /// The layers that it has finished; 0 until its origins are counted.
    pub layers: u64,
}

/// A puzzle and its starts, in the terms that they are best counted in.
pub(super) struct Normalised<'a, P: Puzzle> {
    pub puzzle: &'a P,
    /// `None` for the puzzle's own.
    pub starts: Option<Vec<P::State>>,
    /// If there is one, every engine works on that.
    #[cfg(feature = "groups")]
    pub regrouping: Option<Regrouping>,
    candidates: Vec<Candidate>,
}

impl<'a, P: Puzzle> Normalised<'a, P> {
    #[inline]
    pub fn new(puzzle: &'a P, starts: Option<Vec<P::State>>) -> Self {
        #[cfg(feature = "groups")]
        if P::MAY_HAVE_STICKERS
            && let Some(analysis) = analyse(puzzle, starts.as_deref())
            && let Some((regrouping, candidates)) = cost::stickers::regrouped(analysis, &Facts::of(puzzle))
        {
            return Self { puzzle, starts, regrouping: Some(regrouping), candidates };
        }
        Self::as_written(puzzle, starts)
    }

    pub fn as_written(puzzle: &'a P, starts: Option<Vec<P::State>>) -> Self {
        Self {
            puzzle,
            starts,
            #[cfg(feature = "groups")]
            regrouping: None,
            candidates: cost::as_written(&Facts::of(puzzle)),
        }
    }

    pub fn plan(&self, budget: &Budget) -> CensusPlan {
        CensusPlan::new(self.candidates.clone(), budget.options.max_depth)
    }

    pub fn start_states(&self) -> Vec<P::State> {
        self.starts.clone().unwrap_or_else(|| self.puzzle.starts())
    }

    /// Begins an engine at the last checkpoint if it can, and else at the starts.
    pub fn begin(
        &self,
        counter: Counter,
        storage: &Storage<'_>,
        budget: &Arc<Budget>,
    ) -> Result<Running<'a, P::State>, Limit> {
        let origin = storage.origin_for(counter, budget);
        let running = |engine| Running { engine, counter, layers: origin.layers() };
        #[cfg(feature = "groups")]
        if P::MAY_HAVE_STICKERS
            && let Some(regrouping) = &self.regrouping
        {
            let view = self.puzzle.stickers().expect("the plan follows the puzzle");
            let analysis = Arc::clone(&regrouping.analysis);
            return Ok(running(Box::new(Decoded {
                inner: encoded::begin(regrouping, &origin)?,
                decode: Box::new(move |state, visit| {
                    visit(view.state_of(&analysis.puzzle.as_written(&state)))
                }),
                weigh: None,
            })));
        }
        self.begin_as_written(&origin).map(running)
    }

    fn begin_as_written(&self, origin: &Origin<'_>) -> Result<AnyLayered<'a, P::State>, Limit> {
        let Self { puzzle, ref starts, .. } = *self;
        let budget = origin.budget;
        let seeds = || origin.seeds(puzzle, starts.as_deref());
        match origin.counter {
            counter if counter.is_sweep() => {
                let pieces = puzzle.pieces().expect("the plan follows the puzzle");
                let model = Model::of(puzzle, pieces, &self.start_states());
                let sweep = origin.sweep(ChunkLayout::of_orders(OrderLayout::new(&model, budget)?))?;
                Ok(Box::new(sweep.of(|slots| pieces.write(slots))))
            }
            Counter::Grid if P::MAY_BE_GRID => {
                let view = puzzle.on_grid().expect("the plan follows the puzzle");
                // A grid's own starts may be too many to list.
                let seeds = (origin.layers() > 0 || starts.is_some()).then(seeds);
                Ok(Box::new(GridCensus::new(view, seeds.as_deref(), budget)?))
            }
            Counter::Ranked => ranked::begin(puzzle, &*seeds(), budget),
            _ => origin.hashed_or_sorted(puzzle, &*seeds()),
        }
    }
}
