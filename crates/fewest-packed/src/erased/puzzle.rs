//! The one puzzle of each width that the engines are compiled for.

use fewest::grid::OnGrid;
use fewest::{BoundTables, Packing, Pieces, Puzzle, Rank, Stickers, Undo, WhenFull};

use crate::batched::{BatchedPuzzle, QuickFacts};
use crate::words::Width;

/// Successors are handed over this many at a time, so that a virtual call costs nothing beside them.
const BATCH: usize = 256;

pub(super) struct ErasedPuzzle<'a, W> {
    pub batched: Box<dyn BatchedPuzzle<W> + 'a>,
    facts: QuickFacts,
}

impl<'a, W> ErasedPuzzle<'a, W> {
    pub fn new(batched: Box<dyn BatchedPuzzle<W> + 'a>) -> Self {
        Self { facts: batched.facts(), batched }
    }
}

// The lint makes each new promise a decision here, so that none is lost by default.
#[warn(clippy::missing_trait_methods)]
impl<W: Width> Puzzle for ErasedPuzzle<'_, W> {
    type State = W;
    type Move = u32;

    const MAY_BE_GRID: bool = W::HOLDS_CELLS;
    const MAY_HAVE_STICKERS: bool = W::HOLDS_STICKERS;

    fn starts(&self) -> Vec<W> {
        self.batched.starts()
    }

    #[inline]
    fn moves(&self, state: &W, mut visit: impl FnMut(u32, W)) {
        self.batched.moves(state, &mut visit);
    }

    #[inline]
    fn successors(&self, states: &[W], mut visit: impl FnMut(usize, W)) {
        let mut take = |batch: &mut Vec<_>| {
            for (parent, next) in batch.drain(..) {
                visit(parent, next);
            }
        };
        let take: &mut dyn FnMut(&mut _) = &mut take;
        let mut batch = Vec::with_capacity(BATCH);
        self.batched.list_successors(states, &mut batch, BATCH, take);
        take(&mut batch);
    }

    #[inline]
    fn list_successors(
        &self,
        states: &[W],
        list: &mut Vec<(usize, W)>,
        most: usize,
        when_full: WhenFull<'_, W>,
    ) {
        self.batched.list_successors(states, list, most, when_full);
    }

    fn successor_ranks(&self, ranks: &[u64], take: &mut dyn FnMut(&[u64])) {
        self.batched.successor_ranks(ranks, take);
    }

    #[inline]
    fn is_goal(&self, state: &W) -> bool {
        self.batched.is_goal(state)
    }

    fn goals(&self) -> Option<Vec<W>> {
        self.batched.goals()
    }

    #[inline]
    fn undo(&self) -> Undo {
        self.facts.undo
    }

    #[inline]
    fn predecessors(&self, state: &W, mut visit: impl FnMut(W)) {
        self.batched.predecessors(std::slice::from_ref(state), &mut |_, before| visit(before));
    }

    #[inline]
    fn predecessors_of_each(&self, states: &[W], mut visit: impl FnMut(usize, W)) {
        self.batched.predecessors(states, &mut visit);
    }

    fn first_goal(&self, states: &[W]) -> Option<usize> {
        self.batched.first_goal(states)
    }

    fn obstacle(&self, start: &W) -> Option<String> {
        self.batched.obstacle(start)
    }

    #[inline]
    fn is_dead_end(&self, state: &W) -> bool {
        self.facts.has_dead_ends && self.batched.is_dead_end(state)
    }

    fn size(&self) -> Option<f64> {
        self.batched.size()
    }

    fn ranking(&self) -> Option<&dyn Rank<W>> {
        self.batched.ranking()
    }

    fn pieces(&self) -> Option<&dyn Pieces<W>> {
        self.batched.pieces()
    }

    fn stickers(&self) -> Option<&dyn Stickers<W>> {
        self.batched.stickers().filter(|_| W::HOLDS_STICKERS)
    }

    fn on_grid(&self) -> Option<&dyn OnGrid<W>> {
        self.batched.on_grid().filter(|_| W::HOLDS_CELLS)
    }

    fn packing(&self) -> Option<&dyn Packing<W>> {
        self.batched.packing()
    }

    #[inline]
    fn lower_bound(&self, state: &W) -> Option<u32> {
        self.batched.lower_bound(state)
    }

    fn bound_tables(&self) -> Option<&dyn BoundTables<W>> {
        self.batched.bound_tables()
    }

    #[inline]
    fn has_plain_states(&self) -> bool {
        self.facts.has_plain_states
    }

    #[inline]
    fn prefers_batches(&self) -> bool {
        self.facts.prefers_batches
    }

    fn bound_prunes(&self) -> bool {
        self.facts.bound_prunes
    }

    fn promise_is_false(&self, symptom: &str) -> ! {
        panic!("{symptom}")
    }
}
