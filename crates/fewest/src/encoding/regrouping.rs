//! A puzzle of stickers, regrouped into pieces, with what each engine needs to count it.

use std::sync::Arc;

#[cfg(feature = "disk")]
use super::classes::puzzle::images;
use super::numbered::puzzle::{DenseNumbering, Numbered};
use crate::engine::sweep::layout::ChunkLayout;
use crate::engine::sweep::matrix::cost::Costs;
use crate::engine::sweep::matrix::layout::{LayoutUse, MatrixLayout};
use crate::engine::sweep::matrix::proposals::Proposal;
use crate::engine::sweep::orders::layout::OrderLayout;
use crate::engine::sweep::stickers::order_model;
use crate::group::analysis::Analysis;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

pub(crate) struct Regrouping {
    pub analysis: Arc<Analysis>,
    /// For the dense rank, if that beats the hash table.
    pub numbering: Option<DenseNumbering>,
    pub axes: SweepAxes,
}

/// What the chunks of a sweep may run along. If neither will do, there is no sweep.
#[derive(Default)]
pub(crate) struct SweepAxes {
    /// The best first. They are estimates, so each is tried in turn,
    pub matrices: Vec<Proposal>,
    /// and must then cost less than this.
    pub most_cost: f64,
    /// Whether orders are the next best.
    pub has_orders: bool,
}

impl Regrouping {
    /// Differs between those under which stored keys or ranks would mean different things.
    #[cfg(feature = "disk")]
    pub fn digest(&self) -> u64 {
        let numbering = match &self.numbering {
            None => 0,
            Some(DenseNumbering::Sets(_)) => 1,
            Some(DenseNumbering::Elements(_)) => 2,
        };
        let parts = [self.analysis.digest(), images(&self.analysis) as u64, numbering];
        xxhash_rust::xxh3::xxh3_64(parts.map(u64::to_le_bytes).as_flattened())
    }

    pub fn numbered(&self, budget: &Arc<Budget>) -> Result<Numbered, Limit> {
        let numbering = self.numbering.as_ref().expect("the plan follows the puzzle");
        Numbered::new(numbering, &self.analysis.puzzle, budget)
    }

    pub fn layout(&self, budget: &Arc<Budget>) -> Result<ChunkLayout, Limit> {
        let SweepAxes { matrices, most_cost, has_orders } = &self.axes;
        if !matrices.is_empty() {
            let costs = Costs::new(&self.analysis);
            if let Some(layout) =
                MatrixLayout::new(&self.analysis, matrices, &costs, *most_cost, LayoutUse::Census, budget)?
            {
                return Ok(ChunkLayout::of_matrices(layout, budget.simd()));
            }
        }
        match order_model(&self.analysis).filter(|_| *has_orders) {
            Some(model) => Ok(ChunkLayout::of_orders(OrderLayout::new(&model, budget)?)),
            // Any layout would take a byte or so for each state.
            None => Err(budget.out_of_memory(self.analysis.size as u64)),
        }
    }
}
