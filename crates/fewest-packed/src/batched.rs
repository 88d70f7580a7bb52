//! A puzzle behind an object-safe trait. This is all that is compiled for each puzzle.

use std::ops::Deref;

use fewest::grid::{Cell, Grid, OnGrid};
use fewest::{
    Bound, BoundTables, Limit, Options, Packing, Pieces, Puzzle, Rank, Slot, Stickers, Tier, Undo, WhenFull,
};

use crate::state::IntoWords;

/// A puzzle that can be [erased](crate::erase). Moves are numbered from 0.
///
/// Its views, such as [`Puzzle::pieces`], are asked for at each use, and so must be quick to give.
pub trait Packable: Puzzle<Move: Into<u32>, State: IntoWords> + Send + Sized + 'static {
    /// Whether [`Puzzle::is_dead_end`] is worth a call for each state.
    const HAS_DEAD_ENDS: bool = false;

    /// Whether [`Puzzle::prefers_batches`] can be true, so that the code for that is worth compiling.
    const MAY_PREFER_BATCHES: bool = false;

    /// A quicker way to one move's result than going through all [`Puzzle::moves`].
    const AFTER: Option<After<Self>> = None;
}

/// The result of one move from a state, if it is legal.
pub type After<P> = fn(&P, &<P as Puzzle>::State, u32) -> Option<<P as Puzzle>::State>;

/// Successors, each after the index of its parent.
pub type SuccessorBatch<W> = Vec<(usize, W)>;

/// [`Puzzle`] over packed words. The methods mean what they do there, or in [`Packable`].
pub trait BatchedPuzzle<W>: Send + Sync {
    fn starts(&self) -> Vec<W>;
    fn moves(&self, state: &W, visit: &mut dyn FnMut(u32, W));
    fn list_successors(
        &self,
        states: &[W],
        list: &mut SuccessorBatch<W>,
        most: usize,
        when_full: WhenFull<'_, W>,
    );
    fn successor_ranks(&self, ranks: &[u64], take: &mut dyn FnMut(&[u64]));
    fn after(&self, state: &W, wanted: u32) -> Option<W>;
    fn predecessors(&self, states: &[W], visit: &mut dyn FnMut(usize, W));
    fn first_goal(&self, states: &[W]) -> Option<usize>;
    fn is_goal(&self, state: &W) -> bool;
    fn goals(&self) -> Option<Vec<W>>;
    fn obstacle(&self, start: &W) -> Option<String>;
    fn is_dead_end(&self, state: &W) -> bool;
    fn lower_bound(&self, state: &W) -> Option<u32>;
    fn size(&self) -> Option<f64>;
    fn facts(&self) -> QuickFacts;
    fn ranking(&self) -> Option<&dyn Rank<W>>;
    fn pieces(&self) -> Option<&dyn Pieces<W>>;
    fn stickers(&self) -> Option<&dyn Stickers<W>>;
    fn on_grid(&self) -> Option<&dyn OnGrid<W>>;
    fn packing(&self) -> Option<&dyn Packing<W>>;
    fn bound_tables(&self) -> Option<&dyn BoundTables<W>>;
}

/// What inner loops ask about a puzzle, and so is asked only once.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct QuickFacts {
    pub undo: Undo,
    pub has_dead_ends: bool,
    pub has_plain_states: bool,
    pub prefers_batches: bool,
    pub bound_prunes: bool,
}

/// Holds a puzzle, and packs its states.
pub(crate) struct Packer<H>(pub H);

type WordsOf<P> = <<P as Puzzle>::State as IntoWords>::Words;

#[inline]
fn unpacked<S: IntoWords>(words: &S::Words) -> S {
    S::from_words(words)
}

fn unpack_all<S: IntoWords>(states: &[S::Words]) -> Vec<S> {
    states.iter().map(unpacked).collect()
}

fn pack_all<S: IntoWords>(states: &[S]) -> Vec<S::Words> {
    states.iter().map(S::to_words).collect()
}

impl<P: Packable, H: Deref<Target = P> + Send + Sync> BatchedPuzzle<WordsOf<P>> for Packer<H> {
    fn starts(&self) -> Vec<WordsOf<P>> {
        pack_all(&self.0.starts())
    }

    #[inline(never)]
    fn moves(&self, state: &WordsOf<P>, visit: &mut dyn FnMut(u32, WordsOf<P>)) {
        self.0.moves(&unpacked(state), |id, next| visit(id.into(), next.to_words()));
    }

    fn list_successors(
        &self,
        states: &[WordsOf<P>],
        list: &mut SuccessorBatch<WordsOf<P>>,
        most: usize,
        when_full: WhenFull<'_, WordsOf<P>>,
    ) {
        if P::MAY_PREFER_BATCHES && self.0.prefers_batches() {
            let mut pack = |own: &mut SuccessorBatch<P::State>| {
                list.extend(own.iter().map(|(index, next)| (*index, next.to_words())));
                own.clear();
                if list.len() >= most {
                    when_full(list);
                }
            };
            let mut own = Vec::new();
            self.0.list_successors(&unpack_all(states), &mut own, 1, &mut pack);
            return pack(&mut own);
        }
        for (parent, state) in states.iter().enumerate() {
            self.0.successors(&[unpacked(state)], |_, next| {
                list.push((parent, next.to_words()));
                if list.len() >= most {
                    when_full(list);
                }
            });
        }
    }

    fn successor_ranks(&self, ranks: &[u64], take: &mut dyn FnMut(&[u64])) {
        self.0.successor_ranks(ranks, take);
    }

    fn after(&self, state: &WordsOf<P>, wanted: u32) -> Option<WordsOf<P>> {
        if let Some(after) = P::AFTER {
            return Some(after(&self.0, &unpacked(state), wanted)?.to_words());
        }
        let mut result = None;
        self.moves(state, &mut |id, next| {
            if id == wanted {
                result = Some(next);
            }
        });
        result
    }

    fn predecessors(&self, states: &[WordsOf<P>], visit: &mut dyn FnMut(usize, WordsOf<P>)) {
        self.0.predecessors_of_each(&unpack_all(states), |index, before| visit(index, before.to_words()));
    }

    fn first_goal(&self, states: &[WordsOf<P>]) -> Option<usize> {
        /// The copies are on no lease, and one state may have thousands of wide successors.
        const UNPACKED_TOGETHER: usize = 256;
        let mut batches = states.chunks(UNPACKED_TOGETHER).zip((0..).step_by(UNPACKED_TOGETHER));
        batches.find_map(|(batch, first)| Some(first + self.0.first_goal(&unpack_all(batch))?))
    }

    fn is_goal(&self, state: &WordsOf<P>) -> bool {
        self.0.is_goal(&unpacked(state))
    }

    fn goals(&self) -> Option<Vec<WordsOf<P>>> {
        Some(pack_all(&self.0.goals()?))
    }

    fn obstacle(&self, start: &WordsOf<P>) -> Option<String> {
        self.0.obstacle(&unpacked(start))
    }

    fn is_dead_end(&self, state: &WordsOf<P>) -> bool {
        self.0.is_dead_end(&unpacked(state))
    }

    fn lower_bound(&self, state: &WordsOf<P>) -> Option<u32> {
        self.0.lower_bound(&unpacked(state))
    }

    fn size(&self) -> Option<f64> {
        self.0.size()
    }

    fn facts(&self) -> QuickFacts {
        QuickFacts {
            undo: self.0.undo(),
            has_dead_ends: P::HAS_DEAD_ENDS,
            has_plain_states: self.0.has_plain_states(),
            prefers_batches: self.0.prefers_batches(),
            bound_prunes: self.0.bound_prunes(),
        }
    }

    fn ranking(&self) -> Option<&dyn Rank<WordsOf<P>>> {
        self.0.ranking().and(Some(self))
    }

    fn pieces(&self) -> Option<&dyn Pieces<WordsOf<P>>> {
        self.0.pieces().and(Some(self))
    }

    fn stickers(&self) -> Option<&dyn Stickers<WordsOf<P>>> {
        self.0.stickers().and(Some(self))
    }

    fn on_grid(&self) -> Option<&dyn OnGrid<WordsOf<P>>> {
        self.0.on_grid().and(Some(self))
    }

    fn packing(&self) -> Option<&dyn Packing<WordsOf<P>>> {
        self.0.packing().and(Some(self))
    }

    fn bound_tables(&self) -> Option<&dyn BoundTables<WordsOf<P>>> {
        self.0.bound_tables().and(Some(self))
    }
}

#[inline]
fn offered<V: ?Sized>(view: Option<&V>) -> &V {
    view.expect("a view is used only if the puzzle has it")
}

impl<P: Packable, H: Deref<Target = P> + Sync> Rank<WordsOf<P>> for Packer<H> {
    fn ranks(&self) -> u64 {
        offered(self.0.ranking()).ranks()
    }

    fn rank(&self, state: &WordsOf<P>) -> u64 {
        offered(self.0.ranking()).rank(&unpacked(state))
    }

    fn unrank(&self, rank: u64) -> WordsOf<P> {
        offered(self.0.ranking()).unrank(rank).to_words()
    }
}

impl<P: Packable, H: Deref<Target = P> + Sync> Pieces<WordsOf<P>> for Packer<H> {
    fn slots(&self) -> usize {
        offered(self.0.pieces()).slots()
    }

    fn passengers(&self) -> Vec<Vec<u8>> {
        offered(self.0.pieces()).passengers()
    }

    fn read(&self, state: &WordsOf<P>, slots: &mut [Slot]) {
        offered(self.0.pieces()).read(&unpacked(state), slots);
    }

    fn write(&self, slots: &[Slot]) -> WordsOf<P> {
        offered(self.0.pieces()).write(slots).to_words()
    }
}

impl<P: Packable, H: Deref<Target = P> + Sync> Stickers<WordsOf<P>> for Packer<H> {
    fn generators(&self) -> Vec<Vec<u16>> {
        offered(self.0.stickers()).generators()
    }

    fn has_guards(&self) -> bool {
        offered(self.0.stickers()).has_guards()
    }

    fn allows(&self, state: &WordsOf<P>, generator: usize) -> bool {
        offered(self.0.stickers()).allows(&unpacked(state), generator)
    }

    fn colours_of(&self, state: &WordsOf<P>) -> Vec<u16> {
        offered(self.0.stickers()).colours_of(&unpacked(state))
    }

    fn state_of(&self, colours: &[u16]) -> WordsOf<P> {
        offered(self.0.stickers()).state_of(colours).to_words()
    }

    fn goal_patterns(&self) -> Option<Vec<Vec<Vec<u16>>>> {
        offered(self.0.stickers()).goal_patterns()
    }

    fn colours_to_goal(&self, state: &WordsOf<P>, pattern: usize) -> Vec<u16> {
        offered(self.0.stickers()).colours_to_goal(&unpacked(state), pattern)
    }
}

impl<P: Packable, H: Deref<Target = P> + Sync> OnGrid<WordsOf<P>> for Packer<H> {
    fn grid(&self) -> &Grid {
        offered(self.0.on_grid()).grid()
    }

    fn cell(&self, state: &WordsOf<P>) -> Cell {
        offered(self.0.on_grid()).cell(&unpacked(state))
    }

    fn state(&self, cell: Cell) -> WordsOf<P> {
        offered(self.0.on_grid()).state(cell).to_words()
    }
}

impl<P: Packable, H: Deref<Target = P> + Sync> Packing<WordsOf<P>> for Packer<H> {
    fn width(&self) -> usize {
        offered(self.0.packing()).width()
    }

    fn pack(&self, state: &WordsOf<P>, bytes: &mut [u8]) {
        offered(self.0.packing()).pack(&unpacked(state), bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> WordsOf<P> {
        offered(self.0.packing()).unpack(bytes).to_words()
    }
}

impl<P: Packable, H: Deref<Target = P> + Sync> BoundTables<WordsOf<P>> for Packer<H> {
    fn tiers(&self) -> Vec<Tier> {
        offered(self.0.bound_tables()).tiers()
    }

    fn build(&self, tier: usize, options: &Options) -> Result<Box<dyn Bound<WordsOf<P>>>, Limit> {
        Ok(Box::new(Packer(offered(self.0.bound_tables()).build(tier, options)?)))
    }

    fn dominates_own_bound(&self) -> bool {
        offered(self.0.bound_tables()).dominates_own_bound()
    }
}

impl<S: IntoWords> Bound<S::Words> for Packer<Box<dyn Bound<S>>> {
    fn lower_bound(&self, state: &S::Words) -> u32 {
        self.0.lower_bound(&unpacked(state))
    }

    fn lower_bounds(&self, states: &[S::Words], bounds: &mut Vec<u32>) {
        self.0.lower_bounds(&unpack_all(states), bounds);
    }
}

impl Packable for Grid {}
