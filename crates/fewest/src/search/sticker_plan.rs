//! The part of the plan that is for puzzles of stickers: which dense engines would beat the hash table.

use std::sync::Arc;

use super::plan::Offer;
use crate::engine::numbered::elements::Elements;
use crate::engine::numbered::puzzle::{Numbered, Numbering};
use crate::engine::numbered::sets::SetNumbering;
use crate::engine::quotient::classes::images;
use crate::engine::quotient::key::Fields;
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
    sweep: Option<Axes>,
    /// For the dense rank, if that beats the hash table.
    numbering: Option<Numbering>,
}

enum Axes {
    Orders,
    /// The proposals, and the cost that one of them must beat.
    Matrices(Vec<Proposal>, f64),
    /// It would never fit, and stands in the plan only to say so.
    Unplanned,
}

/// What can be known of a puzzle from one start, if it is one of stickers.
pub(super) fn analyse<P: Puzzle>(puzzle: &P, starts: Option<&[P::State]>) -> Option<Analysis> {
    let view = puzzle.stickers()?;
    let starts = starts.map_or_else(|| puzzle.starts(), <[_]>::to_vec);
    let [start] = &starts[..] else { return None };
    Analysis::new(&view.generators(), &view.colours_of(start), puzzle.size())
}

impl StickerPlan {
    /// `None` if the census is too small for that to pay.
    pub fn new(analysis: Analysis) -> Option<Self> {
        let costs = Costs::new(&analysis);
        if costs.states * costs.moves < FEWEST_SUCCESSORS {
            return None;
        }
        let mut plan = Self { analysis: Arc::new(analysis), sweep: None, numbering: None };
        if costs.states <= MOST_DENSE_STATES {
            plan.add_dense_engines(&costs);
        } else {
            plan.sweep = Some(Axes::Unplanned);
        }
        Some(plan)
    }

    fn add_dense_engines(&mut self, costs: &Costs) {
        let analysis = &self.analysis;
        let proposals = proposals(analysis, costs);
        let matrices = proposals.first().map_or(f64::MAX, |proposal| proposal.cost);
        let orders = orders_cost(analysis, costs).unwrap_or(f64::MAX);

        // A proposal may turn out worse than it looks, so the rank is its rival even if it looks slower.
        let mut rival = hashed_cost(analysis, costs);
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

        if orders < rival.min(matrices) {
            self.sweep = Some(Axes::Orders);
        } else if matrices < rival {
            self.sweep = Some(Axes::Matrices(proposals, rival));
        }
    }

    pub fn numbered(&self, budget: &Arc<Budget>) -> Result<Numbered, Limit> {
        let numbering = self.numbering.as_ref().expect("the plan follows the puzzle");
        Numbered::new(numbering, &self.analysis.puzzle, budget)
    }

    pub fn offer(&self) -> Offer {
        let symmetries = self.analysis.symmetries.all.len();
        let swept_under = self.sweep.as_ref().map(|axes| match axes {
            Axes::Orders => 1,
            Axes::Matrices(proposals, _) => proposals[0].symmetries,
            Axes::Unplanned => symmetries,
        });
        Offer {
            has_grid: false,
            sweep: swept_under.map(|symmetries| (self.analysis.size, symmetries)),
            ranks: self.numbering.as_ref().map(Numbering::numbers),
            symmetries,
        }
    }

    pub fn layout(&self, budget: &Arc<Budget>) -> Result<ChunkLayout, Limit> {
        let layout = match self.sweep.as_ref().expect("the plan follows the puzzle") {
            Axes::Orders => {
                let model = order_model(&self.analysis).expect("the plan follows the puzzle");
                Some(ChunkLayout::of_orders(OrderLayout::new(&model, budget)?))
            }
            Axes::Matrices(proposals, most) => MatrixLayout::new(&self.analysis, proposals, *most, budget)?
                .map(|layout| ChunkLayout::of_matrices(layout, budget.simd())),
            Axes::Unplanned => None,
        };
        // Any layout would take a byte or so for each state.
        layout.ok_or_else(|| budget.out_of_memory(self.analysis.size as u64))
    }
}

fn hashed_cost(analysis: &Analysis, costs: &Costs) -> f64 {
    let time = costs.states
        * costs.moves
        * match analysis.symmetries.all.len() {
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
