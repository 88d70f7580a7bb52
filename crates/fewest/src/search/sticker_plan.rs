//! The part of the plan that is for puzzles of stickers: which dense engines would beat the hash table.

use std::sync::Arc;

use super::plan::Offer;
use crate::encoding::classes::key::Fields;
use crate::encoding::classes::puzzle::images;
use crate::encoding::numbered::elements::Elements;
use crate::encoding::numbered::puzzle::{Numbered, Numbering};
use crate::encoding::numbered::sets::SetNumbering;
use crate::engine::sweep::layout::ChunkLayout;
use crate::engine::sweep::matrix::cost::Costs;
use crate::engine::sweep::matrix::layout::MatrixLayout;
use crate::engine::sweep::matrix::proposals::{Proposal, proposals};
use crate::engine::sweep::orders::layout::OrderLayout;
use crate::engine::sweep::stickers::order_model;
use crate::group::analysis::Analysis;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

/// A census of fewer successors is over before its puzzle could be looked at.
const FEWEST_SUCCESSORS: f64 = 10_000.0;
/// No disk holds a bit for each of more states.
const MOST_DENSE_STATES: f64 = 1e17;

// Times are in nanoseconds of one core, as in `Costs`.
/// For a successor in the hash table, and for ranking its images.
const HASHED_TIME: f64 = 30.0;
const IMAGES_TIME: f64 = 30.0;
/// A state's part of the table, besides its key.
const HASHED_BYTES: f64 = 8.0;
/// For a successor under the dense rank, and for each digit of its number.
const RANKED_TIME: f64 = 6.0;
const DIGIT_TIME: f64 = 5.0;
/// The same for each pair of stickers in a group's base.
const SIFTING_TIME: f64 = 0.2;
/// For a bit and a move of the sweep along orders, in each layer, and for listing a pattern's move.
const ORDERS_BIT_TIME: f64 = 0.005;
const ORDERS_LISTING_TIME: f64 = 60.0;

/// One law of parity halves the arrangements; this leaves room for rounding.
const PARITY_SLACK: f64 = 2.5;

pub(super) struct StickerPlan {
    pub analysis: Arc<Analysis>,
    sweep: Option<SweepPlan>,
    /// Whether the sweep is only for where the dense rank cannot go: the disk and other processes.
    is_sweep_second: bool,
    /// For the dense rank, if that beats the hash table.
    numbering: Option<Numbering>,
}

enum SweepPlan {
    Orders,
    Matrices {
        proposals: Vec<Proposal>,
        /// The cost that one of them must beat,
        bar: f64,
        /// and whether that is the cost of orders.
        or_orders: bool,
    },
    /// It would never fit, and stands in the plan only to say so.
    Unplanned,
}

/// What can be known of a puzzle from one start, if it is one of stickers.
pub(super) fn analyse<P: Puzzle>(puzzle: &P, starts: Option<&[P::State]>) -> Option<Analysis> {
    let view = puzzle.stickers().filter(|view| !view.has_guards())?;
    let starts = starts.map_or_else(|| puzzle.starts(), <[_]>::to_vec);
    let [start] = &starts[..] else { return None };
    Analysis::new(&view.generators(), &view.colours_of(start), puzzle.size())
}

impl StickerPlan {
    /// `None` if the puzzle is best counted as it is written.
    pub fn of<P: Puzzle>(puzzle: &P, starts: Option<&[P::State]>) -> Option<Self> {
        let plan = Self::new(analyse(puzzle, starts)?)?;
        let is_dense = plan.sweep.is_some() || plan.numbering.is_some();
        let has_own_engine = puzzle.ranking().is_some() || puzzle.on_grid().is_some();
        (is_dense || !has_own_engine).then_some(plan)
    }

    /// `None` if the census is too small for a plan to pay.
    fn new(analysis: Analysis) -> Option<Self> {
        let costs = Costs::new(&analysis);
        if costs.states * costs.moves < FEWEST_SUCCESSORS {
            return None;
        }
        let mut plan =
            Self { analysis: Arc::new(analysis), sweep: None, is_sweep_second: false, numbering: None };
        if costs.states <= MOST_DENSE_STATES {
            plan.add_dense_engines(&costs);
        } else {
            plan.sweep = Some(SweepPlan::Unplanned);
        }
        Some(plan)
    }

    fn add_dense_engines(&mut self, costs: &Costs) {
        let analysis = &self.analysis;
        let proposals = proposals(analysis, costs);
        let matrices = proposals.first().map_or(f64::MAX, |proposal| proposal.cost);
        let orders = orders_cost(analysis, costs).unwrap_or(f64::MAX);

        // A proposal may turn out worse than it looks, so the rank is its rival even if it looks slower.
        let hashed = hashed_cost(analysis, costs);
        let mut rival = hashed;
        let sets = SetNumbering::new(&analysis.puzzle);
        let sets = sets.map(|sets| (DIGIT_TIME * sets.digits() as f64, Numbering::Sets(sets)));
        // A group's chain takes long to build, and orders are never worse than they look.
        let elements = if orders < rival { None } else { Elements::new(&analysis.puzzle) };
        let elements = elements.map(|elements| {
            (SIFTING_TIME * elements.base_len().pow(2) as f64, Numbering::Elements(Arc::new(elements)))
        });
        for (time, numbering) in sets.into_iter().chain(elements) {
            let time = costs.states * costs.moves * (RANKED_TIME + time);
            let cost = costs.with_memory(time, numbering.numbers() as f64 / 4.0);
            if cost < rival {
                rival = cost;
                self.numbering = Some(numbering);
            }
        }

        self.is_sweep_second = orders.min(matrices) >= rival;
        let bar = if self.is_sweep_second { hashed } else { rival };
        if orders < bar.min(matrices) {
            self.sweep = Some(SweepPlan::Orders);
        } else if matrices < bar {
            self.sweep =
                Some(SweepPlan::Matrices { proposals, bar: bar.min(orders), or_orders: orders < bar });
        }
    }

    /// Differs between plans under which stored keys or ranks would mean different things.
    #[cfg(feature = "disk")]
    pub fn digest(&self) -> u64 {
        let numbering = match &self.numbering {
            None => 0,
            Some(Numbering::Sets(_)) => 1,
            Some(Numbering::Elements(_)) => 2,
        };
        let parts = [self.analysis.digest(), images(&self.analysis) as u64, numbering];
        xxhash_rust::xxh3::xxh3_64(parts.map(u64::to_le_bytes).as_flattened())
    }

    pub fn numbered(&self, budget: &Arc<Budget>) -> Result<Numbered, Limit> {
        let numbering = self.numbering.as_ref().expect("the plan follows the puzzle");
        Numbered::new(numbering, &self.analysis.puzzle, budget)
    }

    pub fn offer(&self) -> Offer {
        let symmetries = hashed_symmetries(&self.analysis);
        let swept_under = self.sweep.as_ref().map(|sweep| match sweep {
            SweepPlan::Orders => 1,
            SweepPlan::Matrices { proposals, .. } => proposals[0].symmetries,
            SweepPlan::Unplanned => symmetries,
        });
        Offer {
            has_grid: false,
            sweep: swept_under.map(|symmetries| (self.analysis.size, symmetries)),
            is_sweep_second: self.is_sweep_second,
            ranks: self.numbering.as_ref().map(Numbering::numbers),
            symmetries,
        }
    }

    pub fn layout(&self, budget: &Arc<Budget>) -> Result<ChunkLayout, Limit> {
        let has_orders = match self.sweep.as_ref().expect("the plan follows the puzzle") {
            SweepPlan::Orders => true,
            SweepPlan::Matrices { proposals, bar, or_orders } => {
                let costs = Costs::new(&self.analysis);
                match MatrixLayout::new(&self.analysis, proposals, &costs, *bar, budget)? {
                    Some(layout) => return Ok(ChunkLayout::of_matrices(layout, budget.simd())),
                    None => *or_orders,
                }
            }
            SweepPlan::Unplanned => false,
        };
        match order_model(&self.analysis).filter(|_| has_orders) {
            Some(model) => Ok(ChunkLayout::of_orders(OrderLayout::new(&model, budget)?)),
            // Any layout would take a byte or so for each state.
            None => Err(budget.out_of_memory(self.analysis.size as u64)),
        }
    }
}

fn hashed_symmetries(analysis: &Analysis) -> usize {
    analysis.symmetries.all.len().min(images(analysis))
}

fn hashed_cost(analysis: &Analysis, costs: &Costs) -> f64 {
    let time = costs.states
        * costs.moves
        * match hashed_symmetries(analysis) {
            1 => HASHED_TIME,
            symmetries => (HASHED_TIME + IMAGES_TIME) / symmetries as f64,
        };
    let key_bytes = size_of::<u64>() * Fields::new(&analysis.puzzle).words().max(2);
    costs.with_memory(time, costs.states / images(analysis) as f64 * (key_bytes as f64 + HASHED_BYTES))
}

/// `None` unless the chunks would be dense: orders know of no law but one of parity.
fn orders_cost(analysis: &Analysis, costs: &Costs) -> Option<f64> {
    let slack = analysis.puzzle.arrangements() / costs.states;
    let (chunk_states, density) =
        OrderLayout::chunk_of(&order_model(analysis).filter(|_| slack < PARITY_SLACK)?);
    let sweeping = costs.states / density * costs.passes * ORDERS_BIT_TIME;
    let listing = costs.states * slack / chunk_states * ORDERS_LISTING_TIME;
    Some(costs.with_memory(costs.moves * (sweeping + listing), costs.states / density / 4.0))
}
