//! Shows the engines of a regrouped puzzle as engines for the puzzle's own states.

use std::sync::Arc;

use super::plan::Counter;
use super::stand_ins;
use super::sticker_plan::StickerPlan;
use crate::engine::decoded::Decoded;
use crate::engine::layered::Boxed;
use crate::engine::sweep::census::Sweep;
use crate::engine::sweep::stickers::state_of;
use crate::group::permutation::Colour;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;

impl StickerPlan {
    /// The hash table or the dense rank, at the start.
    pub fn begin<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        counter: Counter,
        budget: &Arc<Budget>,
    ) -> Result<Boxed<'a, P::State>, Limit> {
        Ok(self.ungrouped(puzzle, stand_ins::begin_afresh(counter, self, budget)?))
    }

    pub fn swept<'a, P: Puzzle>(&self, puzzle: &'a P, sweep: Sweep) -> Boxed<'a, P::State> {
        let analysis = Arc::clone(&self.analysis);
        self.ungrouped(puzzle, Box::new(sweep.of(move |slots| state_of(slots, &analysis.puzzle))))
    }

    pub fn ungrouped<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        inner: Boxed<'a, Vec<Colour>>,
    ) -> Boxed<'a, P::State> {
        let view = puzzle.stickers().expect("the plan follows the puzzle");
        let analysis = Arc::clone(&self.analysis);
        Box::new(Decoded {
            inner,
            decode: Box::new(move |state, visit| visit(view.state_of(&analysis.puzzle.as_written(&state)))),
            weigh: None,
        })
    }
}
