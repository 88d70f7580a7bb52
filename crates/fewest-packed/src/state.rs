//! A state of any puzzle.

use smallvec::SmallVec;

use crate::words::Width;

/// A state that can be held as words. Equality and order must be the same before and after.
pub trait IntoWords: Sized + 'static {
    /// The narrowest that holds it.
    type Words: Width;

    /// Packs it.
    fn to_words(&self) -> Self::Words;

    /// The inverse of [`to_words`](Self::to_words).
    fn from_words(words: &Self::Words) -> Self;

    /// The same from a slice, such as [`AnyState::words`] gives.
    #[inline]
    fn from_slice(words: &[u64]) -> Self {
        Self::from_words(&Self::Words::from_slice(words))
    }
}

/// A longer state is on the heap.
const INLINE_WORDS: usize = 4;

/// A state. Only the puzzle that made it can use it.
#[derive(Clone, Debug)]
pub struct AnyState(SmallVec<[u64; INLINE_WORDS]>);

impl AnyState {
    /// Erases the type of a state.
    pub fn new(state: &impl IntoWords) -> Self {
        Self::from(state.to_words().as_ref())
    }

    /// The state as the type that it was made from.
    pub fn get<S: IntoWords>(&self) -> S {
        S::from_slice(&self.0)
    }

    /// As a search holds it.
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub(crate) fn of(words: &impl Width) -> Self {
        Self::from(words.as_ref())
    }

    pub(crate) fn width<W: Width>(&self) -> W {
        W::from_slice(&self.0)
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(words: usize) -> usize {
        size_of::<Self>() + if words > INLINE_WORDS { words * size_of::<u64>() } else { 0 }
    }
}

impl From<&[u64]> for AnyState {
    fn from(words: &[u64]) -> Self {
        Self(SmallVec::from_slice(words))
    }
}
