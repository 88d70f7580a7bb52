//! Compiled rules as a graph to search, with whatever has been proved of them.

use std::marker::PhantomData;
use std::sync::Arc;

use fewest::grid::{Cell, Grid, OnGrid};
use fewest::{
    Bound, BoundTables, Limit, Options, Packing, Pieces, Puzzle, Rank, Slot, Stickers, Tier, Undo, WhenFull,
};
use fewest_packed::{IntoWords, Packable};
use fewest_rules::{Rules, Walk};

use super::board::{Layout, Sliding};
use super::proved::Proved;
use super::state::State;
use crate::row::unpack_number;
use crate::sliding::Database;

/// Two bits for each of more ranks than this would fit in no machine.
const MOST_RANK_BITS: u32 = 42;

/// Rules, with their states held as `S`.
pub(super) struct Packed<S> {
    pub rules: Arc<Rules>,
    pub proved: Arc<Proved>,
    /// Whether states that differ only in their clock are one.
    ignores_clock: bool,
    state: PhantomData<S>,
}

impl<S: State> Packed<S> {
    pub fn new(rules: Arc<Rules>, proved: Arc<Proved>) -> Self {
        Self { rules, proved, ignores_clock: false, state: PhantomData }
    }

    pub fn without_clock(rules: Arc<Rules>) -> Self {
        Self { ignores_clock: true, ..Self::new(rules, Arc::default()) }
    }

    #[inline]
    pub fn of_words(&self, words: &[u64]) -> S {
        S::new(words, |key| {
            self.rules.sort_things(key);
            if self.ignores_clock {
                self.rules.reset_clock(key);
            }
        })
    }

    fn proved_pieces(&self) -> &fewest_rules::Pieces {
        self.proved.facts.pieces.as_ref().expect("a view is offered only if it is proved")
    }

    fn walk(&self) -> &Walk {
        self.proved.facts.walk.as_ref().expect("a view is offered only if it is proved")
    }

    fn sliding(&self) -> &Sliding {
        self.proved.sliding.as_ref().expect("a view is offered only if it is proved")
    }

    /// Visits each legal move by state and then in move order: the index of the state, the move, and its result.
    #[inline]
    fn expand(&self, states: &[S], mut visit: impl FnMut(usize, u32, S)) {
        match &self.proved.sliding {
            Some(sliding) if S::MAY_HAVE_PIECES => {
                for (index, state) in states.iter().enumerate() {
                    sliding.moves(state.as_ref(), |id, next| visit(index, id, self.of_words(next)));
                }
            }
            _ => self.rules.expand(&mut states.iter().map(AsRef::as_ref), |index, id, next| {
                visit(index, id, self.of_words(next));
            }),
        }
    }
}

impl<S: State> Puzzle for Packed<S> {
    type State = S;
    type Move = u32;

    fn starts(&self) -> Vec<S> {
        self.rules.starts().map(|words| self.of_words(words)).collect()
    }

    fn moves(&self, state: &S, mut visit: impl FnMut(u32, S)) {
        self.expand(std::slice::from_ref(state), |_, id, next| visit(id, next));
    }

    #[inline]
    fn successors(&self, states: &[S], mut visit: impl FnMut(usize, S)) {
        self.expand(states, |index, _, next| visit(index, next));
    }

    fn list_successors(
        &self,
        states: &[S],
        list: &mut Vec<(usize, S)>,
        most: usize,
        when_full: WhenFull<'_, S>,
    ) {
        self.rules.expand_in_bulk(&mut states.iter().map(AsRef::as_ref), &mut |successors| {
            list.extend(successors.iter().map(|(index, _, next)| (index, self.of_words(next))));
            if list.len() >= most {
                when_full(list);
            }
        });
    }

    /// A rank is a state's one word, with its things sorted.
    fn successor_ranks(&self, ranks: &[u64], take: &mut dyn FnMut(&[u64])) {
        self.rules.expand_unordered(&mut ranks.chunks(1), &mut |words| {
            if self.rules.has_interchangeable_things() {
                words.chunks_mut(1).for_each(|state| self.rules.sort_things(state));
            }
            take(words);
        });
    }

    fn prefers_batches(&self) -> bool {
        self.proved.sliding.is_none()
    }

    fn is_goal(&self, state: &S) -> bool {
        self.rules.is_goal(state.as_ref())
    }

    fn first_goal(&self, states: &[S]) -> Option<usize> {
        self.rules.first_goal(&mut states.iter().map(AsRef::as_ref))
    }

    fn goals(&self) -> Option<Vec<S>> {
        Some(
            self.proved
                .facts
                .goals
                .as_ref()?
                .chunks(self.rules.words())
                .map(|goal| self.of_words(goal))
                .collect(),
        )
    }

    fn undo(&self) -> Undo {
        match &self.proved.facts {
            facts if facts.is_undone_by_moves() => Undo::ByMove,
            facts if facts.has_predecessors() => Undo::ByPredecessors,
            _ => Undo::Unknown,
        }
    }

    fn predecessors(&self, state: &S, mut visit: impl FnMut(S)) {
        self.predecessors_of_each(std::slice::from_ref(state), |_, before| visit(before));
    }

    fn predecessors_of_each(&self, states: &[S], mut visit: impl FnMut(usize, S)) {
        let states = &mut states.iter().map(AsRef::as_ref);
        self.proved.facts.predecessors(states, |index, before| visit(index, self.of_words(before)));
    }

    fn obstacle(&self, start: &S) -> Option<String> {
        Some(self.proved.obstacle(start.as_ref(), &self.rules)?.to_string())
    }

    fn size(&self) -> Option<f64> {
        self.proved.size
    }

    #[inline]
    fn lower_bound(&self, state: &S) -> Option<u32> {
        if let Some(gaps) = &self.proved.gaps {
            return Some(gaps.moves_for_colours(&self.proved_pieces().colours(state.as_ref())));
        }
        match &self.proved.sliding {
            Some(sliding) => Some(sliding.lower_bound(state.as_ref())),
            None => Some(self.proved.facts.gap.as_ref()?.moves_needed(state.as_ref())),
        }
    }

    /// Every move narrows the gap of a sum, so few lead past that bound.
    fn bound_prunes(&self) -> bool {
        self.proved.sliding.is_some() || self.proved.gaps.is_some()
    }

    fn bound_tables(&self) -> Option<&dyn BoundTables<S>> {
        if S::MAY_HAVE_PIECES && self.proved.sliding.is_some() { Some(self) } else { None }
    }

    fn pieces(&self) -> Option<&dyn Pieces<S>> {
        if S::MAY_HAVE_PIECES && !self.proved.passengers.is_empty() { Some(self) } else { None }
    }

    fn stickers(&self) -> Option<&dyn Stickers<S>> {
        if S::MAY_HAVE_PIECES && self.proved.generators.is_some() { Some(self) } else { None }
    }

    fn on_grid(&self) -> Option<&dyn OnGrid<S>> {
        if self.proved.facts.walk.is_some() { Some(self) } else { None }
    }

    fn ranking(&self) -> Option<&dyn Rank<S>> {
        // A rank would lose the clock.
        if self.rules.bits() <= MOST_RANK_BITS && !self.ignores_clock { Some(self) } else { None }
    }

    fn packing(&self) -> Option<&dyn Packing<S>> {
        Some(self)
    }
}

impl<S: State + IntoWords> Packable for Packed<S> {
    const MAY_PREFER_BATCHES: bool = true;
}

impl<S: State> Rank<S> for Packed<S> {
    fn ranks(&self) -> u64 {
        1 << self.rules.bits()
    }

    fn rank(&self, state: &S) -> u64 {
        state.key()[0]
    }

    fn unrank(&self, rank: u64) -> S {
        self.of_words(&[rank])
    }
}

impl<S: State> Packing<S> for Packed<S> {
    fn width(&self) -> usize {
        self.rules.bits().div_ceil(8).max(1) as usize
    }

    fn pack(&self, state: &S, bytes: &mut [u8]) {
        let words = state.key().iter().flat_map(|word| word.to_le_bytes());
        bytes.iter_mut().rev().zip(words).for_each(|(to, byte)| *to = byte);
    }

    fn unpack(&self, bytes: &[u8]) -> S {
        let word = |index| bytes.rchunks(8).nth(index).map_or(0, |bytes| unpack_number(bytes, 8, 0));
        match self.rules.words() {
            1 => self.of_words(&[word(0)]),
            count => self.of_words(&(0..count).map(word).collect::<Vec<_>>()),
        }
    }
}

impl<S: State> Pieces<S> for Packed<S> {
    fn slots(&self) -> usize {
        self.proved_pieces().slots()
    }

    fn passengers(&self) -> Vec<Vec<u8>> {
        self.proved.passengers.clone()
    }

    fn read(&self, state: &S, slots: &mut [Slot]) {
        self.proved_pieces().read(state.as_ref(), slots);
    }

    fn write(&self, slots: &[Slot]) -> S {
        self.of_words(&self.proved_pieces().write(slots))
    }
}

impl<S: State> Stickers<S> for Packed<S> {
    fn generators(&self) -> Vec<Vec<u16>> {
        self.proved.generators.clone().unwrap_or_default()
    }

    fn colours_of(&self, state: &S) -> Vec<u16> {
        self.proved_pieces().colours(state.as_ref())
    }

    fn state_of(&self, colours: &[u16]) -> S {
        self.of_words(&self.proved_pieces().with_colours(colours))
    }
}

impl<S: State> OnGrid<S> for Packed<S> {
    fn grid(&self) -> &Grid {
        &self.walk().grid
    }

    fn cell(&self, state: &S) -> Cell {
        self.walk().cell(state.as_ref())
    }

    fn state(&self, cell: Cell) -> S {
        self.of_words(&self.walk().state(cell))
    }
}

impl<S: State> BoundTables<S> for Packed<S> {
    fn tiers(&self) -> Vec<Tier> {
        self.sliding().tiers()
    }

    fn build(&self, tier: usize, options: &Options) -> Result<Box<dyn Bound<S>>, Limit> {
        let sliding = self.sliding();
        Ok(Box::new(SlidingTables {
            database: sliding.build(tier, options)?,
            layout: sliding.layout.clone(),
        }))
    }

    /// A group needs at least the steps of each of its tiles.
    fn dominates_own_bound(&self) -> bool {
        true
    }
}

struct SlidingTables {
    database: Database,
    layout: Layout,
}

impl<S: State> Bound<S> for SlidingTables {
    fn lower_bound(&self, state: &S) -> u32 {
        self.layout.moves_needed(&self.database, state.as_ref())
    }

    fn lower_bounds(&self, states: &[S], bounds: &mut Vec<u32>) {
        self.layout.moves_for_each(&self.database, states, bounds);
    }
}
